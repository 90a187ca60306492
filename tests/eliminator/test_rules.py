"""A test for each sentence of the rules."""

import pickle
from itertools import product

import pytest

from cribscore import DECK, CardsError, CribError, Hand, IllegalMoveError, parse_cards
from cribscore.eliminator import EliminatorRules, EliminatorState, Take
from tests.playing import played
from tests.reference import texts

EIGHT = "5S JS / 2C 5C / 9H 5D / KD 5H"
LAST = "5C 5D / . / 5H / JS"
TAKE_LAST = Take((2, 0, 1, 1), None)
DEALT = EliminatorState.start().draw(*DECK)


def table(rows, scores=None, player=0, **rules):
    rules = EliminatorRules(**rules)
    return EliminatorState.from_rows(rows, scores=scores, player=player, rules=rules)


def take(state, hand):
    return state.play(state.move_for(hand))


def test_one_to_four_play():
    assert [EliminatorRules(players=n).players for n in (1, 4)] == [1, 4]
    for wrong in ({"players": 0}, {"players": 5}, {"target": 0}, {"target": 10_001}):
        with pytest.raises(CribError, match="must be from 1"):
            EliminatorRules(**wrong)


def test_all_52_cards_lie_in_four_rows_of_13_with_the_end_cards_uncovered():
    assert DEALT.rows == (DECK[:13], DECK[13:26], DECK[26:39], DECK[39:])
    assert DEALT.uncovered() == DECK[12::13]
    assert EliminatorState.start().draw(*DECK[:20]).uncovered() == ()


def test_a_turn_takes_any_split_over_the_rows():
    assert len({move.counts for move in DEALT.legal_moves()}) == 35
    assert len(DEALT.legal_moves()) == 140


def test_each_card_is_uncovered_when_taken():
    assert texts(table(EIGHT).uncovered("5H KD 5C")) == ["JS", "2C", "5D"]
    assert DEALT.uncovered(DECK[10:13])[0] is DECK[9]
    with pytest.raises(IllegalMoveError, match="KD is covered by 5H"):
        table(EIGHT).uncovered("KD")


def test_the_starter_is_any_card_uncovered_after_the_take():
    state = table(EIGHT)
    hands = [state.hand_for(move) for move in state.legal_moves() if move.counts == (2, 1, 1, 0)]
    assert [str(hand.starter) for hand in hands] == ["2C", "9H", "5H"]


def test_four_card_flush_and_knobs_count():
    rows, hand = "2H 4H 8H JH / KS / KH / AC AD", "2H 4H 8H JH"
    assert take(table(rows), f"{hand} | KS").scores == (4, 0)
    assert take(table(rows), f"{hand} | KH").scores == (6, 0)
    assert take(table(rows, four_card_flush=False), f"{hand} | KS").scores == (0, 0)
    assert take(table(rows, knobs=False), f"{hand} | KH").scores == (5, 0)


def test_a_jack_as_starter_gives_nothing_unless_starter_jack_is_on():
    hand = "2C 5C 5H KD | JS"
    assert take(table(EIGHT, player=1), hand).scores == (0, 10)
    assert take(table(EIGHT, player=1, starter_jack=True), hand).scores == (0, 12)


def test_the_four_cards_are_discarded_and_the_starter_stays():
    after = DEALT.play(Take((4, 0, 0, 0), 1))
    assert after.discards == DECK[9:13]
    assert after.hand_for(Take((0, 0, 4, 0), 1)).starter is DECK[25]
    assert DECK[25] in after.hand_for(Take((1, 1, 1, 1), 0))


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_turns_and_the_first_seat_rotate_and_who_began_takes_turn_13(players):
    start = EliminatorState.start(EliminatorRules(players=players, target=1000))
    movers = [s.player for s in played(start, moves=65).states() if s.player is not None]
    for number in range(5):
        seats = [(number + turn) % players for turn in range(12)]
        assert movers[13 * number : 13 * number + 13] == [*seats, seats[0]]


def test_the_starter_of_turn_13_is_drawn_from_the_48_discards():
    assert table(LAST).legal_moves() == (TAKE_LAST,)
    assert table(LAST).hand_for(TAKE_LAST) == Hand("5C 5D 5H JS")
    state = table(LAST).play(TAKE_LAST)
    assert (state.pending, state.cards_due, state.turns) == (parse_cards("5C 5D 5H JS"), 1, 0)
    assert state.drawable() == state.discards
    assert len(state.discards) == 48
    with pytest.raises(IllegalMoveError, match="from the discards"):
        state.draw("5C")


def test_then_all_are_dealt_again_scores_carry_over_and_the_next_seat_begins():
    state = table(LAST, [10, 20]).play(TAKE_LAST).draw("5S")
    assert (state.cards_due, state.scores, state.round, state.first) == (52, (39, 20), 2, 1)
    dealt = state.draw(*DECK)
    assert (dealt.player, dealt.discards, dealt.last_turn.score.total) == (1, (), 29)
    assert (dealt.last_turn.player, dealt.last_turn.hand) == (0, Hand("5C 5D 5H JS | 5S"))


def test_the_first_to_reach_the_target_wins_at_once_in_mid_round():
    assert take(table(EIGHT, [120, 91], 1), "5C 5D 5H JS | 5S").winner is None
    state = take(table(EIGHT, [120, 92], 1), "5C 5D 5H JS | 5S")
    assert (state.winner, state.is_over, state.legal_moves(), state.cards_due) == (1, True, (), 0)
    with pytest.raises(IllegalMoveError, match="over"):
        state.play(Take((1, 1, 1, 1), None))


def test_a_win_on_the_drawn_starter_and_scores_are_not_capped():
    state = table(LAST, [0, 120], 1, starter_jack=True).play(TAKE_LAST).draw("5S")
    assert (state.winner, state.scores, state.cards_due, state.round) == (1, (0, 149), 0, 1)
    assert pickle.loads(pickle.dumps(state)) == state


def test_alone_the_turns_to_the_target_are_counted():
    game = played(EliminatorState.start(EliminatorRules(players=1)))
    assert game.state.winner == 0
    assert game.state.turns == sum(isinstance(step, Take) for step in game.history) > 13


def test_different_paths_to_a_position_give_equal_states():
    state = table("2C 4C 6D 8D / 2D 4D 6C 8C / AC AD AH KS / .", players=1)
    left, right = Take((4, 0, 0, 0), 2), Take((0, 4, 0, 0), 2)
    one, other = state.play(left).play(right), state.play(right).play(left)
    assert one.last_turn != other.last_turn
    assert (one, hash(one)) == (other, hash(other))


def test_from_rows_works_out_who_began():
    state = table(EIGHT, [1, 2, 3], player=0, players=3)
    assert (state.player, state.first, state.round, state.turns) == (0, 1, 1, 0)
    assert (len(state.discards), state.last_turn) == (44, None)


@pytest.mark.parametrize(
    "rows",
    [
        "5C 5D\n.\n5H\nJS\n",
        "5c,5d//5h/js",
        "5C 5D\n-\n\n5H\nJS",
        ["5C 5D", [], ["5H"], DECK[43:44]],
    ],
)
def test_rows_as_people_give_them(rows):
    assert table(rows) == table(LAST)


@pytest.mark.parametrize(
    ("rows", "options", "error", "message"),
    [
        ("5C 5D / 5H / JS", {}, CardsError, "4 rows, not 3"),
        ("5C 5D / 5H / JS / 2C", {}, CardsError, "hold 5 cards"),
        ("///", {}, CardsError, "hold 0 cards"),
        ("5C / 5H / JS / 5C", {}, CardsError, "twice"),
        ([DECK[:14], DECK[14:16], (), ()], {}, CardsError, "at most 13"),
        (LAST, {"scores": [121, 0]}, CribError, "below the target"),
        (LAST, {"scores": [-1, 0]}, CribError, "from 0"),
        (LAST, {"scores": [0]}, CribError, "2 scores"),
        (LAST, {"player": 2}, CribError, "player"),
        (5, {}, TypeError, "rows"),
    ],
)
def test_impossible_positions_are_refused(rows, options, error, message):
    with pytest.raises(error, match=message):
        table(rows, **options)


@pytest.mark.parametrize(
    ("rows", "move", "message"),
    [
        (EIGHT, "3100/2", "row 0 has 2 cards"),
        (EIGHT, "2200/1", "row 1 is empty"),
        (EIGHT, "2200", "needs a starter"),
        (EIGHT, "0022", "needs a starter"),
        (LAST, "2011/0", "drawn from the discards"),
    ],
)
def test_an_illegal_take_names_its_rule(rows, move, message):
    for step in (table(rows).play, table(rows).hand_for):
        with pytest.raises(IllegalMoveError, match=message):
            step(Take.parse(move))


@pytest.mark.parametrize(
    ("rows", "hand", "message"),
    [
        (EIGHT, "5C 5D 5H | 5S", "4 cards, not 3"),
        (EIGHT, "5C 5D 5H 5S | 2C", "5S is covered by JS"),
        (EIGHT, "5C 5D 5H AS | 2C", "AS is not in the rows"),
        (EIGHT, "5C 5D 5H KD | 5S", "5S is covered by JS"),
        (EIGHT, "5C 5D 5H JS", "one of 5S 2C 9H KD"),
        (LAST, "5C 5D 5H JS | 5S", "drawn from the discards"),
    ],
)
def test_wrongly_named_cards_are_explained(rows, hand, message):
    with pytest.raises(IllegalMoveError, match=message):
        table(rows).move_for(hand)


def test_no_more_than_four_cards_are_picked():
    with pytest.raises(IllegalMoveError, match="4 cards, not 5"):
        table(EIGHT).uncovered("5C 5D 5H JS 5S")


def test_moves_and_their_cards_and_texts_correspond():
    for state in (DEALT, table(EIGHT), table(LAST)):
        for move in state.legal_moves():
            assert state.move_for(state.hand_for(move)) is move
            assert Take.parse(str(move)) is pickle.loads(pickle.dumps(move)) is move
            assert eval(repr(move)) is move
            assert not move < move


@pytest.mark.parametrize("text", ["1121/0", "1110/0", "5000/1", "1120/4", "112/0", "1120/", ""])
def test_a_take_that_could_never_be_legal_is_refused(text):
    with pytest.raises(CribError):
        Take.parse(text)


def test_seat_0_begins_by_default_and_a_seat_must_exist():
    assert EliminatorState.from_rows(EIGHT).player == EliminatorState.start().first == 0
    with pytest.raises(CribError, match="first"):
        EliminatorState.start(first=2)


@pytest.mark.parametrize("player", [0, 1, 2])
def test_a_copy_knows_whose_starter_is_due_and_who_won(player):
    state = table(LAST, [120] * 3, player, players=3).play(TAKE_LAST)
    assert pickle.loads(pickle.dumps(state)).draw("5S").winner == player
    assert pickle.loads(pickle.dumps(state.draw("5S"))).winner == player


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_the_seats_take_turns_to_begin_a_game_however_many_rounds_it_had(players):
    for first, target in product(range(players), (5, 45, 121)):
        rules = EliminatorRules(players=players, target=target)
        end = played(EliminatorState.start(rules, first=first)).state
        assert end.next_game() == EliminatorState.start(rules, first=(first + 1) % players)

"""Each sentence of the rules, and each fault that other card libraries have shipped."""

import pickle
import random
from random import Random

import pytest

from cribscore import DECK, CardsError, CribError, Game, IllegalMoveError, NotationError
from cribscore._cards.hand import spell
from cribscore.classic import ClassicRules, ClassicState, Lay
from cribscore.encoding import rewards
from tests.classic.tables import after, counts, cut, dealt
from tests.playing import played

# With the starter 2S, seat 1 shows 4, seat 0 shows 6, and the crib 10. The play is TO_THE_SHOW.
PLAIN = "7C 7D 8H KS 9C 9D", "5C TD QH AS 4H 6D"
TO_THE_SHOW = "TD KS QH AS 7C 5C 7D 8H"
THREE = "KC KD 9H 8S 2C", "QC QD 7H AS 2D", "TC TD 6H 6S 2H"
FOUR = *THREE, "JC 9D 4H 3S 2S"


def plain(**options):
    return cut(*PLAIN, starter="2S", **options)


def seats(state):
    return [seat for seat, _ in state.played]


def test_the_game_is_to_121_for_two_three_or_four():
    assert ClassicState.start().rules == ClassicRules(
        players=2, target=121, four_card_flush=True, knobs=True, starter_jack=True
    )
    assert ClassicRules(players=4, target=10_000).players == 4
    for wrong in ({"players": 1}, {"players": 5}, {"target": 0}, {"target": 10_001}):
        with pytest.raises(CribError, match=next(iter(wrong))):
            ClassicRules(**wrong)
    with pytest.raises(TypeError, match="knobs"):
        ClassicRules(knobs="no")


def test_four_play_as_partners_and_share_a_score():
    state = after(cut(*FOUR, starter="5S"), "QC TC JC")
    assert (counts(state), state.scores) == ([(3, "play", 3)], (0, 3, 0, 3))
    won = after(cut(*FOUR, starter="5S", target=3), "QC TC JC")
    assert (won.winner, rewards(won)) == (1, (-1, 1, -1, 1))


def test_three_play_each_for_themselves():
    state = after(cut(*THREE, starter="5S", odd="3C", target=2), "QC TC KC AS")
    assert (state.scores, state.winner, rewards(state)) == ((0, 2, 0), 1, (-0.5, 1, -0.5))


def test_two_get_six_each_one_at_a_time_from_the_dealers_left():
    start = ClassicState.start()
    assert (start.phase, start.cards_due, start.player, start.round) == ("deal", 12, None, 1)
    assert start.draw(*DECK[:3]).hands == ((DECK[1],), (DECK[0], DECK[2]))
    state = start.draw(*DECK[:3]).draw(*DECK[3:12])
    assert (state.hands, state.crib) == ((DECK[1:12:2], DECK[:12:2]), ())


def test_three_get_five_each_and_a_sixteenth_goes_to_the_crib():
    state = ClassicState.start(ClassicRules(players=3), dealer=1).draw(*DECK[:16])
    assert (state.hands, state.crib) == ((DECK[1:15:3], DECK[2:15:3], DECK[:15:3]), (DECK[15],))


def test_the_sixteenth_card_is_face_down():
    state = dealt(*THREE, odd="3C")
    assert all(state.crib[0] in state.seen_by(seat).unseen for seat in range(3))


def test_four_get_five_each():
    state = ClassicState.start(ClassicRules(players=4), dealer=3).draw(*DECK[:20])
    assert (state.hands, state.crib) == (tuple(DECK[seat:20:4] for seat in range(4)), ())


def test_from_the_dealers_left_each_lays_away_keeping_four():
    state, order = dealt(*FOUR, dealer=1), []
    while state.phase == "throw":
        order.append(state.player)
        state = state.play(state.legal_moves()[0])
    assert (order, spell(state.crib)) == ([2, 3, 0, 1], "AS 2C 2H 2S")
    assert [len(hand) for hand in state.hands] == [4] * 4


def test_the_starter_is_cut_from_the_undealt_cards():
    state = dealt(*PLAIN).play("4H 6D").play("9C 9D")
    assert (state.phase, state.cards_due, state.player) == ("cut", 1, None)
    assert set(DECK) - set(state.drawable()) == {*state.crib, *sum(state.hands, ())}
    for card in ("4H", "7C"):
        with pytest.raises(IllegalMoveError, match=f"{card} is already dealt"):
            state.draw(card)


def test_a_starter_jack_gives_the_dealer_two_once():
    state = cut(*PLAIN, starter="JS", dealer=1)
    assert (state.scores, counts(state)) == ((0, 2), [(1, "starter_jack", 2)])
    end = after(cut(*PLAIN, starter="JS"), TO_THE_SHOW)
    assert counts(end)[1:] == [(1, "hand", 9), (0, "hand", 6), (0, "crib", 6)]
    off = cut(*PLAIN, starter="JS", starter_jack=False)
    assert (off.scores, off.counts) == ((0, 0), ())


def test_the_starter_jack_can_win_the_game():
    state = cut(*PLAIN, starter="JS", scores=(119, 120))
    assert (state.phase, state.winner, state.scores) == ("over", 0, (121, 120))
    assert (state.player, state.cards_due, state.legal_moves(), state.drawable()) == (
        None,
        0,
        (),
        (),
    )


def test_the_dealers_left_leads():
    assert [cut(*FOUR, starter="5S", dealer=seat).player for seat in range(4)] == [1, 2, 3, 0]


def test_in_turn_each_plays_a_card_and_pegs():
    state = after(plain(), "5C KS")
    assert (seats(state), spell(state.pile), state.count) == ([1, 0], "5C KS", 15)
    assert (state.scores, state.counts[0].cards) == ((2, 0), state.pile)


def test_the_count_may_not_pass_31():
    state = after(plain(), "TD KS 5C")
    assert (state.player, state.legal_moves()) == (1, (Lay("AS"),))
    with pytest.raises(IllegalMoveError, match="QH would take the count to 35, past 31"):
        state.play("QH")


def test_a_player_who_can_play_must():
    state = after(plain(), "TD 7C 5C")
    assert (state.player, state.legal_moves()) == (0, (Lay("7D"), Lay("8H")))
    with pytest.raises(NotationError):
        state.play("go")


def test_one_who_cannot_play_is_passed_over_so_one_may_lay_several():
    state = after(cut("KC QD JH TS 9C 9D", "KD AC 2D 4H 8C 8D", starter="5S"), "KD QD 2D AC 4H")
    assert seats(state) == [1, 0, 1, 1, 1]


def test_when_nobody_can_play_the_last_card_scores_one():
    state = after(plain(), "TD KS 5C AS")
    assert (counts(state), state.scores) == ([(1, "play", 1)], (0, 1))


def test_31_is_two_never_three():
    state = after(cut("QD 6S 9H 9S 2C 2D", "KC 5H 8H 8S 3C 3D", starter="4S"), "KC QD 5H 6S")
    assert (counts(state), state.scores) == ([(0, "play", 2)], (2, 0))


def test_the_count_and_all_combinations_start_again():
    state = after(cut("KS 9C 9D 8H 2C 2D", "TD 9H 9S 8S 3C 3D", starter="4S"), "TD KS 9H")
    assert (state.pile, state.count) == ((), 0)
    assert counts(state.play("9C")) == [(0, "play", 0)]


def test_whoever_did_not_play_last_leads_after_a_go():
    assert after(plain(), "TD KS 5C AS").player == 0
    assert after(plain(), "TD 7C 5C 8H AS").player == 0
    assert after(plain(), "AS KS TD 8H").player == 1


def test_the_next_seat_to_the_left_that_holds_a_card_leads():
    hands = "AC AD AH 2S 8C", "KC QD JH TS 9C", "KD QH JS 9S 8D", "7C 7D 6H 6S 8H"
    state = after(cut(*hands, starter="5S", dealer=3), "2S KC KD 7C AC AD")
    assert (seats(state), state.count, state.player) == ([0, 1, 2, 3, 0, 0], 0, 1)
    state = after(state, "QD QH 7D AH JH JS 6H")
    assert (seats(state)[-4:], state.count, state.hands[0], state.player) == (
        [0, 1, 2, 3],
        0,
        (),
        1,
    )


def test_the_show_goes_from_the_dealers_left_and_ends_with_the_crib():
    state = after(plain(), TO_THE_SHOW)
    assert counts(state) == [(0, "play", 1), (1, "hand", 4), (0, "hand", 6), (0, "crib", 10)]
    assert [spell(count.cards) for count in state.counts[1:]] == [
        "AS 5C TD QH 2S",
        "7C 7D 8H KS 2S",
        "4H 6D 9C 9D 2S",
    ]


def test_the_deal_passes_left():
    game = played(ClassicState.start(ClassicRules(players=3), dealer=1), moves=45)
    dealers = {state.round: state.dealer for state in game.states()}
    assert dealers == {1: 1, 2: 2, 3: 0, 4: 1}


def test_a_show_survives_the_next_deal_until_a_move_and_is_no_part_of_equality():
    shown = after(plain(), TO_THE_SHOW)
    state = shown.sample(Random(1))
    assert (state.phase, state.counts) == ("throw", shown.counts)
    assert state.play(state.legal_moves()[0]).counts == ()
    bare = ClassicState.from_dict(state.to_dict() | {"counts": []})
    assert (bare, hash(bare), bare.counts) == (state, hash(state), ())


def test_the_first_to_reach_the_target_wins_at_once_and_nothing_more_is_counted():
    state = after(plain(scores=(119, 120)), "5C KS")
    assert (state.winner, state.scores, len(state.played)) == (0, (121, 120), 2)
    state = after(plain(scores=(120, 100)), TO_THE_SHOW)
    assert (state.winner, counts(state)) == (0, [(0, "play", 1)])


def test_seat_0_does_not_win_when_both_would_pass_121_and_the_non_dealer_shows_first():
    state = after(plain(scores=(118, 115)), TO_THE_SHOW)
    assert (state.winner, state.scores) == (1, (119, 121))
    assert counts(state) == [(0, "play", 1), (1, "hand", 4)]


def test_the_crib_is_not_counted_once_the_dealers_hand_has_won():
    state = after(plain(scores=(114, 0)), TO_THE_SHOW)
    assert (state.scores, state.counts[-1].kind, state.round) == ((121, 6), "hand", 1)


def test_a_go_can_win():
    state = after(plain(scores=(120, 120)), "TD KS 5C AS")
    assert (state.winner, state.scores) == (1, (120, 121))


def test_the_winning_count_is_added_whole_with_its_last_card_point():
    state = cut("KS 9C 9D 8H 2C 2D", "TD TH 9S 8S 3C 3D", starter="4S", scores=(0, 120))
    assert after(state, "8S KS TD").scores == (0, 121)
    state = cut("9C KS KD KH 2C 2D", "TD TH 9S 8S 3C 3D", starter="4S", scores=(0, 120))
    assert after(state, "TD 9C 8S").scores == (0, 124)


@pytest.mark.parametrize(("score", "skunks"), [(91, 0), (90, 1), (61, 1), (60, 2), (0, 2)])
def test_a_loser_31_short_is_skunked_and_61_short_twice(score, skunks):
    assert cut(*PLAIN, starter="JS", scores=(119, score)).skunks == (0, skunks)
    assert cut(*PLAIN, starter="JS", scores=(118, score)).skunks == (0, 0)
    later = cut(*FOUR, starter="JS", scores=(219, score + 100) * 2, target=221)
    assert later.skunks == (0, skunks, 0, skunks)


def test_who_deals_first_is_the_callers_choice():
    assert dealt(*PLAIN, dealer=1).player == 0
    for dealer in (-1, 2):
        with pytest.raises(CribError, match="dealer"):
            ClassicState.start(dealer=dealer)


def test_there_is_no_muggins():
    with pytest.raises(IllegalMoveError, match="muggins"):
        played(ClassicState.start(ClassicRules(target=5))).settle(None)


def shown(hand, starter, crib=False, **rules):
    """What four cards score in a real show, as the non-dealer's hand or as the crib."""
    own = Lay(starter).cards + sum((Lay(card).cards for card in hand.split()), ())
    rest, cards = [str(card) for card in DECK if card not in own], hand.split()
    cribbed = rest[:4] + cards[:2], rest[4:8] + cards[2:]
    hands = cribbed if crib else (rest[:6], cards + rest[6:8])
    state = cut(*map(" ".join, hands), starter=starter, **rules)
    while state.phase == "play":
        before, state = state, state.play(state.legal_moves()[0])
    assert sum(state.scores) - sum(before.scores) == sum(points for *_, points in counts(state))
    return state.counts[3 if crib else 1].score.total


@pytest.mark.parametrize(
    ("hand", "starter", "options", "points"),
    [
        pytest.param("9C 9S QC 7H", "JS", {}, 2, id="no knobs for a starter jack"),
        pytest.param("TH QH KH AS", "2H", {}, 0, id="the starter completes no flush"),
        pytest.param("2H 4H 8H QH", "KS", {"crib": True}, 0, id="no four-card flush in a crib"),
        pytest.param("2H 4H 8H QH", "KH", {"crib": True}, 5, id="five of a suit in a crib"),
        pytest.param("2H 4H 8H QH", "KS", {}, 4, id="a four-card flush in a hand"),
        pytest.param("2H 4H 8H QH", "KS", {"four_card_flush": False}, 0, id="flush off"),
        pytest.param("2H 4H 8C JS", "KS", {}, 1, id="knobs"),
        pytest.param("2H 4H 8C JS", "KS", {"knobs": False}, 0, id="knobs off"),
        pytest.param("QC KD AH 2S", "7C", {}, 0, id="no two-card or wrapping runs"),
        pytest.param("6C 7D 7H 8S", "9C", {}, 16, id="a double run counts twice"),
        pytest.param("10c 5d 2s 2h", "9c", {}, 4, id="10c is a ten"),
    ],
)
def test_the_show_has_none_of_the_usual_faults(hand, starter, options, points):
    assert shown(hand, starter, **options) == points


@pytest.mark.parametrize(
    ("hands", "cards", "points"),
    [
        pytest.param(("5S 5C AC AD", "6D 6C AH AS"), "6D 5S 6C 5C", 0, id="no pair across a card"),
        pytest.param(("3D 4S AC AD", "4C 2H AH AS"), "4C 3D 2H 4S", 3, id="a run after a repeat"),
        pytest.param(("6D 8S AC AD", "4C 5H AH AS"), "4C 6D 5H", 5, id="a run and a fifteen"),
        pytest.param(("6D 7S AC AD", "KC 8H AH AS"), "KC 6D 8H 7S", 5, id="a run and 31"),
        pytest.param(("2D 2S AC AD", "2C 2H AH AS"), "2C 2D 2H 2S", 12, id="four of a rank"),
    ],
)
def test_the_play_has_none_of_the_usual_faults(hands, cards, points):
    *before, last = cards.split()
    state = after(cut(f"{hands[0]} 9C 9D", f"{hands[1]} 9H 9S", starter="TS"), " ".join(before))
    assert sum(state.play(last).scores) - sum(state.scores) == points


def test_no_card_is_dealt_twice():
    for state, cards in ((ClassicState.start(), "5H 5H"), (ClassicState.start().draw("5H"), "5H")):
        with pytest.raises(IllegalMoveError, match="5H is already dealt"):
            state.draw(*cards.split())


def test_nothing_moves_the_global_generator():
    before = random.getstate()
    played(ClassicState.start(), moves=15).state.seen_by(0).guess(Random(1))
    assert random.getstate() == before


def test_undo_and_saving_keep_the_state_and_the_future():
    whole = played(ClassicState.start(ClassicRules(players=3, target=30)), 3)
    game = Game(whole.start, 3)
    for before, move in whole.moves():
        game.play(move)
        game.undo()
        assert game.state.to_dict() == before.to_dict()
        game.play(move)
        if before.phase == "throw":
            game = Game.from_json(game.to_json())
    assert game.history == whole.history


@pytest.mark.parametrize(
    ("state", "move", "message"),
    [
        (dealt(*PLAIN), "4H", "lays away 2 cards to the crib, not 1"),
        (dealt(*FOUR), "QC QD", "lays away 1 card to the crib, not 2"),
        (dealt(*FOUR), "QC KC", "lays away 1 card to the crib, not 2"),
        (dealt(*FOUR), "KC", "player 1 does not hold KC"),
        (dealt(*PLAIN), "4H 9C", "player 1 does not hold 9C"),
        (plain(), "5C TD", "one at a time, not 2"),
        (plain(), "7C", "player 1 does not hold 7C"),
        (plain(), "4H", "player 1 does not hold 4H"),
        (ClassicState.start(), "4H", r"cards due \(12\)"),
        (cut(*PLAIN, starter="JS", target=2), "5C", "the game is over"),
    ],
)
def test_an_illegal_move_names_its_rule_and_changes_nothing(state, move, message):
    before = state.to_dict()
    with pytest.raises(IllegalMoveError, match=message) as refusal:
        state.play(move)
    assert (refusal.value.move, state.to_dict()) == (Lay(move), before)


@pytest.mark.parametrize(
    ("players", "scores", "message"),
    [
        (2, (0,), "give 2 scores"),
        (2, (0, 121), "from 0 to 120"),
        (2, (-1, 0), "from 0 to 120"),
        (4, (1, 2, 1, 3), "partners share a score"),
    ],
)
def test_impossible_starting_scores(players, scores, message):
    with pytest.raises(CribError, match=message):
        ClassicState.start(ClassicRules(players=players), scores=scores)


def test_wrong_types():
    state = plain()
    for call in (
        lambda: state.play(3),
        lambda: state.play([DECK[16].index]),
        lambda: state.seen_by(True),
        lambda: state.seen_by(0).guess(1),
        lambda: ClassicState.start().sample(1),
        lambda: ClassicState.start(2),
        lambda: Lay([1, 2]),
        lambda: Lay.parse(["5H"]),
        ClassicState,
        type(state.seen_by(0)),
    ):
        with pytest.raises(TypeError):
            call()


def test_a_lay_is_one_card_or_two_in_any_order():
    lay = Lay("6d, five of hearts")
    assert (str(lay), repr(lay), lay.cards) == ("5H 6D", "Lay('5H 6D')", (DECK[18], DECK[21]))
    assert lay == Lay(["5H", DECK[21]]) == Lay.parse("6D 5H") == pickle.loads(pickle.dumps(lay))
    assert Lay(DECK[0]) < Lay("KS") < Lay("AC AD") < Lay("AC KS") < lay
    assert not lay < Lay("5H 6D")
    for text in ("", "5H 5H", "5H 6H 7H"):
        with pytest.raises(CardsError):
            Lay.parse(text)


@pytest.mark.parametrize(
    ("scores", "dealer"),
    [((120, 9), 1), ((120, 9, 8), 2), ((120, 9, 9), 1), ((120, 9, 120, 9), 1)],
)
def test_the_loser_deals_the_next_game(scores, dealer):
    rules = ClassicRules(players=len(scores))
    state = ClassicState.start(rules, scores=scores)
    state = state.draw(*DECK[: state.cards_due])
    while state.player is not None:
        state = state.play(state.legal_moves()[0])
    end = state.draw("JS")
    assert (end.winner, end.next_game()) == (0, ClassicState.start(rules, dealer=dealer))

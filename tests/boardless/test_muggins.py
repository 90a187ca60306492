"""The count as part of the game."""

import json
import pickle
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribscore import Game, IllegalMoveError, NotationError, RecordError, encoding
from cribscore.advice import advise, explain_move, win_chance
from cribscore.boardless import Asked, BoardlessState, Muggins, MugginsState
from cribscore.bots import expert_bot, greedy_bot, level_bot, planner_bot, random_bot
from tests import strategies
from tests.playing import played

BOTS = [greedy_bot, planner_bot, expert_bot, *map(level_bot, (1, 2, 3, 4))]
fewer = settings(max_examples=settings().max_examples // 5)


def laid(*arguments, seed=1, moves=24, **options):
    """The same cards, laid with muggins and without."""
    kinds = MugginsState, BoardlessState
    return [played(kind.start(*arguments, **options), seed, moves) for kind in kinds]


@given(strategies.boardless_rules, strategies.seeds, st.integers(0, 1), st.randoms())
@fewer
def test_line_by_line_it_comes_to_what_settle_gives(rules, seed, dealer, rng):
    game, plain = laid(rules, seed=seed, dealer=dealer)
    assert game.history == plain.history
    table, scores = plain.state, [0, 0]
    claims, calls = ([], []), ([], [])
    for owner in 1 - dealer, dealer:
        for settled, line in enumerate(table.lines(owner)):
            worth = line.score.total
            claim = min(max(worth + rng.choice([0, 0, -1, -2, -4, 1, 30]), 0), 30)
            call = rng.choice([0, 1, 2, max(worth - claim, 0), 30])
            claims[owner].append(claim)
            calls[1 - owner].append(call)
            for seat, number, kind, claimed in [
                (owner, claim, "claim", None),
                (1 - owner, call, "call", claim),
            ]:
                state = game.state
                assert state.asked == Asked(kind, owner, line.index, line.cards, claimed)
                assert (state.scores, state.winner, state.muggins) == (tuple(scores), None, None)
                assert state.lines(owner) == table.lines(owner)[:settled]
                assert state.legal_moves() == tuple(range(31))
                game.play(rng.choice([number, str(number)]), seat=seat)
            scores[owner] += min(claim, worth)
            scores[1 - owner] += max(claim - worth, 0) + (call if call <= worth - claim else 0)
            assert game.events()[-1].scores == tuple(scores)

    end, same = game.state, table.settle(Muggins(claims, calls))
    assert (end.is_over, end.asked, end.player, end.scores) == (True, None, None, tuple(scores))
    assert (end.scores, end.winner, end.muggins) == (same.scores, same.winner, same.muggins)
    assert (end.to_text(), end.to_svg()) == (same.to_text(), same.to_svg())
    assert end.next_game() == MugginsState.start(rules, dealer=1 - dealer)


def all_that_shows(game):
    state, events = game.state, game.events("all")
    told = [(event.to_dict(), event.describe()) for event in events]
    lines = state.lines(0), state.lines(1)
    return state.to_dict(), str(state), state.to_svg(), repr(state), repr(game), lines, told


def test_nothing_shown_depends_on_the_count_of_a_line_that_is_not_settled(monkeypatch):
    """With every such line counted wrongly, the state and its events give just the same."""
    from cribscore.boardless import _counting

    whole, plain = played(MugginsState.start(), 1), laid()[1].state
    in_order = [frozenset(line.cards) for seat in (1, 0) for line in plain.lines(seat)]
    wrong = _counting.itemise_cards(plain.unseen[:12], _counting.PLAIN_LINE)

    def miscounting(count, miscount, settled):
        def patched(cards, *rest):
            is_settled = any(line - {plain.starter} <= set(cards) for line in settled)
            return count(cards, *rest) if is_settled else miscount

        return patched

    for moves in 3, 23, 24, 25, 26, 35, 43:
        right = all_that_shows(played(whole.start, 1, moves))
        settled = in_order[: max(moves - 24, 0) // 2]
        with monkeypatch.context() as patch:
            for name in "itemise_cards", "itemise_hand", "cards_points", "hand_points":
                miscount = wrong if name.startswith("itemise") else wrong.total
                patched = miscounting(getattr(_counting, name), miscount, settled)
                patch.setattr(_counting, name, patched)
            assert laid(moves=moves)[1].state.lines(0)[-1].score == wrong
            assert all_that_shows(played(whole.start, 1, moves)) == right


def test_the_count_is_drawn_and_told():
    game = laid()[0]
    told, names = len(game.events()), ["North", "South"]
    assert game.state.to_text(names).endswith("(rows): 0\nSouth to count row -3")
    game.play(1)
    assert game.state.to_text(names).endswith("North to call on row -3, counted as 1")
    game.play(1)
    events = game.events(since=told)
    assert [event.describe(names) for event in events] == [
        "South claims 1 for row -3, 4C 6H 7D AH QC.",
        "North calls 1.",
        "South's row -3, 4C 6H 7D AH QC, scores 2.",
        "South counts 1 in row -3, which is worth 2.",
        "North gets 1 for a call of 1 in row -3.",
    ]
    assert [event.to_dict()["move"] for event in events] == ["1", "1", None, None, None]


@pytest.mark.parametrize(
    ("moves", "move", "kind", "message"),
    [
        (3, 6, IllegalMoveError, "the count begins when all the cards are laid"),
        (3, "six", NotationError, "is not a cell"),
        (24, "0,1", IllegalMoveError, "all the cards are laid; say a number from 0 to 30"),
        (24, "six", NotationError, "'six' is not a count"),
        (24, "6.5", NotationError, "is not a count"),
        (24, 31, IllegalMoveError, "no line can hold 31 points"),
        (24, 10**5000, IllegalMoveError, "no line can hold a huge number"),
        (25, "-1", IllegalMoveError, "from 0 to 30"),
        (24, 6.0, TypeError, "move must be"),
        (44, 0, IllegalMoveError, "the game is over"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_wrong_move_names_its_cause(moves, move, kind, message):
    with pytest.raises(kind, match=message):
        played(MugginsState.start(), 1, moves).play(move)


def test_it_is_not_settled_all_at_once_or_encoded():
    game = laid()[0]
    with pytest.raises(IllegalMoveError, match="play each claim and call as a move"):
        game.settle(Muggins([[0] * 5] * 2, [[0] * 5] * 2))
    with pytest.raises(TypeError, match="muggins has no encoding"):
        encoding.observe(game.state, 0)
    with pytest.raises(IllegalMoveError, match="no card is due: player 1 must move"):
        game.state.draw(game.state.unseen[0])


@pytest.mark.parametrize("said", [[31], ["6"], [True], [0] * 21, "6", {"6": 1}])
def test_a_saved_start_with_impossible_numbers_is_refused(said):
    saved = json.loads(Game.manual(laid()[0].state).to_json())
    saved["start"]["said"] = said
    with pytest.raises(RecordError, match="damaged"):
        Game.from_json(json.dumps(saved))


def test_a_pickle_names_only_public_paths():
    state = played(MugginsState.start(), 1, 27).state
    assert b"._" not in pickle.dumps((state, state.asked), 0)


@pytest.mark.parametrize("bot", [*BOTS, random_bot], ids=lambda bot: bot.__name__)
def test_the_bots_lay_cards_as_in_boardless(bot):
    game, plain = laid(moves=19)
    assert bot(game.state, Random(1)) == bot(plain.state, Random(1))


@pytest.mark.parametrize("bot", BOTS, ids=lambda bot: bot.__name__)
def test_the_bots_count_truly_and_call_all_that_is_overlooked(bot):
    (game, plain), rng = laid(), Random(1)
    while not game.state.is_over:
        game.play(bot(game.state, rng) if game.state.player == 0 else 0)
    true_counts = [tuple(line.score.total for line in plain.state.lines(seat)) for seat in (0, 1)]
    assert [game.state.muggins.claims[0], game.state.muggins.calls[0]] == true_counts


def test_the_advice_on_a_card_is_that_of_boardless():
    game, plain = laid(moves=19)
    assert explain_move(game.state) == explain_move(plain.state)
    assert win_chance(game.start) == win_chance(plain.start)


@pytest.mark.parametrize("moves", [24, 25, 30, 37, 43])
def test_the_advice_on_a_number_is_how_the_game_then_ends(moves):
    state = played(MugginsState.start(), 2, moves).state
    ranked, seat = advise(state), state.player
    assert ranked[0].move == expert_bot(state, Random())
    for advice in ranked[::6]:
        end = state.play(advice.move)
        while not end.is_over:
            end = end.play(expert_bot(end, Random()))
        lead = end.scores[seat] - end.scores[1 - seat]
        assert (advice.margin, advice.win_chance, advice.exact) == (lead, end.winner == seat, True)
        assert sum(points for _, points in explain_move(state, advice.move).parts) == lead

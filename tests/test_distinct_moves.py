"""A search over `distinct_moves` finds the same value as one over `legal_moves`."""

from math import fsum
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribscore import Game, compiled, parse_cards
from cribscore.advice import win_chance
from cribscore.boardless import BoardlessRules, BoardlessState, MugginsState
from cribscore.classic import ClassicRules, ClassicState
from cribscore.eliminator import EliminatorRules, EliminatorState
from tests import strategies
from tests.boardless.positions import position
from tests.playing import played

STARTS = [
    BoardlessState.start(),
    MugginsState.start(),
    *(EliminatorState.start(EliminatorRules(players=n, target=60)) for n in (1, 2)),
    *(ClassicState.start(ClassicRules(players=n, target=30)) for n in (2, 3, 4)),
]


def minimax(state, moves, depth, value, draws=lambda state: ()):
    """Seat 0's value after some moves. It stops where a card is due, unless `draws` gives some."""
    if depth and (cards := draws(state)):
        return fsum(minimax(state.draw(card), moves, depth, value, draws) for card in cards)
    if not depth or state.player is None:
        return value(state)
    choose = max if state.player == 0 else min
    return choose(minimax(state.play(m), moves, depth - 1, value, draws) for m in moves(state))


def assert_same_value(state, *search):
    kind = type(state)
    assert minimax(state, kind.distinct_moves, *search) == minimax(state, kind.legal_moves, *search)


def lead(state):
    """Past a win, points make no difference."""
    return 1000 * (1 - 2 * state.winner) if state.is_over else state.scores[0] - state.scores[1]


@pytest.mark.parametrize("start", STARTS)
def test_they_are_some_of_the_legal_moves_in_order(start):
    for state in played(start, 1).states()[-120:]:
        for seen in state, *map(state.seen_by, range(state.num_players)):
            distinct, legal = seen.distinct_moves(), seen.legal_moves()
            assert distinct == tuple(move for move in legal if move in distinct)
            assert bool(distinct) == bool(legal)


@given(strategies.boardless_rules, strategies.seeds, st.integers(1, 24))
def test_boardless_has_one_cell_for_each_pair_of_lines(rules, seed, empty):
    state = position(rules, seed, empty)
    rows, columns = {cell.row for cell in state.grid}, {cell.col for cell in state.grid}
    firsts = {}
    for cell in state.legal_moves():
        pair = cell.row if cell.row in rows else None, cell.col if cell.col in columns else None
        firsts.setdefault(cell if rules.touching else pair, cell)
    assert state.distinct_moves() == tuple(firsts.values())


@pytest.mark.parametrize("value", [win_chance, lambda state: state.expected_scores()[0]])
@pytest.mark.parametrize(("empty", "centered"), [(24, True), (22, False), (19, False), (16, True)])
def test_a_boardless_search_finds_the_same_value_to_the_last_bit(empty, centered, value):
    state = position(BoardlessRules(centered=centered), empty, empty)
    depth = 2 if compiled else 1
    assert_same_value(state, depth, value, lambda state: state.drawable()[::25])


def test_boardless_cells_that_count_as_one_leave_the_same_games():
    """A cell far out narrows the square at once, and yet each later card has the same choices."""

    def shapes(state, cards):
        if not cards:
            lines = [frozenset(frozenset(line.cards) for line in state.lines(s)) for s in (0, 1)]
            return {tuple(lines)}
        state = state.draw(cards[0])
        return set().union(*[shapes(state.play(m), cards[1:]) for m in state.legal_moves()])

    state = BoardlessState.from_grid("5H . 6H 7H / . . . . / 8S . . 9S", starter="5H", drawn="KD")
    near, far = (shapes(state.play(cell), ["2C", "3C"]) for cell in ("1,1", "-2,4"))
    assert near == far


@given(strategies.seeds, st.sampled_from([0, 5, 9, 10, 11, 12]), strategies.flags)
@strategies.few
def test_an_eliminator_search_finds_the_same_value(seed, moves, starter_jack):
    rules = EliminatorRules(starter_jack=starter_jack, target=60 if seed % 2 else 121)
    state = played(EliminatorState.start(rules), seed, moves).state
    assert_same_value(state, 2 if moves < 10 else 3, lead)


def test_an_eliminator_take_comes_with_its_first_best_starter():
    rules = EliminatorRules(starter_jack=True)
    for state, _ in played(EliminatorState.start(rules), 4, 12).moves():
        best = {}
        for take in sorted(state.legal_moves(), key=lambda m: -state.play(m).scores[state.player]):
            best.setdefault(take.counts, take)
        assert state.distinct_moves() == tuple(sorted(best.values()))


def test_a_classic_search_of_the_play_and_the_show_finds_the_same_value():
    spared = 0
    for seed in range(25):
        game, rng = Game(ClassicState.start(), seed), Random(seed)
        while game.state.phase == "throw":
            assert game.state.distinct_moves() == game.state.legal_moves()
            game.play(rng.choice(game.state.legal_moves()))
        ranks = [move.cards[0].rank for move in game.state.distinct_moves()]
        assert ranks == sorted({card.rank for card in game.state.hands[1]})
        if len(ranks) < 4:
            spared += 1
            assert_same_value(game.state, 8, lead)
    assert spared > 3


def test_a_throw_of_one_card_keeps_every_suit():
    cards = parse_cards("5C AC AD 5D AH AS 5H 2C 2D 5S 2H 2S KC 3C 3D 3H")
    state = ClassicState.start(ClassicRules(players=3)).draw(*cards)
    assert " ".join(map(str, state.distinct_moves())) == "5C 5D 5H 5S KC"

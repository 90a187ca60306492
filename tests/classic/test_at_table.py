"""`moves_at_table`, and goes at a real table, against games that the referee played."""

from contextlib import suppress
from random import Random

import pytest

from cribscore import DECK, CardsError, CribError
from cribscore.advice import review
from cribscore.classic import ClassicRules, ClassicView, Lay, moves_at_table
from tests.classic.tables import random_game

SIX = "5H 5D 6C 7S JH KD"


def first_deal(seed, target=25):
    """Seat 0's real moves in a random first deal, and the arguments that describe that deal."""
    states, steps = random_game(2, seed, target)
    turns = [(state, step) for state, step in zip(states, steps, strict=False) if state.round == 1]
    real = [(state.seen_by(0), step) for state, step in turns if state.player == 0]
    view, throw = real[0]
    told = {
        "cards": view.hand,
        "own_crib": view.dealer == 0,
        "thrown": throw.cards,
        "starter": next(step for state, step in turns if state.phase == "cut"),
        "played": [],
        "rules": view.rules,
    }
    for state, step in turns:
        if state.phase == "play":
            told["played"].append(step.cards[0])
            after = state.play(step)
            if after.round == 1 and after.phase == "play":
                restarted = after.count == 0 and state.count + step.cards[0].pips < 31
                told["played"] += ["go"] * (2 if restarted else after.player == state.player)
    return real, told


@pytest.mark.parametrize("games", [60, pytest.param(300, marks=pytest.mark.slow)])
def test_the_moves_are_those_of_the_real_game_with_goes_or_without(games):
    for seed in range(games):
        real, told = first_deal(seed)
        cards = [card for card in told["played"] if card != "go"]
        for played in told["played"], cards, " ".join(map(str, told["played"])).upper():
            assert list(moves_at_table(**told | {"played": played})) == real


def test_an_unfinished_deal_gives_the_moves_so_far():
    for seed in range(10):
        real, told = first_deal(seed, target=121)
        for size in range(len(told["played"])):
            played = told["played"][:size]
            made = 1 + sum(card in told["cards"] for card in played)
            assert list(moves_at_table(**told | {"played": played})) == real[:made]
    ((view, move),) = moves_at_table(SIX, own_crib=True, thrown="6C 7S")
    assert (view, move) == (ClassicView.from_table(SIX, own_crib=True), Lay("6C 7S"))
    assert moves_at_table(SIX, own_crib=True, thrown=None) == ()


@pytest.mark.parametrize(
    ("starter", "scores", "seen"),
    [
        ("JC", (10, 20), [(10, 20), (12, 20), (14, 22), (20, 23), (20, 23)]),
        ("JC", (119, 20), [(119, 20)]),  # the starter jack wins
        ("2C", (119, 20), [(119, 20), (119, 20)]),  # your fifteen wins
        ("2C", (10, 119), [(10, 119), (10, 119)]),  # their pair wins
        ("2C", (10, 118), [(10, 118), (10, 118), (12, 120)]),  # their go wins
    ],
)
def test_scores_are_kept_until_the_game_ends(starter, scores, seen):
    told = {"thrown": "6C 7S", "starter": starter, "played": "QS 5H 5S 5D 2D JH 9C KD"}
    moves = moves_at_table(SIX, own_crib=True, scores=scores, **told)
    assert [view.scores for view, _ in moves] == seen
    assert [each.played.move for each in review(moves)] == [move for _, move in moves]


def test_refusals():
    told = {"own_crib": True, "thrown": "6C 7S"}
    with pytest.raises(CardsError, match="the play follows the cut"):
        moves_at_table(SIX, played="QS", **told)
    with pytest.raises(CribError, match="below the target"):
        moves_at_table(SIX, scores=(121, 0), **told)
    with pytest.raises(CribError, match="for two players, not 4"):
        moves_at_table(SIX, rules=ClassicRules(players=4), **told)
    with pytest.raises(TypeError, match="in the order of play"):
        moves_at_table(SIX, starter="2C", played={"QS", "5H"}, **told)


@pytest.mark.parametrize("tries", [300, pytest.param(6000, marks=pytest.mark.slow)])
def test_any_order_of_cards_and_goes_gives_legal_moves_or_is_refused(tries):
    rng, accepted = Random(1), 0
    for _ in range(tries):
        cards = rng.sample(rng.choice([DECK, DECK[:4] + DECK[32:], DECK[:12] + DECK[36:]]), 12)
        told = {"own_crib": rng.random() < 0.5, "thrown": cards[:2], "starter": cards[-1]}
        played = rng.sample([*cards[2:-1], "go", "go"], rng.randrange(9))
        scores = rng.choices([0, 117, 120], k=2)
        with suppress(CardsError):
            moves = moves_at_table(cards[:6], played=played, scores=scores, **told)
            assert all(move in view.legal_moves() for view, move in moves)
            accepted += 1
    assert accepted > tries // 20

"""Bots for one game and for all, which pass `mypy --strict` and pyright with no casts."""

from dataclasses import dataclass
from enum import Enum
from random import Random
from statistics import fmean
from typing import TypeVar

from cribscore import Card, CardLike, CardsLike, Game, GameState, Suit, explain_hand, score_hand
from cribscore.advice import advise
from cribscore.arena import run_match
from cribscore.boardless import BoardlessState, Cell
from cribscore.bots import expert_bot, greedy_bot, random_bot
from cribscore.classic import ClassicState, ClassicView, Lay
from cribscore.eliminator import EliminatorRules, EliminatorState, Take

Move = TypeVar("Move")


def homebody(state: BoardlessState, rng: Random) -> Cell:
    """Boardless only: lay each card as near the starter as possible."""
    return min(state.legal_moves(), key=lambda cell: abs(cell.row) + abs(cell.col))


def playouts(state: GameState[Move], rng: Random) -> Move:
    """Any game with open cards: the move that leads by most after a few random games."""
    seat = state.player
    assert seat is not None

    def final_lead(move: Move) -> int:
        future = state.play(move).sample(rng)
        while not future.is_over:
            future = future.play(rng.choice(future.legal_moves())).sample(rng)
        return 2 * future.scores[seat] - sum(future.scores)

    return max(state.legal_moves(), key=lambda move: fmean(final_lead(move) for _ in range(4)))


def lowest(view: ClassicView, _: Random) -> Lay:
    """Classic only: lay the fewest pips."""
    return min(view.legal_moves(), key=lambda lay: sum(card.pips for card in lay.cards))


def opinion(state: BoardlessState | EliminatorState | ClassicState) -> str:
    """Any game: the expert's move, and what it thinks of it."""
    return f"{expert_bot(state, Random())}, worth {advise(state)[0].margin:+.1f}"


def scoring_suits(hand: CardsLike) -> set[Suit]:
    """The suits of the cards that score."""
    return {card.suit for combo in explain_hand(hand).combos for card in combo.cards}


class TheirSuit(Enum):
    """Another program's suits."""

    HEART = 1
    SPADE = 2


@dataclass(frozen=True)
class TheirCard:
    """Another program's card. Having a `rank` and a `suit` makes it a `CardLike`."""

    rank: int
    suit: TheirSuit


def best_hand() -> int:
    """Cards in several forms, with no conversion."""
    jack = TheirCard(11, TheirSuit.SPADE)
    hand: list[CardLike] = [
        (5, TheirSuit.HEART),
        ("5", "diamonds"),
        {"rank": "5", "suit": "C"},
        jack,
    ]
    assert Card(jack) is Card("JS") is Card(11, "S")
    return score_hand(hand, (5, "S"))


def main() -> None:
    rng = Random(1)

    square = Game(BoardlessState.start(), seed=1)
    while not square.state.is_over:
        cell: Cell = (homebody if square.state.player == 0 else playouts)(square.state, rng)
        square.play(cell)
    loaded = Game.from_json(square.to_json(), kind=BoardlessState)
    print(f"Boardless, with {loaded.state.starter} as starter: {loaded.state.scores}")

    race = Game(EliminatorState.start(EliminatorRules(target=31)), seed=1)
    while not race.state.is_over:
        take: Take = (greedy_bot if race.state.player == 0 else playouts)(race.state, rng)
        race.play(take)
    print(f"Eliminator, after {race.state.turns} turns: {race.state.scores}")

    bots = [lowest, random_bot]
    print(f"Classic, in a match: {run_match(ClassicState.start(), bots, deals=2).wins}")
    print(f"The expert opens with {opinion(ClassicState.start().sample(rng))}")
    print(f"{len(scoring_suits('7C 8D 8H KS | 2C'))} suits score")
    print(f"The best hand scores {best_hand()}")


if __name__ == "__main__":
    main()

"""A bot for one game and a search for both, which pass `mypy --strict` with no casts."""

from random import Random
from statistics import fmean
from typing import TypeVar

from cribscore import Game, GameState
from cribscore.boardless import BoardlessState, Cell
from cribscore.bots import greedy_bot
from cribscore.eliminator import EliminatorRules, EliminatorState, Take

Move = TypeVar("Move")


def homebody(state: BoardlessState, rng: Random) -> Cell:
    """Boardless only: lay each card as near the starter as possible."""
    return min(state.legal_moves(), key=lambda cell: abs(cell.row) + abs(cell.col))


def playouts(state: GameState[Move], rng: Random) -> Move:
    """Either game: the move that leads by most after a few random games."""
    seat = state.player
    assert seat is not None

    def final_lead(move: Move) -> int:
        future = state.play(move).sample(rng)
        while not future.is_over:
            future = future.play(rng.choice(future.legal_moves())).sample(rng)
        return 2 * future.scores[seat] - sum(future.scores)

    return max(state.legal_moves(), key=lambda move: fmean(final_lead(move) for _ in range(4)))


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


if __name__ == "__main__":
    main()

"""The bots and the expert with muggins: they lay cards as in Boardless, and they count truly."""

from collections.abc import Callable, Sequence
from typing import Any

from cribscore._cards.hand import spell
from cribscore._protocol.opinions import Advice
from cribscore._protocol.state import lead, mover
from cribscore.boardless import _expert, _reasons
from cribscore.boardless._move import Cell
from cribscore.boardless._muggins.state import (
    Move,
    MugginsState,
    line_asked,
    place_asked,
    table_of,
)
from cribscore.boardless._state import BoardlessState


def true_number(state: MugginsState) -> int | None:
    """The right claim or call, or None if none is asked for."""
    if (asked := state.asked) is None:
        return None
    return max(line_asked(state).score.total - (asked.claimed or 0), 0)


def counting_truly(lay: Callable[[BoardlessState], Cell]) -> Callable[[MugginsState], Move]:
    """A Boardless bot, taught to count."""

    def choose(state: MugginsState) -> Move:
        number = true_number(state)
        return lay(table_of(state)) if number is None else number

    return choose


def advise(state: MugginsState) -> tuple[Advice[Move], ...]:
    """The advice of Boardless, or at the count each number's exact result, the true one first."""
    if (truth := true_number(state)) is None:
        return _expert.advise(table_of(state))
    seat, opinions = mover(state), []
    for number in sorted(state.legal_moves(), key=lambda number: number != truth):
        end = _counted_to_the_end(state.play(number))
        opinions.append(Advice(number, float(end.winner == seat), lead(end.scores, seat), True))
    return tuple(sorted(opinions, key=lambda advice: -advice.margin))


def win_chance(state: MugginsState, seat: int) -> float:
    """The chance of Boardless, or at the count 1 for whoever wins if both go on to count truly."""
    if state.asked is None:
        return _expert.win_chance(table_of(state), seat)
    return float(_counted_to_the_end(state).winner == seat)


def explain(
    state: MugginsState, advice: Advice[Any], ranked: Sequence[Advice[Any]]
) -> tuple[Sequence[tuple[str, float]], Sequence[str]]:
    """The reasons of Boardless, or at the count the line's true worth and who gets it."""
    if (asked := state.asked) is None:
        return _reasons.explain(table_of(state), advice, ranked)
    seat, score = mover(state), line_asked(state).score
    settled = state.play(advice.move)
    if asked.kind == "claim":
        settled = settled.play(true_number(settled) or 0)
    ours, theirs = (settled.scores[each] - state.scores[each] for each in (seat, 1 - seat))
    parts = (
        ("lead_so_far", lead(state.scores, seat)),
        ("this_line", float(ours - theirs)),
        ("lines_to_come", advice.margin - lead(settled.scores, seat)),
    )
    line = f"{place_asked(state, asked).capitalize()}, {spell(asked.cards)},"
    facts = (
        f"{line} is worth {score.total}. {score.spoken()}",
        f"A {asked.kind} of {advice.move} gives you {ours}, and your opponent {theirs}.",
    )
    return parts, facts


def _counted_to_the_end(state: MugginsState) -> MugginsState:
    while (number := true_number(state)) is not None:
        state = state.play(number)
    return state

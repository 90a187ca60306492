"""The expert's opinions in words: the chance that a hint gives, and the review of a game."""

from collections.abc import Iterable, Sequence
from textwrap import indent
from typing import Any, NamedTuple, Protocol

from cribscore._cli.screen import hanging, wrapped
from cribscore._draw.text import listed, percent, table
from cribscore._errors import plural
from cribscore.advice import Advice, Judgement, explain_move

LISTED = 5  # moves, for each player, unless another number is asked for
_LEAST_CHANCE, _LEAST_POINTS = 0.0005, 0.05  # a smaller loss would be printed as none


class Said(NamedTuple):
    """A move as a player would name it, and what came of it."""

    move: str
    effect: str


class Wording(Protocol):
    """What a game's screen knows about its moves. Each method is given the mover's view."""

    def moment(self, view: Any, /) -> str: ...

    def said(self, view: Any, move: Any, /) -> Said: ...


def outlook(best: Advice[Any]) -> str:
    """What a move is worth to the person who asked."""
    chance = best.win_chance
    if chance is None:
        return f"It is worth {'' if best.exact else 'about '}{best.margin:+.1f} points."
    if best.exact and chance in (0, 1):
        said = "100% with best play" if chance else "0% against best play"
    elif not 0.01 <= chance <= 0.99:
        said = "under 1%" if chance < 0.5 else "over 99%"
    else:
        said = f"{'' if best.exact else 'about '}{chance:.0%}"
    return f"Your chance to win is then {said}."


def review_text(
    judgements: Sequence[Judgement],
    seats: Iterable[int],
    names: Sequence[str],
    words: Wording,
    top: int = LISTED,
) -> str:
    """For each of some seats, the `top` moves that cost most, each with a better move and why."""
    parts, listed_any = [], False
    for seat in seats:
        moves = [judgement for judgement in judgements if judgement.player == seat]
        faults = [judgement for judgement in moves if _costs(judgement)]
        faults.sort(key=lambda fault: (fault.chance_lost or 0, fault.points_lost), reverse=True)
        parts.append(wrapped(_summary(names[seat], len(moves), len(faults), top)))
        parts += [_entry(fault, words) for fault in faults[:top]]
        listed_any |= bool(faults)
    if listed_any:
        chances = judgements[0].chance_lost is not None
        key = "A percentage is the chance to win. " if chances else ""
        parts.append(wrapped(f"{key}The expert knows only what the player knew."))
    return "\n\n".join(parts)


def _summary(name: str, moves: int, faults: int, top: int) -> str:
    if not moves:
        return f"{name} made no move."
    if not faults:
        return f"{name}: no fault found in {plural(moves, 'move')}."
    which = ""
    if faults > top:
        which = " This one cost most." if top == 1 else f" These {top} cost most."
    return f"{name}: {faults} of {plural(moves, 'move')} could have been better.{which}"


def _costs(judgement: Judgement) -> list[str]:
    """What a move gave up. Points are no loss to a move that is sure to win."""
    chance, points = judgement.chance_lost or 0, judgement.points_lost
    costs = []
    if chance >= _LEAST_CHANCE:
        costs.append(percent(chance, judgement.best.exact and judgement.played.exact))
    if points >= _LEAST_POINTS and judgement.played.win_chance != 1:
        costs.append(f"{points:.1f} points")
    return costs


def _entry(fault: Judgement, words: Wording) -> str:
    rows = [
        (label, *words.said(fault.state, advice.move), _chance(advice))
        for label, advice in (("played", fault.played), ("better", fault.best))
    ]
    heading = wrapped(f"{words.moment(fault.state)}: cost {listed(_costs(fault))}")
    why = hanging("\n".join(_why_better(fault)), margin="    ")
    return "\n".join([heading, indent(table(rows, "<<<>"), "    "), why])


def _why_better(fault: Judgement) -> list[str]:
    """The facts about the better move, and where its points differ from those of the one played."""
    better = explain_move(fault.state, fault.best.move)
    played = dict(explain_move(fault.state, fault.played.move).parts)
    gains = [(name, points - played.get(name, 0)) for name, points in better.parts]
    told = [
        f"{name.replace('_', ' ')} {gain:+.1f}"
        for name, gain in gains
        if abs(gain) >= _LEAST_POINTS
    ]
    comparison = f"Your gain over the move played: {', '.join(told) or 'no points'}."
    first, *rest = *better.facts, comparison
    return [f"Why: {first}", *rest]


def _chance(advice: Advice[Any]) -> str:
    return "" if advice.win_chance is None else percent(advice.win_chance, advice.exact)

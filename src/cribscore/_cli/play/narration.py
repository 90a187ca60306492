"""A game's events on the screen: how they are laid out."""

from collections.abc import Sequence
from itertools import groupby
from textwrap import wrap

from cribscore._cards.card import Card
from cribscore._cli.screen import WIDTH, wrapped
from cribscore._protocol.events import Event
from cribscore._scoring.score import Score

_PEG_COLUMN = 60
_CARDS_COLUMN = 18


def with_pegs(event: Event, names: Sequence[str]) -> str:
    """An event's sentence, with any points and the score that they make in a column beside it."""
    sentence = event.describe(names)
    if event.player is None or not event.points:
        return wrapped(sentence)
    pegs = f"pegs {event.points:2} to {event.scores[event.player]}"
    *above, last = wrap(sentence, WIDTH - len(pegs) - 2, subsequent_indent="    ")
    return "\n".join([*above, f"{last:{_PEG_COLUMN}}  {pegs}"])


def with_combinations(heading: str, score: Score[Card] | None) -> str:
    """A count's heading, and under it a line for each kind: "fifteens  4   5D JD, 5H JD"."""
    lines = [heading]
    for kind, group in groupby(score.combos if score else (), lambda combo: combo.kind):
        combos = list(group)
        label = f"    {kind}{'s' if len(combos) > 1 else ''}"
        points = sum(combo.points for combo in combos)
        # A combination is kept on one line, by a joint that `wrap` does not break.
        joined = ", ".join("+".join(map(str, combo.cards)) for combo in combos)
        first, *rest = (
            line.replace("+", " ") for line in wrap(joined, _PEG_COLUMN - _CARDS_COLUMN)
        )
        lines.append(f"{label:12} {points:2}   {first}")
        lines += [" " * _CARDS_COLUMN + line for line in rest]
    return "\n".join(lines)

"""A game's events on the screen: which ones everybody may see, and how they are laid out."""

from collections.abc import Sequence
from itertools import groupby
from textwrap import wrap
from typing import Any

from cribscore._cards.card import Card
from cribscore._cli.screen import WIDTH, wrapped
from cribscore._game.game import Game
from cribscore._scoring.score import Score
from cribscore._story import Event

_PEG_COLUMN = 60
_CARDS_COLUMN = 18


def open_events(game: Game[Any], since: int = 0) -> list[Event]:
    """The events as an onlooker knows them, and so fit for a screen that people share.

    An event can be a secret only of the seat that it concerns, so it is taken from another seat.
    """
    first_seat = game.events(0, since=since)
    last_seat = game.events(game.state.num_players - 1, since=since)
    return [
        for_last if for_first.player == 0 else for_first
        for for_first, for_last in zip(first_seat, last_seat, strict=True)
    ]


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

"""Counting the play as it was typed: the card just played, or every card of a deal."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from cribscore._cards.card import PIPS, Card, Rank
from cribscore._cards.goes import GO, with_goes
from cribscore._cards.hand import spell
from cribscore._cli.reading.looks import cards_in
from cribscore._cli.score.count import Scored
from cribscore._cli.score.show import read_typed
from cribscore._draw.text import table
from cribscore._errors import CardsError, NotationError, quoted
from cribscore._scoring.pegging import LIMIT, explain_pegging
from cribscore._scoring.play import explain_play
from cribscore._scoring.score import Score, rank_of

# What may set a number apart from the cards, from the surest sign to the weakest.
_GAPS = '"', "\t", ";", ",", "   +", "  ", r"\s[-\u2013\u2014]+\s", r"[][(){}]", " "


class Peg(NamedTuple):
    """One card of a whole play, with the count that it makes."""

    card: Card | Rank
    pips: int
    score: Score

    def to_dict(self) -> dict[str, Any]:
        """The card and the count, with `Score.to_dict`."""
        return {"card": str(self.card), "count": self.pips, **self.score.to_dict()}


class ScoredPlay(NamedTuple):
    """Each card of a finished play."""

    pegs: list[Peg]

    def to_dict(self) -> dict[str, Any]:
        """Each card's count and points."""
        return {"scores": [peg.to_dict() for peg in self.pegs]}

    def __str__(self) -> str:
        """A line for each card: the count, the points, and what they are for."""
        rows = [("card", "count", "points", "for")]
        for card, pips, score in self.pegs:
            kinds = dict.fromkeys(combo.kind for combo in score.combos)
            reasons = ", ".join(f"{kind} {score.subtotal(kind)}" for kind in kinds)
            rows.append((str(card), str(pips), str(score.total), reasons))
        return table(rows, "<>><")


def count_pile(text: str, *, last_card: bool) -> Scored:
    """Count the newest of the cards played since the count last restarted."""
    played = _read_played(text, whole_play=False)
    score = explain_pegging(played, last_card=last_card)
    return Scored(spell(played), str(score.total), lambda: score)


def count_play(text: str) -> Scored:
    """Count each card of a whole play, which may have goes among them."""
    calls = with_goes(text, lambda part: _read_played(part.strip(), whole_play=True))
    played, pegs, pips = [call for call in calls if call != GO], [], 0
    if not played:
        raise CardsError("no card has been played", cure="give at least one")
    for card, score in zip(played, explain_play(calls), strict=True):
        value = PIPS[rank_of(card).value - 1]
        pips = pips + value if pips + value <= LIMIT else value
        pegs.append(Peg(card, pips, score))
    return Scored(spell(played), spell(peg.score.total for peg in pegs), lambda: ScoredPlay(pegs))


def _read_played(text: str, *, whole_play: bool) -> Sequence[Card | Rank]:
    """The cards of a play. Numbers set apart, as in "3 3 (6-2)", may be the count or the points."""
    played = read_typed(text)
    cure = "leave it out, or if it is a card put only a space beside it"
    in_brackets = re.search(r"(?<=\w) *+([(\[][\d ,;-]+[)\]])", text)
    if found := in_brackets or re.fullmatch(r"[^-]+\s(\d+-\d+)", text):
        raise NotationError(
            f"{quoted(found[1])} looks like a count or a score", found[1], cure=cure
        )
    if re.fullmatch(r"[^,;]+[,;] \d+", text):  # "4 6, 5" is a pile, and the card played on it
        return played
    # A whole play may be written a count at a time: "K 5 5 9, 4 4".
    numbers = r"\d+(-\d+)?" if whole_play else r"[\d\W]+"
    for others in _set_apart(text):
        if all(re.fullmatch(numbers, part) for part in others):
            fault = f"{quoted(others[0])} could be a card or a cell of its own"
            raise NotationError(fault, others[0], cure=cure)
    return played


def _set_apart(text: str) -> Iterator[list[str]]:
    """For each kind of gap that leaves two cards together, the other parts of the text."""
    for gap in _GAPS:
        parts = [part.strip() for part in re.split(gap, text) if part.strip()]
        cards = max(parts, key=lambda part: len(cards_in(part)), default="")
        if len(parts) > 1 and len(cards_in(cards)) > 1:
            parts.remove(cards)
            yield parts

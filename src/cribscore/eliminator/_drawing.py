"""A position as a picture, which `_draw` turns into text or SVG."""

from collections.abc import Sequence

from cribscore._base.rulebook import house_rules
from cribscore._cards.card import DECK
from cribscore._cards.hand import spell
from cribscore._draw.names import read_names, wins
from cribscore._draw.pictures import RowsPicture, SeatPicture
from cribscore._errors import plural
from cribscore.eliminator._rows import turns_taken
from cribscore.eliminator._rules import TURNS
from cribscore.eliminator._snapshot import CUT, DEAL, TAKE, Snapshot


def rows_picture(snapshot: Snapshot, names: Sequence[str] | None = None) -> RowsPicture:
    """The rows, the players under these names, and what happens next."""
    names = read_names(names, snapshot.rules.players)
    seats = [
        SeatPicture(name, score, target=snapshot.rules.target)
        for name, score in zip(names, snapshot.scores, strict=True)
    ]
    rows = [list(map(str, row)) for row in snapshot.rows]
    status = _status(snapshot, names[snapshot.seat])
    return RowsPicture(rows, seats, house_rules(snapshot.rules), status)


def _status(snapshot: Snapshot, who: str) -> str:
    if snapshot.phase == DEAL:
        due = len(DECK) - sum(map(len, snapshot.rows))
        return f"Round {snapshot.round}: {plural(due, 'card')} to deal"
    if snapshot.phase == TAKE:
        turn = turns_taken(snapshot.rows) + 1
        return f"Round {snapshot.round}, turn {turn} of {TURNS}: {who} to take"
    if snapshot.phase == CUT:
        return f"Round {snapshot.round}: a starter is due for {who}, with {spell(snapshot.pending)}"
    return f"{wins(who)} after {plural(snapshot.turns, 'turn')}"

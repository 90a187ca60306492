"""What happens with muggins: each card, and then for each line a claim, a call and its count."""

from cribscore._cards.card import Card
from cribscore._cards.hand import spell
from cribscore._protocol.events import Page, named
from cribscore._protocol.state import mover
from cribscore.boardless._events import tell_card, tell_line, tell_miscount, tell_win
from cribscore.boardless._move import Cell
from cribscore.boardless._muggins.state import (
    Move,
    MugginsState,
    line_asked,
    place_asked,
    table_of,
)


def tell(first: int, before: MugginsState, step: Card | Move, after: MugginsState) -> Page:
    """The events of one card turned up, one card laid, or one number said."""
    page = Page(first, round=1, dealer=before.dealer, scores=before.scores, sides=2)
    if isinstance(step, Card | Cell):
        tell_card(page, table_of(before), step, table_of(after))
    else:
        _tell_number(page, before, step)
    if after.is_over:
        tell_win(page, table_of(after))
    return page


def _tell_number(page: Page, before: MugginsState, number: int) -> None:
    asked, seat = before.asked, mover(before)
    assert asked is not None
    if asked.claimed is None:
        line = f"{place_asked(before, asked)}, {spell(asked.cards)}"
        words = f"{named(seat, 'claims')} {number} for {line}."
    else:
        words = f"{named(seat, 'calls')} {number or 'nothing'}."
    page.add(asked.kind, words, seat, cards=asked.cards, move=number)

    if asked.claimed is not None:  # the call settles the line
        table = table_of(before)
        tell_line(page, table, asked.owner, line_asked(before))
        tell_miscount(page, table, asked.owner, line_asked(before), asked.claimed, number)

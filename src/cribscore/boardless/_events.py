"""What happens in Boardless Cribbage: each card, then the count of the lines, then muggins."""

from cribscore._cards.card import Card
from cribscore._cards.hand import spell
from cribscore._draw.text import in_words
from cribscore._protocol.events import WIN, Page, counted, named
from cribscore._protocol.state import mover
from cribscore.boardless._counting import Line, Muggins, counting_order, settle_line
from cribscore.boardless._move import Cell
from cribscore.boardless._state import BoardlessState, line_place

_MUGGINS = "muggins"


def tell(
    first: int, before: BoardlessState, step: Card | Cell | Muggins, after: BoardlessState
) -> Page:
    """The events of one card turned up, one card laid, or the settlement."""
    # A state's scores grow as cards are laid, but at a table nothing is scored until the count.
    scores = before.scores if before.is_over else (0, 0)
    page = Page(first, round=1, dealer=before.dealer, scores=scores, sides=2)
    if isinstance(step, Muggins):
        _tell_settlement(page, before, step)
    else:
        tell_card(page, before, step, after)
        if after.is_over:
            for owner in counting_order(after.dealer):
                for line in after.lines(owner):
                    tell_line(page, after, owner, line)
    if after.is_over:
        tell_win(page, after)
    return page


def tell_card(page: Page, before: BoardlessState, step: Card | Cell, after: BoardlessState) -> None:
    """A card turned up, or laid on a cell."""
    if isinstance(step, Cell):
        seat, card = mover(before), before.drawn
        assert card is not None
        page.add("lay", f"{named(seat, 'lays')} {card} at {step}.", seat, cards=[card], move=step)
    elif after.player is None:
        page.add("starter", f"The starter is {step}.", cards=[step])
    else:
        words = f"{named(after.player, 'turns')} up {step}."
        page.add("draw", words, after.player, cards=[step])


def tell_line(page: Page, state: BoardlessState, owner: int, line: Line) -> None:
    """A line's true count."""
    whose, place = named(owner, "'s"), line_place(state, owner, line.index)
    words = counted(f"{whose} {place}", spell(line.cards), line.score)
    page.add("line", words, owner, cards=line.cards, score=line.score)


def tell_miscount(
    page: Page, state: BoardlessState, owner: int, line: Line, claim: int, call: int
) -> None:
    """If a line is in dispute: what that costs its owner, and gives the opponent."""
    if not _is_disputed(line, claim, call):
        return
    worth, place, other = line.score.total, line_place(state, owner, line.index), 1 - owner
    kept, given = settle_line(worth, claim, call)
    words = f"{named(owner, 'counts')} {claim} in {place}, which is worth {worth}."
    page.add(_MUGGINS, words, owner, cards=line.cards, points=kept - worth)
    if call or given:
        why = "the excess" if claim > worth else f"a call of {call}"
        words = f"{named(other, 'gets')} {given or 'nothing'} for {why} in {place}."
        page.add(_MUGGINS, words, other, cards=line.cards, points=given)


def tell_win(page: Page, state: BoardlessState) -> None:
    """The result of a finished game."""
    winner = state.winner
    assert winner is not None
    ours, theirs = state.scores[winner], state.scores[1 - winner]
    result = f" as dealer, at {ours} all" if ours == theirs else f", {ours} to {theirs}"
    page.add(WIN, f"{named(winner, 'wins')}{result}.", winner)


def _tell_settlement(page: Page, state: BoardlessState, muggins: Muggins) -> None:
    counts = [
        (owner, line, claim, call)
        for owner in counting_order(state.dealer)
        for line, claim, call in zip(
            state.lines(owner), muggins.claims[owner], muggins.calls[1 - owner], strict=True
        )
    ]
    # This event takes the index of the unsettled win. It has no points, so that a reader who has
    # had that index already, and asks only for later ones, misses none.
    if disputes := sum(_is_disputed(line, claim, call) for _, line, claim, call in counts):
        lines = "one line is" if disputes == 1 else f"{in_words(disputes)} lines are"
        page.add(_MUGGINS, f"Muggins: {lines} in dispute.")
    else:
        page.add(_MUGGINS, "Muggins: every line was counted right.")
    for count in counts:
        tell_miscount(page, state, *count)


def _is_disputed(line: Line, claim: int, call: int) -> bool:
    return call > 0 or claim != line.score.total

"""What happens in Boardless Cribbage: each card, then the count of the lines, then muggins."""

from cribscore._cards.card import Card
from cribscore._cards.hand import spell
from cribscore._draw.text import in_words
from cribscore._story import WIN, Page, counted, named
from cribscore.boardless._counting import Line, Muggins, settle_line
from cribscore.boardless._move import Cell
from cribscore.boardless._state import BoardlessState

_MUGGINS = "muggins"


def tell(
    first: int, before: BoardlessState, step: Card | Cell | Muggins, after: BoardlessState
) -> Page:
    """The events of one card turned up, one card laid, or the settlement."""
    # A state's scores grow as cards are laid, but at a table nothing is scored until the count.
    scores = before.scores if before.is_over else (0, 0)
    page = Page(first, round=1, dealer=before.dealer, scores=scores, sides=2)
    if isinstance(step, Muggins):
        _muggins(page, before, step)
    elif isinstance(step, Cell):
        _lay(page, before, step)
        if after.is_over:
            _count(page, after)
    elif after.player is None:
        page.add("starter", f"The starter is {step}.", cards=[step])
    else:
        words = f"{named(after.player, 'turns')} up {step}."
        page.add("draw", words, after.player, cards=[step])
    if after.winner is not None:
        page.add(WIN, _result(after, after.winner), after.winner)
    return page


def _lay(page: Page, before: BoardlessState, cell: Cell) -> None:
    seat, card = before.player, before.drawn
    assert seat is not None
    assert card is not None
    page.add("lay", f"{named(seat, 'lays')} {card} at {cell}.", seat, cards=[card], move=cell)


def _count(page: Page, state: BoardlessState) -> None:
    for owner in _counting_order(state):
        whose = named(owner, "'s")
        for line in state.lines(owner):
            words = counted(
                f"{whose} {line_place(state, owner, line)}", spell(line.cards), line.score
            )
            page.add("line", words, owner, cards=line.cards, score=line.score)


def _muggins(page: Page, state: BoardlessState, muggins: Muggins) -> None:
    """What each miscount costs its owner, and gives the opponent."""
    disputes = [
        (owner, line, claim, call)
        for owner in _counting_order(state)
        for line, claim, call in zip(
            state.lines(owner), muggins.claims[owner], muggins.calls[1 - owner], strict=True
        )
        if call or claim != line.score.total
    ]
    # This event takes the index of the unsettled win. It has no points, so that a reader who has
    # had that index already, and asks only for later ones, misses none.
    if not disputes:
        page.add(_MUGGINS, "Muggins: every line was counted right.")
    else:
        lines = "one line is" if len(disputes) == 1 else f"{in_words(len(disputes))} lines are"
        page.add(_MUGGINS, f"Muggins: {lines} in dispute.")

    for owner, line, claim, call in disputes:
        worth, place, other = line.score.total, line_place(state, owner, line), 1 - owner
        kept, given = settle_line(worth, claim, call)
        words = f"{named(owner, 'counts')} {claim} in {place}, which is worth {worth}."
        page.add(_MUGGINS, words, owner, cards=line.cards, points=kept - worth)
        if call or given:
            why = "the excess" if claim > worth else f"a call of {call}"
            words = f"{named(other, 'gets')} {given or 'nothing'} for {why} in {place}."
            page.add(_MUGGINS, words, other, cards=line.cards, points=given)


def _counting_order(state: BoardlessState) -> tuple[int, int]:
    return 1 - state.dealer, state.dealer


def line_place(state: BoardlessState, owner: int, line: Line) -> str:
    """Where a line lies, such as "row -1"."""
    return f"{state.lines_of(owner).removesuffix('s')} {line.index}"


def _result(state: BoardlessState, winner: int) -> str:
    ours, theirs = state.scores[winner], state.scores[1 - winner]
    if ours == theirs:
        return f"{named(winner, 'wins')} as dealer, at {ours} all."
    return f"{named(winner, 'wins')}, {ours} to {theirs}."

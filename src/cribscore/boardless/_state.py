"""A position in Boardless Cribbage."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import Any, NoReturn, final

from cribscore._cards.card import DECK, Card
from cribscore._cards.hand import CardLike, distinct, read_card
from cribscore._chance import pick
from cribscore._checks import check_int, check_type
from cribscore._draw.svg import grid_svg
from cribscore._draw.tables import grid_text
from cribscore._draw.views import GridView, SeatView
from cribscore._errors import CardsError, IllegalMoveError, RecordError
from cribscore._frozen import State
from cribscore._naming import public
from cribscore._plain import plain_fields, read_fields, read_state_dict, state_dict
from cribscore._steps import mover, read_draw
from cribscore.boardless._cell import (
    CELLS,
    ORIGIN,
    REACH,
    WIDTH,
    Cell,
    Window,
    around,
    cells_in,
    first_window,
    narrowed,
)
from cribscore.boardless._grid import read_grid
from cribscore.boardless._lines import Line, itemise_line, line_points
from cribscore.boardless._muggins import Muggins, settled_scores
from cribscore.boardless._rules import DEFAULT_BOARDLESS, SIDE, BoardlessRules

NAME = "boardless"

_FULL = SIDE * SIDE
_EMPTY = len(DECK)
_BYTE = [bytes([index]) for index in range(_EMPTY + 1)]
_ROWS = [slice(start, start + WIDTH) for start in range(0, len(CELLS), WIDTH)]
_COLUMNS = [slice(start, None, WIDTH) for start in range(WIDTH)]
_new = object.__new__


@public("cribscore.boardless")
@final
class BoardlessState(State):
    """The table at one moment. Make one with `start` or `from_grid`.

    >>> state = BoardlessState.start().draw("5H").draw("JH")
    >>> state.player, len(state.legal_moves())
    (1, 80)
    >>> state.play(Cell(0, 1)).scores
    (0, 3)
    """

    # Search makes and keeps states by the million, so cards are held as bytes of their indexes,
    # the open cells follow from the parent's, and the lines are counted only when asked for.
    __slots__ = (
        "_cells",
        "_dealer",
        "_drawn",
        "_laid",
        "_muggins",
        "_open",
        "_rules",
        "_scores",
        "_unseen",
        "_window",
    )

    _rules: BoardlessRules
    _dealer: int
    _cells: bytes
    _laid: int
    _window: Window
    _open: tuple[Cell, ...]
    _unseen: bytes
    _drawn: Card | None
    _scores: tuple[int, int] | None
    _muggins: Muggins | None

    @classmethod
    def start(cls, rules: BoardlessRules = DEFAULT_BOARDLESS, *, dealer: int = 0) -> BoardlessState:
        """An empty table, with the starter due."""
        state = object.__new__(cls)
        state._rules = check_type("rules", rules, BoardlessRules)
        state._dealer = check_int("dealer", dealer, 0, 1)
        state._cells, state._laid = _BYTE[_EMPTY] * len(CELLS), 0
        state._window, state._open = first_window(rules.centered), (ORIGIN,)
        state._unseen = bytes(range(len(DECK)))
        state._drawn = state._scores = state._muggins = None
        return state

    @classmethod
    def from_grid(
        cls,
        text: str,
        *,
        starter: CardLike,
        drawn: CardLike | None = None,
        dealer: int = 0,
        rules: BoardlessRules = DEFAULT_BOARDLESS,
    ) -> BoardlessState:
        """A table as it lies: rows on lines or between "/", with "." for an empty cell.

        >>> BoardlessState.from_grid("5H TC / 5S .", starter="5H").scores
        (2, 2)
        """
        grid = read_grid(text, read_card(starter))
        return build_state(rules, dealer, grid, None if drawn is None else read_card(drawn), None)

    @property
    def rules(self) -> BoardlessRules:
        """The options of this game."""
        return self._rules

    @property
    def dealer(self) -> int:
        """The dealer's seat. The other player lays the first card."""
        return self._dealer

    @property
    def starter(self) -> Card | None:
        """The card at `Cell(0, 0)`, once it is drawn."""
        return DECK[self._cells[ORIGIN._slot]] if self._laid else None

    @property
    def grid(self) -> Mapping[Cell, Card]:
        """The cards on the table, the starter included."""
        cells = zip(CELLS, self._cells, strict=True)
        return MappingProxyType({cell: DECK[index] for cell, index in cells if index != _EMPTY})

    @property
    def drawn(self) -> Card | None:
        """The card to lay now."""
        return self._drawn

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that have not been turned up, sorted."""
        return tuple([DECK[index] for index in self._unseen])

    @property
    def muggins(self) -> Muggins | None:
        """What the players said, once `settle` has decided the game by it."""
        return self._muggins

    @property
    def num_players(self) -> int:
        """Always 2."""
        return 2

    @property
    def player(self) -> int | None:
        """Who lays the drawn card: None while a card is due, and at the end."""
        return None if self._drawn is None else (self._dealer + self._laid) % 2

    @property
    def cards_due(self) -> int:
        """1 if the starter or a player's card is to be turned up, else 0."""
        return 1 if self._drawn is None and self._laid < _FULL else 0

    @property
    def is_over(self) -> bool:
        """Whether all 25 cards are laid."""
        return self._laid == _FULL

    @property
    def scores(self) -> tuple[int, int]:
        """Each seat's points in the cards laid so far, or as settled by muggins."""
        if self._scores is None:
            self._scores = sum(self._totals(0).values()), sum(self._totals(1).values())
        return self._scores

    @property
    def winner(self) -> int | None:
        """The seat with the higher total at the end. The dealer wins a tie."""
        if self._laid < _FULL:
            return None
        other = 1 - self._dealer
        return other if self.scores[other] > self.scores[self._dealer] else self._dealer

    def legal_moves(self) -> tuple[Cell, ...]:
        """The cells that the drawn card may go on, sorted."""
        return () if self._drawn is None else self._open

    def play(self, move: Cell | str) -> BoardlessState:
        """The state with the drawn card laid on a cell, which may be text such as "-1,2".

        Raises:
            IllegalMoveError: If the card may not lie there, or nobody is to move.
        """
        card, free = self._drawn, list(self._open)
        if type(move) is not Cell:
            move = Cell.parse(move) if isinstance(move, str) else check_type("move", move, Cell)
        if card is None:
            self._refuse(move)
        try:
            free.remove(move)
        except ValueError:
            self._refuse(move)
        state, cells = self._with(self._unseen, None), bytearray(self._cells)
        cells[move._slot] = card.index
        state._cells, state._laid, state._scores = bytes(cells), self._laid + 1, None
        # Most cards land among the others, and then change nothing but their own cell.
        top, bottom, left, right = self._window
        among = (
            bottom - REACH <= move.row <= top + REACH and right - REACH <= move.col <= left + REACH
        )
        if among and self._laid and not self._rules.touching:
            state._open = tuple(free)
        else:
            state._window, state._open = self._open_after(move, state._cells)
        return state

    def drawable(self) -> tuple[Card, ...]:
        """The unseen cards, if one is due."""
        return self.unseen if self.cards_due else ()

    def draw(self, *cards: CardLike) -> BoardlessState:
        """The state with a card turned up: first the starter, then each player's card."""
        (card,) = read_draw(self, cards)
        if card.index not in self._unseen:
            raise IllegalMoveError(f"{card} is already on the table", cure="draw an unseen card")
        return self._with_drawn(card.index)

    def sample(self, rng: Random) -> BoardlessState:
        """Draw at random until a player is to move or the game is over."""
        state = self
        while state._drawn is None and state._laid < _FULL:
            state = state._with_drawn(state._unseen[pick(rng, len(state._unseen))])
        return state

    def lines_of(self, player: int) -> str:
        """Which lines that player owns: "rows" or "columns"."""
        deals = check_int("player", player, 0, 1) == self._dealer
        return "rows" if deals == (self._rules.dealer_lines == "rows") else "columns"

    def lines(self, player: int) -> tuple[Line, ...]:
        """That player's lines that hold a card, top or left first, each with its count."""
        seat, starter = check_int("player", player, 0, 1), self.starter
        if starter is None:
            return ()
        lines, grid = [], self.grid
        for index, cards in self._line_cards(seat).items():
            cells = tuple(cell for cell, card in grid.items() if card in cards)
            score = itemise_line(cards, starter, seat == self._dealer, self._rules.scoring)
            lines.append(Line(index, cells, tuple(cards), score))
        return tuple(lines)

    def settle(self, muggins: Muggins) -> BoardlessState:
        """The finished game, with its scores and winner decided by what the players said."""
        check_type("muggins", muggins, Muggins)
        if not self.is_over:
            raise IllegalMoveError("muggins is settled only when all 25 cards are laid")
        if self._muggins is not None:
            raise IllegalMoveError("muggins is settled once, and this game has been")
        state = self._with(self._unseen, None)
        state._muggins = muggins
        state._scores = settled_scores([list(self._totals(s).values()) for s in (0, 1)], muggins)
        return state

    def next_game(self) -> BoardlessState:
        """A new start under the same rules, with the deal passed on."""
        return self.start(self._rules, dealer=1 - self._dealer)

    def seen_by(self, seat: int) -> BoardlessState:
        """What a seat may know. Every card in play lies face up, so it is this state."""
        check_int("seat", seat, 0, self.num_players - 1)
        return self

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> BoardlessState:
        """The state that `to_dict` wrote.

        Raises:
            RecordError: If a field is missing, unknown, impossible or at odds with the others.
        """
        return read_state_dict(NAME, data, _from_dict)

    def to_dict(self) -> dict[str, Any]:
        """The position as JSON values, with all that a front end needs to draw it."""
        return state_dict(
            NAME,
            self,
            dealer=self._dealer,
            grid=self.grid,
            starter=self.starter,
            drawn=self._drawn,
            muggins=self._muggins and plain_fields(self._muggins),
            lines_of=[self.lines_of(seat) for seat in (0, 1)],
            lines=[self.lines(seat) for seat in (0, 1)],
        )

    def _line_cards(self, seat: int) -> dict[int, list[Card]]:
        top, bottom, left, right = self._window
        parts, low, high = (
            (_ROWS, top, bottom) if self.lines_of(seat) == "rows" else (_COLUMNS, left, right)
        )
        cells, lines = self._cells, {}
        for index in range(low, high + 1):
            if line := [DECK[card] for card in cells[parts[index + REACH]] if card != _EMPTY]:
                lines[index] = line
        return lines

    def _totals(self, seat: int) -> dict[int, int]:
        starter, deals, rules = self.starter, seat == self._dealer, self._rules.scoring
        if starter is None:
            return {}
        lines = self._line_cards(seat).items()
        return {index: line_points(cards, starter, deals, rules) for index, cards in lines}

    def _with(self, unseen: bytes, drawn: Card | None) -> BoardlessState:
        """The same table, with these cards off it."""
        state = _new(BoardlessState)
        state._rules, state._dealer, state._muggins = self._rules, self._dealer, None
        state._cells, state._laid, state._scores = self._cells, self._laid, self._scores
        state._window, state._open = self._window, self._open
        state._unseen, state._drawn = unseen, drawn
        return state

    def _with_drawn(self, index: int) -> BoardlessState:
        state = self._with(self._unseen.replace(_BYTE[index], b""), DECK[index])
        return state if self._laid else state.play(ORIGIN)

    def _open_after(self, cell: Cell, cells: bytes) -> tuple[Window, tuple[Cell, ...]]:
        """The window and the open cells, worked out in full, once `cells` has a card on `cell`."""
        window = narrowed(self._window, cell)
        free = [each for each in cells_in(window) if cells[each._slot] == _EMPTY]
        if self._rules.touching:
            near = {*self._open, *around(cell)}
            free = [each for each in free if each in near]
        return window, tuple(free)

    def _refuse(self, move: Cell) -> NoReturn:
        mover(self, move)
        problem, cure = self._obstacle(move)
        raise IllegalMoveError(problem, cure=cure, move=move) from None

    def _obstacle(self, cell: Cell) -> tuple[str, str]:
        """The rule that keeps a card off a cell, and the cure."""
        if cell in self.grid:
            return f"cell {cell} already holds {self.grid[cell]}", "a card goes on an empty cell"
        if cell not in cells_in(first_window(self._rules.centered)):
            return f"cell {cell} is too far out: with centered, the starter stays in the middle", ""
        if cell not in cells_in(self._window):
            return f"cell {cell} is too far out: all the cards must fit in a 5x5 square", ""
        return f"cell {cell} stands apart: with touching, a card lies next to one already laid", ""

    def _identity(self) -> tuple[object, ...]:
        return self._cells, self._drawn, self._dealer, self._muggins and self._scores, self._rules

    def __getstate__(self) -> tuple[Any, ...]:
        return self._rules, self._dealer, dict(self.grid), self._drawn, self._muggins

    def __setstate__(self, parts: tuple[Any, ...]) -> None:
        self._become(build_state(*parts))

    def __str__(self) -> str:
        return grid_text(grid_view(self))

    def _repr_svg_(self) -> str:
        return grid_svg(grid_view(self))

    def __repr__(self) -> str:
        return (
            f"<BoardlessState: {self._laid} of 25 laid, starter {self.starter}, "
            f"drawn {self._drawn}, dealer {self._dealer}, scores {self.scores}>"
        )


def grid_view(state: BoardlessState, names: Sequence[str] = ("Player 0", "Player 1")) -> GridView:
    """What there is to show of a position."""
    by_rows, scores = 0 if state.lines_of(0) == "rows" else 1, state.scores
    if state.winner is not None:
        tie = " the tie as dealer" if scores[0] == scores[1] else ""
        status = f"{names[state.winner]} wins{tie}{' after muggins' if state.muggins else ''}"
    elif state.player is not None:
        status = f"{names[state.player]} to lay"
    else:
        status = "A card is due" if state.starter else "The starter is due"
    return GridView(
        cards={(cell.row, cell.col): str(card) for cell, card in state.grid.items()},
        open={(cell.row, cell.col) for cell in state._open},
        row_totals=state._totals(by_rows),
        col_totals=state._totals(1 - by_rows),
        drawn=None if state.drawn is None else str(state.drawn),
        seats=[
            SeatView(names[seat], scores[seat], state.lines_of(seat), seat == state.dealer)
            for seat in (0, 1)
        ],
        status=status,
    )


def read_state(
    rules: BoardlessRules, dealer: Any, grid: Any, drawn: Any, muggins: Any
) -> BoardlessState:
    """A state from the plain values that stand for it in a saved game or a dict."""
    cards = {}
    for cell, card in check_type("grid", grid, dict).items():
        if Cell.parse(cell) in cards:
            raise RecordError(f"the grid has the cell {Cell.parse(cell)} twice")
        cards[Cell.parse(cell)] = Card.parse(card)
    return build_state(
        rules,
        dealer,
        cards,
        None if drawn is None else Card.parse(drawn),
        None if muggins is None else read_fields("muggins", Muggins, muggins),
    )


def _from_dict(data: Mapping[str, Any]) -> BoardlessState:
    rules = read_fields("rules", BoardlessRules, data["rules"])
    return read_state(rules, data["dealer"], data["grid"], data["drawn"], data["muggins"])


def build_state(
    rules: BoardlessRules,
    dealer: int,
    grid: Mapping[Cell, Card],
    drawn: Card | None,
    muggins: Muggins | None,
) -> BoardlessState:
    """A state from its parts. It is reached by legal moves, so it cannot be an impossible one."""
    state = BoardlessState.start(rules, dealer=dealer)
    distinct(tuple(card for card in (*grid.values(), drawn) if card), " in the position")
    if (grid or drawn) and ORIGIN not in grid:
        raise CardsError("the position has no starter", cure="it lies on cell 0,0")
    waiting = dict(grid)
    while waiting:
        cell = next((cell for cell in state._open if cell in waiting), None)
        if cell is None:
            cell = min(waiting)
            problem, cure = state._obstacle(cell)
            raise CardsError(f"{waiting[cell]} cannot lie there: {problem}", cure=cure)
        state = state.draw(waiting.pop(cell))
        if cell is not ORIGIN:
            state = state.play(cell)
    if drawn is not None:
        if state.is_over:
            raise CardsError(f"the grid is full, so {drawn} cannot be drawn", cure="leave it out")
        state = state.draw(drawn)
    return state if muggins is None else state.settle(muggins)

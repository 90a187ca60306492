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
from cribscore._scoring.totals import cards_points
from cribscore._steps import mover, read_draw
from cribscore.boardless._cell import (
    CELLS,
    ORIGIN,
    REACH,
    WIDTH,
    Cell,
    Window,
    first_window,
)
from cribscore.boardless._grid import read_grid
from cribscore.boardless._lines import PLAIN_LINE, Line, itemise_line, line_points
from cribscore.boardless._muggins import Muggins, settled_scores
from cribscore.boardless._placing import EMPTY, free_after, obstacle
from cribscore.boardless._rules import DEFAULT_BOARDLESS, SIDE, BoardlessRules

NAME = "boardless"

_FULL = SIDE * SIDE
_BYTE = [bytes([index]) for index in range(len(CELLS))]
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
        "_free",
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
    _free: bytes  # the slots of `_open`, which are much faster to search
    _unseen: bytes
    _drawn: Card | None
    _scores: tuple[int, int] | None
    _muggins: Muggins | None

    @classmethod
    def start(cls, rules: BoardlessRules = DEFAULT_BOARDLESS, *, dealer: int = 0) -> BoardlessState:
        """An empty table, with the starter due.

        Args:
            rules: The options of the game.
            dealer: The dealer's seat, 0 or 1. The other player lays the first card.
        """
        state = object.__new__(cls)
        state._rules = check_type("rules", rules, BoardlessRules)
        state._dealer = check_int("dealer", dealer, 0, 1)
        state._cells, state._laid = _BYTE[EMPTY] * len(CELLS), 0
        state._window, state._open = first_window(rules.centered), (ORIGIN,)
        state._free = _BYTE[ORIGIN._slot]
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

        Args:
            text: The grid.
            starter: Which of its cards is the starter. Cells are numbered from that one.
            drawn: The card to lay now. Without it, one is due.
            dealer: The dealer's seat, 0 or 1.
            rules: The options of the game.

        Raises:
            NotationError: If the grid cannot be read.
            CardsError: If the rules do not let the cards lie so.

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
        return MappingProxyType({cell: DECK[index] for cell, index in cells if index != EMPTY})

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
        if type(move) is not Cell:
            move = Cell.parse(move) if isinstance(move, str) else check_type("move", move, Cell)
        card, slot = self._drawn, move._slot
        at = self._free.find(slot)
        if card is None or at < 0:
            self._refuse(move)
        state, rules, laid = _new(BoardlessState), self._rules, self._laid + 1
        cells = bytearray(self._cells)
        cells[slot] = card.index
        state._cells = bytes(cells)
        state._rules = rules
        state._dealer = self._dealer
        state._unseen = self._unseen
        state._laid = laid
        state._drawn = state._scores = state._muggins = None
        free = self._free.replace(_BYTE[slot], b"")
        # Once the square is fixed, a card changes nothing but its own cell.
        if laid + len(free) == _FULL and not rules.touching:
            state._window = self._window
            state._open = self._open[:at] + self._open[at + 1 :]
        else:
            state._window, free = free_after(move, state._cells, self._window, free, rules.touching)
            state._open = tuple([CELLS[each] for each in free])
        state._free = free
        return state

    def drawable(self) -> tuple[Card, ...]:
        """The unseen cards, if one is due."""
        return self.unseen if self.cards_due else ()

    def draw(self, *cards: CardLike) -> BoardlessState:
        """The state with a card turned up: first the starter, then each player's card.

        Raises:
            IllegalMoveError: Unless one card is due, and one unseen card is given.
        """
        (card,) = read_draw(self, cards)
        if card.index not in self._unseen:
            raise IllegalMoveError(f"{card} is already on the table", cure="draw an unseen card")
        return self._with(self._unseen.replace(_BYTE[card.index], b""), card)

    def sample(self, rng: Random) -> BoardlessState:
        """Draw at random until a player is to move or the game is over."""
        state = self
        while state._drawn is None and state._laid < _FULL:
            unseen = state._unseen
            index = unseen[pick(rng, len(unseen))]
            state = state._with(unseen.replace(_BYTE[index], b""), DECK[index])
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
        """The finished game, with its scores and winner decided by what the players said.

        Raises:
            IllegalMoveError: If the game is not over, or is settled already.
        """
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
            if line := cells[parts[index + REACH]].replace(_BYTE[EMPTY], b""):
                lines[index] = [DECK[card] for card in line]
        return lines

    def _totals(self, seat: int) -> dict[int, int]:
        starter, deals, rules = self.starter, seat == self._dealer, self._rules.scoring
        if starter is None:
            return {}
        return {  # only line 0 can hold the starter
            index: cards_points(line, PLAIN_LINE)
            if index
            else line_points(line, starter, deals, rules)
            for index, line in self._line_cards(seat).items()
        }

    def _with(self, unseen: bytes, drawn: Card | None) -> BoardlessState:
        """The same table, with these cards off it. The starter is laid as soon as it is drawn."""
        state = _new(BoardlessState)
        state._rules = self._rules
        state._dealer = self._dealer
        state._cells = self._cells
        state._laid = self._laid
        state._scores = self._scores
        state._window = self._window
        state._open = self._open
        state._free = self._free
        state._unseen = unseen
        state._drawn = drawn
        state._muggins = None
        return state if self._laid else state.play(ORIGIN)

    def _refuse(self, move: Cell) -> NoReturn:
        mover(self, move)
        problem, cure = obstacle(move, self.grid, self._window, self._rules)
        raise IllegalMoveError(problem, cure=cure, move=move) from None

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
            problem, cure = obstacle(cell, state.grid, state._window, rules)
            raise CardsError(f"{waiting[cell]} cannot lie there: {problem}", cure=cure)
        state = state.draw(waiting.pop(cell))
        if cell is not ORIGIN:
            state = state.play(cell)
    if drawn is not None:
        if state.is_over:
            raise CardsError(f"the grid is full, so {drawn} cannot be drawn", cure="leave it out")
        state = state.draw(drawn)
    return state if muggins is None else state.settle(muggins)

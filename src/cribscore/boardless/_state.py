"""A position in Boardless Cribbage."""

from collections.abc import Mapping, Sequence
from operator import itemgetter
from random import Random
from types import MappingProxyType
from typing import Any, NoReturn, final

from cribscore._base.chance import pick
from cribscore._base.checks import check_int, check_type
from cribscore._base.frozen import State
from cribscore._base.naming import public
from cribscore._base.plain import read_state_dict
from cribscore._cards.card import DECK, Card
from cribscore._cards.hand import CardLike, distinct, read_card
from cribscore._draw.pictures import grid_text
from cribscore._draw.svg import grid_svg
from cribscore._errors import CardsError, IllegalMoveError
from cribscore._protocol.state import mover, read_draw
from cribscore._scoring.ranks import small_points
from cribscore._scoring.rules import starter_jack_points
from cribscore.boardless._counting import (
    Line,
    Muggins,
    itemise_line,
    line_points,
    line_totals,
    settled_scores,
)
from cribscore.boardless._drawing import Scene, grid_picture
from cribscore.boardless._grid import read_grid
from cribscore.boardless._means import mean_before_starter, orders, side_sums
from cribscore.boardless._move import (
    CELLS,
    EMPTY,
    ORIGIN,
    ORIGIN_SLOT,
    WIDTH,
    Cell,
    Window,
    first_window,
    free_after,
    obstacle,
    read_cell,
)
from cribscore.boardless._rules import DEFAULT_BOARDLESS, SIDE, BoardlessRules
from cribscore.boardless._saved import NAME, read_dict, write_dict
from cribscore.boardless._snapshot import Snapshot
from cribscore.boardless._square import lines_in, without_spare_lines

_FULL = SIDE * SIDE
_BYTE = [bytes([index]) for index in range(len(CELLS))]
_RANK_KEYS = [card._rank_key for card in DECK]
_new = object.__new__


@public("cribscore.boardless")
@final
class BoardlessState(State):
    """A game of Boardless Cribbage at one moment. Make one with `start` or `from_grid`.

    A state never changes: `play`, `draw` and `sample` each return a new one.

    >>> state = BoardlessState.start().draw("5H").draw("JH")
    >>> state.player, len(state.legal_moves())
    (1, 80)
    >>> state.play(Cell(0, 1)).scores
    (0, 3)
    """

    # Search makes and keeps states by the million, so cards are held as bytes of their indexes,
    # the open cells follow from the parent's, and the lines are counted only when asked for.
    __slots__ = (
        "_before",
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
    _cells: bytes  # for each slot, the index of its card or EMPTY
    _laid: int  # how many cards, the starter included
    _window: Window
    _free: bytes  # the slots of the open cells, which are much faster to search than the cells
    _open: tuple[Cell, ...] | None  # the open cells: None until they are asked for
    _unseen: bytes
    _drawn: Card | None
    _scores: tuple[int, int] | None  # None until they are asked for
    # The scores before the latest card and its cell, if those scores were asked for.
    _before: tuple[tuple[int, int], Cell] | None
    _muggins: Muggins | None

    @classmethod
    def start(
        cls, rules: BoardlessRules = DEFAULT_BOARDLESS, *, dealer: int = 0
    ) -> "BoardlessState":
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
        state._free = _BYTE[ORIGIN_SLOT]
        state._unseen = bytes(range(len(DECK)))
        state._drawn = state._scores = state._before = state._muggins = None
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
    ) -> "BoardlessState":
        """The position with these cards on the table. Their number decides whose turn it is.

        Every row needs the same number of cells, or all 25 may stand on one line. "-" and "_" are
        empty cells too, and so is an empty field between commas, semicolons or tabs. Empty cells
        around the edge do not fix the square, which floats until the cards span five each way.

        Args:
            text: The rows, on separate lines or between "/". Write "." for an empty cell.
            starter: Which of its cards is the starter. Cells are numbered from that one.
            drawn: The card to lay now. If you leave it out, the next step is to draw one.
            dealer: The dealer's seat, 0 or 1.
            rules: The options of the game.

        Raises:
            NotationError: If the grid cannot be read.
            CardsError: If the rules do not let the cards lie so.

        >>> BoardlessState.from_grid("5H TC / 5S .", starter="5H").scores
        (2, 2)
        """
        grid = read_grid(text, read_card(starter))
        return restore(Snapshot(rules, dealer, grid, None if drawn is None else read_card(drawn)))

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
        return DECK[self._cells[ORIGIN_SLOT]] if self._laid else None

    @property
    def grid(self) -> Mapping[Cell, Card]:
        """The cards on the table, the starter included."""
        cells = zip(CELLS, self._cells, strict=True)
        return MappingProxyType({cell: DECK[index] for cell, index in cells if index != EMPTY})

    @property
    def drawn(self) -> Card | None:
        """The card to lay now, or None if nobody is to move."""
        return self._drawn

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that have not been turned up, sorted."""
        return tuple([DECK[index] for index in self._unseen])

    @property
    def muggins(self) -> Muggins | None:
        """The players' own counts, if `settle` has scored the game by them. Otherwise None."""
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
            if self._before is None or self._laid == 1:
                self._scores = sum(self._totals(0).values()), sum(self._totals(1).values())
            else:
                self._scores = self._scores_after(*self._before)
        return self._scores

    @property
    def winner(self) -> int | None:
        """The seat with the higher total, or None until the end. The dealer wins a tie."""
        if self._laid < _FULL:
            return None
        other = 1 - self._dealer
        return other if self.scores[other] > self.scores[self._dealer] else self._dealer

    def legal_moves(self) -> tuple[Cell, ...]:
        """The cells that the drawn card may go on, sorted."""
        return () if self._drawn is None else self._open or self._open_cells()

    def distinct_moves(self) -> tuple[Cell, ...]:
        """The legal moves that a search needs: the first cell for each pair of lines.

        The order of the lines does not affect the score, so all empty rows count as one, and so do
        all empty columns. With `touching`, where a card lies does matter, and no cell is left out.

        >>> BoardlessState.from_grid("5H", starter="5H", drawn="TC").distinct_moves()
        (Cell(-4, -4), Cell(-4, 0), Cell(0, -4))
        """
        if self._drawn is None or self._rules.touching:
            return self.legal_moves()
        slots = without_spare_lines(self._cells, self._window, self._free)
        return tuple([CELLS[slot] for slot in slots])

    def expected_scores(self) -> tuple[float, float]:
        """Each seat's exact mean total, if each of its lines were filled at random from `unseen`.

        It has flushes, knobs and the starter jack. A card that is drawn but not laid is in neither
        the lines nor `unseen`. When the game is over, these are the `scores`.

        >>> state = BoardlessState.from_grid("5H TC / 5S .", starter="5H")
        >>> [round(mean, 2) for mean in state.expected_scores()]
        [25.73, 26.03]
        """
        rules, unseen = self._rules.scoring, self._unseen
        if not self._laid:
            dealer = self._dealer
            return mean_before_starter(dealer == 0, rules), mean_before_starter(dealer == 1, rules)
        if self._muggins is not None:
            return float(self.scores[0]), float(self.scores[1])
        starter, ways = DECK[self._cells[ORIGIN_SLOT]], orders(unseen)
        sums = side_sums(self._cells, unseen, starter, rules)
        if not owns_rows(self, 0):
            sums.reverse()
        if starter is starter._knobs:
            sums[self._dealer] += ways * starter_jack_points(starter.rank, False, True, rules)
        return sums[0] / ways, sums[1] / ways

    def play(self, move: Cell | tuple[int, int] | str) -> "BoardlessState":
        """The state with the drawn card laid on a cell, which may be `(-1, 2)` or "-1,2".

        Raises:
            IllegalMoveError: If the card may not lie there, or nobody is to move.
        """
        if type(move) is not Cell:
            move = read_cell(move)
        card = self._drawn
        slot = move._slot  # `slot_of`, without a call on every move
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
        state._before = None if self._scores is None else (self._scores, move)
        free = self._free.replace(_BYTE[slot], b"")
        # Once the square is fixed, a card changes nothing but its own cell.
        if laid + len(free) == _FULL and not rules.touching:
            state._window = self._window
            were_open = self._open
            state._open = None if were_open is None else were_open[:at] + were_open[at + 1 :]
        else:
            state._window, free = free_after(move, state._cells, self._window, free, rules.touching)
            state._open = None
        state._free = free
        return state

    def drawable(self) -> tuple[Card, ...]:
        """The cards that could be turned up next, sorted. Empty if no card is due."""
        return self.unseen if self.cards_due else ()

    def draw(self, *cards: CardLike) -> "BoardlessState":
        """The state with a card turned up: first the starter, then each player's card.

        Raises:
            IllegalMoveError: If no card is due, or you do not give exactly one unseen card.
        """
        (card,) = read_draw(self, cards)
        if card.index not in self._unseen:
            raise IllegalMoveError(f"{card} is already on the table", cure="draw an unseen card")
        return self._with(self._unseen.replace(_BYTE[card.index], b""), card)

    def sample(self, rng: Random) -> "BoardlessState":
        """Draw at random until a player is to move or the game is over."""
        state = self
        while state._drawn is None and state._laid < _FULL:
            unseen = state._unseen
            index = unseen[pick(rng, len(unseen))]
            state = state._with(unseen.replace(_BYTE[index], b""), DECK[index])
        return state

    def lines_of(self, player: int) -> str:
        """Which lines that player owns: "rows" or "columns"."""
        return "rows" if owns_rows(self, check_int("player", player, 0, 1)) else "columns"

    def lines(self, player: int) -> tuple[Line, ...]:
        """That player's lines that hold a card, top or left first, each with its count."""
        seat, starter = check_int("player", player, 0, 1), self.starter
        if starter is None:
            return ()
        lines, grid = [], self.grid
        for index, cards in lines_in(self._cells, self._window, owns_rows(self, seat)).items():
            cells = tuple(cell for cell, card in grid.items() if card in cards)
            score = itemise_line(cards, starter, seat == self._dealer, self._rules.scoring)
            lines.append(Line(index, cells, tuple(cards), score))
        return tuple(lines)

    def settle(self, muggins: Muggins) -> "BoardlessState":
        """The finished game, scored by what the players counted aloud.

        Under muggins, a player loses the points that they overlook, and the other may claim them.
        To have the players count line by line, as part of the game, use `MugginsState`.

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
        counts = [list(self._totals(seat).values()) for seat in (0, 1)]
        state._scores = settled_scores(counts, muggins)
        return state

    def next_game(self) -> "BoardlessState":
        """A new start under the same rules, with the deal passed on."""
        return self.start(self._rules, dealer=1 - self._dealer)

    def seen_by(self, seat: int) -> "BoardlessState":
        """What a seat may know. Every card in play lies face up, so it is this state."""
        check_int("seat", seat, 0, self.num_players - 1)
        return self

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "BoardlessState":
        """The state that `to_dict` wrote.

        Raises:
            RecordError: If a field is missing, unknown, impossible or at odds with the others.
        """
        return read_state_dict(NAME, data, lambda fields: restore(read_dict(fields)))

    def to_dict(self) -> dict[str, Any]:
        """The position as JSON values, with all that a front end needs to draw it."""
        lines_of = [self.lines_of(seat) for seat in (0, 1)]
        lines = [self.lines(seat) for seat in (0, 1)]
        return write_dict(self, snapshot_of(self), lines_of, lines)

    def to_text(self, names: Sequence[str] | None = None) -> str:
        """The table as `print` shows it. `names` has a name for each seat."""
        return grid_text(grid_picture(scene_of(self), names))

    def to_svg(self, names: Sequence[str] | None = None) -> str:
        """The same table as an SVG image."""
        return grid_svg(grid_picture(scene_of(self), names))

    def _open_cells(self) -> tuple[Cell, ...]:
        """Where the next card may go, even before it is drawn."""
        if self._open is None:
            free = self._free  # `itemgetter` is faster than a loop, but gives no tuple for one item
            many = len(free) > 1
            self._open = itemgetter(*free)(CELLS) if many else tuple([CELLS[at] for at in free])
        return self._open

    def _totals(self, seat: int) -> dict[int, int]:
        starter, rules = self.starter, self._rules.scoring
        if starter is None:
            return {}
        lines = lines_in(self._cells, self._window, owns_rows(self, seat))
        return line_totals(lines, starter, seat == self._dealer, rules)

    def _scores_after(self, before: tuple[int, int], cell: Cell) -> tuple[int, int]:
        """The scores, from those before the card on `cell`. It changed one line of each player."""
        cells, slot = self._cells, cell._slot
        from_left = slot % WIDTH
        row, column = cells[slot - from_left : slot - from_left + WIDTH], cells[from_left::WIDTH]
        first, second = (row, column) if owns_rows(self, 0) else (column, row)
        card = DECK[cells[slot]]
        return before[0] + gain_in(self, first, card), before[1] + gain_in(self, second, card)

    def _with(self, unseen: bytes, drawn: Card | None) -> "BoardlessState":
        """The same grid with other unseen and drawn cards. A starter is laid when it is drawn."""
        state = _new(BoardlessState)
        state._rules = self._rules
        state._dealer = self._dealer
        state._cells = self._cells
        state._laid = self._laid
        state._scores = self._scores
        state._before = self._before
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
        settled = None if self._muggins is None else self._scores
        return self._cells, self._drawn, self._dealer, settled, self._rules

    def __getstate__(self) -> tuple[Any, ...]:
        return self._rules, self._dealer, dict(self.grid), self._drawn, self._muggins

    def __setstate__(self, parts: tuple[Any, ...]) -> None:
        self._become(build_state(*parts))

    def __repr__(self) -> str:
        return (
            f"<BoardlessState: {self._laid} of 25 laid, starter {self.starter}, "
            f"drawn {self._drawn}, dealer {self._dealer}, scores {self.scores}>"
        )


def owns_rows(state: BoardlessState, seat: int) -> bool:
    """Whether a seat counts the rows. If not, it counts the columns."""
    return (seat == state._dealer) == (state._rules.dealer_lines == "rows")


def gain_in(state: BoardlessState, line: bytes, card: Card) -> int:
    """The points that a card, not the starter, adds to a line that holds it.

    Suits count only in a full line, or for knobs. Otherwise the ranks tell all, and are faster
    than `line_points`. tests/test_vector.py holds the two together.
    """
    line = line.replace(_BYTE[EMPTY], b"")
    starter = DECK[state._cells[ORIGIN_SLOT]]
    if len(line) < SIDE and card is not starter._knobs:
        key = 0
        for index in line:
            key += _RANK_KEYS[index]
        return small_points(key) - small_points(key - card._rank_key)
    # The starter jack counts with the card and without it, so it does not matter who deals.
    cards, rules = [DECK[index] for index in line], state._rules.scoring
    points = line_points(cards, starter, False, rules)
    cards.remove(card)
    return points - line_points(cards, starter, False, rules)


def line_place(state: BoardlessState, owner: int, index: int) -> str:
    """Where one of a player's lines lies, such as "row -1"."""
    return f"{state.lines_of(owner).removesuffix('s')} {index}"


def packed_cards(state: BoardlessState) -> tuple[bytes, bytes, bytes]:
    """As bytes of their indexes: the card or EMPTY in each slot, any drawn card, and the unseen."""
    drawn = state._drawn
    return state._cells, b"" if drawn is None else _BYTE[drawn.index], state._unseen


def between_moves(state: BoardlessState) -> int | None:
    """After a move and before the next card is drawn, the seat that will lay it. Otherwise None."""
    laid = state._laid
    return (state._dealer + laid) % 2 if state._drawn is None and 1 < laid < _FULL else None


def cells_of(state: BoardlessState) -> bytes:
    """For each slot, the index of its card or EMPTY."""
    return state._cells


def free_slots(state: BoardlessState) -> bytes:
    """The slot of each legal move."""
    return b"" if state._drawn is None else state._free


def snapshot_of(state: BoardlessState) -> Snapshot:
    """A state's parts, for saving it."""
    return Snapshot(state.rules, state.dealer, state.grid, state.drawn, state.muggins)


def scene_of(state: BoardlessState) -> Scene:
    """A state's parts, for drawing it."""
    return Scene(
        snapshot=snapshot_of(state),
        open_cells=state._open_cells(),
        lines_of=[state.lines_of(seat) for seat in (0, 1)],
        totals=[state._totals(seat) for seat in (0, 1)],
        scores=state.scores,
        player=state.player,
        winner=state.winner,
    )


def build_state(*parts: Any) -> BoardlessState:
    """A state from the parts in a pickle. Those of 0.1.0 call this by name, so it must stay."""
    return restore(Snapshot(*parts))


def restore(snapshot: Snapshot) -> BoardlessState:
    """The state of a snapshot. It is reached by legal moves, so it cannot be an impossible one."""
    rules, dealer, grid, drawn, muggins = snapshot
    state = BoardlessState.start(rules, dealer=dealer)
    distinct(tuple(card for card in (*grid.values(), drawn) if card), " in the position")
    if (grid or drawn) and ORIGIN not in grid:
        raise CardsError("the position has no starter", cure="it lies on cell 0,0")
    waiting = dict(grid)
    while waiting:
        cell = next((cell for cell in state._open_cells() if cell in waiting), None)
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

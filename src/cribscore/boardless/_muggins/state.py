"""A position in a game with muggins. `BoardlessState` knows the rules, and this keeps the order."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import index
from random import Random
from typing import Any, Literal, Self, TypeAlias, final

from cribscore._base.checks import check_int, check_type, is_whole_number
from cribscore._base.frozen import State
from cribscore._base.naming import public
from cribscore._base.plain import plain, plain_fields, read_state_dict
from cribscore._cards.card import Card
from cribscore._cards.hand import CardLike
from cribscore._cards.notation import check_text
from cribscore._draw.names import read_names
from cribscore._draw.pictures import GridPicture, grid_text
from cribscore._draw.svg import grid_svg
from cribscore._errors import CribError, IllegalMoveError, NotationError, quoted
from cribscore._protocol.state import mover, read_draw
from cribscore.boardless._counting import Line, Muggins, counting_order
from cribscore.boardless._drawing import grid_picture
from cribscore.boardless._move import Cell, read_cell
from cribscore.boardless._rules import DEFAULT_BOARDLESS, SIDE, BoardlessRules
from cribscore.boardless._saved import read_dict, write_dict
from cribscore.boardless._state import BoardlessState, line_place, restore, scene_of, snapshot_of

NAME = "muggins"
MOST = 30  # four fives and a jack as starter are 28, and the dealer has 2 more

Move: TypeAlias = Cell | int

_NUMBERS = tuple(range(MOST + 1))
_SAY_A_NUMBER = f"say a number from 0 to {MOST}"
_FOR_ONE_OWNER = 2 * SIDE  # numbers said: a claim and a call for each line
_IN_ALL = 2 * _FOR_ONE_OWNER


@public("cribscore.boardless")
@dataclass(frozen=True)
class Asked:
    """What the player to move must say at the count, from `MugginsState.asked`.

    Attributes:
        kind: "claim" if the line's owner is to count it, or "call" if the opponent is to say how
            many points that count overlooked.
        owner: The seat that owns the line.
        index: The number of its row or column.
        cards: Its five cards, top or left first.
        claimed: For a call, what the owner claimed. Otherwise None.
    """

    kind: Literal["claim", "call"]
    owner: int
    index: int
    cards: tuple[Card, ...]
    claimed: int | None

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON values, with cards as text."""
        return plain_fields(self)


@public("cribscore.boardless")
@final
class MugginsState(State):
    """Boardless Cribbage in which the players count their own lines. Make one with `start`.

    The cards are laid as in `BoardlessState`. Then each move is a number from 0 to 30. For each
    line, the non-dealer's five first, its owner claims its points, and the opponent calls those
    that were overlooked, or 0. Until then, nothing here shows what the line is worth.

    >>> state, rng = MugginsState.start(), Random(1)
    >>> for _ in range(24):
    ...     state = state.sample(rng)
    ...     state = state.play(state.legal_moves()[0])
    >>> print(state.player, state.asked.kind, *state.asked.cards)
    1 claim QC TS 4D 7D 6S
    >>> state.play(3).play(0).scores  # the line is worth nothing, and the 3 go to the opponent
    (3, 0)
    """

    __slots__ = ("_lines", "_said", "_table")

    _table: BoardlessState  # never settled
    _lines: tuple[tuple[int, Line], ...]  # once the table is full: each owner and line, in order
    _said: tuple[int, ...]  # the first line's claim and call, then the second's, and so on

    @classmethod
    def start(cls, rules: BoardlessRules = DEFAULT_BOARDLESS, *, dealer: int = 0) -> "MugginsState":
        """An empty table, with the starter due.

        Args:
            rules: The options of the game.
            dealer: The dealer's seat, 0 or 1. The other player lays first, and counts first.
        """
        return with_muggins(BoardlessState.start(rules, dealer=dealer))

    @property
    def rules(self) -> BoardlessRules:
        """The options of this game."""
        return self._table.rules

    @property
    def dealer(self) -> int:
        """The dealer's seat."""
        return self._table.dealer

    @property
    def starter(self) -> Card | None:
        """The card at `Cell(0, 0)`, once it is drawn."""
        return self._table.starter

    @property
    def grid(self) -> Mapping[Cell, Card]:
        """The cards on the table, the starter included."""
        return self._table.grid

    @property
    def drawn(self) -> Card | None:
        """The card to lay now, or None."""
        return self._table.drawn

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that have not been turned up, sorted."""
        return self._table.unseen

    @property
    def asked(self) -> Asked | None:
        """The number that is wanted now. It is None while cards are laid, and at the end."""
        if not self._lines or self.is_over:
            return None
        owner, line = self._lines[len(self._said) // 2]
        if len(self._said) % 2:
            return Asked("call", owner, line.index, line.cards, self._said[-1])
        return Asked("claim", owner, line.index, line.cards, None)

    @property
    def muggins(self) -> Muggins | None:
        """All that the players said, as `BoardlessState.settle` takes it. None until the end."""
        return self._settled().muggins if self.is_over else None

    @property
    def num_players(self) -> int:
        """Always 2."""
        return 2

    @property
    def player(self) -> int | None:
        """Who lays a card or says a number: None while a card is due, and at the end."""
        if (asked := self.asked) is None:
            return self._table.player
        return asked.owner if asked.kind == "claim" else 1 - asked.owner

    @property
    def cards_due(self) -> int:
        """1 if the starter or a player's card is to be turned up, else 0."""
        return self._table.cards_due

    @property
    def is_over(self) -> bool:
        """Whether all ten lines are settled."""
        return len(self._said) == _IN_ALL

    @property
    def scores(self) -> tuple[int, int]:
        """Each seat's points from the lines that are settled."""
        return self._settled().scores if self._lines else (0, 0)

    @property
    def winner(self) -> int | None:
        """The seat with the higher total, or None until the end. The dealer wins a tie."""
        return self._settled().winner if self.is_over else None

    def legal_moves(self) -> tuple[Cell | int, ...]:
        """The cells that the drawn card may go on, or at the count the numbers from 0 to 30."""
        return self._table.legal_moves() if self.asked is None else _NUMBERS

    def distinct_moves(self) -> tuple[Cell | int, ...]:
        """The cells of `BoardlessState.distinct_moves`, or at the count every number."""
        return self._table.distinct_moves() if self.asked is None else _NUMBERS

    def play(self, move: Cell | tuple[int, int] | int | str) -> "MugginsState":
        """The state after a card is laid on a cell, or a number is said. Either may be text.

        Raises:
            IllegalMoveError: If it is not one of `legal_moves`.
        """
        move = read_move(self, move)
        mover(self, move)
        if isinstance(move, Cell):
            if self._lines:
                raise IllegalMoveError("all the cards are laid", cure=_SAY_A_NUMBER, move=move)
            return with_muggins(self._table.play(move))
        if not self._lines:
            raise IllegalMoveError(
                "the count begins when all the cards are laid",
                cure=f"give a cell for {self.drawn}, like -1,2",
                move=move,
            )
        if move not in _NUMBERS:
            raise IllegalMoveError(
                f"no line can hold {quoted(move)} points", cure=_SAY_A_NUMBER, move=move
            )
        state = object.__new__(MugginsState)
        state._table, state._lines, state._said = self._table, self._lines, (*self._said, move)
        return state

    def drawable(self) -> tuple[Card, ...]:
        """The cards that could be turned up next, sorted. Empty if no card is due."""
        return self._table.drawable()

    def draw(self, *cards: CardLike) -> "MugginsState":
        """The state with a card turned up: first the starter, then each player's card.

        Raises:
            IllegalMoveError: If no card is due, or you do not give exactly one unseen card.
        """
        return with_muggins(self._table.draw(*read_draw(self, cards)))

    def sample(self, rng: Random) -> "MugginsState":
        """Draw at random until a player is to move or the game is over."""
        return with_muggins(self._table.sample(rng)) if self.cards_due else self

    def lines_of(self, player: int) -> str:
        """Which lines that player owns: "rows" or "columns"."""
        return self._table.lines_of(player)

    def lines(self, player: int) -> tuple[Line, ...]:
        """That player's lines that are settled, top or left first, each with its true count."""
        seat, settled = check_int("player", player, 0, 1), self._lines[: len(self._said) // 2]
        return tuple([line for owner, line in settled if owner == seat])

    def next_game(self) -> "MugginsState":
        """A new start under the same rules, with muggins, and with the deal passed on."""
        return with_muggins(self._table.next_game())

    def seen_by(self, seat: int) -> Self:
        """What a seat may know. Every card in play lies face up, so it is this state."""
        check_int("seat", seat, 0, 1)
        return self

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "MugginsState":
        """The state that `to_dict` wrote.

        Raises:
            RecordError: If a field is missing, unknown, impossible or at odds with the others.
        """

        def build(fields: Mapping[str, Any]) -> MugginsState:
            return with_muggins(restore(read_dict(fields)._replace(muggins=None)), fields["said"])

        return read_state_dict(NAME, data, build)

    def to_dict(self) -> dict[str, Any]:
        """The position as JSON values, with all that a front end needs to draw it."""
        lines_of = [self.lines_of(seat) for seat in (0, 1)]
        lines = [self.lines(seat) for seat in (0, 1)]
        as_boardless = write_dict(self, snapshot_of(table_of(self)), lines_of, lines)
        return as_boardless | {"game": NAME, "asked": plain(self.asked), "said": list(self._said)}

    def to_text(self, names: Sequence[str] | None = None) -> str:
        """The table as `print` shows it. `names` has a name for each seat."""
        return grid_text(self._picture(names))

    def to_svg(self, names: Sequence[str] | None = None) -> str:
        """The same table as an SVG image."""
        return grid_svg(self._picture(names))

    def _settled(self) -> BoardlessState:
        """The full table, settled by what has been said of the lines that are done with.

        Any other line is given a claim and a call of 0, which is worth nothing to either player.
        """
        said = self._said[: len(self._said) // 2 * 2]
        said += (0,) * (_IN_ALL - len(said))
        first, second = said[:_FOR_ONE_OWNER], said[_FOR_ONE_OWNER:]
        of_0, of_1 = (first, second) if self._lines[0][0] == 0 else (second, first)
        claims, calls = [of_0[::2], of_1[::2]], [of_1[1::2], of_0[1::2]]
        return self._table.settle(Muggins(claims, calls))

    def _picture(self, names: Sequence[str] | None) -> GridPicture:
        """The table, with totals only for the lines that are settled."""
        totals = [{line.index: line.score.total for line in self.lines(seat)} for seat in (0, 1)]
        scene = scene_of(table_of(self))._replace(
            totals=totals, scores=self.scores if self._lines else (None, None), winner=self.winner
        )
        picture = grid_picture(scene, names)
        if (asked := self.asked) is None:
            return picture
        who, line = read_names(names, 2)[mover(self)], place_asked(self, asked)
        if asked.kind == "claim":
            return picture._replace(status=f"{who} to count {line}")
        return picture._replace(status=f"{who} to call on {line}, counted as {asked.claimed}")

    def _identity(self) -> tuple[object, ...]:
        return self._table, self._said

    def __getstate__(self) -> tuple[BoardlessState, tuple[int, ...]]:
        return saved_parts(self)

    def __setstate__(self, parts: tuple[BoardlessState, tuple[int, ...]]) -> None:
        self._become(with_muggins(*parts))

    def __repr__(self) -> str:
        return (
            f"<MugginsState: {len(self.grid)} of 25 laid, {len(self._said) // 2} of 10 settled, "
            f"drawn {self.drawn}, dealer {self.dealer}, scores {self.scores}>"
        )


def with_muggins(table: BoardlessState, said: Iterable[int] = ()) -> MugginsState:
    """The game with muggins that has this table, after these claims and calls."""
    if table.muggins is not None:
        raise CribError("the table is settled already, so its lines cannot be counted")
    state = object.__new__(MugginsState)
    owners = counting_order(table.dealer) if table.is_over else ()
    state._lines = tuple([(owner, line) for owner in owners for line in table.lines(owner)])
    state._table, state._said = table, ()
    for number in said:
        state = state.play(check_type("a number said", number, int))
    return state


def read_move(state: MugginsState, move: object) -> Move:
    """A move in any form that `play` takes."""
    if isinstance(move, str) and re.fullmatch(r"[+-]?\d{1,9}", check_text(move).strip()):
        return int(move)
    if is_whole_number(move):
        return index(move)
    try:
        return read_cell(move)
    except NotationError as error:
        if state.asked is None:
            raise
        fault = f"{quoted(move)} is not a count"
        raise NotationError(fault, error.token, cure=_SAY_A_NUMBER) from None


def table_of(state: MugginsState) -> BoardlessState:
    """The same cards with every line counted, for bots and referees. At the end it is settled."""
    return state._settled() if state.is_over else state._table


def saved_parts(state: MugginsState) -> tuple[BoardlessState, tuple[int, ...]]:
    """What `with_muggins` makes it from: the unsettled table, and each claim and call so far."""
    return state._table, state._said


def line_asked(state: MugginsState) -> Line:
    """The line that is being counted, with its true count."""
    return state._lines[len(state._said) // 2][1]


def place_asked(state: MugginsState, asked: Asked) -> str:
    """Where that line lies, such as "row -1"."""
    return line_place(state._table, asked.owner, asked.index)

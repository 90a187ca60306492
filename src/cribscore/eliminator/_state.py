"""A position in Cribb Eliminator."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, NoReturn, final

from cribscore._base.chance import pick, shuffled
from cribscore._base.checks import check_int, check_type
from cribscore._base.frozen import State
from cribscore._base.naming import public
from cribscore._base.plain import read_state_dict
from cribscore._cards.card import DECK, Card, by_index
from cribscore._cards.hand import (
    CardLike,
    CardsLike,
    Hand,
    read_cards,
    spell,
)
from cribscore._draw.pictures import rows_text
from cribscore._draw.svg import rows_svg
from cribscore._errors import IllegalMoveError, wrong_type
from cribscore._protocol.state import mover, read_draw
from cribscore._scoring.explain import itemise_hand
from cribscore._scoring.totals import score_hand
from cribscore.eliminator._drawing import rows_picture
from cribscore.eliminator._move import (
    Take,
    Turn,
    best_starters,
    legal_takes,
    obstacle,
    on_offer,
    take_of,
)
from cribscore.eliminator._named import is_counts, named_take
from cribscore.eliminator._rows import Rows, dealt_rows, read_rows, turns_taken
from cribscore.eliminator._rules import DEFAULT_ELIMINATOR, ROWS, EliminatorRules
from cribscore.eliminator._saved import NAME, read_dict, write_dict
from cribscore.eliminator._snapshot import CUT, DEAL, OVER, TAKE, CountedHand, Snapshot, checked

_NO_ROWS: Rows = ((),) * ROWS
_new = object.__new__


@public("cribscore.eliminator")
@final
class EliminatorState(State):
    """A game of Cribb Eliminator at one moment. Make one with `start` or `from_rows`.

    A state never changes: `play`, `draw` and `sample` each return a new one.

    >>> state = EliminatorState.from_rows("5S JS / 2C 5C / 9H 5D / KD 5H")
    >>> state.play(state.move_for("5C 5D 5H JS", "5S")).scores
    (29, 0)
    """

    __slots__ = (
        "_first",
        "_last",
        "_packed",
        "_pending",
        "_phase",
        "_round",
        "_rows",
        "_rules",
        "_scores",
        "_seat",
        "_turns",
    )

    _rules: EliminatorRules
    _phase: str
    _rows: Rows
    # Set by `packed_rows`, and handed on until the next deal, since takes only shorten the rows.
    _packed: list[bytes] | None
    _pending: tuple[Card, ...]
    _scores: tuple[int, ...]
    _seat: int  # whose turn it is, or at the end the winner
    _first: int
    _round: int
    _turns: int
    _last: CountedHand | None

    @classmethod
    def start(
        cls,
        rules: EliminatorRules = DEFAULT_ELIMINATOR,
        *,
        first: int = 0,
        scores: Iterable[int] | None = None,
    ) -> "EliminatorState":
        """An empty table, with 52 cards due. They are dealt row by row.

        Args:
            rules: The options of the game.
            first: The seat that begins round 1.
            scores: Each seat's points so far, to begin in the middle of a game.

        Raises:
            CribError: If there is no such seat, or a score is not below the target.
        """
        state = object.__new__(cls)
        state._rules = check_type("rules", rules, EliminatorRules)
        state._first = state._seat = check_int("first", first, 0, rules.players - 1)
        state._phase, state._rows, state._pending = DEAL, _NO_ROWS, ()
        state._scores = (0,) * rules.players
        state._round, state._turns = 1, 0
        state._last = state._packed = None
        return state if scores is None else restore(snapshot_of(state)._replace(scores=scores))

    @classmethod
    def from_rows(
        cls,
        rows: str | Iterable[CardsLike],
        *,
        scores: Iterable[int] | None = None,
        player: int = 0,
        rules: EliminatorRules = DEFAULT_ELIMINATOR,
    ) -> "EliminatorState":
        """The position with these four rows. Write each row with its uncovered card last.

        Args:
            rows: Four rows of cards. In text they go on lines or between "/", and "." is empty.
            scores: The points so far, by seat and below the target. By default, none.
            player: The seat to move.
            rules: The options of the game.

        Raises:
            NotationError: If the rows cannot be read.
            CardsError: If a card appears twice, or no whole number of takes leaves these rows.
        """
        players, laid = check_type("rules", rules, EliminatorRules).players, read_rows(rows)
        first = (check_int("player", player, 0, players - 1) - turns_taken(laid)) % players
        scores = [0] * players if scores is None else scores
        return restore(Snapshot(rules, TAKE, laid, pending=(), scores=scores, first=first))

    @property
    def rules(self) -> EliminatorRules:
        """The options of this game."""
        return self._rules

    @property
    def phase(self) -> str:
        """What happens next: "deal", "take", "cut" for the starter of turn 13, or "over"."""
        return self._phase

    @property
    def rows(self) -> Rows:
        """The four rows. The last card of each is the uncovered one."""
        return self._rows

    @property
    def discards(self) -> tuple[Card, ...]:
        """The cards counted so far in this round, sorted."""
        return () if self._phase == DEAL else self._off_the_table()

    @property
    def pending(self) -> tuple[Card, ...]:
        """The four cards taken in turn 13, sorted, until their starter is drawn. Else empty."""
        return self._pending

    @property
    def round(self) -> int:
        """The number of this round, from 1."""
        return self._round

    @property
    def first(self) -> int:
        """The seat that begins this round."""
        return self._first

    @property
    def turns(self) -> int:
        """How many hands have been counted in the game."""
        return self._turns

    @property
    def last_turn(self) -> Turn | None:
        """The hand that was counted last, or None. Equal states may differ in this."""
        if self._last is None:
            return None
        seat, cards, starter = self._last
        score = itemise_hand(cards, starter, False, True, self._rules.scoring)
        return Turn(seat, Hand(cards, starter), score)

    @property
    def num_players(self) -> int:
        """How many play."""
        return self._rules.players

    @property
    def player(self) -> int | None:
        """Who takes now: None while cards are due, and at the end."""
        return self._seat if self._phase == TAKE else None

    @property
    def cards_due(self) -> int:
        """How many cards are still to be dealt, or 1 while turn 13 waits for its starter."""
        if self._phase == DEAL:
            return len(DECK) - sum(map(len, self._rows))
        return 1 if self._phase == CUT else 0

    @property
    def is_over(self) -> bool:
        """Whether a player has reached the target."""
        return self._phase == OVER

    @property
    def scores(self) -> tuple[int, ...]:
        """The points so far, by seat."""
        return self._scores

    @property
    def winner(self) -> int | None:
        """The seat that reached the target, or None until one has."""
        return self._seat if self._phase == OVER else None

    def legal_moves(self) -> tuple[Take, ...]:
        """Every way to take four cards and choose a starter, sorted. Empty if nobody moves."""
        a, b, c, d = self._rows
        return legal_takes(len(a), len(b), len(c), len(d)) if self._phase == TAKE else ()

    def distinct_moves(self) -> tuple[Take, ...]:
        """The legal moves that a search needs: each four cards, with their best starter.

        A starter stays in its row, so it changes only the points. Of equal starters, the first is
        given.

        >>> state = EliminatorState.from_rows("5S JS / 2C 5C / 9H 5D / KD 5H")
        >>> len(state.legal_moves()), len(state.distinct_moves())
        (52, 19)
        """
        moves = self.legal_moves()
        return best_starters(self._rows, moves, self._rules.scoring) if len(moves) > 1 else moves

    def play(self, move: Take | Hand | str) -> "EliminatorState":
        """The state after a take.

        The move is a `Take`, its text such as "1120/3", or the cards and then their starter:
        "5C 5D 5H JS | 5S". Bare ranks will do where they can mean only one take.

        The hand is counted at once, except in turn 13, when its starter must be drawn first.

        Raises:
            IllegalMoveError: If the rows do not allow it, a rank could be either of two cards, or
                nobody is to move.
        """
        rows, cards, starter = self._take(move)
        if starter is not None:
            return self._counted(rows, cards, starter)
        state = self._copy()
        state._phase, state._rows, state._pending = CUT, rows, tuple(sorted(cards, key=by_index))
        return state

    def drawable(self) -> tuple[Card, ...]:
        """The cards that could come next, sorted. Empty if no card is due.

        In the deal, those are the cards not yet dealt. Turn 13's starter is one of the discards.
        """
        return self._off_the_table() if self.cards_due else ()

    def draw(self, *cards: CardLike) -> "EliminatorState":
        """The state after these cards are dealt, row by row, or this is cut as turn 13's starter.

        Raises:
            IllegalMoveError: For more cards than are due, or one that is not `drawable`.
        """
        drawn = read_draw(self, cards)
        if self._phase == CUT:
            if drawn[0] in self._pending:
                raise IllegalMoveError(
                    f"{drawn[0]} is in the hand", cure="turn 13's starter comes from the discards"
                )
            return self._counted(self._rows, self._pending, drawn[0])
        dealt = dict.fromkeys(sum(self._rows, ()))  # in order, and far faster to search than a list
        for card in drawn:
            if card in dealt:
                raise IllegalMoveError(
                    f"{card} is already dealt", cure="a deck has one of each card"
                )
            dealt[card] = None
        return self._dealt(tuple(dealt))

    def sample(self, rng: Random) -> "EliminatorState":
        """Draw at random until a player is to move or the game is over."""
        if self._phase == TAKE:
            return self
        state = self
        if state._phase == CUT:
            discards = state._off_the_table()
            state = state._counted(state._rows, state._pending, discards[pick(rng, len(discards))])
        if state._phase == DEAL:
            state = state._dealt(sum(state._rows, ()) + shuffled(rng, state._off_the_table()))
        return state

    def uncovered(self, taken: CardsLike = ()) -> tuple[Card, ...]:
        """The end card of each row, once the cards `taken` are gone. Empty if nobody is to move.

        >>> state = EliminatorState.from_rows("5S JS / 2C 5C / 9H 5D / KD 5H")
        >>> [str(card) for card in state.uncovered("JS 5S 5C")]
        ['2C', '5D', '5H']
        """
        cards = read_cards(taken)
        if self.player is None and not cards:
            return ()
        mover(self)
        return on_offer(self._rows, cards)

    def move_for(self, cards: CardsLike, starter: CardLike | None = None) -> Take:
        """The move that takes these four cards, named in any order, with this starter.

        Raises:
            IllegalMoveError: If no legal move does.
        """
        hand = Hand(cards, starter)
        mover(self)
        return take_of(self._rows, hand)

    def hand_for(self, move: Take | Hand | str) -> Hand:
        """The four cards and the starter of a legal move. There is no starter in turn 13.

        Raises:
            IllegalMoveError: If the move is not legal.
        """
        _, cards, starter = self._take(move)
        return Hand(cards, starter)

    def next_game(self) -> "EliminatorState":
        """A new start under the same rules. The seat after the one that began this game begins."""
        began = self._first - (self._round - 1)
        return self.start(self._rules, first=(began + 1) % self.num_players)

    def seen_by(self, seat: int) -> "EliminatorState":
        """What a seat may know. Every card in play lies face up, so it is this state."""
        check_int("seat", seat, 0, self.num_players - 1)
        return self

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "EliminatorState":
        """The state that `to_dict` wrote.

        Raises:
            RecordError: If a field is missing, unknown, impossible or at odds with the others.
        """
        return read_state_dict(NAME, data, lambda fields: restore(read_dict(fields)))

    def to_dict(self) -> dict[str, Any]:
        """The position as JSON values, with all that a front end needs to draw it."""
        return write_dict(self)

    def to_text(self, names: Sequence[str] | None = None) -> str:
        """The table as `print` shows it. `names` has a name for each seat."""
        return rows_text(rows_picture(snapshot_of(self), names))

    def to_svg(self, names: Sequence[str] | None = None) -> str:
        """The same table as an SVG image."""
        return rows_svg(rows_picture(snapshot_of(self), names))

    def _take(self, move: Take | Hand | str) -> tuple[Rows, tuple[Card, ...], Card | None]:
        """The rows that a move leaves, its cards and its starter."""
        if type(move) is not Take:
            move = read_take(self, move)
        if self._phase != TAKE:
            self._refuse(move)
        a, b, c, d = self._rows
        # Every move comes this way, so the four rows are written out, which is faster than a loop.
        take_a, take_b, take_c, take_d = move.counts
        left_a, left_b = len(a) - take_a, len(b) - take_b
        left_c, left_d = len(c) - take_c, len(d) - take_d
        if left_a < 0 or left_b < 0 or left_c < 0 or left_d < 0:
            self._refuse(move)
        rows = a[:left_a], b[:left_b], c[:left_c], d[:left_d]
        cards = a[left_a:] + b[left_b:] + c[left_c:] + d[left_d:]
        number = move.starter_row
        if number is None:
            if left_a or left_b or left_c or left_d:  # only turn 13 goes without a starter
                self._refuse(move)
            return rows, cards, None
        starter_row = rows[number]
        if not starter_row:
            self._refuse(move)
        return rows, cards, starter_row[-1]

    def _refuse(self, move: Take) -> NoReturn:
        mover(self, move)
        problem, cure = obstacle(self._rows, move)
        raise IllegalMoveError(problem, cure=cure, move=move)

    def _off_the_table(self) -> tuple[Card, ...]:
        cards = list(DECK)
        for card in sorted(sum(self._rows, self._pending), key=by_index, reverse=True):
            del cards[card.index]
        return tuple(cards)

    def _copy(self) -> "EliminatorState":
        """This state with no cards pending, for the caller to finish."""
        state = _new(EliminatorState)
        state._rules, state._phase, state._pending = self._rules, self._phase, ()
        state._rows, state._scores, state._last = self._rows, self._scores, self._last
        state._seat, state._first = self._seat, self._first
        state._round, state._turns, state._packed = self._round, self._turns, None
        return state

    def _dealt(self, cards: tuple[Card, ...]) -> "EliminatorState":
        state = self._copy()
        state._rows = dealt_rows(cards)
        state._phase = TAKE if len(cards) == len(DECK) else DEAL
        return state

    def _counted(self, rows: Rows, cards: tuple[Card, ...], starter: Card) -> "EliminatorState":
        """The state with these rows left, once the mover has counted this hand."""
        # Every move comes this way, so each slot is filled once, and not by way of `_copy`.
        state, rules, seat = _new(EliminatorState), self._rules, self._seat
        scores = [*self._scores]
        scores[seat] += score_hand(cards, starter, dealer=True, rules=rules.scoring)
        state._rules = rules
        state._rows = rows
        state._packed = self._packed
        state._pending = ()
        state._scores = tuple(scores)
        state._last = seat, cards, starter
        state._turns = self._turns + 1
        state._first = self._first
        state._round = self._round
        if scores[seat] >= rules.target:
            state._phase, state._seat = OVER, seat
        elif self._pending:  # that was turn 13
            state._phase, state._round = DEAL, self._round + 1
            state._first = state._seat = (self._first + 1) % rules.players
        else:
            state._phase, state._seat = TAKE, (seat + 1) % rules.players
        return state

    def _fill(self, snapshot: Snapshot) -> None:
        """Fill a new state's slots from a snapshot that has passed its checks."""
        self._rules = snapshot.rules
        self._phase = snapshot.phase
        self._rows = snapshot.rows
        self._packed = None
        self._pending = snapshot.pending
        self._scores = tuple(snapshot.scores)
        self._seat = snapshot.seat
        self._first = snapshot.first
        self._round = snapshot.round
        self._turns = snapshot.turns
        self._last = snapshot.last

    def _identity(self) -> tuple[object, ...]:
        table = self._rules, self._phase, self._rows, self._pending
        return *table, self._scores, self._first, self._round, self._turns

    def __getstate__(self) -> tuple[Any, ...]:
        return *self._identity(), self._last

    def __setstate__(self, parts: tuple[Any, ...]) -> None:
        self._fill(checked(Snapshot(*parts)))

    def __repr__(self) -> str:
        rows = " / ".join(spell(row) or "." for row in self._rows)
        status = rows_picture(snapshot_of(self)).status
        return f"<EliminatorState: {rows}, scores {self._scores}. {status}>"


def read_take(state: EliminatorState, move: object) -> Take:
    """A move in any form that `play` takes."""
    if isinstance(move, Take):
        return move
    if isinstance(move, str) and is_counts(move):
        return Take.parse(move)
    if not isinstance(move, str | Hand):
        raise wrong_type("move", "a Take, a Hand or text such as '3S 5D 8D 8S | JD'", move)
    mover(state, move)
    try:
        return named_take(state.rows, str(move))
    except IllegalMoveError as error:
        error.move = move
        raise


def packed_rows(state: EliminatorState) -> tuple[bytes, bytes, bytes, bytes]:
    """Each row, as the bytes of its cards' indexes."""
    if state._packed is None:
        state._packed = [bytes([card.index for card in row]) for row in state._rows]
    packed, (a, b, c, d) = state._packed, state._rows
    return packed[0][: len(a)], packed[1][: len(b)], packed[2][: len(c)], packed[3][: len(d)]


def snapshot_of(state: EliminatorState) -> Snapshot:
    """A state's parts, for saving or drawing it."""
    return Snapshot(*state.__getstate__())


def build_state(*parts: Any) -> EliminatorState:
    """A state from the parts in a pickle. Those of 0.1.0 call this by name, so it must stay."""
    return restore(Snapshot(*parts))


def restore(snapshot: Snapshot) -> EliminatorState:
    """The state of a snapshot, unless its position is impossible."""
    state = _new(EliminatorState)
    state._fill(checked(snapshot))
    return state

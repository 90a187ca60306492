"""A position in Cribb Eliminator."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, NoReturn, final

from cribscore._cards.card import DECK, Card, by_index
from cribscore._cards.hand import (
    CardLike,
    CardsLike,
    Hand,
    read_cards,
    spell,
)
from cribscore._chance import pick, shuffled
from cribscore._checks import check_int, check_type
from cribscore._draw.svg import rows_svg
from cribscore._draw.tables import rows_text
from cribscore._draw.views import RowsView, SeatView
from cribscore._errors import CribError, IllegalMoveError, plural
from cribscore._frozen import State
from cribscore._naming import public
from cribscore._plain import read_fields, read_state_dict, state_dict, unpack
from cribscore._scoring.explain import itemise_hand
from cribscore._scoring.totals import score_hand
from cribscore._steps import mover, read_draw
from cribscore.eliminator._counters import (
    check_last,
    check_last_cards,
    counted_in_round,
    read_counters,
)
from cribscore.eliminator._picking import obstacle, on_offer, take_of
from cribscore.eliminator._position import CUT, DEAL, OVER, TAKE, check_table, read_scores
from cribscore.eliminator._rows import Rows, dealt_rows, read_rows, turns_taken
from cribscore.eliminator._rules import DEFAULT_ELIMINATOR, ROWS, TURNS, EliminatorRules
from cribscore.eliminator._take import Take, legal_takes
from cribscore.eliminator._turn import Count, Turn, read_count

NAME = "eliminator"

_NO_ROWS: Rows = ((),) * ROWS
_new = object.__new__


@public("cribscore.eliminator")
@final
class EliminatorState(State):
    """The table at one moment. Make one with `start` or `from_rows`.

    >>> state = EliminatorState.from_rows("5S JS / 2C 5C / 9H 5D / KD 5H")
    >>> state.play(state.move_for("5C 5D 5H JS", "5S")).scores
    (29, 0)
    """

    __slots__ = (
        "_first",
        "_last",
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
    _pending: tuple[Card, ...]
    _scores: tuple[int, ...]
    _seat: int  # whose turn it is, or at the end the winner
    _first: int
    _round: int
    _turns: int
    _last: Count | None

    @classmethod
    def start(
        cls, rules: EliminatorRules = DEFAULT_ELIMINATOR, *, first: int = 0
    ) -> EliminatorState:
        """An empty table, with 52 cards due. They are dealt row by row.

        Args:
            rules: The options of the game.
            first: The seat that begins round 1.
        """
        state = object.__new__(cls)
        state._rules = check_type("rules", rules, EliminatorRules)
        state._first = state._seat = check_int("first", first, 0, rules.players - 1)
        state._phase, state._rows, state._pending = DEAL, _NO_ROWS, ()
        state._scores, state._round, state._turns, state._last = (0,) * rules.players, 1, 0, None
        return state

    @classmethod
    def from_rows(
        cls,
        rows: str | Iterable[CardsLike],
        *,
        scores: Iterable[int] | None = None,
        player: int = 0,
        rules: EliminatorRules = DEFAULT_ELIMINATOR,
    ) -> EliminatorState:
        """A layout with `player` to move. Each row ends with its uncovered card.

        Args:
            rows: Four rows of cards. In text they go on lines or between "/", and "." is empty.
            scores: The points so far, by seat and below the target. By default, none.
            player: The seat to move.
            rules: The options of the game.

        Raises:
            NotationError: If the rows cannot be read.
            CardsError: For a card twice, or rows that no turn could leave.
        """
        players, laid = check_type("rules", rules, EliminatorRules).players, read_rows(rows)
        first = (check_int("player", player, 0, players - 1) - turns_taken(laid)) % players
        return build_state(
            rules, TAKE, laid, (), [0] * players if scores is None else scores, first
        )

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
        """The four cards of turn 13, sorted, while their starter is due."""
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
        """The latest count, if there has been one. It plays no part in equality."""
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
        """What is left of the deal, or 1 for the starter of turn 13."""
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
        """The first seat to reach the target."""
        return self._seat if self._phase == OVER else None

    def legal_moves(self) -> tuple[Take, ...]:
        """Every take with every starter it leaves on offer, sorted."""
        a, b, c, d = self._rows
        return legal_takes(len(a), len(b), len(c), len(d)) if self._phase == TAKE else ()

    def play(self, move: Take | str) -> EliminatorState:
        """The state after a take, with its hand counted unless the starter is still to be drawn.

        The take may be text, such as "1120/3".

        Raises:
            IllegalMoveError: If the rows do not allow it, or nobody is to move.
        """
        rows, cards, starter = self._take(move)
        if starter is not None:
            return self._counted(rows, cards, starter)
        state = self._copy()
        state._phase, state._rows, state._pending = CUT, rows, tuple(sorted(cards, key=by_index))
        return state

    def drawable(self) -> tuple[Card, ...]:
        """The cards not yet dealt, or the discards for the starter of turn 13."""
        return self._off_the_table() if self.cards_due else ()

    def draw(self, *cards: CardLike) -> EliminatorState:
        """The state after more of the deal, or after the starter of turn 13.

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
        dealt = list(sum(self._rows, ()))
        for card in drawn:
            if card in dealt:
                raise IllegalMoveError(
                    f"{card} is already dealt", cure="a deck has one of each card"
                )
            dealt.append(card)
        return self._dealt(tuple(dealt))

    def sample(self, rng: Random) -> EliminatorState:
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
        """The cards on offer, in row order, once `taken` are gone. Empty if nobody is to move.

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

    def hand_for(self, move: Take | str) -> Hand:
        """The four cards and the starter of a legal move. There is no starter in turn 13.

        Raises:
            IllegalMoveError: If the move is not legal.
        """
        return Hand(*self._take(move)[1:])

    def seen_by(self, seat: int) -> EliminatorState:
        """What a seat may know. Every card in play lies face up, so it is this state."""
        check_int("seat", seat, 0, self.num_players - 1)
        return self

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> EliminatorState:
        """The state that `to_dict` wrote.

        Raises:
            RecordError: If a field is missing, unknown, impossible or at odds with the others.
        """
        return read_state_dict(NAME, data, _from_dict)

    def to_dict(self) -> dict[str, Any]:
        """The position as JSON values, with all that a front end needs to draw it."""
        own = "phase", "rows", "pending", "discards", "first", "round", "turns", "last_turn"
        return state_dict(NAME, self, **{name: getattr(self, name) for name in own})

    def _take(self, move: Take | str) -> tuple[Rows, tuple[Card, ...], Card | None]:
        """The rows that a move leaves, its cards and its starter."""
        if type(move) is not Take:
            move = Take.parse(move) if isinstance(move, str) else check_type("move", move, Take)
        if self._phase != TAKE:
            self._refuse(move)
        a, b, c, d = self._rows
        i, j, k, m = move.counts
        i, j = len(a) - i, len(b) - j
        k, m = len(c) - k, len(d) - m
        rows, row = (a[:i], b[:j], c[:k], d[:m]), move.starter_row
        if i < 0 or j < 0 or k < 0 or m < 0 or (i + j + k + m if row is None else not rows[row]):
            self._refuse(move)
        return rows, a[i:] + b[j:] + c[k:] + d[m:], None if row is None else rows[row][-1]

    def _refuse(self, move: Take) -> NoReturn:
        mover(self, move)
        problem, cure = obstacle(self._rows, move)
        raise IllegalMoveError(problem, cure=cure, move=move)

    def _off_the_table(self) -> tuple[Card, ...]:
        cards = list(DECK)
        for card in sorted(sum(self._rows, self._pending), key=by_index, reverse=True):
            del cards[card.index]
        return tuple(cards)

    def _copy(self) -> EliminatorState:
        state = _new(EliminatorState)
        state._rules, state._phase, state._pending = self._rules, self._phase, ()
        state._rows, state._scores, state._last = self._rows, self._scores, self._last
        state._seat, state._first = self._seat, self._first
        state._round, state._turns = self._round, self._turns
        return state

    def _dealt(self, cards: tuple[Card, ...]) -> EliminatorState:
        state = self._copy()
        state._rows = dealt_rows(cards)
        state._phase = TAKE if len(cards) == len(DECK) else DEAL
        return state

    def _counted(self, rows: Rows, cards: tuple[Card, ...], starter: Card) -> EliminatorState:
        # Every move comes this way, so each slot is filled once, and not by way of `_copy`.
        state, rules, seat = _new(EliminatorState), self._rules, self._seat
        scores = [*self._scores]
        scores[seat] += score_hand(cards, starter, dealer=True, rules=rules.scoring)
        state._rules = rules
        state._rows = rows
        state._pending = ()
        state._scores = tuple(scores)
        state._last = seat, cards, starter
        state._turns = self._turns + 1
        state._first = self._first
        state._round = self._round
        if scores[seat] >= rules.target:
            state._phase, state._seat = OVER, seat
        elif self._pending:
            state._phase, state._round = DEAL, self._round + 1
            state._first = state._seat = (self._first + 1) % rules.players
        else:
            state._phase, state._seat = TAKE, (seat + 1) % rules.players
        return state

    def _identity(self) -> tuple[object, ...]:
        table = self._rules, self._phase, self._rows, self._pending
        return *table, self._scores, self._first, self._round, self._turns

    def __getstate__(self) -> tuple[Any, ...]:
        return *self._identity(), self._last

    def __setstate__(self, parts: tuple[Any, ...]) -> None:
        self._become(build_state(*parts))

    def __str__(self) -> str:
        return rows_text(rows_view(self))

    def _repr_svg_(self) -> str:
        return rows_svg(rows_view(self))

    def __repr__(self) -> str:
        rows = " / ".join(spell(row) or "." for row in self._rows)
        return f"<EliminatorState: {rows}, scores {self._scores}. {rows_view(self).status}>"


def rows_view(state: EliminatorState, names: Sequence[str] = ()) -> RowsView:
    """What there is to show of a position."""
    names = names or [f"Player {seat}" for seat in range(state.num_players)]
    who, turn = names[state._seat], turns_taken(state.rows) + 1
    status = {
        DEAL: f"Round {state.round}: {plural(state.cards_due, 'card')} to deal",
        TAKE: f"Round {state.round}, turn {turn} of {TURNS}: {who} to take",
        CUT: f"Round {state.round}: a starter is due for {who}, with {spell(state.pending)}",
        OVER: f"{who} wins after {plural(state.turns, 'turn')}",
    }[state.phase]
    seats = [
        SeatView(name, score, target=state.rules.target)
        for name, score in zip(names, state.scores, strict=True)
    ]
    return RowsView([list(map(str, row)) for row in state.rows], seats, status)


def _from_dict(data: Mapping[str, Any]) -> EliminatorState:
    rules, last = read_fields("rules", EliminatorRules, data["rules"]), data["last_turn"]
    if last is not None:
        last = read_count(rules, *unpack("last_turn", last, "player", "hand", "score")[:2])
    table = data["phase"], read_rows(data["rows"]), read_cards(data["pending"])
    counters = data["scores"], data["first"], data["round"], data["turns"]
    return build_state(rules, *table, *counters, last)


def build_state(
    rules: EliminatorRules,
    phase: str,
    rows: Rows,
    pending: tuple[Card, ...],
    scores: Iterable[int],
    first: int,
    round: int = 1,
    turns: int = 0,
    last: Count | None = None,
) -> EliminatorState:
    """A state from its parts, unless they make an impossible position."""
    state = EliminatorState.start(rules, first=first)
    check_table(check_type("phase", phase, str), rows, pending)
    if phase != DEAL:  # after the take that ends a round or the game, the turn does not pass
        state._seat = (first + turns_taken(rows) - (phase != TAKE)) % rules.players
    state._phase, state._rows, state._pending = phase, rows, tuple(sorted(pending))
    state._scores = read_scores(scores, rules, state.winner)
    table, points = (phase, rows, pending), sum(state._scores)
    state._round, state._turns = read_counters(round, turns, *table, points)
    if (last is None) != (state._turns == 0):
        has = "no" if last is None else "a"
        raise CribError(f"there is {has} last turn after {plural(state._turns, 'turn')}")
    if last is not None:
        # A round's turn 13 falls to the seat that began it, and the next seat begins the next.
        counted = counted_in_round(phase, rows)
        seat = state._first + counted - 1
        check_last(last, seat % rules.players, rules, state._scores)
        if counted:
            check_last_cards(last, rows, pending)
    state._last = last
    return state

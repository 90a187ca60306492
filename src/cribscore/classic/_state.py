"""A position in classic cribbage, as the referee knows it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from math import floor
from random import Random
from typing import Any, NoReturn, final

from cribscore._cards.card import DECK, Card, by_index
from cribscore._cards.hand import HAND_SIZE, CardLike, spell
from cribscore._chance import pick
from cribscore._checks import check_int, check_type
from cribscore._draw.svg import deal_svg
from cribscore._draw.tables import deal_text
from cribscore._errors import IllegalMoveError, plural
from cribscore._kernel import compiled
from cribscore._naming import public
from cribscore._plain import read_state_dict, state_dict
from cribscore._scoring.pegging import LIMIT, score_pegging
from cribscore._scoring.rules import starter_jack_points
from cribscore._scoring.totals import score_hand
from cribscore._steps import mover, read_draw
from cribscore.classic._count import CRIB, HAND, PEG, Counted, peg_points
from cribscore.classic._lay import Lay, legal_lays
from cribscore.classic._packed import BYTE, FITS, PACKED_DECK, unpacked
from cribscore.classic._picture import deal_view, status
from cribscore.classic._rules import DEALT, DEFAULT_CLASSIC, FROM_LEFT, THROWN, ClassicRules
from cribscore.classic._scores import read_scores
from cribscore.classic._table import (
    CUT,
    DEAL,
    NAME,
    OVER,
    PLAY,
    TABLE_FIELDS,
    THROW,
    Table,
    counted,
)
from cribscore.classic._view import ClassicView

_new = object.__new__


@public("cribscore.classic")
@final
class ClassicState(Table):
    """The table at one moment, with every hand. Make one with `start`.

    Give a player `seen_by(seat)`, and never the state itself.

    >>> state = ClassicState.start().draw(*"5H 2C 5D 3C 6S 9H 7C TD JS QD KC KH".split())
    >>> state = state.play("JS KC").play("9H KH").draw("4D")
    >>> state.play("5H").play("TD").scores
    (2, 0)
    """

    __slots__ = ("_hands", "_stock", "_thrown")

    _hands: tuple[bytes, ...]
    _thrown: tuple[bytes, ...]  # by seat, and last what was dealt straight to the crib
    _stock: bytes  # the cards not dealt

    @classmethod
    def start(
        cls,
        rules: ClassicRules = DEFAULT_CLASSIC,
        *,
        dealer: int = 0,
        scores: Iterable[int] | None = None,
    ) -> ClassicState:
        """An empty table, with the first deal due.

        Args:
            rules: The options of the game.
            dealer: The seat that deals first.
            scores: Each seat's points so far, to begin part of the way. Partners' are equal.

        Raises:
            CribError: If there is no such seat, or a score is not below the target.
        """
        players = check_type("rules", rules, ClassicRules).players
        state = _new(cls)
        state._rules, state._round, state._show = rules, 1, ()
        state._dealer = check_int("dealer", dealer, 0, players - 1)
        state._scores = (0,) * players if scores is None else read_scores(scores, rules)
        state._clear()
        return state

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """The cards that each seat still holds, sorted."""
        return tuple(map(unpacked, self._hands))

    @property
    def crib(self) -> tuple[Card, ...]:
        """The cards in the crib so far, sorted."""
        return unpacked(sorted(b"".join(self._thrown)))

    def legal_moves(self) -> tuple[Lay, ...]:
        """The throws, or the cards that fit the count, sorted. Empty if nobody is to move."""
        return () if self._player is None else legal_lays(self._hands[self._player], self._count)

    def play(self, move: Lay | str) -> ClassicState:
        """The state after a throw or a card played, which may be text such as "5H 6D".

        Seats that cannot play are passed over, and after a deal's last card the show is counted.

        Raises:
            IllegalMoveError: If the rules forbid it, or nobody is to move.
        """
        if type(move) is not Lay:
            move = Lay.parse(move) if isinstance(move, str) else check_type("move", move, Lay)
        seat = self._player
        if seat is None:
            self._refuse(move)
        if self._phase == THROW:
            return self._after_throw(seat, move)
        hands, cards = [*self._hands], move.cards
        held, card = hands[seat], cards[0]
        count = self._count + card.pips
        if count > LIMIT or len(cards) > 1 or card.index not in held:
            self._refuse(move)
        hands[seat] = held.replace(move._packed, b"")
        # Four moves in five come this way, so the new state is filled once, and not copied first.
        state = _new(ClassicState)
        state._rules, state._dealer, state._round = self._rules, self._dealer, self._round
        state._scores, state._starter, state._thrown = self._scores, self._starter, self._thrown
        state._phase, state._due, state._show = PLAY, 0, ()
        state._hands, state._stock, state._count = tuple(hands), self._stock, count
        state._played = self._played + ((seat, card),)  # noqa: RUF005  # faster than unpacking
        state._pile = pile = self._pile + cards
        points = score_pegging(pile) if compiled else peg_points(pile, count)
        if not state._pass_turn(seat):
            points += count != LIMIT
        if points:
            state._peg(seat, points)
        if state._player is None and state._phase == PLAY:
            state._count_show((seat, PEG, pile))
        return state

    def drawable(self) -> tuple[Card, ...]:
        """The cards not dealt, sorted, if any is due."""
        return unpacked(self._stock) if self._due else ()

    def draw(self, *cards: CardLike) -> ClassicState:
        """The state with cards dealt, one at a time from the dealer's left, or the starter cut.

        Raises:
            IllegalMoveError: If a card is already dealt, or that many are not due.
        """
        drawn, state = read_draw(self, cards), self._copy()
        for card in drawn:
            if card.index not in state._stock:
                raise IllegalMoveError(
                    f"{card} is already dealt", cure="a deck has one of each card"
                )
            state._stock = state._stock.replace(BYTE[card.index], b"")
        if self._phase == CUT:
            state._cut(drawn[0])
        else:
            state._deal([card.index for card in drawn])
        return state

    def sample(self, rng: Random) -> ClassicState:
        """Draw at random until a player is to move or the game is over."""
        if not self._due:
            return self
        state, stock = self._copy(), bytearray(self._stock)
        size = len(stock)
        first = stock.pop(pick(rng, size))
        if self._phase == CUT:
            state._cut(DECK[first])
        else:  # the rest as `pick` would take them, without a call for each
            random, lefts = rng.random, range(size - 1, size - self._due, -1)
            state._deal([first, *[stock.pop(floor(random() * left)) for left in lefts]])
        state._stock = bytes(stock)
        return state

    def seen_by(self, seat: int) -> ClassicView:
        """What a seat may know. It holds nothing of the cards that the seat has not seen.

        Raises:
            CribError: If there is no such seat.
        """
        if type(seat) is not int or not 0 <= seat < len(self._hands):
            seat = check_int("seat", seat, 0, len(self._hands) - 1)
        view = _new(ClassicView)
        view._copy_table(self)
        view._seat, view._hand, view._thrown = seat, self._hands[seat], self._thrown[seat]
        return view

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> ClassicState:
        """The state that `to_dict` wrote.

        Raises:
            RecordError: If a field is missing, unknown, impossible or at odds with the others.
        """
        from cribscore.classic._saved import state_from_dict

        return read_state_dict(NAME, data, state_from_dict)

    def to_dict(self) -> dict[str, Any]:
        """The position as JSON values, with every hand. Send a player their view's instead."""
        table = {name: getattr(self, name) for name in TABLE_FIELDS}
        return state_dict(
            NAME, self, **table, hands=self.hands, thrown=throws(self), crib=self.crib
        )

    def _after_throw(self, seat: int, move: Lay) -> ClassicState:
        hands, thrown = [*self._hands], [*self._thrown]
        hands[seat], thrown[seat] = hands[seat].translate(None, move._packed), move._packed
        if len(hands[seat]) != HAND_SIZE or len(move.cards) != THROWN[len(hands)]:
            self._refuse(move)
        state = self._copy()
        state._hands, state._thrown, state._show = tuple(hands), tuple(thrown), ()
        if seat == self._dealer:
            state._phase, state._player, state._due = CUT, None, 1
        else:
            state._player = (seat + 1) % len(hands)
        return state

    # The steps below change a fresh copy, before anyone else has it.

    def _copy(self) -> ClassicState:
        state = _new(ClassicState)
        state._copy_table(self)
        state._hands, state._thrown, state._stock = self._hands, self._thrown, self._stock
        return state

    def _clear(self) -> None:
        players = self._rules.players
        self._phase, self._player, self._due = DEAL, None, DEALT[players]
        self._starter, self._played, self._pile, self._count = None, (), (), 0
        self._hands, self._thrown = (b"",) * players, (b"",) * (players + 1)
        self._stock = PACKED_DECK

    def _deal(self, cards: list[int]) -> None:
        hands, players = [*self._hands], len(self._hands)
        first = self._dealer + 1 + DEALT[players] - self._due
        self._due -= len(cards)
        if not self._due:
            self._phase, self._player = THROW, (self._dealer + 1) % players
            if DEALT[players] % players:  # the odd card goes to the crib
                self._thrown = (*self._thrown[:-1], BYTE[cards.pop()])
        for step in range(players):
            seat, share = (first + step) % players, cards[step::players]
            share += hands[seat]
            share.sort()
            hands[seat] = bytes(share)
        self._hands = tuple(hands)

    def _cut(self, starter: Card) -> None:
        self._starter, self._due = starter, 0
        self._phase, self._player = PLAY, (self._dealer + 1) % len(self._hands)
        if points := starter_jack_points(starter.rank, False, True, self._rules.scoring):
            self._peg(self._dealer, points)

    def _pass_turn(self, last: int) -> bool:
        """Give the turn to the next who can play. If none can, restart the count and say False."""
        hands, fits = self._hands, FITS[self._count]
        seats = FROM_LEFT[len(hands)][last]
        for seat in seats:
            if hands[seat] and hands[seat][0] < fits:
                self._player = seat
                return True
        self._pile, self._count, self._player = (), 0, None
        for seat in seats:
            if hands[seat]:
                self._player = seat
                break
        return False

    def _peg(self, seat: int, points: int) -> None:
        scores = [*self._scores]
        scores[seat] = score = scores[seat] + points
        if len(scores) == 4:
            scores[seat - 2] = score
        self._scores = tuple(scores)
        if score >= self._rules.target:
            self._phase, self._player = OVER, None

    def _count_show(self, last_card: Counted) -> None:
        show, rules = [last_card], self._rules.scoring
        for each in whole_show(self):
            seat, kind, cards = each
            show.append(each)
            self._peg(seat, score_hand(cards[:4], cards[4], crib=kind == CRIB, rules=rules))
            if self._phase == OVER:
                break
        else:
            self._dealer, self._round = (self._dealer + 1) % len(self._hands), self._round + 1
            self._clear()
        self._show = tuple(show)

    def _refuse(self, move: Lay) -> NoReturn:
        problem, cure = self._obstacle(mover(self, move), move)
        raise IllegalMoveError(problem, cure=cure, move=move)

    def _obstacle(self, seat: int, move: Lay) -> tuple[str, str]:
        """The rule that forbids a move, and the cure. Neither tells of a card in any hand."""
        size, players = len(move.cards), self._rules.players
        if self._phase == THROW and size != THROWN[players]:
            wanted = plural(THROWN[players], "card")
            return f"each player lays away {wanted} to the crib, not {size}", "keep four"
        if self._phase == PLAY and size != 1:
            return f"cards are played one at a time, not {size}", "play one card"
        for card in move.cards:
            if card.index not in self._hands[seat]:
                return f"player {seat} does not hold {card}", "lay only cards from the hand"
        count = self._count + move.cards[0].pips
        return f"{move} would take the count to {count}, past {LIMIT}", "play a card that fits"

    def _identity(self) -> tuple[object, ...]:
        return *super()._identity(), self._hands, self._thrown

    def __getstate__(self) -> tuple[Any, ...]:
        table = self._rules, self._dealer, self._round, self._scores, self._starter, self._played
        return *table, counted(self), self.hands, throws(self), self.crib

    def __setstate__(self, parts: tuple[Any, ...]) -> None:
        from cribscore.classic._position import build_state

        self._become(build_state(*parts))

    def __str__(self) -> str:
        return deal_text(deal_view(self))

    def _repr_svg_(self) -> str:
        return deal_svg(deal_view(self))

    def __repr__(self) -> str:
        hands = " / ".join(spell(hand) or "." for hand in self.hands)
        return f"<ClassicState: {hands}, scores {self._scores}. {status(self)}>"


def throws(state: ClassicState) -> tuple[tuple[Card, ...], ...]:
    """The cards that each seat has laid away."""
    return tuple(map(unpacked, state._thrown[:-1]))


def whole_show(state: ClassicState) -> list[Counted]:
    """The hands and the crib in counting order, once all the cards are played."""
    starter, dealer, players = state._starter, state._dealer, state._rules.players
    assert starter is not None
    kept: list[list[Card]] = [[] for _ in range(players)]
    for seat, card in state._played:
        kept[seat].append(card)
    show = []
    for seat in FROM_LEFT[players][dealer]:
        kept[seat].sort(key=by_index)
        show.append((seat, HAND, (*kept[seat], starter)))
    a, b, c, d = sorted(b"".join(state._thrown))
    show.append((dealer, CRIB, (DECK[a], DECK[b], DECK[c], DECK[d], starter)))
    return show

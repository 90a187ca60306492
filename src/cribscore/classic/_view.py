"""A position in classic cribbage, as one seat knows it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, final

from cribscore._cards.card import Card
from cribscore._cards.hand import CardLike, CardsLike, spell
from cribscore._checks import check_int
from cribscore._draw.svg import deal_svg
from cribscore._draw.tables import deal_text
from cribscore._errors import CribError
from cribscore._naming import public
from cribscore._plain import read_state_dict, state_dict
from cribscore.classic._lay import Lay, legal_lays
from cribscore.classic._packed import PACKED_DECK, unpacked
from cribscore.classic._picture import deal_view, status
from cribscore.classic._rules import DEFAULT_CLASSIC, ClassicRules
from cribscore.classic._table import NAME, TABLE_FIELDS, Table, counted, shown_crib, sizes

if TYPE_CHECKING:
    from cribscore.classic._state import ClassicState


@public("cribscore.classic")
@final
class ClassicView(Table):
    """All that one seat may know. Get one from `ClassicState.seen_by` or `from_table`.

    >>> view = ClassicView.from_table("5H 5D 6S 7C JS KC", own_crib=True)
    >>> view.phase, len(view.legal_moves()), len(view.unseen)
    ('throw', 15, 46)
    >>> view.guess(Random(1)).seen_by(0) == view
    True
    """

    __slots__ = ("_hand", "_seat", "_thrown")

    _seat: int
    _hand: bytes
    _thrown: bytes

    def __init__(self) -> None:
        raise TypeError("make a view with state.seen_by(seat) or ClassicView.from_table()")

    @classmethod
    def from_table(
        cls,
        cards: CardsLike,
        *,
        own_crib: bool,
        thrown: CardsLike | None = None,
        starter: CardLike | None = None,
        played: CardsLike = "",
        scores: Iterable[int] = (0, 0),
        rules: ClassicRules = DEFAULT_CLASSIC,
    ) -> ClassicView:
        """Your view of a real two-player table, as seat 0.

        It is taken to be your turn, so an opponent who has not answered has thrown already, or
        has said go.

        Args:
            cards: The six cards that you were dealt.
            own_crib: Whether you dealt.
            thrown: The two that you laid away, once you have.
            starter: The starter, which is needed with `thrown`.
            played: Every card played so far by either side, in order.
            scores: Yours and then your opponent's, as the board shows them now.
            rules: The options of the game, which must be for two players.

        Raises:
            CardsError: If the cards could not lie so, or it cannot be your turn.
            CribError: If a score is not below the target, or the rules are not for two.
        """
        from cribscore.classic._real_table import read_table

        return read_table(cards, own_crib, thrown, starter, played, scores, rules)

    @property
    def seat(self) -> int:
        """Whose view this is."""
        return self._seat

    @property
    def hand(self) -> tuple[Card, ...]:
        """The cards that this seat still holds, sorted."""
        return unpacked(self._hand)

    @property
    def thrown(self) -> tuple[Card, ...]:
        """The cards that this seat has laid away in this deal, sorted."""
        return unpacked(self._thrown)

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that this seat has not seen in this deal, sorted."""
        return unpacked(packed_unseen(self))

    def legal_moves(self) -> tuple[Lay, ...]:
        """This seat's moves, sorted. Empty unless it is to move."""
        return legal_lays(self._hand, self._count) if self._player == self._seat else ()

    def guess(self, rng: Random) -> ClassicState:
        """A state that this seat cannot tell from the real one, all equally likely.

        It respects what each go has shown, and infers nothing from the others' choices.
        """
        from cribscore.classic._guess import guess

        return guess(self, rng)

    def seen_by(self, seat: int) -> ClassicView:
        """This view, so that code may ask a state and a view alike.

        Raises:
            CribError: If `seat` is another seat.
        """
        if check_int("seat", seat, 0, self.num_players - 1) != self._seat:
            raise CribError(
                f"player {self._seat}'s view does not hold what player {seat} knows",
                cure=f"use state.seen_by({seat})",
            )
        return self

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> ClassicView:
        """The view that `to_dict` wrote.

        Raises:
            RecordError: If a field is missing, unknown, impossible or at odds with the others.
        """
        from cribscore.classic._saved import view_from_dict

        return read_state_dict(NAME, data, view_from_dict)

    def to_dict(self) -> dict[str, Any]:
        """What to send this seat's player, as JSON values: all that a front end needs to draw."""
        own = {name: getattr(self, name) for name in (*TABLE_FIELDS, "seat", "hand", "thrown")}
        held, thrown = sizes(self)
        return state_dict(NAME, self, **own, hand_sizes=held, crib_size=sum(thrown))

    def _retell(self, steps: Sequence[Card | Lay], rng: Random) -> list[Card | Lay]:
        """`guess`, for an adapter that needs a history to go with it."""
        from cribscore.classic._retell import retell

        return retell(self, steps, rng)

    def _identity(self) -> tuple[object, ...]:
        return *super()._identity(), self._seat, self._hand, self._thrown

    def __getstate__(self) -> tuple[Any, ...]:
        table = self._rules, self._dealer, self._round, self._scores, self._starter, self._played
        turn = self._phase, self._player, self._due, self._count
        return *table, counted(self), *turn, self._seat, self.hand, self.thrown

    def __setstate__(self, parts: tuple[Any, ...]) -> None:
        from cribscore.classic._position import build_view

        self._become(build_view(*parts))

    def __str__(self) -> str:
        return deal_text(deal_view(self))

    def _repr_svg_(self) -> str:
        return deal_svg(deal_view(self))

    def __repr__(self) -> str:
        holds = f"player {self._seat} holds {spell(self.hand) or 'nothing'}"
        return f"<ClassicView: {holds}, scores {self._scores}. {status(self)}>"


def packed_unseen(view: ClassicView) -> bytes:
    """`view.unseen`, as indexes."""
    seen = [card.index for _, card in view._played]
    if view._starter is not None:
        seen += [card.index for card in (view._starter, *shown_crib(view))]
    return PACKED_DECK.translate(None, view._hand + view._thrown + bytes(seen))

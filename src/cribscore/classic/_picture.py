"""What there is to show of a state or a view."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from cribscore._cards.card import Card
from cribscore._draw.text import listed
from cribscore._draw.views import FACE_DOWN, DealView, SeatView
from cribscore._errors import plural
from cribscore.classic._rules import THROWN
from cribscore.classic._table import DEAL, THROW, Table, same_side, shown_crib, sizes

if TYPE_CHECKING:
    from cribscore.classic._state import ClassicState
    from cribscore.classic._view import ClassicView


def deal_view(table: ClassicState | ClassicView, names: Sequence[str] = ()) -> DealView:
    """What there is to show of a position. In a view, cards not seen lie face down."""
    names, seats = _named(table, names), range(table.num_players)
    held, thrown = sizes(table)
    if hasattr(table, "hands"):
        hands, crib = table.hands, table.crib  # type: ignore[union-attr]
    else:
        hands = tuple(table.hand if seat == table.seat else () for seat in seats)
        crib = shown_crib(table) or table.thrown
    return DealView(
        seats=[
            SeatView(names[seat], score, deals=seat == table.dealer, target=table.rules.target)
            for seat, score in enumerate(table.scores)
        ],
        hands=[_faces(hands[seat], held[seat]) for seat in seats],
        played=[_faces(card for each, card in table.played if each == seat) for seat in seats],
        crib=_faces(crib, sum(thrown)),
        starter=None if table.starter is None else str(table.starter),
        pile=_faces(table.pile),
        pips=table.count,
        status=status(table, names),
    )


def status(table: Table, names: Sequence[str] = ()) -> str:
    """What is to happen next, or who has won."""
    names, deal = _named(table, names), f"Deal {table.round}"
    if table.winner is not None:
        won = [name for at, name in enumerate(names) if same_side(table.rules, at, table.winner)]
        skunk = ("", " with a skunk", " with a double skunk")[max(table.skunks)]
        return f"{listed(won)} {'wins' if len(won) == 1 else 'win'}{skunk}"
    if table.phase == DEAL:
        return f"{deal}: {plural(table.cards_due, 'card')} to deal"
    if table.player is None:
        return f"{deal}: the starter is due"
    if table.phase == THROW:
        cards = plural(THROWN[table.num_players], "card")
        return f"{deal}: {names[table.player]} to lay away {cards}"
    return f"{deal}: {names[table.player]} to {'play' if table.pile else 'lead'}"


def _named(table: Table, names: Sequence[str]) -> Sequence[str]:
    return names or [f"Player {seat}" for seat in range(table.num_players)]


def _faces(cards: Iterable[Card], size: int = 0) -> list[str]:
    faces = list(map(str, cards))
    return faces + [FACE_DOWN] * (size - len(faces))

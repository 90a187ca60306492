"""The only list of games. Shared code reads it, and never asks which game it has."""

from typing import Any

from cribscore._draw.text import listed
from cribscore._errors import IllegalMoveError, wrong_type
from cribscore._protocol.state import mover, seen_by
from cribscore._protocol.variant import Variant
from cribscore.boardless._variant import BOARDLESS
from cribscore.classic._variant import CLASSIC
from cribscore.eliminator._variant import ELIMINATOR

VARIANTS: dict[str, Variant] = {
    variant.name: variant for variant in (BOARDLESS, ELIMINATOR, CLASSIC)
}


def find_variant(kind: object) -> Variant | None:
    """The built-in game whose states or views are of this class, if there is one."""
    for variant in VARIANTS.values():
        if kind is variant.state or kind is variant.view:
            return variant
    for variant in VARIANTS.values():
        if variant.muggins is not None and kind is variant.muggins.state:
            return variant.muggins
    return None


def variants_by_name() -> dict[str, Variant]:
    """The games and their forms with muggins, by the names that saved games and dicts have."""
    with_muggins = [variant.muggins for variant in VARIANTS.values() if variant.muggins]
    return VARIANTS | {variant.name: variant for variant in with_muggins}


def game_name(state: object) -> str:
    """The name that the commands have for a state's game, whether or not it has muggins."""
    found = variant_of(state)
    return next(name for name, each in VARIANTS.items() if found is each or found is each.muggins)


def variant_of(state: object) -> Variant:
    """The built-in game of a state or a view."""
    variant = find_variant(type(state))
    if variant is None:
        raise wrong_type("state", f"one of {state_names()}", state)
    return variant


def state_names() -> str:
    """The classes of state, for a message."""
    return listed([variant.state.__name__ for variant in variants_by_name().values()], "or")


def sides(state: Any) -> tuple[int, ...]:
    """For each seat, the `winner` that means it has won: its own number, or its partner's."""
    variant = find_variant(type(state))
    count = state.num_players if variant is None else variant.sides(state.rules, state.num_players)
    return tuple(seat % count for seat in range(state.num_players))


def movers_view(state: Any) -> Any:
    """All that the seat to move may know, from a state or from that seat's own view."""
    seat, variant = mover(state), find_variant(type(state))
    if variant is None or type(state) is variant.state:
        return seen_by(state, seat)
    if not state.legal_moves():
        raise IllegalMoveError(
            f"player {seat} is to move, and this is another seat's view",
            cure=f"use state.seen_by({seat})",
        )
    return state

# The functions of classic_throw.c and classic_play.c.

def weigh_throws(
    model: bytes,
    habits: bytes,
    race: tuple[bool, int, int, bytes, int, int, float],
    suits: tuple[int, int, int, int, float],
    their_hand: bytes,
    out_factors: bytes,
    cards: bytes,
    /,
) -> list[tuple[float, float]]: ...
def weigh_plays(
    model: bytes,
    habits: bytes,
    race: tuple[bool, int, int, bytes, int, int, float],
    table: tuple[object, ...],
    /,
) -> list[tuple[float, float]]: ...

# The functions of classic.c.

def weigh_throws(
    model: bytes,
    race: tuple[bool, int, int, bytes, int, int, float, float],
    suits: tuple[int, int, int, int, float],
    their_hand: bytes,
    cards: bytes,
    /,
) -> list[tuple[float, float]]: ...
def weigh_plays(
    model: bytes,
    race: tuple[bool, int, int, bytes, int, int, float, float],
    table: tuple[object, ...],
    /,
) -> list[tuple[float, float]]: ...

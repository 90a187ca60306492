# The functions of boardless.c. boardless/_solver/kernel.py packs the table that they take.

def boardless_estimates(
    table: tuple[bytes, ...], /
) -> dict[tuple[int, int], tuple[float, float]]: ...
def boardless_chance(
    table: tuple[bytes, ...], own: int, other: int, depth: int, close: float, /
) -> float: ...
def boardless_outcome(
    table: tuple[bytes, ...], own: int, other: int, /
) -> tuple[float, float, float]: ...

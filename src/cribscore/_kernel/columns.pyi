# The function that columns.c lists. It gives False if a hand has a bad card.

from typing import Any

def total_columns(
    columns: tuple[Any, ...], rank_points: Any, suit_points: bytes, totals: Any, /
) -> bool: ...

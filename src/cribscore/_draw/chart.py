"""Bar charts of the ways to make each score."""

from collections.abc import Sequence

from cribscore._draw.svg import EDGE, GOLD, captioned, lettering
from cribscore._draw.text import percent, table

_LONGEST = 30  # characters
_TALLEST, _STEP = 130, 34  # pixels


def chart_text(counts: Sequence[int], caption: str) -> str:
    """A row for each score that can be made."""
    total, most = sum(counts), max(counts)
    rows = [("points", "ways", "chance", "at least", "")]
    for points, ways in enumerate(counts):
        if ways:
            chance = percent(ways / total, exact=True)
            at_least = percent(sum(counts[points:]) / total, exact=True)
            bar = "#" * round(_LONGEST * ways / most)
            rows.append((str(points), f"{ways:,}", chance, at_least, bar))
    return f"{table(rows, '>>>><')}\n{caption}"


def chart_svg(counts: Sequence[int], caption: str) -> str:
    """A bar for each score from the lowest to the highest, under its chance."""
    total, most = sum(counts), max(counts)
    scores = [points for points, ways in enumerate(counts) if ways]
    parts, floor, left = [], 2 * EDGE + _TALLEST, EDGE
    for points in range(scores[0], scores[-1] + 1):
        middle = left + _STEP // 2
        parts.append(lettering(points, middle, floor + 17, 14))
        if counts[points]:
            height = max(1, round(_TALLEST * counts[points] / most))
            box = f'x="{left + 3}" y="{floor - height}" width="{_STEP - 6}" height="{height}"'
            parts.append(f'<rect {box} fill="{GOLD}"/>')
            chance = percent(counts[points] / total, exact=True)
            parts.append(lettering(chance, middle, floor - height - 5, 9))
        left += _STEP
    return captioned(parts, left + EDGE, floor + 22, [f"points: {caption}"])

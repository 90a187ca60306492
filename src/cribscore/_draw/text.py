"""Tables, lists and numbers as text."""

from collections.abc import Sequence

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"


def table(rows: Sequence[Sequence[str]], align: str) -> str:
    """Rows in columns. `align` has a "<" or ">" for each; columns with no text are left out."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            f"{cell:{side}{width}}"
            for cell, side, width in zip(row, align, widths, strict=True)
            if width
        ).rstrip()
        for row in rows
    )


def listed(items: Sequence[object], last: str = "and") -> str:
    """Items as in a sentence: "a, b and c"."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def in_words(number: int) -> str:
    """A number below 100 in words, and a larger one in digits."""
    if number < 20:
        return _SMALL.split()[number]
    if number >= 100:
        return str(number)
    tens, units = divmod(number, 10)
    return _TENS.split()[tens - 2] + (f"-{in_words(units)}" if units else "")


def percent(chance: float, exact: bool = False, digits: int = 1) -> str:
    """A chance as a percentage. Only one that is exactly 0 or 1 is ever written as 0% or 100%."""
    step = 0.01 / 10**digits
    if exact and chance in (0, 1):
        return f"{chance:.{digits}%}"
    if chance > 1 - step:
        return f">{1 - step:.{digits}%}"
    if chance < step:
        return f"<{step:.{digits}%}"
    return f"{chance:.{digits}%}"

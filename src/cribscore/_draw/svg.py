"""Cards and tables as SVG. Each picture brings its own felt, so it reads on any page."""

from collections.abc import Iterable, Sequence
from html import escape
from unicodedata import east_asian_width

from cribscore._draw.pictures import FACE_DOWN, DealPicture, GridPicture, RowsPicture, captions

_FELT, _CHALK, GOLD, _RED, _BLACK = "#1d5c3f", "#e6f2ea", "#ffc933", "#c4202b", "#1a1a1a"
_BACK = "#2b4c8c"
_WIDTH, _HEIGHT = 46, 62  # of a card
_ACROSS, _DOWN = _WIDTH + 8, _HEIGHT + 8
_OVERLAP = 28  # how much of a covered card can be seen
EDGE, _LEADING = 14, 20
# A bare Linux has only DejaVu, and resvg draws no text at all unless it has a font that is named.
_FONTS = "Helvetica, Arial, Liberation Sans, DejaVu Sans, sans-serif"

# Shapes in a square from -10 to 10. A font's suit symbols may be missing, or turn into emoji.
_STEM = "M0 1L-3.5 10H3.5Z"
_SUITS = {
    "C": "".join(
        f"M{x - 4.5} {y}a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0 -9 0"
        for x, y in ((0, -5.5), (-5, 2), (5, 2))
    )
    + f"M0 -4L-3 2H3Z{_STEM}",
    "D": "M0 -10L8 0L0 10L-8 0Z",
    "H": "M0 9.5C-14 -1 -9 -14 0 -5C9 -14 14 -1 0 9.5Z",
    "S": f"M0 -10C-15 1 -7 11 0 3.5C7 11 15 1 0 -10Z{_STEM}",
}


def hand_svg(cards: Sequence[str], starter: str | None) -> str:
    """Cards side by side, 13 to a row, and the starter apart."""
    rows = max(1, -(-len(cards) // 13))
    parts = [
        _card(card, EDGE + at % 13 * _ACROSS, EDGE + at // 13 * _DOWN)
        for at, card in enumerate(cards)
    ]
    right = EDGE + min(len(cards), 13) * _ACROSS
    if starter is not None:
        parts.append(_card(starter, right + 12, EDGE, marked=True))
        parts.append(lettering("starter", right + 12 + _WIDTH // 2, EDGE + _DOWN + 7, fill=GOLD))
        right += 12 + _ACROSS
    title = " ".join([*cards, *(["with the starter", starter] if starter else [])])
    return _picture(parts, right + 6, EDGE + rows * _DOWN + (14 if starter else 6), title)


def grid_svg(picture: GridPicture) -> str:
    """The grid, with the starter ringed, open cells outlined and line totals at the edges."""
    rows, cols = picture.spans()
    left, top = EDGE + 18, EDGE + 14
    xs = {col: left + at * _ACROSS for at, col in enumerate(cols)}
    ys = {row: top + at * _DOWN for at, row in enumerate(rows)}
    right, bottom = left + len(cols) * _ACROSS, top + len(rows) * _DOWN
    parts = [_slot(xs[col], ys[row]) for row, col in sorted(picture.open)]
    parts += [_card(card, xs[c], ys[r], (r, c) == (0, 0)) for (r, c), card in picture.cards.items()]
    for row, y in ys.items():
        parts.append(lettering(row, left - 15, y + 35))
        parts.append(lettering(picture.row_totals.get(row, ""), right + 10, y + 37, 17, GOLD))
    for col, x in xs.items():
        parts.append(lettering(col, x + _WIDTH // 2, top - 9))
        parts.append(
            lettering(picture.col_totals.get(col, ""), x + _WIDTH // 2, bottom + 14, 17, GOLD)
        )
    right += 34
    if picture.drawn is not None:
        parts += [
            _card(picture.drawn, right + 8, top),
            lettering("to lay", right + 31, top + _DOWN + 7),
        ]
        right += _ACROSS + EDGE
    return captioned(parts, right, bottom + 24, captions(picture))


def rows_svg(picture: RowsPicture) -> str:
    """The overlapped rows, with each uncovered card ringed."""
    left, parts = EDGE + 18, []
    for number, row in enumerate(picture.rows):
        y = EDGE + number * _DOWN
        parts += [lettering(number, left - 15, y + 35), "" if row else _slot(left, y)]
        for at, card in enumerate(row):
            parts.append(_card(card, left + at * _OVERLAP, y, at == len(row) - 1, corner=True))
    width = left + (max(map(len, picture.rows)) - 1) * _OVERLAP + _WIDTH + EDGE
    return captioned(parts, width, EDGE + len(picture.rows) * _DOWN, captions(picture))


def deal_svg(picture: DealPicture) -> str:
    """A row for each seat, with its cards held and played; then the starter, crib and pile."""
    parts, y, right = [], EDGE, 0
    widest = max(_caption_width(seat.caption) for seat in picture.seats)
    middle = EDGE + max(5 * _OVERLAP + _ACROSS, widest) + EDGE

    def fan(label: str, cards: Sequence[str], x: int, marked: bool = False) -> None:
        nonlocal right
        parts.append(lettering(label, x, y + 12, 14, GOLD if marked else _CHALK, "start"))
        for at, card in enumerate(cards):
            parts.append(_card(card, x + at * _OVERLAP, y + _LEADING, marked, corner=True))
        right = max(right, x + _caption_width(label), x + (len(cards) - 1) * _OVERLAP + _WIDTH)

    for seat, hand, played in zip(picture.seats, picture.hands, picture.played, strict=True):
        fan(seat.caption, hand, EDGE)
        fan("played" if played else "", played, middle)
        y += _LEADING + _DOWN
    fan("crib", picture.crib, EDGE)
    if not picture.crib:
        parts.append(_slot(EDGE, y + _LEADING))
    if picture.starter:
        fan("starter", [picture.starter], middle - _ACROSS - EDGE, marked=True)
    if picture.pile:
        fan(f"count {picture.pips}", picture.pile, middle)
    return captioned(parts, right + EDGE, y + _LEADING + _DOWN, [picture.status])


def count_svg(rows: Sequence[Sequence[str]]) -> str:
    """A count: for each row a name, small cards, the points and the running total."""
    right = 116 + 30 * max(len(cards.split()) for _, cards, _, _ in rows)
    parts = []
    for number, (name, cards, points, running) in enumerate(rows):
        y = EDGE + 40 * number
        parts.append(lettering(name, EDGE, y + 23, 15, anchor="start"))
        for at, card in enumerate(cards.split()):
            small = f'transform="translate({104 + 30 * at} {y}) scale(.58)"'
            parts.append(f"<g {small}>{_card(card, 0, 0)}</g>")
        parts.append(lettering(points and f"+{points}", right + 20, y + 23, 15, anchor="end"))
        parts.append(lettering(running, right + 64, y + 23, 17, GOLD, "end"))
    return _picture(parts, right + 64 + EDGE, EDGE + 40 * len(rows) + 4, f"total {rows[-1][-1]}")


def _card(card: str, x: int, y: int, marked: bool = False, corner: bool = False) -> str:
    """A card such as "5H", or a bare rank. With `corner`, its left edge alone tells it."""
    rank, suit = card[0].replace("T", "10"), card[1:]
    ink = _RED if suit in ("D", "H") else _BLACK
    edge = f'stroke="{GOLD}" stroke-width="4"' if marked else 'stroke="#555"'
    face = f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="5" fill="#fff" {edge}/>'
    if card == FACE_DOWN:
        face += (
            f'<rect x="4" y="4" width="{_WIDTH - 8}" height="{_HEIGHT - 8}" rx="3" fill="{_BACK}"/>'
        )
    else:
        face += lettering(rank, 15, 22, 19, ink)
    if suit in _SUITS:
        place = "translate(15 38) scale(.9)" if corner else "translate(28 43) scale(1.25)"
        face += f'<path d="{_SUITS[suit]}" fill="{ink}" transform="{place}"/>'
    return f'<g transform="translate({x} {y})">{face}</g>'


def _slot(x: int, y: int) -> str:
    return (
        f'<rect x="{x}" y="{y}" width="{_WIDTH}" height="{_HEIGHT}" rx="5" fill="none" '
        f'stroke="{_CHALK}" stroke-opacity=".45" stroke-dasharray="4 4"/>'
    )


def lettering(
    text: object, x: int, y: int, size: int = 12, fill: str = _CHALK, anchor: str = "middle"
) -> str:
    weight = ' font-weight="bold"' if size > 15 else ""
    style = f'font-size="{size}" fill="{fill}" text-anchor="{anchor}"{weight}'
    return f'<text x="{x}" y="{y}" {style}>{escape(str(text))}</text>' if text != "" else ""


def captioned(parts: list[str], width: int, top: int, lines: Sequence[str]) -> str:
    for number, caption in enumerate(lines, 1):
        parts.append(lettering(caption, EDGE, top + number * _LEADING, 14, anchor="start"))
    width = max(width, 2 * EDGE + max(map(_caption_width, lines)))
    return _picture(parts, width, top + len(lines) * _LEADING + EDGE, "; ".join(lines))


def _caption_width(text: str) -> int:
    """About how many pixels a caption takes. Chinese characters and emoji are twice as wide."""
    return sum(16 if east_asian_width(char) in ("W", "F") else 8 for char in text)


def _picture(parts: Iterable[str], width: int, height: int, title: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{_FONTS}" role="img">'
        f'<title>{escape(title)}</title><rect width="{width}" height="{height}" rx="10" '
        f'fill="{_FELT}"/>{"".join(parts)}</svg>'
    )

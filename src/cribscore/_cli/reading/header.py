"""Telling a header from titles, comments and hands."""

import re
from typing import NamedTuple

from cribscore._cards.notation import MAX_TEXT
from cribscore._cli.reading.cells import DELIMITERS, MAX_ROW, SPACED, Line, Lines, cells_of
from cribscore._cli.reading.column import find_columns
from cribscore._cli.reading.entry import Reading
from cribscore._cli.reading.looks import holds_cards, is_blank, is_comment, tokens_in
from cribscore._cli.reading.names import guess

_MOST_TITLES = 1000  # lines searched for a header


class Header(NamedTuple):
    """The names of a table's columns, and how many of them have a known role."""

    names: list[str]
    delimiter: str
    known: int


def read_header(line: str, reading: Reading) -> Header | None:
    """The header that a line is, if it names a column of hands and holds no card itself."""
    if is_comment(line) or len(line) > 10 * MAX_TEXT:
        return None
    best = None
    for delimiter in DELIMITERS:
        if best and delimiter not in line:
            continue
        names = cells_of(line, delimiter)
        roles = [guess(name).role for name in names]
        for role, wanted in reading.chosen.items():
            for at in (at for name in wanted for at in find_columns(names, name)):
                roles[at] = role
        hands = [name for name, role in zip(names, roles, strict=True) if role == "hand"]
        if not any("1" in name for name in hands):  # C2 and H3 are names only beside C1 or H1
            cards = set(filter(tokens_in, hands))
            roles = ["" if name in cards else role for name, role in zip(names, roles, strict=True)]
        if "hand" in roles:
            others = " , ".join(name for name, role in zip(names, roles, strict=True) if not role)
            known = sum(map(bool, roles))
            if delimiter == " " and sum(guess(name).number > 0 for name in hands) < 3:
                continue  # words, unless they are like "card1 card2 card3 card4"
            width = 0 if delimiter in SPACED else len(names)
            better = best is None or (known, width) > (best.known, len(best.names))
            if better and not holds_cards(others) and not _has_card(names, roles):
                best = Header(names, delimiter, known)
    return best


def _has_card(names: list[str], roles: list[str]) -> bool:
    pairs = zip(names, roles, strict=True)
    return any(role and role != "hand" and holds_cards(name) for name, role in pairs)


def find_header(lines: Lines, reading: Reading) -> Header | None:
    """Read past the titles and the header, if there is one. No line that holds cards is passed."""
    above: list[Line] = []
    best, after, size = None, 0, 0
    first = ""  # the first line with cards
    for number, line in lines:
        if re.fullmatch(r'(?i)"?sep=.[\s",;]*', line):  # for Excel's eyes only
            continue
        above.append((number, line))
        if is_blank(line) or is_comment(line):
            continue
        found = read_header(_with_open_quote(above), reading)
        if found and (best is None or found.known >= best.known):
            best, after = found, len(above)
        if not found and holds_cards(line):
            first = line
        size += len(line)
        whole = best and best.known > 1
        if first or whole or len(above) == _MOST_TITLES or size > 10 * MAX_ROW:
            break
    if first and (best is None or len(best.names) == 1):
        titles = [at for at in range(after, len(above) - 1) if not is_blank(above[at][1])]
        titles = [at for at in titles if not is_comment(above[at][1])]
        if titles and (found := _unknown_header(above[titles[-1]][1], first)):
            best, after = found, titles[-1] + 1
    lines.put_back(above[after:])
    if best is None and reading.chosen and first:
        delimiter = next((each for each in DELIMITERS[:-1] if each in first), ",")
        return Header([""] * len(cells_of(first, delimiter)), delimiter, 0)
    return best if best and (len(best.names) > 1 or reading.chosen) else None


def _with_open_quote(above: list[Line]) -> str:
    """The last line, joined to the few before it if they end inside a quoted name."""
    texts = [text for _, text in above[-10:]]
    odd = [at for at, text in enumerate(texts) if text.count('"') % 2]
    return "\n".join(texts[odd[-2] :]) if odd[1:] and odd[-1] == len(texts) - 1 else texts[-1]


def _unknown_header(line: str, first: str) -> Header | None:
    """A line of names that we do not know, which has a cell for each cell of the first hand."""
    for delimiter in DELIMITERS:
        names = cells_of(line, delimiter)
        if delimiter not in SPACED and 1 < len(names) == len(cells_of(first, delimiter)):
            return Header(names, delimiter, 0) if sum(map(bool, names)) > 1 else None
    return None

"""Splitting a table of cards, as typed, into its rows."""

import re

from cribscore._cards.card import Card, card_of
from cribscore._cards.notation import check_text, scan


def table_cards(text: str) -> list[Card]:
    """The cards in part of a table, where a rank alone is of no use."""
    return [card_of(token, "give it a suit, like 5H") for token in scan(text)]


def split_rows(text: str) -> list[str]:
    """The rows of text that has them on lines or between "/". Blank lines are not rows."""
    lines = [line for line in check_text(text).splitlines() if line.strip(" \xa0\ufeff")]
    # A line of tabs is a spreadsheet's empty row, but first or last it is only an indent.
    lines = [line for at, line in enumerate(lines, 1) if line.strip() or 1 < at < len(lines)]
    if len(lines) > 1:  # a "/" beside a line break is the same break
        lines = [re.sub(r"^\s*+/|/\s*+$", "", line) for line in lines]
    return [row for line in lines for row in line.split("/")]

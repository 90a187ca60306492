"""The rule that settles every doubt: a row is refused if two ways to read it give two totals."""

from itertools import product
from typing import Any, NamedTuple

from cribscore._cli.reading.entry import Clue, Entry
from cribscore._cli.reading.looks import cards_in
from cribscore._cli.score.count import Options, Scored
from cribscore._cli.score.pegging import count_pile, count_play
from cribscore._cli.score.show import count_show
from cribscore._errors import CardsError, CribError


class Settled(NamedTuple):
    """A row's count, its flags, and the columns whose 1 for yes or 0 for no the count rests on."""

    counted: Scored
    flags: dict[str, bool]
    rests_on: list[str]


def settle(entry: Entry, options: Options) -> Settled:
    """Count an entry.

    Raises:
        CribError: If it cannot be read, or can be read in another way with another total.
    """
    sure = {clue.part: clue for clue in entry.clues if not clue.fault}
    flags = options.flags | {flag: bool(clue.value) for flag, clue in sure.items()}
    parts: dict[str, Any] = {"hand": entry.hand, "starter": entry.starter, "more": "", **flags}
    count = _count(parts, options)
    if not count.is_sure:
        raise CardsError(
            "the total depends on which of the five cards is the starter",
            cure="write it after a |, or use --starter first, --starter last or --starter none",
        )

    def differs(changes: dict[str, Any]) -> bool:
        try:
            other = _count(parts | changes, options)
        except CribError:  # that is no way to read it
            return False
        return other.points != count.points or not other.is_sure

    # Doubts are tried together too, since a jack in one column and a dealer in another need both.
    for choice in product(*_doubts(entry.clues, parts, sure)):
        clues = [clue for clue in choice if clue is not None]
        if clues and differs({clue.part: clue.value for clue in clues}):
            raise CribError(clues[0].fault, cure=clues[0].cure)
    rests_on = [
        clue.number_in
        for flag, clue in sure.items()
        if clue.number_in
        and clue.value != options.flags[flag]
        and differs({flag: options.flags[flag]})
    ]
    return Settled(count, flags, rests_on)


def _doubts(
    clues: tuple[Clue, ...], parts: dict[str, Any], sure: dict[str, Clue]
) -> list[list[Clue | None]]:
    """For each part of a row that is in doubt, None for no change, and a clue for each change."""
    doubts: dict[str, dict[object, Clue]] = {}
    for clue in clues:
        if clue.value == parts[clue.part] or (clue.fault and clue.part in sure):
            continue
        if not clue.fault:
            fault = f"the row says both yes and no for {clue.part}"
            clue = clue._replace(fault=fault, cure=f"choose one with --column {clue.part}=NAME")
        doubts.setdefault(clue.part, {}).setdefault(clue.value, clue)
    return [[None, *changes.values()] for changes in doubts.values()]


def _count(parts: dict[str, Any], options: Options) -> Scored:
    """One way to read a row. Its "more" is a card played on the hand, or the cards before it."""
    hand, more = parts["hand"], parts["more"]
    if not options.pegging:
        crib, dealer = parts["crib"], parts["dealer"]
        return count_show(hand, parts["starter"], options, crib=crib, dealer=dealer)
    if more:
        hand = f"{hand} {more}" if len(cards_in(more)) == 1 else f"{more} {hand}"
    if options.whole_play:
        return count_play(hand)
    return count_pile(hand, last_card=parts["last_card"])

"""`cribscore score --file`: a line for each hand, and a message for each row that is refused."""

import json
import sys
from argparse import Namespace

from cribscore._cli.files import open_text
from cribscore._cli.output import FAILED, complain, describe
from cribscore._cli.reading.entry import Entry, Reading
from cribscore._cli.reading.hands import read_entries
from cribscore._cli.reading.labels import LAYOUT
from cribscore._cli.score.count import Options
from cribscore._cli.score.doubts import settle
from cribscore._cli.score.usual import usual_line
from cribscore._draw.text import listed
from cribscore._errors import CribError, NotationError, quoted


def score_file(args: Namespace, options: Options) -> int:
    """Score each hand, and return the exit status."""
    reading = Reading({}, options.starter, options.pegging, options.any_size)
    reading.chosen = _chosen(args.column or [], reading.roles)
    has_short_cut = not (args.json or options.pegging) and options.starter in (None, "none")
    status, place = 0, None
    with open_text(args.file) as file:
        for place, entry in read_entries(file, reading):
            try:
                if isinstance(entry, CribError):
                    raise entry
                line = usual_line(entry, options) if has_short_cut else None
                line = line or _line(place, entry, options, reading, as_json=args.json)
            except CribError as error:
                complain(f"{place}: {_described(error, entry)}")
                status = FAILED
                continue
            sys.stdout.write(f"{line}\n")
            if args.file == "-":  # the other end may be waiting for this answer
                sys.stdout.flush()
    reading.say_notes()
    if place is None:
        raise CribError("the file holds no hands", cure="write one a line, like 5H 5D 5C JS | 5S")
    for column, flag in reading.with_numbers.items():
        if column in reading.rests_on:
            complain(
                f"column {column} holds other numbers too, so its 1 and 0 may not be yes and no, "
                f"and totals from {reading.rests_on[column]} on may be wrong; "
                f"write yes or no there, or ignore it with --column {flag}="
            )
            status = FAILED
    return status


def _line(place: str, entry: Entry, options: Options, reading: Reading, *, as_json: bool) -> str:
    """A hand's line of output, which names the hand, since refused rows leave gaps."""
    count, flags, columns = settle(entry, options)
    line = f"{count.text}\t{count.points}"
    if as_json:  # with the flags that are set, so that it can be read again to the same total
        flags = {flag: True for flag in flags if flags[flag] and not options.whole_play}
        line = json.dumps({"hand": count.text, **flags, **count.explain().to_dict()})
    if count.caveat:
        reading.note(place, count.caveat)
    for column in columns:
        reading.rests_on.setdefault(column, place)
    return line


def _described(error: CribError, entry: Entry | CribError) -> str:
    """A word that stands among the cards may be a label, which has to be marked as one."""
    word = error.token.removesuffix(":") if isinstance(error, NotationError) else ""
    is_stray = word.isalpha() and len(word) > 2 and word.lower() not in ("with", "joker", "knight")
    if is_stray and isinstance(entry, Entry) and word in entry.hand:
        return f"{describe(error)}; or {LAYOUT}"
    return describe(error)


def _chosen(choices: list[str], roles: tuple[str, ...]) -> dict[str, list[str]]:
    """The names that --column gives for each role. An empty name leaves it none."""
    chosen: dict[str, list[str]] = {}
    for choice in choices:
        role, equals, name = (part.strip() for part in choice.partition("="))
        role = role.lower().replace("-", "_")
        if not equals or role not in roles:
            raise CribError(
                f"--column {quoted(choice)} is not ROLE=NAME",
                cure=f"the role is {listed(roles, 'or')}",
            )
        if name and any(name in names for names in chosen.values()):
            raise CribError(f"--column names {quoted(name)} twice", cure="give it one role")
        chosen[role] = [*chosen.get(role, []), name] if name else []
    if chosen.get("hand") == []:
        raise CribError("--column hand= leaves nothing to score", cure="name a column")
    return chosen

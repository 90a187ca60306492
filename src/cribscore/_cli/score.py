"""`cribscore score`: count a hand, a run of pegging, or a file of hands."""

import json
from argparse import Namespace

from cribscore._cards.hand import HAND_SIZE, spell
from cribscore._cli.files import open_text
from cribscore._cli.options import Parser, given_rules, refuse, rules_from
from cribscore._cli.output import FAILED, complain, describe
from cribscore._cli.reading.entry import FLAGS, Entry, Reading
from cribscore._cli.reading.hands import read_entries
from cribscore._cli.scorer import count_entry, count_play, fault_in_row, flag_of, odds_of, play_text
from cribscore._draw.text import listed
from cribscore._errors import CardsError, CribError, NotationError, quoted
from cribscore._scoring.rules import Rules


def configure(parser: Parser) -> None:
    parser.epilog = (
        'examples:\n  cribscore score "5H 5D 5C JS | 5S"\n'
        "  cribscore score 5H 5D 5C JS --starter 5S\n  cribscore score 5H 5D 5C JS --odds\n"
        "  cribscore score 2H 4H 8H --starter KH --any-size --three-card-flush\n"
        "  cribscore score --pegging --all K 5 5 9 4 4\n"
        "  cribscore score --file hands.csv\n"
        "  cribscore score --file hands.csv --column starter=extra"
    )
    add = parser.add_argument
    add("cards", nargs="*", help='cards like 5H or ranks like 5; mark a starter with "|" or "with"')
    add(
        "--starter",
        type=str.strip,
        metavar="CARD",
        help='the starter, or "first" or "last" if it is among the cards',
    )
    add("--crib", action="store_true", help="count a crib, where a flush needs the starter too")
    add("--dealer", action="store_true", help="count the dealer's hand, with 2 for a starter jack")
    add("--any-size", action="store_true", help="allow a hand of 1 to 51 cards, not only of 4")
    add("--odds", action="store_true", help="chart the chance of each score, over all starters")
    add("--pegging", action="store_true", help="score the last of these cards, as played in order")
    add("--last-card", action="store_true", help="with --pegging: add the point for the last card")
    add("--all", action="store_true", help="with --pegging: score each card of a whole play")
    add(
        "--file",
        metavar="PATH",
        help="score each hand in a text, CSV, Markdown or JSON file; - is standard input",
    )
    add(
        "--column",
        action="append",
        metavar="ROLE=NAME",
        help="with --file: the name or number of the column that holds the hand, starter, crib, "
        "dealer or last_card; leave NAME out if there is none",
    )
    add("--json", action="store_true", help="print JSON, one line a hand")
    parser.add_rules(scoring=Rules)


def run(args: Namespace) -> int:
    if args.pegging:
        unused = ["starter", "crib", "dealer", "any_size", "odds", *given_rules(args)]
        refuse(args, unused, "in pegging")
    else:
        refuse(args, ["last_card", "all"], "without --pegging")
    if args.cards == ["-"] and args.file is None:
        args.cards, args.file = [], "-"
    if bool(args.cards) == (args.file is not None):
        raise CribError('give either cards, like "5H 5D 5C JS | 5S", or --file PATH')
    rules = rules_from(args, Rules)
    if args.file is not None:
        refuse(args, ["odds"], "with --file")
        return _score_file(args, rules)
    refuse(args, ["column"], "without --file")
    entry = Entry(" ".join(args.cards))
    if args.odds:
        refuse(args, ["any_size"], "with --odds")
        odds = odds_of(entry, args, rules)
        print(json.dumps(odds.to_dict()) if args.json else odds)
    elif args.all:
        play = count_play(entry)
        print(json.dumps([each.to_dict() for each in play]) if args.json else play_text(play))
    else:
        _score_hand(entry, args, rules)
    return 0


def _score_hand(entry: Entry, args: Namespace, rules: Rules) -> None:
    count = count_entry(entry, args, rules)
    caveats = [count.caveat]
    try:
        print(json.dumps(count.explain().to_dict()) if args.json else count.explain())
    except CardsError as too_many:
        print(json.dumps({"total": count.total}) if args.json else f"total  {count.total}")
        caveats.append(describe(too_many))
    for caveat in filter(None, caveats):
        complain(caveat)


def _score_file(args: Namespace, rules: Rules) -> int:
    status, seen = 0, False
    whole = HAND_SIZE - 1 if rules.three_card_flush else HAND_SIZE
    reading = Reading(_chosen(args), args.pegging, args.starter is not None, whole)
    with open_text(args.file) as file:
        for place, entry in read_entries(file, reading):
            seen = True
            try:
                if isinstance(entry, CribError):
                    raise entry
                line, caveat = _line(entry, args, rules)
            except CribError as error:
                fault = error
                if isinstance(entry, Entry) and isinstance(error, NotationError):
                    fault = fault_in_row(entry.hand, error, pegging=args.pegging)
                complain(f"{place}: {describe(fault)}")
                status = FAILED
                continue
            print(line, flush=args.file == "-")  # the other end may be waiting for this answer
            if caveat:
                reading.note(place, caveat)
    if not seen:
        raise CribError("the file holds no hands", cure="write one a line, like 5H 5D 5C JS | 5S")
    reading.say_notes()
    return status


def _line(entry: Entry, args: Namespace, rules: Rules) -> tuple[str, str]:
    """A hand's line, which names the hand since bad lines leave gaps, and what it leaves out."""
    if args.all:
        play = count_play(entry)
        text = spell(each.card for each in play)
        if args.json:
            return json.dumps({"hand": text, "scores": [each.to_dict() for each in play]}), ""
        return f"{text}\t{spell(each.score.total for each in play)}", ""
    count = count_entry(entry, args, rules)
    if not args.json:
        return f"{count.text}\t{count.total}", count.caveat
    # The flags that are set go with it, so that the line can be read again to the same total.
    flags = {name: True for name in FLAGS if flag_of(name, entry, args)}
    return json.dumps({"hand": count.text, **flags, **count.explain().to_dict()}), count.caveat


def _chosen(args: Namespace) -> dict[str, list[str]]:
    """The names that --column gives for each role. An empty name adds none."""
    chosen: dict[str, list[str]] = {}
    roles = ["hand", "last_card"] if args.pegging else ["hand", "starter", "crib", "dealer"]
    for choice in args.column or ():
        role, equals, name = (part.strip() for part in choice.partition("="))
        role = role.lower().replace("-", "_")
        if not equals or role not in roles:
            raise CribError(
                f"--column {quoted(choice)} is not ROLE=NAME",
                cure=f"the role is {listed(roles, 'or')}",
            )
        if name and any(name in names for names in chosen.values()):
            raise CribError(f"--column names {quoted(name)} twice", cure="give it one role")
        chosen.setdefault(role, []).extend([name] if name else [])
    if chosen.get("hand") == []:
        raise CribError("--column hand= leaves nothing to score", cure="name a column")
    return chosen

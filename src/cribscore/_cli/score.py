"""`cribscore score`: count a hand, a run of pegging, or a file of hands."""

import json
from argparse import Namespace

from cribscore._cli.files import open_text
from cribscore._cli.hand_file import Entry, read_entries
from cribscore._cli.options import Parser, given_rules, refuse, rules_from
from cribscore._cli.output import FAILED, complain, describe
from cribscore._cli.scorer import Count, count_entry
from cribscore._errors import CardsError, CribError
from cribscore._scoring.rules import Rules


def configure(parser: Parser) -> None:
    parser.epilog = (
        'examples:\n  cribscore score "5H 5D 5C JS | 5S"\n'
        "  cribscore score 5H 5D 5C JS --starter 5S\n  cribscore score --file hands.csv"
    )
    add = parser.add_argument
    add("cards", nargs="*", help="the cards or bare ranks, with any starter after a quoted |")
    add("--starter", type=str.strip, metavar="CARD", help="the starter: a card, first or last")
    add("--crib", action="store_true", help="count a crib, where a flush needs the starter")
    add("--dealer", action="store_true", help="count the dealer's hand, with the starter jack")
    add("--any-size", action="store_true", help="allow a hand of 1 to 51 cards")
    add("--pegging", action="store_true", help="score the newest card of the play")
    add("--last-card", action="store_true", help="with --pegging: it is the last card")
    add("--file", metavar="PATH", help="read one hand a line, or a CSV; - is standard input")
    add("--json", action="store_true", help="print JSON, one line a hand")
    parser.add_rules(scoring=Rules)


def run(args: Namespace) -> int:
    if args.pegging:
        refuse(args, ["starter", "crib", "dealer", "any_size", *given_rules(args)], "in pegging")
    else:
        refuse(args, ["last_card"], "without --pegging")
    if args.cards == ["-"] and args.file is None:
        args.cards, args.file = [], "-"
    if bool(args.cards) == (args.file is not None):
        raise CribError('give either cards, like "5H 5D 5C JS | 5S", or --file PATH')
    rules = rules_from(args, Rules)
    if args.file is not None:
        return _score_file(args, rules)
    count = count_entry(Entry(" ".join(args.cards)), args, rules)
    caveats = [count.caveat]
    try:
        print(json.dumps(count.explain().to_dict()) if args.json else count.explain())
    except CardsError as too_many:
        print(json.dumps({"total": count.total}) if args.json else f"total  {count.total}")
        caveats.append(str(too_many))
    for caveat in filter(None, caveats):
        complain(caveat)
    return 0


def _score_file(args: Namespace, rules: Rules) -> int:
    status, seen = 0, False
    with open_text(args.file) as file:
        for number, entry in read_entries(file, not args.pegging and args.starter is None):
            seen = True
            try:
                if isinstance(entry, CribError):
                    raise entry
                count = count_entry(entry, args, rules)
                line = _json_line(count) if args.json else f"{count.text}\t{count.total}"
            except CribError as error:
                complain(f"line {number}: {describe(error)}")
                status = FAILED
                continue
            print(line, flush=args.file == "-")  # the other end may be waiting for this answer
            if count.caveat:
                complain(f"line {number}: {count.caveat}")
    if not seen:
        raise CribError("the file holds no hands", cure="write one a line, like 5H 5D 5C JS | 5S")
    return status


def _json_line(count: Count) -> str:
    """`Score.to_dict`, and the hand, since bad lines leave gaps in the output."""
    return json.dumps({"hand": count.text, **count.explain().to_dict()})

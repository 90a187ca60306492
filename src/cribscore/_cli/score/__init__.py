"""`cribscore score`: count a hand, a run of pegging, or a file of hands."""

import json
from argparse import Namespace

from cribscore._cli.options import Parser, given_rules, refuse, rules_from
from cribscore._cli.output import complain, describe
from cribscore._cli.reading.entry import FLAGS, Entry
from cribscore._cli.score.count import Options, Scored
from cribscore._cli.score.doubts import settle
from cribscore._cli.score.file import score_file
from cribscore._cli.score.show import odds_of
from cribscore._errors import CardsError, CribError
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
        help='the starter; "first" or "last" if it is among the cards; or "none" to count a hand '
        "without one, unless it marks its own",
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
    options = _options(args)
    if args.file is not None:
        refuse(args, ["odds"], "with --file")
        return score_file(args, options)
    refuse(args, ["column"], "without --file")
    text = " ".join(args.cards)
    if args.odds:
        refuse(args, ["any_size"], "with --odds")
        odds = odds_of(text, options)
        print(json.dumps(odds.to_dict()) if args.json else odds)
    else:
        _print_count(settle(Entry(text), options).counted, args)
    return 0


def _options(args: Namespace) -> Options:
    is_place = args.starter is not None and args.starter.lower() in ("first", "last", "none")
    return Options(
        starter=args.starter.lower() if is_place else args.starter,
        flags={flag: getattr(args, flag) for flag in FLAGS},
        any_size=args.any_size,
        pegging=args.pegging,
        whole_play=args.all,
        rules=rules_from(args, Rules),
    )


def _print_count(count: Scored, args: Namespace) -> None:
    caveats = [count.caveat]
    try:
        itemised = count.explain()
    except CardsError as too_many:
        print(json.dumps({"total": int(count.points)}) if args.json else f"total  {count.points}")
        caveats.append(describe(too_many))
    else:
        data = itemised.to_dict()
        print(json.dumps(data["scores"] if args.all else data) if args.json else itemised)
    for caveat in filter(None, caveats):
        complain(caveat)

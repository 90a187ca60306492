"""`cribscore discard`: rank the 15 ways to throw two of six cards."""

import json
from argparse import Namespace

from cribscore._cards.hand import spell
from cribscore._cli.options import Parser, rules_from
from cribscore._draw.text import table
from cribscore._scoring.discards import Discard, rank_discards
from cribscore._scoring.rules import Rules


def configure(parser: Parser) -> None:
    parser.epilog = "example: cribscore discard 5H 5D 6C 7S JH KD --own-crib"
    parser.add_argument("cards", nargs="+", help="your six cards")
    parser.add_argument(
        "--own-crib", action="store_true", help="the crib is yours (default: the opponent's)"
    )
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_rules(scoring=Rules)


def run(args: Namespace) -> int:
    rules = rules_from(args, Rules)
    discards = rank_discards(" ".join(args.cards), own_crib=args.own_crib, rules=rules)
    if args.json:
        print(json.dumps([vars(discard) for discard in discards], default=str))
        return 0
    header = "keep", "throw", "hand", "min", "max", "crib", "net"
    print(table([header, *map(_row, discards)], "<<>>>>>"))
    whose = "plus your" if args.own_crib else "minus the opponent's"
    print(f"\nnet is the mean hand {whose} mean crib, if the opponent throws at random.")
    return 0


def _row(discard: Discard) -> tuple[str, ...]:
    return (
        spell(discard.keep),
        spell(discard.throw),
        f"{discard.hand_mean:.2f}",
        str(discard.hand_min),
        str(discard.hand_max),
        f"{discard.crib_mean:.2f}",
        f"{discard.net:.2f}",
    )

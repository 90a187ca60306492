"""`cribscore peg`: which card to play at a real two-player table."""

import json
from argparse import Namespace

from cribscore._cards.hand import spell
from cribscore._cli.options import Parser
from cribscore._cli.real_table import LEGEND, add_table, consult, verdict
from cribscore._draw.text import table
from cribscore._scoring.pegging import score_pegging


def configure(parser: Parser) -> None:
    parser.epilog = (
        "example: cribscore peg 5H 5D 6C 7S JH KD --thrown 6C 7S --starter 2C --own-crib "
        "--played QS"
    )
    add = parser.add_argument
    add("cards", nargs="+", help="the six cards that you were dealt; give them first")
    add("--thrown", nargs="+", required=True, metavar="CARDS", help="your two in the crib")
    add("--starter", required=True, metavar="CARD", help="the card that was cut")
    add(
        "--played",
        nargs="+",
        action="extend",
        metavar="CARDS",
        help="every card played in this deal by either side, in order (default: none)",
    )
    add_table(parser, "the scores as the board shows them now (default: 0 0)")


def run(args: Namespace) -> int:
    seen = {name: " ".join(getattr(args, name) or []) for name in ("cards", "thrown", "played")}
    view, ranked = consult(args, starter=args.starter, **seen)
    if args.json:
        print(json.dumps([advice.to_dict() for advice in ranked]))
        return 0
    rows = [("play", "count", "points", "margin", "win")]
    for advice in ranked:
        (card,) = advice.move.cards
        count, points = view.count + card.pips, score_pegging([*view.pile, card])
        rows.append((str(card), str(count), str(points), *verdict(advice)))
    print(f"The count is {view.count}: {spell(view.pile) or 'you lead'}.\n")
    print(f"{table(rows, '<>>>>')}\n\n{LEGEND}.")
    return 0

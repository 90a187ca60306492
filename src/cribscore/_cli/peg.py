"""`cribscore peg`: which card to play at a real two-player table."""

from argparse import Namespace
from collections.abc import Sequence

from cribscore._cards.hand import spell
from cribscore._cli.at_table.advice import (
    LEGEND,
    add_table,
    print_json,
    print_text,
    table_from,
    verdict,
)
from cribscore._cli.at_table.deal import add_deal, read_told
from cribscore._cli.options import Parser
from cribscore._draw.text import table
from cribscore._scoring.pegging import score_pegging
from cribscore.advice import Advice, advise
from cribscore.classic import ClassicView, Lay
from cribscore.classic._at_table.play import unwritten_goes


def configure(parser: Parser) -> None:
    parser.epilog = (
        "examples:\n"
        "  cribscore peg 5H 5D 6C 7S JH KD --thrown 6C 7S --starter 2C --played KD 5S\n"
        "  cribscore peg A 4 5 6 10 Q --thrown 4 Q --starter 2 --played 10 K 5 go"
    )
    parser.add_argument(
        "cards", nargs="+", help="the six cards that you were dealt, or their ranks; put them first"
    )
    add_deal(parser, required=True)
    add_table(parser, "the scores as the board shows them now (default: 0 0)")


def run(args: Namespace) -> int:
    told = read_told(args, args.cards, your_turn=True)
    view = ClassicView.from_table(**told.arguments(), **table_from(args))
    ranked = _one_of_each_rank(advise(view)) if told.suitless else advise(view)
    goes = unwritten_goes(told.deal.play)
    notes = [*(f"Assumed that your opponent said go at {count}." for count in goes), *told.notes]
    if args.json:
        print_json([advice.to_dict() for advice in ranked], notes, told.suitless)
        return 0
    rows = [("play", "count", "points", "margin", "win")]
    for advice in ranked:
        (card,) = advice.move.cards
        count, points = view.count + card.pips, score_pegging([*view.pile, card])
        name = str(card.rank if told.suitless else card)
        rows.append((name, str(count), str(points), *verdict(advice)))
    title = f"The count is {view.count}: {spell(view.pile) or 'you lead'}."
    print_text(f"{title}\n\n{table(rows, '<>>>>')}\n\n{LEGEND}", notes, told.suitless)
    return 0


def _one_of_each_rank(ranked: Sequence[Advice[Lay]]) -> Sequence[Advice[Lay]]:
    return list({advice.move.cards[0].rank: advice for advice in ranked}.values())

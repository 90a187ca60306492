"""`cribscore count`: count a Boardless grid as it lies on the table."""

import json
from argparse import Namespace
from collections.abc import Sequence

from cribscore._cards.hand import spell
from cribscore._cli.options import Parser
from cribscore._cli.positions import add_source, grid_from, read_table
from cribscore._cli.screen import Screen, itemised
from cribscore._draw.pictures import GridPicture, grid_text
from cribscore._errors import CribError
from cribscore.boardless import BoardlessRules, BoardlessState, Line
from cribscore.boardless._counting import counting_order
from cribscore.boardless._drawing import grid_picture
from cribscore.boardless._grid import without_parting_dashes
from cribscore.boardless._state import line_place, scene_of


def configure(parser: Parser) -> None:
    parser.epilog = (
        'examples:\n  cribscore count "5H TC . / 5S . 8D" --starter 5H\n'
        '  cribscore count "[5H] TC . / 5S . 8D"\n  cribscore count grid.csv --starter 5H'
    )
    add_source(parser, 'the rows, with "/" between them and "." for an empty cell')
    parser.add_argument("--starter", metavar="CARD", help="the starter, unless it is in [brackets]")
    parser.add_argument("--json", action="store_true", help="print the lines and totals as JSON")
    Screen.add_flag(parser)
    parser.add_rules(boardless=BoardlessRules)


def run(args: Namespace) -> int:
    written = read_table(args)
    if written.game not in (None, "boardless"):
        raise CribError(f"this game is {written.game}", cure="count reads only a Boardless grid")
    state = grid_from(written._replace(text=without_parting_dashes(written.text)), args)
    if args.json:
        print(json.dumps(_as_dict(state)))
        return 0
    picture = picture_by_roles(state)._replace(open=())
    names = [seat.name for seat in picture.seats]
    if not state.is_over:
        picture = picture._replace(
            drawn=None, status=f"Not finished: {len(state.grid)} of 25 cards"
        )
    Screen(args).show(f"{itemised_lines(state, names)}\n\n{grid_text(picture)}")
    return 0


def picture_by_roles(state: BoardlessState) -> GridPicture:
    """The table, with the players called "Dealer" and "Non-dealer"."""
    names = ["Dealer" if seat == state.dealer else "Non-dealer" for seat in (0, 1)]
    picture = grid_picture(scene_of(state), names)
    return picture._replace(seats=[seat._replace(deals=False) for seat in picture.seats])


def _line_name(state: BoardlessState, seat: int, line: Line) -> str:
    """A line as people point to it: its place and its cards, with the starter in brackets."""
    cards = spell(f"[{card}]" if card is state.starter else card for card in line.cards)
    return f"{line_place(state, seat, line.index)}: {cards}"


def itemised_lines(state: BoardlessState, names: Sequence[str]) -> str:
    """Each player's lines, itemised. The non-dealer counts first."""
    parts = []
    for seat in counting_order(state.dealer):
        lines = [itemised(f"  {_line_name(state, seat, x)}", x.score) for x in state.lines(seat)]
        parts.append("\n".join([names[seat], *lines]))
    return "\n\n".join(parts)


def _as_dict(state: BoardlessState) -> dict[str, object]:
    roles = {state.dealer: "dealer", 1 - state.dealer: "non_dealer"}
    players = {
        role: {
            "total": state.scores[seat],
            "lines": [
                {"index": line.index, "cards": list(map(str, line.cards)), **line.score.to_dict()}
                for line in state.lines(seat)
            ],
        }
        for seat, role in roles.items()
    }
    return {**players, "winner": None if state.winner is None else roles[state.winner]}

"""How `count` and `solve` take a position: its arguments, and the state that they describe."""

import os
import re
import sys
from argparse import Namespace

from cribscore._cards.card import Card
from cribscore._cli.files import numbered_lines, open_text
from cribscore._cli.options import Parser, given_rules, refuse, rules_from
from cribscore._cli.output import complain
from cribscore._cli.reading.printed import WrittenPosition
from cribscore._cli.reading.sources import read_position
from cribscore._errors import CardsError, CribError
from cribscore._game.record import MAX_BYTES
from cribscore.boardless import BoardlessRules, BoardlessState
from cribscore.eliminator import EliminatorRules, EliminatorState

_MOST_LINES = 10_000
_FILE = r"-|\S+\.([a-z]{3}|jsonl?|md)"  # a name that is no row of cards, though no such file exists
_SAVED = "with a saved game, which decides it"


def add_source(parser: Parser, what: str) -> None:
    """Add the arguments that `read_table` reads."""
    parser.add_argument(
        "rows", nargs="*", help=f"{what}; or a file's name; if left out, standard input is read"
    )
    parser.add_argument(
        "--file",
        metavar="PATH",
        help="read the rows or a saved game from a file; - is standard input",
    )


def read_table(args: Namespace) -> WrittenPosition:
    """The position in the arguments, a file or standard input."""
    return read_position(_lines(args), args.dealer_lines == "rows")


def _lines(args: Namespace) -> list[str]:
    words, path = args.rows, args.file
    if words and path is not None:
        raise CribError("give either the rows or --file PATH, not both")
    if len(words) == 1 and (os.path.isfile(words[0]) or re.fullmatch(_FILE, words[0])):
        words, path = [], words[0]
    if words:
        # Arguments that each hold a whole row need no "/" between them.
        whole_rows = not any("/" in word for word in words) and any(" " in word for word in words)
        return ("\n" if whole_rows else " ").join(words).splitlines()
    if path is None and sys.stdin is not None and sys.stdin.isatty():
        end_of_input = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        complain(f"type the rows, one a line, then {end_of_input}")
    lines, size = [], 0
    with open_text(path or "-") as file:
        for _, line in numbered_lines(file, MAX_BYTES):
            lines.append(line)
            if (size := size + len(line) + 1) > MAX_BYTES + 1 or len(lines) > _MOST_LINES:
                raise CribError(
                    f"the input is over 5 MB or {_MOST_LINES:,} lines", cure="give only the table"
                )
    return lines


def grid_from(
    written: WrittenPosition, args: Namespace, drawn: str | None = None
) -> BoardlessState:
    """The Boardless position, with the card to lay if `drawn` or the table names one."""
    if written.state is not None:
        state: BoardlessState = written.state
        refuse(args, given_rules(args), _SAVED)
        _check_starter(args.starter, state.starter)
        if drawn is None or Card.parse(drawn) is state.drawn:
            return state
        if state.drawn is not None:
            raise CardsError(f"{state.drawn} is drawn in the saved game", cure="leave --drawn out")
        return state.draw(drawn)
    marked = re.findall(r"\[ *+([^][\s][^][]*+)]", written.text)
    if written.game is not None and marked:  # we printed it, so its brackets hold the starter
        _check_starter(args.starter, Card.parse(marked[0]))
    elif args.starter:
        marked = [args.starter]
    if len(marked) != 1:
        raise CardsError(
            "which card is the starter? Name it with --starter, or put it in [brackets]"
        )
    state = BoardlessState.from_grid(
        written.text,
        starter=marked[0],
        drawn=drawn or written.drawn,
        dealer=written.dealer,
        rules=rules_from(args, BoardlessRules, **written.rules),
    )
    if written.scores and tuple(written.scores) != state.scores:
        complain(
            "the table shows other totals than these rules give; "
            "if its game had rule flags, such as --no-knobs, give them again"
        )
    return state


def layout_from(written: WrittenPosition, args: Namespace) -> EliminatorState:
    """The Eliminator position. Flags go before what a printed table says."""
    if written.state is not None:
        refuse(args, ["scores", "player", *given_rules(args)], _SAVED)
        state: EliminatorState = written.state
        return state
    player = written.player if args.player is None else args.player
    if player is None:
        raise CribError("the table does not show one player to take", cure="give --player SEAT")
    scores = args.scores or list(written.scores)
    rules = rules_from(args, EliminatorRules, players=len(scores) or 2, **written.rules)
    return EliminatorState.from_rows(
        written.text, scores=scores or None, player=player, rules=rules
    )


def _check_starter(named: str | None, starter: Card | None) -> None:
    if named is not None and Card.parse(named) is not starter:
        raise CardsError(
            f"{Card.parse(named)} is not the starter of this game", cure="leave --starter out"
        )

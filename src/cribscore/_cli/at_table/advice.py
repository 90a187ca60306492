"""What `discard`, `peg` and `review --deal` share: a two-player table, and the expert's advice."""

import json
from argparse import Namespace
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from cribscore._cards.card import Rank
from cribscore._cli.at_table.suitless import every_split, hide_suits
from cribscore._cli.options import Parser, rules_from
from cribscore._cli.output import note
from cribscore._cli.screen import wrapped
from cribscore._draw.text import percent
from cribscore._scoring.rules import GAME_SWITCHES, Rules

if TYPE_CHECKING:
    from cribscore._protocol.opinions import Advice
    from cribscore.classic import ClassicView, Lay

LEGEND = (
    "margin is how many more points than your opponent you can expect in the rest\n"
    "of the deal, and win is your chance to win the game."
)


def add_table(parser: Parser, scores_help: str, json_help: str = "print JSON") -> None:
    """Add the flags for whose crib it is, the scores, the output and the rules."""
    add = parser.add_argument
    add("--own-crib", action="store_true", help="the crib is yours (default: the opponent's)")
    add("--scores", nargs=2, type=int, metavar=("ME", "THEM"), help=scores_help)
    add("--target", type=int, metavar="N", help="the score that wins (default: 121)")
    add("--json", action="store_true", help=json_help)
    parser.add_rules(scoring=Rules, only=GAME_SWITCHES)


def table_from(args: Namespace) -> dict[str, Any]:
    """The flags of `add_table`, as arguments for `from_table` or `moves_at_table`."""
    from cribscore.classic import ClassicRules  # a plain discard loads no game

    target = {} if args.target is None else {"target": args.target}
    rules = rules_from(args, ClassicRules, **target)
    return {"own_crib": args.own_crib, "scores": args.scores or (0, 0), "rules": rules}


def advise_on_ranks(
    args: Namespace, dealt: Sequence[Rank]
) -> list[tuple["ClassicView", "Advice[Lay]"]]:
    """The advice on each throw from six ranks, best first, with the stand-ins that it is about."""
    from cribscore.advice import advise
    from cribscore.classic import ClassicView

    found = []
    for split in every_split(dealt):
        view = ClassicView.from_table(split.cards, **table_from(args))
        found += [(view, advice) for advice in advise(view) if advice.move.cards == split.throw]
    return sorted(found, key=lambda each: (each[1].win_chance, each[1].margin), reverse=True)


def verdict(advice: "Advice[Lay]") -> tuple[str, str]:
    """The cells under "margin" and "win"."""
    assert advice.win_chance is not None  # two play
    return f"{advice.margin:+z.2f}", percent(advice.win_chance, advice.exact)


def print_text(
    text: str, notes: Sequence[str], suitless: bool, show: Callable[[str], None] = print
) -> None:
    """Print an answer, and under it what was assumed."""
    whole = "\n".join([text, "", *map(wrapped, notes)]) if notes else text
    show(hide_suits(whole) if suitless else whole)


def print_json(rows: Iterable[dict[str, Any]], notes: Sequence[str], suitless: bool) -> None:
    """Print an answer as JSON. What was assumed goes to standard error."""
    text = json.dumps(list(rows))
    print(hide_suits(text) if suitless else text)
    for each in notes:
        note(each)

"""What `discard` and `peg` share: a two-player table, as the command line describes it."""

from argparse import Namespace
from typing import TYPE_CHECKING, Any

from cribscore._cli.options import Parser, rules_from
from cribscore._draw.chart import percent
from cribscore._scoring.rules import Rules

if TYPE_CHECKING:
    from cribscore._protocol import Advice
    from cribscore.classic import ClassicView, Lay

LEGEND = "margin is your mean lead over the rest of the deal, and win your chance to win the game"


def add_table(parser: Parser, scores_help: str) -> None:
    """Add the flags for whose crib it is, the scores, the output and the rules."""
    add = parser.add_argument
    add("--own-crib", action="store_true", help="the crib is yours (default: the opponent's)")
    add("--scores", nargs=2, type=int, metavar=("ME", "THEM"), help=scores_help)
    add("--target", type=int, metavar="N", help="the score that wins (default: 121)")
    add("--json", action="store_true", help="print JSON")
    parser.add_rules(scoring=Rules)


def consult(args: Namespace, **seen: Any) -> tuple["ClassicView", tuple["Advice[Lay]", ...]]:
    """The table, and the expert's advice. `seen` has the cards for `from_table`."""
    from cribscore.advice import advise  # a plain discard loads no game
    from cribscore.classic import ClassicRules, ClassicView

    scores, rules = args.scores or (0, 0), rules_from(args, ClassicRules)
    view = ClassicView.from_table(own_crib=args.own_crib, scores=scores, rules=rules, **seen)
    return view, advise(view)


def verdict(advice: "Advice[Lay]") -> tuple[str, str]:
    """The cells under "margin" and "win"."""
    assert advice.win_chance is not None  # two play
    return f"{advice.margin:+z.2f}", percent(advice.win_chance)

"""`cribscore review`: the moves that cost most, in a saved game or in a deal with real cards."""

import json
from argparse import ArgumentTypeError, Namespace
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cribscore._cards.hand import spell
from cribscore._cli.at_table.advice import (
    add_table,
    advise_on_ranks,
    print_json,
    print_text,
    table_from,
)
from cribscore._cli.at_table.deal import add_deal, read_told
from cribscore._cli.at_table.suitless import hide_suits
from cribscore._cli.options import Parser, refuse
from cribscore._cli.output import complain
from cribscore._cli.play.classic import ClassicSession
from cribscore._cli.play.opinions import LISTED, Said, review_text
from cribscore._cli.play.seats import saved_names, with_scores
from cribscore._cli.play.session import session_for, title
from cribscore._cli.saving import read_game
from cribscore._cli.screen import Screen
from cribscore._errors import plural, quoted
from cribscore._game.game import Game
from cribscore.advice import Judgement, explain_move, review
from cribscore.classic import ClassicView, Lay, moves_at_table
from cribscore.classic._at_table.play import YOU

_FOR_A_DEAL = "thrown", "starter", "played", "own_crib", "scores", "target"


def configure(parser: Parser) -> None:
    parser.epilog = (
        "examples:\n"
        "  cribscore review cribscore-boardless.json --top 3\n"
        "  cribscore review --deal 5 5 6 7 J K --thrown 6 7 --starter 2 --played 5 Q K 4"
    )
    parser.set_defaults(misuse=parser.error)
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help='a saved game, or "-" for standard input')
    add(
        "--top",
        type=_at_least_one,
        metavar="N",
        help=f"how many moves to list for each player (default: {LISTED})",
    )
    add(
        "--all",
        action="store_true",
        help="review a classic deal in progress too, which shows the hands that are still hidden",
    )
    add(
        "--deal",
        nargs="+",
        metavar="CARDS",
        help="review one real deal and no file: the six cards that you were dealt, or their ranks",
    )
    add_deal(parser, required=False)
    add_table(
        parser,
        scores_help="the scores as the deal began (default: 0 0)",
        json_help="print JSON: every move, or with --top the costliest and the reasons",
    )
    Screen.add_flag(parser)


def _at_least_one(text: str) -> int:
    try:
        if (number := int(text)) >= 1:
            return number
    except ValueError:
        pass
    raise ArgumentTypeError(f"give a whole number from 1, not {quoted(text)}")


def run(args: Namespace) -> int:
    if (args.file is None) == (args.deal is None):
        args.misuse("give either a saved game's FILE or --deal")
    if args.deal is None:
        refuse(args, [*_FOR_A_DEAL, *args.rule_names], "without --deal")
        _review_game(args, read_game(args.file))
    elif args.thrown is None:
        args.misuse("--deal needs --thrown, the two cards that you put in the crib")
    else:
        refuse(args, ["all"], "with --deal")
        _review_deal(args)
    return 0


def _review_game(args: Namespace, game: Game[Any]) -> None:
    wording = session_for(game)
    game = wording.as_tagged(game)
    judgements, names = review(game.moves() if args.all else game), saved_names(game)
    if left_out := len(game.moves()) - len(judgements):
        complain(
            f"the deal in progress ({plural(left_out, 'move')}) is left out, as its hands are "
            "hidden; --all shows it"
        )
    if args.json:
        print(json.dumps(_as_dicts(judgements, args.top)))
        return
    screen, scores = Screen(args), with_scores(names, game.state.scores)
    screen.say(f"{title(game)}{'' if game.state.is_over else ', not finished'}: {scores}.")
    if judgements or not left_out:
        seats = range(len(names))
        text = review_text(judgements, seats, names, wording, args.top or LISTED)
        screen.show(f"\n{text}")


def _review_deal(args: Namespace) -> None:
    told = read_told(args, args.deal, your_turn=False)
    moves = moves_at_table(**told.arguments(), **table_from(args))
    judgements, notes = [*review(moves)], told.notes
    if told.suitless and moves:
        judgements[0] = _throw_by_rank(args, *moves[0])
    if len(moves[1:]) < sum(turn.seat == YOU for turn in told.deal.play.turns):
        notes = [*notes, "The game ended before your last card, so the review stops there."]

    if args.json:
        rows = _as_dicts(judgements, args.top)
        print_json(map(_without_repeats, rows) if told.suitless else rows, notes, told.suitless)
        return
    text = review_text(judgements, [YOU], ["You"], _DealWording(), args.top or LISTED)
    print_text(text, notes, told.suitless, Screen(args).show)


def _throw_by_rank(args: Namespace, view: ClassicView, throw: Lay) -> Judgement:
    """The judgement of a throw, where no other throw may gain from its stand-in suits."""
    ranks = [card.rank for card in throw.cards]
    ranked = advise_on_ranks(args, [card.rank for card in view.hand])
    played = next(each for _, each in ranked if [card.rank for card in each.move.cards] == ranks)

    # The suits are those of the best throw, since the reasons are given for that.
    view, best = ranked[0]
    same = next(lay for lay in view.legal_moves() if [card.rank for card in lay.cards] == ranks)
    return Judgement(view, YOU, best if played is best else replace(played, move=same), best)


def _as_dicts(judgements: Sequence[Judgement], top: int | None) -> list[dict[str, Any]]:
    """Every move. With `top`, each player's costliest moves, with the reasons for the better."""
    if top is None:
        return [judgement.to_dict() for judgement in judgements]
    faults = [each for each in judgements if each.chance_lost or each.points_lost]
    faults.sort(key=lambda fault: (fault.chance_lost or 0, fault.points_lost), reverse=True)
    return [
        fault.to_dict() | {"reasons": explain_move(fault.state, fault.best.move).to_dict()}
        for seat in sorted({fault.player for fault in faults})
        for fault in [each for each in faults if each.player == seat][:top]
    ]


def _without_repeats(row: dict[str, Any]) -> dict[str, Any]:
    """A judgement's dict, where moves that differ only in their suits are listed once."""
    moves = dict.fromkeys(map(hide_suits, row["state"]["legal_moves"]))
    return row | {"state": row["state"] | {"legal_moves": list(moves)}}


class _DealWording:
    """The words for a move in a deal that is reviewed by itself, and so has no number."""

    def moment(self, view: ClassicView, /) -> str:
        if view.phase == "throw":
            when = f"throwing to {'your' if view.dealer == YOU else 'their'} crib"
        else:
            when = f"after {spell(view.pile)} ({view.count})" if view.pile else "leading"
        return f"At {view.scores[0]} to {view.scores[1]}, {when}"

    def said(self, view: ClassicView, move: Lay, /) -> Said:
        return ClassicSession.said(view, move)

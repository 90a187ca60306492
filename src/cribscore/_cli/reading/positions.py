"""Making a game's state from a written position and the command line's flags."""

import re
from argparse import Namespace

from cribscore._cards.card import Card
from cribscore._cli.options import given_rules, refuse, rules_from
from cribscore._cli.output import complain
from cribscore._cli.reading.printed import Written
from cribscore._errors import CardsError, CribError
from cribscore.boardless import BoardlessRules, BoardlessState
from cribscore.eliminator import EliminatorRules, EliminatorState

_SAVED = "with a saved game, which decides it"


def grid_from(written: Written, args: Namespace, drawn: str | None = None) -> BoardlessState:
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


def layout_from(written: Written, args: Namespace) -> EliminatorState:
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

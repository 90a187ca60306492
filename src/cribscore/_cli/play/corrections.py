"""Putting right a real card that was mistyped some moves ago."""

from typing import Any

from cribscore._cards.card import DECK, Card
from cribscore._errors import CribError
from cribscore._game.game import Game
from cribscore.boardless import Muggins


def corrected(game: Game[Any], typed: Card, real: Card) -> Game[Any]:
    """A manual game played again, with the same moves and `real` where `typed` was entered.

    Only the latest deal changes. If both cards were entered in it, they change places. A count
    by muggins is dropped, since it was a count of the mistyped lines.
    """
    states = game.states()
    steps = [step for step in game.history if not isinstance(step, int | Muggins)]
    deals = [at for at, state in enumerate(states[:-1]) if len(state.drawable()) == len(DECK)]
    began = deals[-1] if deals else 0
    this_deal = steps[began:]
    if typed not in this_deal:
        raise CribError(
            f"{typed} was not entered in this deal", cure="name the mistyped card first"
        )
    if this_deal.count(typed) > 1:  # Eliminator's last starter is entered again, to end the deal
        steps[-1] = real
    else:
        steps[began + this_deal.index(typed)] = real
        if real in this_deal:
            steps[began + this_deal.index(real)] = typed

    again = Game.manual(game.start, game.tags)
    for step in steps:
        if again.state.is_over:
            raise CribError(
                f"with {real} the game would have been decided earlier", cure="undo to that point"
            )
        if again.state.cards_due:
            again.draw(step)
        else:
            again.play(step)
    return again

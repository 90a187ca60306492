"""Moves, positions and results as numbers, for learning.

An *action* is the number of a move, and an *observation* is a list of numbers that says what one
seat knows. Trained models depend on these numbers, so they do not change between releases.
`cribscore.vector` gives the same numbers as arrays, for many positions at once.

>>> from cribscore.boardless import BoardlessState, Cell
>>> state = BoardlessState.from_grid("5H", starter="5H", drawn="TC")
>>> num_actions(state), move_to_action(Cell(0, 1)), len(observe(state, 0))
(81, 41, 1457)
"""

from contextlib import suppress
from typing import Any

from cribscore._base.checks import check_int
from cribscore._draw.text import listed
from cribscore._errors import CribError, NotationError, quoted, wrong_type
from cribscore._protocol.state import MoveT, Position, seen_by
from cribscore._variants import VARIANTS, sides, variant_of

__all__ = ["action_to_move", "move_to_action", "num_actions", "observe", "rewards"]


def num_actions(state: Position[Any]) -> int:
    """How many actions the game has: 81 in Boardless, 140 in Eliminator, 1,378 in classic."""
    return variant_of(state).encoded().actions


def move_to_action(move: object) -> int:
    """The action of a move in a built-in game. Moves that sort earlier have lower actions.

    - In Boardless, a cell's action is `9 * (row + 4) + col + 4`.
    - In Eliminator, a take's action is `4 * split + starter_row`. `split` numbers the 35 ways to
      share four cards among the rows, from 0 for `0004` to 34 for `4000`. Turn 13 names no starter,
      and uses row 0.
    - In classic cribbage, the action of one card is its `Card.index`. Two cards are 52 for `AC AD`,
      53 for `AC AH`, and so on in order to 1,377 for `KH KS`.

    Args:
        move: A `Cell`, a `Take` or a `Lay`, or the text of one. Its form shows which is meant.

    Raises:
        NotationError: If the text is no move, or could be a move in two games, as "00 04" could.

    >>> move_to_action("0,1"), move_to_action("1111/2"), move_to_action("AC AD")
    (41, 82, 52)
    """
    if isinstance(move, str):
        move = _read_move(move)
    for variant in VARIANTS.values():
        if isinstance(move, variant.move):
            return variant.encoded().move_to_action(move)
    kinds = [f"a {variant.move.__name__}" for variant in VARIANTS.values()]
    raise wrong_type("move", listed([*kinds, "text"], "or"), move)


def _read_move(text: str) -> object:
    """The move that a text means, if exactly one game can read it."""
    moves = []
    for variant in VARIANTS.values():
        with suppress(CribError):
            moves.append(variant.move.parse(text))
    if len(moves) == 1:
        return moves[0]
    if moves:
        kinds = listed([f"a {type(move).__name__}" for move in moves], "or")
        cure = f"write {listed([quoted(str(move)) for move in moves], 'or')}"
        raise NotationError(f"{quoted(text)} could be {kinds}", text, cure=cure)
    parsers = listed([f"{variant.move.__name__}.parse" for variant in VARIANTS.values()], "or")
    raise NotationError(
        f"{quoted(text)} is not a move in any of the games",
        text,
        cure=f"to learn what is wrong with it, pass it to {parsers}",
    )


def action_to_move(state: Position[MoveT], action: int) -> MoveT:
    """The move that an action means in this state. It may be illegal, which `play` will say.

    Raises:
        CribError: If `action` is not below `num_actions(state)`.
    """
    encoding = variant_of(state).encoded()
    action = check_int("action", action, 0, encoding.actions - 1)
    move: MoveT = encoding.action_to_move(state, action)
    return move


def observe(state: Position[Any], player: int) -> tuple[float, ...]:
    """What the seat `player` may know of a position, as numbers from 0 to 1.

    There are 1,457 numbers in Boardless, 958 in Eliminator and 636 in classic cribbage, whatever
    the position and the rules. The tables give the meaning of each, by its place.

    - A *card* takes 17 numbers: 13 for the ranks from ace to king, and 4 for clubs, diamonds,
      hearts and spades. Its rank and its suit are 1, and the rest 0. With no card, all are 0.
    - A *set* of cards takes 52 numbers, one for each `Card.index`. Those in the set are 1.
    - A yes or no, such as an optional rule, is 1 or 0.
    - "Own" means the observing player's.

    | Boardless | Holds |
    | --- | --- |
    | 0 to 1376 | A card for each cell, in the order of actions |
    | 1377 to 1393 | The card to lay |
    | 1394 to 1445 | The set of unseen cards |
    | 1446 to 1448 | Whether the player owns the rows, deals, and is to move |
    | 1449 | Cards laid / 25 |
    | 1450, 1451 | Own score / 150, and the other's score / 150, each at most 1 |
    | 1452 to 1456 | `four_card_flush`, `knobs`, `starter_jack`, `touching`, `centered` |

    | Eliminator | Holds |
    | --- | --- |
    | 0 to 883 | 13 cards for each row, from the uncovered one inward |
    | 884 to 935 | The set of cards taken in turn 13, while their starter is due |
    | 936 to 951 | 4 numbers for each of four seats in turn order, own first. See the next table |
    | 952 to 954 | Takes left / 13, cards due / 52, target / 10,000 |
    | 955 to 957 | `four_card_flush`, `knobs`, `starter_jack` |

    | A seat in Eliminator | Holds, or zeros if the seat is not in use |
    | --- | --- |
    | 0 | 1 |
    | 1 | Its score / target, at most 1 |
    | 2, 3 | Whether it is to move, and whether it began the round |

    | Classic | Holds |
    | --- | --- |
    | 0 to 155 | Three sets: own hand, own throw, and the unseen cards |
    | 156 to 172 | The starter, as a card |
    | 173 to 393 | 13 cards for the pile, newest first |
    | 394 to 625 | 58 numbers for each of four seats in turn order, own first. See the next table |
    | 626 to 630 | Whether the phase is deal, throw, cut, play and over |
    | 631, 632 | The count / 31, and target / 10,000 |
    | 633 to 635 | `four_card_flush`, `knobs`, `starter_jack` |

    | A seat in classic | Holds, or zeros if the seat is not in use |
    | --- | --- |
    | 0 to 51 | The set of cards that it has played in this deal |
    | 52 | 1 |
    | 53 | Its score / target, at most 1 |
    | 54, 55 | Whether it is to move, and whether it deals |
    | 56 | Cards held / 6 |
    | 57 | The lowest value that a card in its hand can have / 10, or 0 if it holds none |

    That lowest value is 1 until the seat says go. After a go at a count of 24, it is 8.

    Raises:
        CribError: If there is no such seat, or `state` is another seat's view.
    """
    encoding = variant_of(state).encoded()
    seat = check_int("player", player, 0, state.num_players - 1)
    return encoding.layout.expand(encoding.record(seen_by(state, seat), seat))


def rewards(state: Position[Any]) -> tuple[float, ...]:
    """Each seat's reward, which is 0 until the game is over.

    Then each winner gets 1, and the losers share the cost equally, so that the rewards sum to 0.
    A lone player of Eliminator gets 1 divided by the number of turns taken.
    """
    variant, players = variant_of(state), state.num_players
    if state.winner is None:
        return (0.0,) * players
    if players == 1:
        return (variant.encoded().solo_reward(state),)
    won = [side == state.winner for side in sides(state)]
    return tuple(1.0 if each else -sum(won) / (players - sum(won)) for each in won)

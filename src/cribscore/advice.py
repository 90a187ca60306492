"""The expert's opinion of a position or of a whole game, and its reasons, in any built-in game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic

from cribscore._base.checks import check_int
from cribscore._base.plain import plain_fields
from cribscore._draw.text import percent
from cribscore._errors import CribError, IllegalMoveError, wrong_type
from cribscore._game.game import Game
from cribscore._protocol.opinions import Advice
from cribscore._protocol.state import MoveT, MoveT_co, Position
from cribscore._variants import movers_view, variant_of

__all__ = ["Advice", "Judgement", "Reasons", "advise", "explain_move", "review", "win_chance"]

_LEAST_MARGIN = 0.05  # margins that are closer than this are as good as each other


@dataclass(frozen=True)
class Reasons(Generic[MoveT_co]):
    """Why a move is worth what it is, from `explain_move`. Print it for a few lines in words.

    Attributes:
        advice: The expert's opinion of the move.
        parts: Names and points, which add up to `advice.margin`.
        facts: What a player would say for or against the move, a sentence each.
        best: The expert's choice, to compare it with.
        best_margin: The move with the best margin, which is not always the likeliest to win.
    """

    advice: Advice[MoveT_co]
    parts: tuple[tuple[str, float], ...]
    facts: tuple[str, ...]
    best: Advice[MoveT_co]
    best_margin: Advice[MoveT_co]
    # What a player calls the moves of `advice`, `best` and `best_margin`.
    _names: tuple[str, ...] = field(default=(), compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON values, with moves as text."""
        return plain_fields(self)

    def __str__(self) -> str:
        parts = ", ".join(f"{name.replace('_', ' ')} {points:+z.1f}" for name, points in self.parts)
        best, richest = self.best, self.best_margin
        name, best_name, richest_name = self._names or (self.advice.move, best.move, richest.move)
        lines = [
            f"{name}: {_worth(self.advice)}.",
            f"The margin: {parts}.",
            *self.facts,
        ]
        if _worth(self.advice) != _worth(best):
            lines.append(f"The expert prefers {best_name}: {_worth(best)}.")
        if richest.margin - best.margin >= _LEAST_MARGIN:
            lines.append(
                f"The best chance is not the best margin: {best_name} gives up "
                f"{richest.margin - best.margin:.1f} against {richest_name}, to play for the win."
            )
        return "\n".join(lines)


@dataclass(frozen=True)
class Judgement:
    """One move of a game, beside the expert's choice.

    Attributes:
        state: The position as the mover saw it.
        player: The mover's seat.
        played: The expert's opinion of the move made.
        best: Its opinion of the move that it would have made.
    """

    state: Any
    player: int
    played: Advice[Any]
    best: Advice[Any]

    @property
    def chance_lost(self) -> float | None:
        """How much of the chance to win the move gave up. None unless two play."""
        if self.best.win_chance is None or self.played.win_chance is None:
            return None
        return max(self.best.win_chance - self.played.win_chance, 0.0)

    @property
    def points_lost(self) -> float:
        """How much margin the move gave up. It is 0 if its margin is larger than `best`'s."""
        return max(self.best.margin - self.played.margin, 0.0)

    def to_dict(self) -> dict[str, Any]:
        """The fields and both losses as JSON values."""
        losses = {"chance_lost": self.chance_lost, "points_lost": self.points_lost}
        return plain_fields(self) | losses


def advise(state: Position[MoveT]) -> tuple[Advice[MoveT], ...]:
    """Every legal move, best first. `expert_bot` plays the first.

    It uses only what the mover may know, and gives the same answer each time.

    >>> from cribscore.eliminator import EliminatorState
    >>> state = EliminatorState.from_rows("5S / 5C / 9D / 2H", scores=[117, 120])
    >>> advise(state)[0].win_chance == 44 / 48
    True

    Args:
        state: A state of a built-in game, or the mover's view of one.

    Raises:
        IllegalMoveError: If nobody is to move, or it is the view of a seat that is not.
    """
    return variant_of(state).advise(movers_view(state))


def explain_move(
    position: Position[MoveT], move: MoveT | str | tuple[int, int] | None = None
) -> Reasons[MoveT]:
    """The expert's reasons for or against a move: the parts of its margin, and the facts.

    The parts have these names. Points that go to an opponent are negative, and with several
    opponents they are a mean over them.

    | Game | Part | Points from |
    | --- | --- | --- |
    | Boardless | `lead_so_far` | The cards on the table |
    | | `your_row` or `your_column` | What the card adds to the mover's line |
    | | `their_column` or `their_row` | What it adds to the opponent's line |
    | | `cards_to_come` | What the expert expects the empty cells to bring |
    | Eliminator | `hand` | This take. In turn 13 it is the only part |
    | | `your_later_hands` | The mover's other hands in this round |
    | | `their_hands` | The other players' hands in this round, if there are other players |
    | Classic | `hand`, `crib` | The mover's hand, and the crib |
    | | `their_hand` | All the other hands. A partner's counts in the mover's favour |
    | | `pegging` | For a throw: the whole play, and with two players a starter jack |
    | | `this_card`, `later_pegging` | For a card: what it pegs, and the rest of the play |

    >>> from cribscore.classic import ClassicView
    >>> view = ClassicView.from_table("5H 5D 6S 7C JS KC", own_crib=True)
    >>> [name for name, points in explain_move(view, "JS KC").parts]
    ['hand', 'crib', 'pegging', 'their_hand']

    Args:
        position: A state of a built-in game, or the mover's view of one.
        move: A legal move, in any form that `play` takes. By default it is the expert's choice.

    Raises:
        IllegalMoveError: If the move is not legal, or it is nobody's turn or another seat's.
    """
    variant, view = variant_of(position), movers_view(position)
    ranked = variant.advise(view)
    advice = ranked[0] if move is None else _advice_on(view, move, ranked)
    parts, facts = variant.explain(view, advice, ranked)
    best_margin = max(ranked, key=lambda each: each.margin)
    names = tuple(variant.name_move(view, each.move) for each in (advice, ranked[0], best_margin))
    return Reasons(advice, tuple(parts), tuple(facts), ranked[0], best_margin, names)


def win_chance(state: Position[Any], seat: int = 0) -> float:
    """A seat's chance to win a two-player game between experts.

    With a player to move, it is the chance that `advise` gives for the best move. After a move in
    Boardless, it is the expert's quick estimate before the next card, which suits a search. While
    an Eliminator round is being dealt, it goes by the scores alone. In a finished game, the
    winner's chance is 1.

    >>> from cribscore.boardless import BoardlessState
    >>> state = BoardlessState.from_grid("5H 5C", starter="5H", drawn="5S", dealer=1)
    >>> win_chance(state.play("1,0"), seat=1) > win_chance(state.play("0,2"), seat=1)
    True

    Args:
        state: Any state of Boardless or Eliminator. In classic cribbage, a position before a deal
            or the view of the seat to move. A state will do for that view if `seat` is to move.
            The other seat is refused, since the chance would tell it of the mover's hand.
        seat: The seat whose chance is wanted.

    Raises:
        CribError: If the game is not for two, or it is any other classic position.
    """
    variant = variant_of(state)
    if state.num_players != 2:
        raise CribError(f"chances are known only for two players, not {state.num_players}")
    seat = check_int("seat", seat, 0, 1)
    if state.is_over:
        return float(state.winner == seat)
    return variant.win_chance(state, seat)


def review(game: Game[Any] | Iterable[tuple[Position[Any], Any]]) -> tuple[Judgement, ...]:
    """A judgement of each move made, in order, from what its player could know at the time.

    >>> from cribscore.boardless import BoardlessState
    >>> game = Game(BoardlessState.start(), seed=1)
    >>> game.play(advise(game.state)[0].move)
    >>> [(judgement.player, judgement.chance_lost) for judgement in review(game)]
    [(1, 0.0)]

    Args:
        game: A built-in game, finished or not. Of an unfinished classic game, the deal in progress
            is left out, since its hands are still hidden. Or any `(position, move)` pairs, such
            as `game.moves()`, which has that deal too, or those of `moves_at_table`.

    Raises:
        IllegalMoveError: If a pair's move is not legal in its position.
    """
    if isinstance(game, Game):
        return tuple(_judge(state, move) for state, move in _open_moves(game))
    if isinstance(game, str | bytes) or not isinstance(game, Iterable):
        raise wrong_type("game", "a Game, or (position, move) pairs", game)
    return tuple(_judge(*_read_pair(pair)) for pair in game)


def _open_moves(game: Game[Any]) -> Sequence[tuple[Any, Any]]:
    """The moves whose positions give away no card that is still hidden."""
    variant, now = variant_of(game.start), game.state
    if now.is_over or not variant.hides_cards:
        return game.moves()
    deal = variant.deal_of(now)
    return [(state, move) for state, move in game.moves() if variant.deal_of(state) != deal]


def _read_pair(pair: object) -> tuple[Any, object]:
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise wrong_type("each item to review", "a (position, move) pair", pair)
    return pair[0], pair[1]


def _judge(position: Any, move: object) -> Judgement:
    variant, view = variant_of(position), movers_view(position)
    ranked = variant.advise(view)
    return Judgement(view, view.player, _advice_on(view, move, ranked), ranked[0])


def _advice_on(view: Any, move: object, ranked: Sequence[Advice[Any]]) -> Advice[Any]:
    """The advice on one move, which may be text. An illegal one gets the referee's own error."""
    move = variant_of(view).read_move(view, move)
    for advice in ranked:
        if advice.move == move:
            return advice
    # A view cannot play, but any state that fits it refuses the move for the same reason.
    state = view.guess(Random(0)) if hasattr(view, "guess") else view
    if hasattr(state, "play"):
        state.play(move)
    raise IllegalMoveError(f"{move} is not a legal move", move=move)


def _worth(advice: Advice[Any]) -> str:
    """Such as "54.2% to win, margin +1.3"."""
    margin = f"margin {advice.margin:+z.1f}"
    if advice.win_chance is None:
        return margin
    return f"{percent(advice.win_chance, advice.exact)} to win, {margin}"

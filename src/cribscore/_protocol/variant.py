"""`Variant`: all that shared code needs from a game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from cribscore._protocol.events import Tell
from cribscore._protocol.features import Encoding
from cribscore._protocol.opinions import Advice


@dataclass(frozen=True, kw_only=True)
class Variant:
    """All that shared code needs from a game. Each game's folder makes one."""

    name: str  # in saved games, dicts and commands
    state: type[Any]  # a GameState with `start(rules)`, `rules`, `to_dict` and `from_dict`
    view: type[Any]  # what `seen_by` gives: the same class, if nothing is hidden
    rules: type[Any]  # a dataclass, whose fields are the flags and OpenSpiel's parameters
    move: type[Any]  # `parse` reads what `str` writes
    # From a state or a view, and any form of a move that `play` takes there: the move itself.
    read_move: Callable[[Any, object], Any]
    players: range
    # How many sides there are, from the rules and the number of players. Seats take them in turn.
    sides: Callable[[Any, int], int] = lambda rules, players: players

    # Whether the better of two bots that each play alone is the one that makes fewer moves.
    is_race_alone: bool = False

    # Only for a game that hides cards. The private fields are those of a view's dict that differ
    # between seats. `deal_of` numbers a state's deal, whose cards stay hidden until it ends.
    # `retell` takes a view and the steps that led to it, cards and moves, and gives random steps
    # that lead to the same view.
    private_fields: tuple[str, ...] = ()
    deal_of: Callable[[Any], int] = lambda state: 1
    retell: Callable[[Any, Sequence[Any], Random], list[Any]] | None = None
    spectators_text: Callable[[Any], str] = str  # a state's table, with hidden cards face down

    tell: Tell  # the events of one step

    # The saved form. A settlement is a dataclass that a finished state's `settle` takes.
    write_start: Callable[[Any], dict[str, Any]]
    read_start: Callable[[Any, object], Any]  # from the rules and what was written
    settlement: type[Any] | None = None

    muggins: "Variant | None" = None  # the same game, but with the count made by the players

    encoding: Encoding | None

    # The bots, each given the mover's view.
    # The move where it is a matter of fact and not of skill, so that no level errs. Else None.
    sure_move: Callable[[Any], Any] = lambda view: None
    greedy: Callable[[Any], Any] | None = None  # if a view cannot try a move, or for speed
    planner: Callable[[Any], Any]
    expert: Callable[[Any], Any]  # the first move of `advise`, perhaps found faster
    advise: Callable[[Any], tuple[Advice[Any], ...]]
    # From the view, one item of `advise` and all of them: the named parts of that item's margin,
    # and a few sentences.
    explain: Callable[
        [Any, Advice[Any], Sequence[Advice[Any]]], tuple[Sequence[tuple[str, float]], Sequence[str]]
    ]
    name_move: Callable[[Any, Any], str] = lambda view, move: str(move)  # in those reasons
    win_chance: Callable[[Any, int], float]  # of one of two seats, in a game that is not over

    @property
    def hides_cards(self) -> bool:
        """Whether a seat's view is less than the state."""
        return self.view is not self.state

    def encoded(self) -> Encoding:
        """The game's `encoding`, for code that cannot do without one."""
        if self.encoding is None:
            raise TypeError(f"{self.name} has no encoding as numbers; learn the game without it")
        return self.encoding

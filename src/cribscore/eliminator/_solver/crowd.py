"""The race with three or four players: a search of the next turns, with each seat for itself.

The search goes once round the table, and ends with the mover's next turn. Turns are counted from
the take in question, which is turn 0. A need is the points left to the target.

With more than two players a win can seldom be forced, so each is expected to want to finish first.
One who cannot win blocks the others if possible, and otherwise holds them off for as long as
possible. Beyond the search, all are expected to play for their margins, and the expert does not
plan for who will begin the next round.
"""

from typing import NamedTuple

from cribscore._protocol.state import mover
from cribscore.eliminator._rules import MOST_IN_A_TURN
from cribscore.eliminator._solver.layout import SLOTS, STARTERS
from cribscore.eliminator._solver.solution import POINTS, POSITION, Ranking, Value
from cribscore.eliminator._state import EliminatorState


class End(NamedTuple):
    """The player of a turn reaches the target. Only a drawn starter makes the chance below 1."""

    turn: int
    chance: float


OPEN = End(turn=99, chance=0.0)  # nobody reaches the target within the search


class Prospect(NamedTuple):
    """What a take is worth. The expert prefers the larger, so the fields are in order of weight."""

    wins_at_once: bool
    share: float  # of the win, by the search
    blocks: bool  # the next player is left no take that is sure to win
    first_on_margins: bool  # the search's end aside, playing on for margins has the mover first
    lasts: int  # the turn at which the search has the game end


class Crowd:
    """The legal moves of a state, judged by who can then reach the target first."""

    def __init__(self, state: EliminatorState) -> None:
        self.ranking = Ranking(state)
        self._solution = self.ranking.solution
        self._players = players = state.num_players
        self._level = level = self.ranking.here // SLOTS
        seats = [(mover(state) + turn) % players for turn in range(players)]
        self._needs = [state.rules.target - state.scores[seat] for seat in seats]
        # For each turn of the search, a bound on its points. The round's last has a drawn starter.
        self._most = [
            self._solution.passes.most[level - turn] if level - turn > 1 else MOST_IN_A_TURN
            for turn in range(min(players + 1, level))
        ]
        self._ends: dict[tuple[int, tuple[int | None, ...]], End] = {}

    def best(self) -> Value:
        """The first of `ranked`, found from each take's best starter alone."""
        return max(self._best_starters().values(), key=self.prospect)

    def ranked(self) -> list[Value]:
        """Every legal move, best first. Moves of equal prospects go by their margins."""
        ceilings = {at: self.prospect(value) for at, value in self._best_starters().items()}

        def prospect(value: Value) -> Prospect:
            # Fewer points can seem to do better, if they change whom the others choose to block.
            # We do not count on that, so a take's best starter always comes before its others.
            return min(self.prospect(value), ceilings[value[POSITION]])

        return sorted(self.ranking.values, key=prospect, reverse=True)

    def prospect(self, value: Value) -> Prospect:
        """What a legal move is worth."""
        end = self.end(value)
        share = self._share(end, 0)
        return Prospect(
            wins_at_once=end.turn == 0,
            share=share,
            blocks=end != End(1, 1.0),
            first_on_margins=share == 1 or self._first_on_margins(value),
            lasts=end.turn,
        )

    def end(self, value: Value) -> End:
        """How the game ends after a legal move, if each seat plays to finish first."""
        own_need = self._needs[0] - value[POINTS]
        if own_need <= 0:
            return End(0, 1.0)
        turns = zip([*self._needs[1:], own_need], self._most[1:], strict=False)
        # Needs that cannot be met are all alike, which lets many moves share one search.
        needs = tuple([need if need <= most else None for need, most in turns])
        return self._search(value[POSITION], needs)

    def _search(self, position: int, needs: tuple[int | None, ...]) -> End:
        """The end from a position. `needs` are those of the players of the turns left to search."""
        if not any(needs):
            return OPEN
        if (position, needs) not in self._ends:
            self._ends[position, needs] = self._choose(position, needs[0], needs[1:])
        return self._ends[position, needs]

    def _choose(self, position: int, need: int | None, later: tuple[int | None, ...]) -> End:
        """The end that the player to move likes best, and of equal ends the latest."""
        level, solution = position // SLOTS, self._solution
        turn = self._level - level
        if need and level == 1:
            wins = sum([starters for total, starters in solution.draws(position) if total >= need])
            return End(turn, wins / STARTERS) if wins else OPEN
        if need and solution.most(position) >= need:
            return End(turn, 1.0)
        if not any(later):
            return OPEN
        ends = []
        for after in solution.next_positions(position):
            ends.append(self._search(after, later))
            if ends[-1] is OPEN:  # this player has no other turn in the search, so none is better
                return OPEN
        return max(ends, key=lambda end: (self._share(end, turn), end.turn))

    def _share(self, end: End, turn: int) -> float:
        """The share of the win for the player of a turn. A game that goes on is shared evenly."""
        own = (end.turn - turn) % self._players == 0
        return own * end.chance + (1 - end.chance) / self._players

    def _first_on_margins(self, value: Value) -> bool:
        """Whether the mover is first to the target in this round, if all play for their margins."""
        hands = [value[POINTS], *self._solution.margins.hands_from(value[POSITION])]
        needs = [float(need) for need in self._needs]
        for turn, points in enumerate(hands):
            needs[turn % self._players] -= points
            if needs[turn % self._players] <= 0:
                return turn % self._players == 0
        return False

    def _best_starters(self) -> dict[int, Value]:
        """By the position that it leaves, the move with the most points."""
        best: dict[int, Value] = {}
        for value in self.ranking.values:
            best.setdefault(value[POSITION], value)
        return best

"""Why a take is worth what it is: its hand, the reply that it leaves, and the race."""

from statistics import fmean

from cribscore._cards.hand import spell
from cribscore._protocol.opinions import Advice
from cribscore._protocol.state import mover
from cribscore.eliminator._expert import expert
from cribscore.eliminator._move import Take
from cribscore.eliminator._rows import turns_left
from cribscore.eliminator._solver.chances import Estimates
from cribscore.eliminator._solver.crowd import OPEN, Crowd
from cribscore.eliminator._solver.layout import STARTERS, position_of
from cribscore.eliminator._solver.solution import Ranking, Value, solve
from cribscore.eliminator._state import EliminatorState

_NO_END = "no win is in sight for anyone"
_OTHERS = {1: "the next player", 2: "the second player after you", 3: "the third player after you"}


def explain(
    state: EliminatorState, advice: Advice[Take]
) -> tuple[tuple[tuple[str, float], ...], tuple[str, ...]]:
    """The parts of a take's margin, and the facts about it.

    The parts are the hands of the rest of the round, as the solver plays it out for the margin.
    """
    after = state.play(advice.move)
    if after.pending:
        facts = *_last_turn_facts(state, after), *_next_round_facts(state, advice.move)
        return (("hand", advice.margin),), facts

    players, points = state.num_players, _points(state, advice.move)
    later = solve(state).margins.hands_from(position_of([len(row) for row in after.rows]))
    own = sum(later[players - 1 :: players])
    parts = [("hand", float(points)), ("your_later_hands", float(own))]
    if players > 1:
        parts.append(("their_hands", (own - sum(later)) / (players - 1)))

    taken = f"It takes {_hand(state, advice.move)}"
    if after.is_over:
        return tuple(parts), (f"{taken}, and wins the game.",)
    if players > 2:
        race = _crowd_facts(state, advice.move)
    else:
        race = _next_round_facts(state, advice.move) or _forced_facts(advice)
    return tuple(parts), (f"{taken}.", _reply_fact(after), *race)


def name_take(state: EliminatorState, move: Take) -> str:
    """A take by its cards, in words that `play` takes: "5C 5D 5H JS with 5S"."""
    hand = state.hand_for(move)
    return spell(hand) if hand.starter is None else f"{spell(hand)} with {hand.starter}"


def _hand(state: EliminatorState, move: Take) -> str:
    """A take with a starter, and its points: "5C 5D 5H JS with 5S, for 29"."""
    return f"{name_take(state, move)}, for {_points(state, move) or 'nothing'}"


def _points(state: EliminatorState, move: Take) -> int:
    return sum(state.play(move).scores) - sum(state.scores)


def _last_turn_facts(state: EliminatorState, after: EliminatorState) -> tuple[str, ...]:
    seat = mover(state)
    ends = [after.draw(starter) for starter in after.drawable()]
    points = [end.scores[seat] - state.scores[seat] for end in ends]
    taken = (
        f"It takes the last four cards, {spell(after.pending)}, "
        f"which score {min(points)} to {max(points)}, depending on the starter drawn."
    )
    if wins := sum(end.is_over for end in ends):
        some = "any" if wins == len(ends) else wins
        return taken, f"It wins the game with {some} of the {len(ends)} starters."
    return (taken,)


def _reply_fact(after: EliminatorState) -> str:
    """The take that the expert would make next."""
    seat, reply = mover(after), expert(after)
    alone, end = after.num_players == 1, after.play(reply)
    if end.pending:
        mean = fmean(end.draw(starter).scores[seat] for starter in end.drawable())
        return (
            f"It leaves {'you' if alone else 'the next player'} the last four cards, "
            f"{spell(end.pending)}, which average {mean - after.scores[seat]:.1f}."
        )
    best = "Your best take after it" if alone else "The best reply"
    fact = f"{best} is {_hand(after, reply)}"
    if end.is_over:
        return f"{fact}, which wins the game."
    most = max(_points(after, move) for move in after.legal_moves())
    if most > _points(after, reply):
        return f"{fact}; a take for {most} is there too, but does no better in the end."
    return f"{fact}."


def _next_round_facts(state: EliminatorState, move: Take) -> list[str]:
    """With two, if the round forces nothing: how the next should begin, as the chance assumes."""
    if state.num_players != 2:
        return []
    ranking = Ranking(state)
    ((_, _, forced, points, position),) = [value for value in ranking.values if value[0] is move]
    if forced is not None:
        return []
    estimates = Estimates(ranking, state.rules.scoring)
    need, beginners_need, draws = estimates.before_turn_13(points, position)
    totals = [total for total, starters in draws for _ in range(starters)]
    needs_left = [need - total for total in totals if total < need]
    if turns_left(state.rows) % 2:  # the mover has turn 13
        start = f"your opponent begins it, needing about {beginners_need} to your"
    else:
        start = f"you begin it, needing about {beginners_need} to your opponent's"
    unless = "Nobody can force a win in this round, so"
    if len(needs_left) < STARTERS:
        unless = "Unless the starter of turn 13 ends the game,"
    return [
        f"{unless} the start of the next round decides the chance: {start} {fmean(needs_left):.0f}."
    ]


def _forced_facts(advice: Advice[Take]) -> list[str]:
    if advice.exact and advice.win_chance == 1:
        return ["Whatever the replies, you can then reach the target first."]
    if advice.exact and advice.win_chance == 0:
        return ["Whatever you do next, your opponent can then reach the target first."]
    return []


def _crowd_facts(state: EliminatorState, move: Take) -> list[str]:
    """With three or four: how the race goes after this take, and after the one to compare it with.

    The expert's take is compared with that of the best margin, and any other with the expert's.
    """
    crowd, players = Crowd(state), state.num_players
    (value,) = [value for value in crowd.ranking.values if value[0] is move]
    rival, which = crowd.best(), "the expert's take"
    if rival == value:
        rival, which = crowd.ranking.values[0], "the take with the best margin"
    ours, theirs = (_ending(crowd, each, players) for each in (value, rival))
    if ours != theirs:
        other = name_take(state, rival[0])
        return [f"After this take, {ours}; after {other}, {which}, {theirs}."]
    return [] if ours == _NO_END else [f"After this take, {ours}."]


def _ending(crowd: Crowd, value: Value, players: int) -> str:
    end, prospect = crowd.end(value), crowd.prospect(value)
    if prospect.share == 1:
        return "you win at once" if prospect.wins_at_once else "you should win on your next turn"
    on_margins = "you finish first if all play for points"
    if end is OPEN:
        return on_margins if prospect.first_on_margins else _NO_END
    who = _OTHERS.get(end.turn % players, "you")
    ending = f"{who} can win"
    if end.chance < 1:
        ending += f" in turn 13 with {round(end.chance * STARTERS)} of the {STARTERS} starters"
    return f"{ending} (though {on_margins})" if prospect.first_on_margins else ending

"""Why the expert values a move as it does: the parts of its margin, and a few facts in words.

Every figure comes from the tables and searches that made the advice. The facts name ranks and never
suits, since a player at a real table may have given only ranks.
"""

from array import array
from collections import defaultdict
from statistics import fmean
from typing import TypeAlias

from cribscore._cards.card import Card, Rank
from cribscore._cards.hand import HAND_SIZE
from cribscore._draw.text import listed, percent
from cribscore._protocol.opinions import Advice
from cribscore._scoring.pegging import LIMIT, peg_points
from cribscore._scoring.totals import hand_points
from cribscore.classic._expert import ThrowProblem, play_problem, settle, throw_problem
from cribscore.classic._move import Lay, packed
from cribscore.classic._position import THROW
from cribscore.classic._solver import three_or_four
from cribscore.classic._solver.pile import LAST_CARD
from cribscore.classic._solver.play import Search
from cribscore.classic._solver.race import MOST
from cribscore.classic._solver.tables import PEGS, Model, installed, number_of
from cribscore.classic._solver.throw import crib_mean, suits_of
from cribscore.classic._state import ClassicView

Parts: TypeAlias = tuple[tuple[str, float], ...]
Facts: TypeAlias = tuple[str, ...]

_WORTH_SAYING = 0.05  # a smaller chance of going out in this deal is not mentioned
_WITHIN_REACH = 4  # nor is a hand that leaves more than this to peg


def explain(view: ClassicView, advice: Advice[Lay]) -> tuple[Parts, Facts]:
    """The named points that add up to the advice's margin, and up to three sentences."""
    if view.num_players > 2:
        return three_or_four.explain(view, advice)
    if view.phase == THROW:
        return _explain_throw(view, advice.move)
    return _explain_card(view, advice)


def _explain_throw(view: ClassicView, throw: Lay) -> tuple[Parts, Facts]:
    problem, rules = throw_problem(view, installed()), view.rules.scoring
    model, ahead, suits = problem.model, problem.race, suits_of(rules)
    sign = 1 if ahead.dealer else -1
    keep = [card for card in view.hand if card not in throw.cards]

    shows = [hand_points(keep, starter, False, False, rules) for starter in view.unseen]
    crib = crib_mean(model, suits, packed(view.hand), packed(throw.cards))
    our_pegs, their_pegs = _pegging_chances(model, keep)
    pegged, conceded = _mean(our_pegs), _mean(their_pegs)
    jack = suits.starter_jack * fmean([card.rank is Rank.JACK for card in view.unseen])
    parts = (
        ("hand", fmean(shows)),
        ("crib", sign * crib),
        ("pegging", pegged - conceded + sign * jack),
        ("their_hand", -problem.their_mean),
    )

    kept = "-".join(str(card.rank) for card in keep)
    flush = " with its flush" if suits.hand_flush and len({card.suit for card in keep}) == 1 else ""
    pegging = f"You peg about {pegged:.1f}, and they peg about {conceded:.1f}"
    if jack >= 0.05:
        pegging += f"; a starter jack is worth {jack:.1f} to the dealer"
    facts = [
        f"Keeping {kept}{flush} scores {fmean(shows):.1f} on average, and at least {min(shows)}; "
        f"{'your' if ahead.dealer else 'their'} crib averages {crib:.1f}.",
        f"{pegging}.",
    ]
    finish = _finish(view, throw, problem)
    return parts, (*facts, finish) if finish else tuple(facts)


def _pegging_chances(model: Model, keep: list[Card]) -> tuple[list[float], list[float]]:
    """The chance of each number of points that we peg with these cards, and then that they do."""
    chances = model.peg_chances(number_of([card.index // 4 for card in keep]))
    return chances[:PEGS], chances[PEGS:]


def _mean(chances: list[float]) -> float:
    return sum([points * chance for points, chance in enumerate(chances)])


def _finish(view: ClassicView, throw: Lay, problem: ThrowProblem) -> str | None:
    """Each side's chance of going out in this deal, if either has one worth saying."""
    ahead = problem.race

    def chance_if_unfinished(later: float) -> float:
        """Our chance, if it is `later` whenever nobody goes out in this deal."""
        race = ahead._replace(later=array("d", [later] * MOST).tobytes(), origin=MOST - 1, step=0)
        return problem._replace(race=race).values(view)[view.legal_moves().index(throw)][0]

    ours, theirs = chance_if_unfinished(0), 1 - chance_if_unfinished(1)
    we = f"You need {ahead.our_need} and go out in this deal {_share(ours)} of the time"
    if theirs < _WORTH_SAYING:
        return f"{we}." if ours >= _WORTH_SAYING else None
    they = f"need {ahead.their_need} and go out"
    if ours < _WORTH_SAYING:
        return f"They {they} in this deal {_share(theirs)} of the time."
    first = "their" if ahead.dealer else "your"
    return f"{we}; they {they} {_share(theirs)} of the time, and {first} hand counts first."


def _explain_card(view: ClassicView, advice: Advice[Lay]) -> tuple[Parts, Facts]:
    (card,) = advice.move.cards
    problem = play_problem(view, installed())
    ahead, (known, _) = problem.race, settle(problem)
    search = Search(problem.model, ahead, known)
    count = view.count + card.pips
    points = sum(_pegs(view, (card,)))
    replies = search.replies(card.index // 4)

    # The search's lead is the sum of the shows and the pegging, so the pegging is what they leave.
    crib = search.crib_mean if ahead.dealer else -search.crib_mean
    shows = ("hand", float(known.our_show)), ("crib", crib), ("their_hand", -search.their_mean())
    later = advice.margin - points - sum([part for _, part in shows])
    parts = (("this_card", float(points)), ("later_pegging", later), *shows)

    made = f"{_named(card.rank, 'The')} makes {count} and pegs {points or 'nothing'}"
    if points >= ahead.our_need:
        return parts, (f"{made}, which wins the game.",)
    facts = [f"{made}."]
    if count < LIMIT and _their_cards_left(view):
        facts.append(_replies(view, card, replies, ahead.their_need))
    short = ahead.our_need - points - known.our_show
    if short <= 0:
        first = "they" if ahead.dealer else "you"
        facts.append(
            f"Your hand's {known.our_show} will then be enough to go out; "
            f"they need {ahead.their_need}, and {first} count first."
        )
    elif short <= _WITHIN_REACH and not ahead.dealer:
        facts.append(f"With {known.our_show} in hand, you must peg {short} more to count out.")
    return parts, tuple(facts)


def _their_cards_left(view: ClassicView) -> int:
    return HAND_SIZE - sum([seat != view.seat for seat, _ in view.played])


def _pegs(view: ClassicView, cards: tuple[Card, ...]) -> tuple[int, int]:
    """If these cards are played next, the last one's own points, and its point for last card."""
    count = view.count + sum([card.pips for card in cards])
    ends_play = len(view.played) + len(cards) == 2 * HAND_SIZE and count < LIMIT
    return peg_points(view.pile + cards, count), LAST_CARD * ends_play


def _replies(view: ClassicView, card: Card, replies: dict[int | None, float], need: int) -> str:
    """The replies that would peg, the most points first, and the chance of a go."""
    if set(replies) == {None}:
        return "They must say go."
    ranks: dict[int, list[Rank]] = defaultdict(list)
    chances: dict[int, float] = defaultdict(float)
    has_last_card = False
    for reply in sorted(reply for reply in replies if reply is not None):
        answer = Card.from_index(4 * reply)
        points, for_last = _pegs(view, (card, answer))
        has_last_card = has_last_card or for_last > 0
        if points:
            ranks[points + for_last].append(answer.rank)
            chances[points + for_last] += replies[reply]
    threats = [
        f"{_any_of(ranks[points])} pegs {points}{' and wins' if points >= need else ''} "
        f"({_share(chances[points])})"
        for points in sorted(ranks, reverse=True)
    ]
    if has_last_card:
        other, that_fits = "other " if threats else "", " that fits" if None in replies else ""
        threats.append(f"any {other}card{that_fits} pegs 1 for last")
    sentence = f"In reply, {listed(threats)}" if threats else "No reply can peg"
    if None in replies:
        sentence += f"; they must say go {_share(replies[None])} of the time"
    return f"{sentence}."


def _any_of(ranks: list[Rank]) -> str:
    """Such as "a 5, a 9 or a ten-card"."""
    tens = [Rank.TEN, Rank.JACK, Rank.QUEEN, Rank.KING]
    if ranks[-4:] == tens:
        return listed([*map(_named, ranks[:-4]), "a ten-card"], "or")
    return listed([*map(_named, ranks)], "or")


def _named(rank: Rank, article: str = "") -> str:
    """Such as "an ace", "an 8" or "a 10"."""
    name = str(rank.value) if 2 <= rank.value <= 10 else rank.name.lower()
    return f"{article or ('an' if name in ('ace', '8') else 'a')} {name}"


def _share(chance: float) -> str:
    return percent(chance, digits=0)

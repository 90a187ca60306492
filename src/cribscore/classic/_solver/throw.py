"""The chance to win after each throw. This is the twin of the kernel's `weigh_throws`.

Each throw is averaged over the 46 starters, what the opponent may throw, what their hand may score,
and what each side pegs against the four cards kept. Near the end, each side also has a chance of
pegging out first. The margin uses the pegging of a first deal, whatever the score.

For speed it counts flushes and knobs by itself, where the plain version is `score_hand`.
`test_the_weighing_of_a_throw_agrees_with_enumeration` holds the two together.
"""

from array import array
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from cribscore._cards.card import Rank
from cribscore._scoring.rules import Rules, hand_flush, knobs_points, starter_jack_points
from cribscore.classic._solver.pile import RANKS
from cribscore.classic._solver.race import JACK, Race, crib_chances, endings
from cribscore.classic._solver.tables import PEGS, Model, number_of

CRIB_FLUSH = 0.04  # the chance that both of their cards match our throw and the starter

_SPLITS = [(pair, [n for n in range(6) if n not in pair]) for pair in combinations(range(6), 2)]
_OUT_OF_REACH = PEGS + 2  # the tables let nobody peg this much, even with the starter jack
_NO_FACTORS = array("d", [1.0, 1.0] * len(_SPLITS)).tobytes()


class Suits(NamedTuple):
    """What suits and jacks are worth under the rules."""

    hand_flush: int  # without the starter
    full_flush: int
    knobs: int
    starter_jack: int
    crib_flush_chance: float = CRIB_FLUSH


@cache
def suits_of(rules: Rules) -> Suits:
    """The points under these rules."""
    flushes = [hand_flush(4, matches, False, rules) for matches in (False, True)]
    jack = starter_jack_points(Rank.JACK, False, True, rules)
    return Suits(flushes[0], flushes[1], knobs_points(rules), jack)


def out_factors(model: Model, race: Race, cards: bytes) -> bytes:
    """`Model.out_factors` for each throw of these six cards in turn: packed doubles."""
    if min(race.our_need, race.their_need) >= _OUT_OF_REACH:
        return _NO_FACTORS
    hands = [number_of([cards[n] // 4 for n in keep]) for _, keep in _SPLITS]
    return array("d", [factor for hand in hands for factor in model.out_factors(hand)]).tobytes()


def weigh_throws_twin(
    model: Model, race: Race, suits: Suits, their_hand: bytes, factors: bytes, cards: bytes
) -> list[tuple[float, float]]:
    """`kernel.weigh_throws` in Python, for cards by index: 4 times the rank, plus the suit."""
    ending, shows, dealer = endings(race), model.shows, race.dealer
    unseen = [4 - sum([card // 4 == rank for card in cards]) for rank in RANKS]

    @cache
    def after_their_hand(ours: int, theirs: int) -> float:
        chance = 0.0
        for points, likely in enumerate(memoryview(their_hand).cast("d")):
            chance += likely * ending(ours, theirs + points)
        return chance

    def show(keep: list[int], throw: list[int], jack: bool) -> dict[tuple[int, int], float]:
        """The chance of our points and theirs in our hand and the crib, by starter jack or not."""
        chances: dict[tuple[int, int], float] = {}
        hand, thrown = number_of([card // 4 for card in keep]), [card // 4 for card in throw]
        for rank in [rank for rank in RANKS if unseen[rank] and (rank == JACK) == jack]:
            unseen[rank] -= 1
            cribs = crib_chances(model, thrown, rank, unseen, 0 if jack else suits.knobs / 4)
            unseen[rank] += 1
            for suit in [suit for suit in range(4) if 4 * rank + suit not in cards]:
                points = shows[13 * hand + rank] + suits.knobs * (4 * JACK + suit in keep)
                if len({card % 4 for card in keep}) == 1:
                    points += suits.full_flush if keep[0] % 4 == suit else suits.hand_flush
                knobs = suits.knobs * (4 * JACK + suit in throw)
                flush = suits.crib_flush_chance * (throw[0] % 4 == throw[1] % 4 == suit)
                for extra, share in (knobs, 1 - flush), (knobs + suits.full_flush, flush):
                    for crib, likely in enumerate(cribs if share else (), extra):
                        if likely:
                            at = (points + crib, 0) if dealer else (points, crib)
                            chances[at] = chances.get(at, 0.0) + share * likely
        return chances

    def weigh(keep: list[int], throw: list[int], outs: Sequence[float]) -> tuple[float, float]:
        """The chance and the lead of one throw, over the 46 starters and each side's pegging."""
        pegs = model.peg_chances(number_of([card // 4 for card in keep]))
        chance = lead = 0.0
        for jack in False, True:
            our_jack, their_jack = [jack * suits.starter_jack * n for n in (dealer, not dealer)]
            needs = max(race.our_need - our_jack, 0), max(race.their_need - their_jack, 0)
            ours, theirs = pegs[:PEGS][: needs[0]], pegs[PEGS:][: needs[1]]
            starters = unseen[JACK] if jack else 46 - unseen[JACK]
            we_peg_out, total = pegging_out(pegs, *needs, outs)
            won = starters * we_peg_out
            lead += starters * (our_jack - their_jack)
            pegged: dict[tuple[int, int], float] = {}
            for (us, them), likely in sorted(show(keep, throw, jack).items()):
                lead += likely * (us - them)
                for more, share in enumerate(theirs, them):
                    pegged[us, more] = pegged.get((us, more), 0.0) + likely * share
            for (us, them), likely in sorted(pegged.items()):
                then = 0.0
                for more, share in enumerate(ours, us + our_jack):
                    then += share * after_their_hand(more, them + their_jack)
                won += likely * then
            chance += won / total
        lead /= 46
        for points in range(PEGS):
            lead += points * (pegs[points] - pegs[PEGS + points])
        return chance / 46, lead

    outs = memoryview(factors).cast("d").tolist()
    return [
        weigh([cards[n] for n in keep], [cards[n] for n in pair], outs[2 * at : 2 * at + 2])
        for at, (pair, keep) in enumerate(_SPLITS)
    ]


def crib_mean(model: Model, suits: Suits, cards: bytes, throw: bytes) -> float:
    """The mean score of the crib after a throw, as `weigh_throws` has it. Cards are by index."""
    thrown, total = [card // 4 for card in throw], 0.0
    starters = [card for card in range(52) if card not in cards]
    for starter in starters:
        rank, suit = divmod(starter, 4)
        unseen = [4 - sum([card // 4 == each for card in (*cards, starter)]) for each in RANKS]
        cribs = crib_chances(model, thrown, rank, unseen, 0 if rank == JACK else suits.knobs / 4)
        total += sum([points * likely for points, likely in enumerate(cribs)])
        total += suits.knobs * (4 * JACK + suit in throw)
        total += suits.full_flush * suits.crib_flush_chance * (throw[0] % 4 == throw[1] % 4 == suit)
    return total / len(starters)


def pegging_out(
    pegs: Sequence[float], our_need: int, their_need: int, factors: Sequence[float]
) -> tuple[float, float]:
    """The weight of our pegging out, and the total of that, of theirs, and of nobody's.

    The weights begin as chances, as if the sides pegged independently. If both could peg out, the
    nearer side is the likelier to be first. The two `Model.out_factors` then correct them.
    """
    ours, theirs = sum(pegs[our_need:PEGS]), sum(pegs[PEGS + their_need :])  # exact in 1,024ths
    both = ours * theirs
    they_are_first = both * our_need / (our_need + their_need)
    we_win = (ours - they_are_first) * factors[0]
    they_win = (theirs - both + they_are_first) * factors[1]
    return we_win, we_win + they_win + (1 - ours) * (1 - theirs)

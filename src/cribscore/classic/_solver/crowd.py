"""Three and four players: a short look ahead, for points.

The lead is our side's points less the mean of the other sides'.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import comb, prod

from cribscore._cards.card import PIPS, RANK_KEYS
from cribscore.classic._solver.pile import EMPTY, LAST_CARD, LIMIT, RANKS, Pile, lay, safeties
from cribscore.classic._solver.tables import HAND_NUMBERS, PEGS, SCALE, model

DEPTH = 3  # cards, ours included
OUT = 10  # how many points more it is worth to peg out
_PEGGING = 0.7  # a keep's pegging lead, as a share of what it is between two
_CHOICE = 0.6  # a keep from five cards shows this power of the preferences of a keep from six


class Lookahead:
    """The next few cards, when each other seat pegs the most it can from cards dealt at random.

    Args:
        worths: What a point is worth to us, by seat counted from ours.
        needs: How many points each seat needs.
        sizes: How many cards each seat holds.
        least: The fewest pips that each seat's cards can have, from its goes.
        unseen: How many cards of each rank we have not seen.
    """

    def __init__(
        self,
        worths: Sequence[float],
        needs: Sequence[int],
        sizes: Sequence[int],
        least: Sequence[int],
        unseen: Sequence[int],
        out: int = OUT,
    ) -> None:
        self.worths, self.needs, self.sizes, self.out = worths, needs, [*sizes], out
        self.pools = [[n * (PIPS[rank] >= pips) for rank, n in enumerate(unseen)] for pips in least]
        self.replies = cache(self._replies)

    def after(
        self, pile: Pile, seat: int, rank: int, ours: Sequence[int], depth: int = DEPTH
    ) -> float:
        """Our lead from this card on. `ours` are the ranks that we hold after it."""
        points, pile = lay(pile, rank)
        lead = self._worth(seat, points)
        if depth > 1 and points < self.needs[seat]:
            self.sizes[seat] -= 1
            lead += self._turn(EMPTY if pile[0] == LIMIT else pile, seat, 1, ours, depth - 1)
            self.sizes[seat] += 1
        return lead

    def _worth(self, seat: int, points: int) -> float:
        return self.worths[seat] * (points + self.out * (points >= self.needs[seat]))

    def _turn(self, pile: Pile, last: int, step: int, ours: Sequence[int], depth: int) -> float:
        """Our lead when the turn has come `step` seats on from the one that played last."""
        if step > len(self.sizes):
            return self._worth(last, LAST_CARD) if pile[0] else 0.0
        seat = (last + step) % len(self.sizes)
        if not seat:
            leads = [
                self.after(pile, 0, rank, [*ours[:at], *ours[at + 1 :]], depth)
                for at, rank in enumerate(ours)
                if pile[0] + PIPS[rank] <= LIMIT
            ]
            return max(leads) if leads else self._turn(pile, last, step + 1, ours, depth)
        lead, (replies, go) = 0.0, self.replies(pile, seat, self.sizes[seat])
        for rank, points, chance in replies:
            if depth > 1:
                lead += chance * self.after(pile, seat, rank, ours, depth)
            elif points:
                lead += chance * self._worth(seat, points)
            else:
                break
        return lead + go * self._turn(pile, last, step + 1, ours, depth) if go else lead

    def _replies(
        self, pile: Pile, seat: int, size: int
    ) -> tuple[list[tuple[int, int, float]], float]:
        """Each rank that a seat may play with its points and chance, and the chance of a go."""
        pool, replies, none = self.pools[seat], [], 1.0
        left = sum(pool)
        hands = comb(left, size)
        for rank, points in _preferred(pile) if size else ():
            left -= pool[rank]
            before, none = none, comb(left, size) / hands
            replies.append((rank, points, before - none))
        return replies, none


@lru_cache(maxsize=1 << 12)
def _preferred(pile: Pile) -> list[tuple[int, int]]:
    """The ranks that fit, with their points: the most points first, and then the safest."""
    safe = safeties(pile[0], pile[1] if len(pile) > 1 else None)
    fitting = [(rank, lay(pile, rank)[0]) for rank in RANKS if safe[rank]]
    return sorted(fitting, key=lambda reply: (-reply[1], -safe[reply[0]]))


def pegging_lead(keep: Sequence[int]) -> float:
    """How much more than the others these four ranks peg, if we neither lead nor deal."""
    at, lead = 2 * PEGS * HAND_NUMBERS[sum([RANK_KEYS[rank] for rank in keep])], 0
    for pegs in model(False).pegs, model(True).pegs:
        lead += sum([n * (pegs[at + n] - pegs[at + PEGS + n]) for n in range(PEGS)])
    return _PEGGING * lead / (2 * SCALE)


def mean_hand(shown: Sequence[int], starter: int, unseen: Sequence[int]) -> float:
    """The mean points for ranks in the hand of a seat that has played `shown`."""
    known, points, total = model(True), 0.0, 0.0
    for rest in combinations_with_replacement(RANKS, 4 - len(shown)):
        if ways := prod([comb(unseen[rank], rest.count(rank)) for rank in set(rest)]):
            number = HAND_NUMBERS[sum([RANK_KEYS[rank] for rank in (*shown, *rest)])]
            weight = ways * known.keeps[number] ** _CHOICE
            points += weight * known.shows[13 * number + starter]
            total += weight
    return points / total

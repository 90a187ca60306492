"""The two searches, run in the compiled kernel if there is one, and else by their Python twins."""

from array import array
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product

from cribscore._cards.card import PIPS, RANK_KEYS, Card
from cribscore._kernel import compiled, native
from cribscore._scoring.rules import Rules
from cribscore.classic._solver import pile
from cribscore.classic._solver.pegging_rule import PeggingRule
from cribscore.classic._solver.pile import RANKS
from cribscore.classic._solver.play import Knowledge, Search, Value
from cribscore.classic._solver.race import Race
from cribscore.classic._solver.tables import HAND_NUMBERS, Model
from cribscore.classic._solver.throw import out_factors, suits_of, weigh_throws_twin
from cribscore.classic._solver.zones import FAR, band_of


def weigh_throws(
    model: Model, race: Race, rules: Rules, their_hand: bytes, cards: Sequence[Card]
) -> list[Value]:
    """The chance, and the lead their hand aside, for each pair of six sorted cards in turn."""
    indexes, suits = bytes([card.index for card in cards]), suits_of(rules)
    factors = out_factors(model, race, indexes)
    if compiled:
        return native.weigh_throws(*packed(model), race, suits, their_hand, factors, indexes)
    return weigh_throws_twin(model, race, suits, their_hand, factors, indexes)


def weigh_plays(model: Model, race: Race, known: Knowledge) -> list[Value]:
    """The chance, and the lead over the rest of the deal, for each rank that fits, lowest first."""
    if compiled:
        return native.weigh_plays(*packed(model), race, known)
    return Search(model, race, known).values()


def packed(model: Model) -> tuple[bytes, bytes]:
    """A model as the kernel's `Model`, which all zones share, and its `Habits` in this zone."""
    return _packed_model(model.rule, model.packed_pegs, model.shows), model.packed_habits


@lru_cache(maxsize=4)  # the expert has two, one for each role
def _packed_model(rule: PeggingRule, pegs: bytes, shows: bytes) -> bytes:
    factors = rule.by_pile + rule.by_hand + rule.by_score
    return factors.tobytes() + pegs + _packed_rules() + shows


@cache
def _packed_rules() -> bytes:
    numbers = [HAND_NUMBERS[sum(keys)] for keys in product(RANK_KEYS, repeat=4)]
    runs = [pile.RUN_POINTS.get(ranks, 0) for ranks in range(1 << len(RANKS))]
    bands = [band_of(max(need, 1)) for need in range(FAR + 1)]
    small = [*runs, *bands, *pile.COUNT_POINTS, *pile.PAIR_POINTS, *PIPS, pile.LAST_CARD]
    return array("H", numbers).tobytes() + bytes(small)

"""Finding every combination in a count."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum
from functools import cache
from itertools import accumulate, combinations, product
from operator import itemgetter
from typing import Any, SupportsIndex, TypeAlias

from cribscore._base.checks import check_flag, check_type
from cribscore._base.naming import public
from cribscore._cards.card import PIPS, RANK_KEYS, Card, Rank, by_index
from cribscore._cards.hand import CardLike, CardsLike, read_cards
from cribscore._cards.ranks import read_ranks
from cribscore._errors import TOTAL_ONLY, CardsError, NotationError
from cribscore._scoring.kernel import shapes, short_cut
from cribscore._scoring.ranks import (
    FIFTEEN,
    FIFTEEN_POINTS,
    MOST_KNOWN,
    PAIR_POINTS,
    count_fifteens,
    count_pairs,
    counts_of,
    runs,
)
from cribscore._scoring.rules import (
    DEFAULT_RULES,
    Rules,
    check_options,
    one_suit,
    plain_flush,
    suit_points,
)
from cribscore._scoring.score import Combo, ComboKind, Counted, Score
from cribscore._scoring.totals import key_of, read_full_hand, sent_to_score_hand

MAX_COMBOS = 10_000

# Cards of the same ranks, once sorted, have their fifteens, pairs and runs in the same places.
# A pattern is their total, and for each combination its kind, a picker of its cards, its points.
_Pattern: TypeAlias = tuple[int, list[tuple[ComboKind, Callable[[Any], Any], int]]]


def _pairs_and_runs(counts: Sequence[int]) -> Iterator[tuple[ComboKind, tuple[int, ...], int]]:
    """The kind of each, its places among the sorted cards, and its points."""
    by_rank = [range(end - n, end) for n, end in zip(counts, accumulate(counts), strict=True)]
    for same in by_rank:
        for pair in combinations(same, 2):
            yield ComboKind.PAIR, pair, PAIR_POINTS
    for stretch, _ in runs(counts):
        for places in product(*(by_rank[rank] for rank in stretch)):
            yield ComboKind.RUN, places, len(stretch)


@cache
def _kernel_tables() -> tuple[object, ...]:
    """The subsets of five cards in the order listed, and the pairs and runs of each shape."""
    kinds = tuple(map(ComboKind, ("fifteen", "flush", "knobs", "starter_jack", "pair", "run")))
    subsets = sorted(s for n in range(MOST_KNOWN) for s in combinations(range(MOST_KNOWN), n + 1))
    bits = {subset: sum(1 << place for place in subset) for subset in subsets}
    patterns = tuple(
        b"".join(bytes([kinds.index(k), bits[at], n]) for k, at, n in _pairs_and_runs(counts))
        for counts in shapes()
    )
    return bytes(bits.values()), patterns, kinds, Combo, Score


@public("cribscore")
@short_cut("explain_hand", _kernel_tables)
def explain_hand(
    hand: CardsLike,
    starter: CardLike | None = None,
    *,
    crib: bool = False,
    dealer: bool = False,
    rules: Rules = DEFAULT_RULES,
    any_size: bool = False,
) -> Score[Card]:
    """`score_hand`, itemised. It takes the same arguments.

    Raises:
        NotationError: If text cannot be read.
        CardsError: As `score_hand` does, and for more than 10,000 combinations.

    >>> explain_hand("2H 4D 6D JH | TH").combos
    (<Combo knobs: JH for 1>,)
    """
    if (
        crib is not False
        or dealer is not False
        or any_size is not False
        or rules is not DEFAULT_RULES
    ):
        check_options(crib, dealer, rules)
        check_flag("any_size", any_size)
    cards, turned = read_full_hand(hand, starter, any_size)
    return itemise_hand(cards, turned, crib, dealer, rules)


@public("cribscore")
def explain_cards(cards: CardsLike, *, rules: Rules = DEFAULT_RULES) -> Score[Card]:
    """`score_cards`, itemised. It takes the same arguments.

    Raises:
        NotationError: If text cannot be read.
        CardsError: As `score_cards` does, and for more than 10,000 combinations.

    >>> explain_cards("2H 4H 8H QH").spoken()
    'A flush of four is four.'
    """
    try:
        return itemise_cards(read_cards(cards), check_type("rules", rules, Rules))
    except NotationError as error:
        raise sent_to_score_hand(error) from None


@public("cribscore")
def explain_ranks(ranks: str | Iterable[Enum | str | SupportsIndex]) -> Score[Rank]:
    """`score_ranks`, itemised. It takes the same argument.

    Raises:
        NotationError: If text cannot be read, or has suits.
        CardsError: For more than four of a rank, or more than 10,000 combinations.

    >>> explain_ranks("6-7-7-8").subtotal(ComboKind.RUN)
    6
    """
    ordered = sorted(read_ranks(ranks))
    score = _itemise(ordered, sum(RANK_KEYS[rank.value - 1] for rank in ordered), ())
    # Equal ranks in different places make the order of places differ from that of ranks.
    kinds = list(ComboKind)
    combos = sorted(score.combos, key=lambda combo: (kinds.index(combo.kind), combo.cards))
    return Score(score.total, tuple(combos))


@short_cut("explain_hand", _kernel_tables)
def itemise_hand(
    cards: Sequence[Card], starter: Card, crib: bool, dealer: bool, rules: Rules
) -> Score[Card]:
    """`explain_hand` for checked cards."""
    ordered = [*cards, starter]
    ordered.sort(key=by_index)
    flush, knobs, jack = suit_points(cards, starter, crib, dealer, rules)
    extras = []
    if flush:
        suited = tuple([card for card in ordered if card.suit is cards[0].suit])
        extras.append(Combo(ComboKind.FLUSH, suited, flush))
    if knobs:
        extras.append(Combo(ComboKind.KNOBS, (starter._knobs,), knobs))
    if jack:
        extras.append(Combo(ComboKind.STARTER_JACK, (starter,), jack))
    return _itemise(ordered, key_of(ordered), extras)


def itemise_cards(cards: Sequence[Card], rules: Rules) -> Score[Card]:
    """`explain_cards` for checked cards."""
    ordered = tuple(sorted(cards, key=by_index))
    flush = plain_flush(len(cards), rules) if one_suit(cards) else 0
    extras = [Combo(ComboKind.FLUSH, ordered, flush)] if flush else []
    return _itemise(ordered, key_of(cards), extras)


# A frozen dataclass's __init__ costs more than finding the combination, so `_itemise` fills
# the slots of new objects directly.
_new = object.__new__
_set_kind, _set_cards, _set_points = (vars(Combo)[n].__set__ for n in ("kind", "cards", "points"))
_set_total, _set_combos = (vars(Score)[name].__set__ for name in ("total", "combos"))


def _itemise(
    ordered: Sequence[Counted], key: int, extras: Sequence[Combo[Counted]]
) -> Score[Counted]:
    small = len(ordered) <= MOST_KNOWN
    total, places = _small_pattern(key) if small else _pattern(key, len(extras))
    combos: list[Combo[Counted]] = []
    for kind, pick, points in places:
        combo: Combo[Counted] = _new(Combo)
        _set_kind(combo, kind)
        _set_cards(combo, pick(ordered))
        _set_points(combo, points)
        combos.append(combo)
    for combo in extras:
        total += combo.points
        combos.append(combo)
    score: Score[Counted] = _new(Score)
    _set_total(score, total)
    _set_combos(score, tuple(combos))
    return score


@cache  # bounded, since five cards or fewer have 8,555 keys
def _small_pattern(key: int) -> _Pattern:
    return _pattern(key, 0)


def _pattern(key: int, extras: int) -> _Pattern:
    counts = counts_of(key)
    size = count_fifteens(counts) + count_pairs(counts) + sum(n for _, n in runs(counts)) + extras
    if size > MAX_COMBOS:
        raise CardsError(
            f"these cards make {size:,} combinations, and at most {MAX_COMBOS:,} can be listed",
            cure=TOTAL_ONLY,
        )
    pips = [PIPS[rank] for rank, count in enumerate(counts) for _ in range(count)]
    found = [(ComboKind.FIFTEEN, places, FIFTEEN_POINTS) for places in _sums(pips, 0, FIFTEEN)]
    found += _pairs_and_runs(counts)
    total = sum(points for _, _, points in found)
    return total, [(kind, itemgetter(*places), points) for kind, places, points in found]


def _sums(pips: Sequence[int], start: int, wanted: int) -> Iterator[tuple[int, ...]]:
    """The places of each subset of ascending `pips[start:]` that sums to `wanted`, in order."""
    for place in range(start, len(pips)):
        left = wanted - pips[place]
        if left < 0:
            return
        if left == 0:
            yield (place,)
        elif left >= pips[place]:
            for rest in _sums(pips, place + 1, left):
                yield (place, *rest)

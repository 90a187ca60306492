"""A slow, obvious scorer that shares no code with cribscore. Cards are texts such as "5H"."""

from functools import lru_cache
from itertools import combinations

ORDER = "A23456789TJQK"
DECK = [rank + suit for rank in ORDER for suit in "CDHS"]


def texts(cards):
    return [str(card) for card in cards]


def value(card):
    return ORDER.index(card[0]) + 1


def pips(card):
    return min(value(card), 10)


def is_run(cards):
    values = sorted(map(value, cards))
    return len(cards) >= 3 and values == list(range(values[0], values[0] + len(cards)))


@lru_cache(10_000)
def fifteens(cards, wanted=15):
    """Each subset either leaves out the first card or has it."""
    if wanted <= 0 or not cards:
        return int(wanted == 0)
    return fifteens(cards[1:], wanted) + fifteens(cards[1:], wanted - pips(cards[0]))


def run_points(cards):
    values = [value(card) for card in cards]
    points = 0
    for low in range(1, 12):
        for high in range(low + 2, 14):
            if low - 1 not in values and high + 1 not in values:
                ways = 1
                for each in range(low, high + 1):
                    ways *= values.count(each)
                points += ways * (high - low + 1)
    return points


def ranks(cards):
    pairs = sum(a[0] == b[0] for a, b in combinations(cards, 2))
    return 2 * fifteens(tuple(cards)) + 2 * pairs + run_points(cards)


def hand(
    cards,
    starter,
    crib=False,
    dealer=False,
    four_card_flush=True,
    knobs=True,
    starter_jack=True,
    three_card_flush=False,
):
    points = ranks([*cards, starter])
    suits = {card[1] for card in cards}
    if len(cards) >= 4 and suits == {starter[1]}:
        points += len(cards) + 1
    elif len(cards) >= 4 and len(suits) == 1 and four_card_flush and not crib:
        points += len(cards)
    elif len(cards) == 3 and len(suits) == 1 and three_card_flush and not crib:
        points += 4 if suits == {starter[1]} else 3
    if knobs and "J" + starter[1] in cards:
        points += 1
    if starter_jack and dealer and not crib and starter[0] == "J":
        points += 2
    return points


def plain(cards, four_card_flush=True, **_):
    flush = len({card[1] for card in cards}) == 1 and len(cards) >= (4 if four_card_flush else 5)
    return ranks(cards) + (len(cards) if flush else 0)


def pegging(cards, last_card=False):
    count = sum(map(pips, cards))
    tails = [cards[-size:] for size in range(1, len(cards) + 1)]
    same = max(len(tail) for tail in tails if len({card[0] for card in tail}) == 1)
    points = {1: 0, 2: 2, 3: 6, 4: 12}[same]
    points += max((len(tail) for tail in tails if is_run(tail)), default=0)
    return points + (2 if count in (15, 31) else 0) + (1 if last_card and count != 31 else 0)

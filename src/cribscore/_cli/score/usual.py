"""A short cut for most rows of most files. `doubts.settle` is the plain version.

tests/cli/reading/test_properties.py holds the two together.
"""

from cribscore._cards.card import DECK, Card, Rank, by_index
from cribscore._cards.hand import HAND_SIZE
from cribscore._cli.reading.entry import Entry
from cribscore._cli.reading.looks import USUAL_CARDS, usual_cards
from cribscore._cli.score.count import Options
from cribscore._scoring.rules import one_suit
from cribscore._scoring.totals import score_hand

_TEXTS = {card: str(card) for card in DECK}
_JACKS = {card for card in DECK if card.rank is Rank.JACK}


def usual_line(entry: Entry, options: Options) -> str | None:
    """The hand, a tab and its total, if it is four cards and a starter that no clue can change.

    The crib matters only to a flush and to the dealer's jack, and the dealer only to a jack as
    starter. So in most rows the flags need not be worked out. `options` must name no starter.
    """
    hand, starter, clues = entry
    if starter is None:
        hand, _, starter = hand.partition(" | ")
    cards, turned = usual_cards(hand), USUAL_CARDS.get(starter)
    if turned is None or len(cards) != HAND_SIZE or type(cards[0]) is not Card:
        return None
    is_jack, repeats = turned in _JACKS, len({*cards, turned}) <= HAND_SIZE
    if repeats or one_suit(cards) or (is_jack and options.flags["dealer"]):
        return None
    for clue in clues:
        if clue.part != "crib" and (is_jack or clue.part != "dealer"):
            return None
    total = score_hand(cards, turned, rules=options.rules)
    a, b, c, d = sorted(cards, key=by_index)
    return f"{_TEXTS[a]} {_TEXTS[b]} {_TEXTS[c]} {_TEXTS[d]} | {_TEXTS[turned]}\t{total}"

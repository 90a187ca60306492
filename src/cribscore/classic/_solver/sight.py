"""From the cards that we have seen to the plain numbers that the search of the play takes."""

from collections.abc import Sequence

from cribscore._cards.card import Card
from cribscore._scoring.rules import Rules
from cribscore._scoring.totals import hand_points
from cribscore.classic._solver.play import THEIRS, Table
from cribscore.classic._solver.race import JACK
from cribscore.classic._solver.throw import CRIB_FLUSH, suits_of

# The chance that four different ranks are a flush, by how many of one suit have been played. With
# six cards to choose from, the odds of a flush are about 12 times those of luck.
_FLUSH_CHANCES = [12 * luck / (1 + 11 * luck) for luck in (1 / 64, 1 / 64, 1 / 16, 1 / 4, 1)]


def table_of(
    hand: Sequence[Card],
    thrown: Sequence[Card],
    starter: Card,
    played: Sequence[tuple[int, Card]],
    seat: int,
    rules: Rules,
) -> Table:
    """The table as `seat` sees it, who holds `hand` and is to play."""
    theirs: list[Card] = []
    kept, order, suits = [*hand], [], suits_of(rules)
    for player, card in played:
        (kept if player == seat else theirs).append(card)
        order.append(card.index // 4 + THEIRS * (player != seat))
    seen, unseen, jack = [*kept, *theirs, *thrown, starter], [4] * 13, starter._knobs
    for card in seen:
        unseen[card.index // 4] -= 1
    shown = {card.suit for card in theirs}
    return Table(
        bytes(sorted([card.index // 4 for card in kept])),
        bytes([card.index // 4 for card in thrown]),
        starter.index // 4,
        bytes(order),
        bytes(unseen),
        hand_points(kept, starter, False, False, rules),
        suits.knobs * (jack in thrown),
        suits.knobs * (jack in theirs),
        0.0 if jack in seen else suits.knobs / unseen[JACK],
        suits.full_flush if starter.suit in shown else suits.hand_flush,
        _FLUSH_CHANCES[len(theirs)] if len(shown) < 2 else 0.0,
        suits.full_flush,
        CRIB_FLUSH if thrown[0].suit is thrown[1].suit is starter.suit else 0.0,
    )

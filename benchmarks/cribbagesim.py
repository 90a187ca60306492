"""The classic expert against CribbageSim's bot. `python -m benchmarks.cribbagesim [ROTATIONS]`

It needs Python 3.12 or later and `CribbageSim==1.0.2`. That package's own strategies choose the
bot's cards, and cribscore referees. A rotation is two games on the same cards, with the seats
exchanged.
"""

import argparse
from random import Random

from CribbageSim.CribbagePlayStrategy import (
    HoyleishDealerCribbagePlayStrategy,
    HoyleishPlayerCribbagePlayStrategy,
)
from HandsDecksCards.card import Card as TheirCard

from benchmarks.strength import SEED, experts_result
from cribscore import DECK
from cribscore.arena import run_match
from cribscore.bots import expert_bot
from cribscore.classic import ClassicState, ClassicView, Lay

_STRATEGIES = HoyleishPlayerCribbagePlayStrategy(), HoyleishDealerCribbagePlayStrategy()
_THEIRS = {card: TheirCard(str(card.suit), str(card.rank).replace("T", "10")) for card in DECK}


def cribbagesim_bot(view: ClassicView, rng: Random) -> Lay:
    """CribbageSim's "Hoyleish" player."""
    # It takes the first of equal cards, and at its own table its hand is not sorted.
    hand, laid = rng.sample(view.hand, len(view.hand)), []
    strategy = _STRATEGIES[view.seat == view.dealer]

    def held() -> list[TheirCard]:
        return [_THEIRS[card] for card in hand]

    def lay(index: int) -> None:
        laid.append(hand.pop(index))

    if view.phase == "throw":
        strategy.form_crib(lay, held)
    else:  # after a go it chooses in the same way
        strategy.follow(view.count, lay, held, lambda: [_THEIRS[card] for card in view.pile])
    return Lay(laid)


def main() -> None:
    parser = argparse.ArgumentParser(description="Play the expert against CribbageSim's bot.")
    parser.add_argument("rotations", type=int, nargs="?", default=1000, help="1,000 by default")
    rotations, bots = parser.parse_args().rotations, [expert_bot, cribbagesim_bot]
    result = run_match(ClassicState.start(), bots, deals=rotations, seed=SEED)
    print(experts_result(result))


if __name__ == "__main__":
    main()

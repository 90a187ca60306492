"""Positions for the tests of classic cribbage."""

from random import Random

from cribscore import DECK, Card, parse_cards
from cribscore.classic import ClassicRules, ClassicState


def dealt(*hands, dealer=0, scores=None, odd="", **rules):
    """The throw, with these hands by seat. With three, `odd` is dealt to the crib."""
    state = ClassicState.start(
        ClassicRules(players=len(hands), **rules), dealer=dealer, scores=scores
    )
    in_turn = map(parse_cards, hands[dealer + 1 :] + hands[: dealer + 1])
    return state.draw(*sum(zip(*in_turn, strict=True), ()), *parse_cards(odd))


def cut(*hands, starter, **options):
    """The start of the play. Each seat keeps the first four cards of its hand."""
    state = dealt(*hands, **options)
    while state.phase == "throw":
        state = state.play(" ".join(hands[state.player].split()[4:]))
    return state.draw(starter)


def after(state, cards):
    """The state once these cards are played."""
    for card in cards.split():
        state = state.play(card)
    return state


def stepped(state, step):
    return state.draw(step) if isinstance(step, Card) else state.play(step)


def counts(state):
    return [(count.player, count.kind, count.score.total) for count in state.counts]


# Narrow decks make goes, long piles, runs and flushes common.
_DECKS = [DECK, DECK[:24], DECK[28:], DECK[:8] + DECK[36:], DECK[12:36], DECK[::2]]


def random_game(players, seed, target=20):
    """Every state of a short game under random rules, and the steps between them."""
    rng = Random(seed)
    switches = {name: rng.random() < 0.7 for name in ("four_card_flush", "knobs", "starter_jack")}
    rules = ClassicRules(players=players, target=rng.randint(1, target), **switches)
    states, steps = [ClassicState.start(rules, dealer=rng.randrange(players))], []
    deck = set(rng.choice(_DECKS))
    while not (state := states[-1]).is_over:
        options = state.legal_moves() or [card for card in state.drawable() if card in deck]
        steps.append(rng.choice(options))
        states.append(stepped(state, steps[-1]))
    return states, steps

"""Random play, to reach positions for tests."""

from random import Random

from cribscore import Game


def played(start, seed=0, moves=10**6, **options):
    """A seeded game after up to `moves` random moves."""
    game, rng = Game(start, seed, **options), Random(seed)
    while moves and not game.state.is_over:
        game.play(rng.choice(game.state.legal_moves()))
        moves -= 1
    return game

"""Teach a small network classic cribbage by self-play. Needs `cribscore[numpy]`.

The network gives each rank a value, and prefers moves whose cards have high values. It is told
nothing of scoring: REINFORCE makes the moves of each game's winner likelier, and the loser's rarer.
"""

import argparse

import numpy as np

from cribscore.arena import run_match
from cribscore.bots import random_bot
from cribscore.classic import ClassicRules, ClassicState
from cribscore.encoding import action_to_move, num_actions
from cribscore.vector import VectorEnv, legal_masks, observe_many

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--updates", type=int, default=80, help="how long to train (80)")
parser.add_argument("--deals", type=int, default=500, help="the match's rotations (500)")
parser.add_argument("--seed", type=int, default=1)
args = parser.parse_args()

GAMES, STEPS, HIDDEN, RATE = 256, 64, 64, 0.02
START = ClassicState.start(ClassicRules(target=15))  # in short games, each move counts for more
RANKS = np.zeros((num_actions(START), 13), np.float32)  # how many of each rank an action lays
for action in range(num_actions(START)):
    for card in action_to_move(START, action).cards:
        RANKS[action, card.rank.value - 1] += 1

rng = np.random.default_rng(args.seed)
first = rng.normal(0, 0.3, (13 + 13 + 32 + 3, HIDDEN)).astype(np.float32)
second = np.zeros((HIDDEN, 13), np.float32)


def inputs(observations):
    """The parts of an observation that matter most. `encoding.observe` gives the layout."""
    hand = observations[:, :52].reshape(-1, 13, 4).sum(axis=2)
    last_card = observations[:, 173:186]
    count = np.eye(32, dtype=np.float32)[np.rint(observations[:, 631] * 31).astype(int)]
    deals_throws_plays = observations[:, [449, 627, 629]]
    return np.hstack([hand, last_card, count, deals_throws_plays])


def choices(seen, masks):
    """Up to 15 legal actions in each game, and the chance that the network gives to each."""
    actions = np.argsort(~masks, axis=1, kind="stable")[:, :15]
    values = np.einsum("gar,gr->ga", RANKS[actions], np.maximum(seen @ first, 0) @ second)
    values[~np.take_along_axis(masks, actions, axis=1)] = -np.inf
    weights = np.exp(values - values.max(axis=1, keepdims=True))
    return actions, weights / weights.sum(axis=1, keepdims=True)


def gradients(env, step):
    """Play on in every game. Return the last step, and how the two layers should change."""
    games, history = np.arange(GAMES), []
    for _ in range(STEPS):
        seen, movers = inputs(step.observations), step.players
        actions, chances = choices(seen, step.masks)
        chosen = actions[games, (chances / rng.exponential(size=chances.shape)).argmax(axis=1)]
        surprise = RANKS[chosen] - np.einsum("gar,ga->gr", RANKS[actions], chances)
        step = env.step(chosen)
        history.append((seen, surprise, movers, step.rewards, step.done))

    for_first, for_second = np.zeros_like(first), np.zeros_like(second)
    results = np.zeros((GAMES, 2), np.float32)  # a game that has not ended teaches nothing
    for seen, surprise, movers, rewards, done in reversed(history):
        results[done] = rewards[done]
        push, hidden = surprise * results[games, movers, None], np.maximum(seen @ first, 0)
        for_second += hidden.T @ push
        for_first += seen.T @ (push @ second.T * (hidden > 0))
    return step, (for_first, for_second)


def policy(view, rng):
    """The network as a bot, which always makes its likeliest move."""
    actions, chances = choices(inputs(observe_many([view])), legal_masks([view]))
    return action_to_move(view, actions[0, chances.argmax()])


env = VectorEnv(START, GAMES, seed=args.seed)
step, squares = env.reset(), [np.zeros_like(first), np.zeros_like(second)]
for update in range(args.updates):
    step, changes = gradients(env, step)
    for layer, change, square in zip((first, second), changes, squares, strict=True):
        square += (change**2 - square) / min(update + 1, 20)  # RMSprop, slowing to a stop
        layer += RATE * (1 - update / args.updates) * change / np.sqrt(square + 1e-8)

print(run_match(ClassicState.start(), [policy, random_bot], deals=args.deals, seed=args.seed))

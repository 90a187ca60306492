"""OpenSpiel's tree search plays Boardless against `greedy_bot`. Needs `cribscore[openspiel]`."""

from random import Random

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

import cribscore.adapters.openspiel  # noqa: F401  # registers the games
from cribscore.bots import greedy_bot
from cribscore.encoding import move_to_action

game = pyspiel.load_game("cribscore_boardless", {"touching": True})
rng = np.random.RandomState(1)
searcher = mcts.MCTSBot(game, 1, 50, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)

state = game.new_initial_state()
while not state.is_terminal():
    if state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))  # the cards are equally likely
    elif state.current_player() == 0:
        state.apply_action(searcher.step(state))
    else:
        state.apply_action(move_to_action(greedy_bot(state.position, Random())))
print(state)

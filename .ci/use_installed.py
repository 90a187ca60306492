"""Use an installed cribscore: every table, a name and a command that load late, and threads.

The argument says whether the kernel must be in use: True or False.
"""

import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from random import Random

import cribscore
from cribscore._cli.main import main
from cribscore.boardless import BoardlessState
from cribscore.bots import expert_bot
from cribscore.classic import ClassicRules, ClassicState
from cribscore.eliminator import EliminatorState


def make_an_expert_move(start):
    state = start.sample(Random(1))
    return state.play(expert_bot(state.seen_by(state.player), Random(1))) != state


assert cribscore.__file__.startswith(sys.prefix), cribscore.__file__
assert str(cribscore.compiled) == sys.argv[1], f"compiled is {cribscore.compiled}"
assert cribscore.score_hand("5H 5D 5C JS | 5S") == 29
assert cribscore.rank_discards("5H 5D 6C 7S JH KD", own_crib=True, opponent="skilled")
assert main(["score", "5H 5D 5C JS | 5S"]) == 0

starts = [
    BoardlessState.start(),
    EliminatorState.start(),
    ClassicState.start(),
    ClassicState.start(ClassicRules(players=3)),
]
with ThreadPoolExecutor(len(starts)) as threads:
    assert all(threads.map(make_an_expert_move, starts))

if sysconfig.get_config_var("Py_GIL_DISABLED"):
    assert not sys._is_gil_enabled(), "cribscore turned the GIL back on"

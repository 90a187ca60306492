"""Random agents in a PettingZoo environment. Needs `cribscore[pettingzoo]`."""

from cribscore.adapters.pettingzoo import env
from cribscore.eliminator import EliminatorRules, EliminatorState

table = env(EliminatorState.start(EliminatorRules(players=3)))
table.reset(seed=1)
for agent in table.agent_iter():
    seen, reward, terminated, truncated, _ = table.last()
    if terminated or truncated:
        print(f"{agent} earns {reward}")
        table.step(None)
    else:
        table.step(table.action_space(agent).sample(seen["action_mask"]))
table.close()

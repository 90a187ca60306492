"""Find Eliminator endings where one take forces a win, and it is not the highest-scoring one."""

from collections.abc import Iterator
from itertools import count, islice
from random import Random

from cribscore import Game, Hand
from cribscore.bots import greedy_bot
from cribscore.eliminator import EliminatorRules, EliminatorState, analyze


def puzzles() -> Iterator[tuple[EliminatorState, Hand]]:
    for seed in count():
        game = Game(EliminatorState.start(EliminatorRules(target=61)), seed)
        while game.state.round == 1 and not game.state.is_over:
            state, tempting = game.state, greedy_bot(game.state, Random(seed))
            if state.turns >= 7:
                wins = [value.move for value in analyze(state) if value.win_chance == 1]
                splits = {move.counts for move in wins}
                if len(splits) == 1 and tempting.counts not in splits:
                    yield state, state.hand_for(wins[0])
                    break
            game.play(tempting)


if __name__ == "__main__":
    for position, answer in islice(puzzles(), 3):
        print(f"{position}\nFind the forced win. Answer: {answer}\n")

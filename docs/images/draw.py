"""Redraw the pictures in this folder."""

from pathlib import Path
from random import Random

from cribscore import Game
from cribscore.boardless import BoardlessState
from cribscore.bots import greedy_bot, planner_bot
from cribscore.classic import ClassicState
from cribscore.eliminator import EliminatorState

square, race = Game(BoardlessState.start(), seed=11), Game(EliminatorState.start(), seed=1)
for _ in range(19):
    square.play(planner_bot(square.state, Random()))
for _ in range(3):
    race.play(greedy_bot(race.state, Random()))
Path(__file__).with_name("boardless.svg").write_text(square.state.to_svg() + "\n")
Path(__file__).with_name("eliminator.svg").write_text(race.state.to_svg() + "\n")

usual = Game(ClassicState.start(), seed=1)
for _ in range(25):
    usual.play(planner_bot(usual.state, Random()))
view = usual.state.seen_by(0)
Path(__file__).with_name("classic.svg").write_text(view.to_svg() + "\n")

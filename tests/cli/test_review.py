"""`cribscore review`, and the expert's opinions in `play`."""

import json
import os
import re
from pathlib import Path
from random import Random

import pytest

from cribscore import Game
from cribscore._cli.play.opinions import outlook
from cribscore.advice import Advice, advise, explain_move, review
from cribscore.boardless import BoardlessState
from cribscore.bots import expert_bot
from cribscore.eliminator import EliminatorRules, EliminatorState
from tests.cli.terminal import terminal
from tests.playing import played

ROWS = "5S JS / 2C 5C / 9H 5D / KD 5H"
PEOPLE = {"player 0": "human=North", "player 1": "human=South"}
LATE_GRID = played(BoardlessState.start(), 4, moves=21).state


def save(game):
    Path("game.json").write_text(game.to_json())
    return game


def blunder(**options):
    """North could win with 29, and takes 2."""
    game = Game(EliminatorState.from_rows(ROWS, **options), 1, PEOPLE)
    game.play(game.state.move_for("KD 5H 9H 5D", "JS"))
    return game


def test_an_eliminator_move_is_told_by_its_cards(cli):
    game = save(blunder(scores=[95, 120]))
    status, out, _ = cli("review", "game.json")
    assert status == 0
    assert out.startswith(f"Eliminator, not finished: North {game.state.scores[0]}, South")
    assert "Round 1, turn 12: cost " in out
    assert re.search(r"played  5D 5H 9H KD with JS as starter  scores 10 +\d", out)
    assert "better  5C 5D 5H JS with 5S as starter  scores 29  100.0%" in out
    assert "South made no move." in out


def test_three_players_lose_points_and_have_no_chances(cli):
    save(blunder(rules=EliminatorRules(players=3)))
    out = cli("review", "game.json")[1]
    assert re.search(r"turn 12: cost [\d.]+ points\n", out)
    assert ("%" in out, "Player 2 made no move" in out) == (False, True)


def test_the_costliest_moves_come_first_and_json_has_them_all(cli):
    start = EliminatorState.start(EliminatorRules(players=1, target=70))
    game = save(played(start, 2))
    judgements = review(game)
    losses = sorted((j.points_lost for j in judgements), reverse=True)
    assert losses[5] > 0
    out = cli("review", "-", stdin=game.to_json().encode("utf-16"))[1]
    assert re.findall(r"cost ([\d.]+) points", out) == [f"{loss:.1f}" for loss in losses[:5]]
    assert json.loads(cli("review", "game.json", "--json")[1]) == [j.to_dict() for j in judgements]


def test_a_boardless_move_is_told_by_its_card_and_lines(cli):
    game = Game(LATE_GRID, 1, PEOPLE)
    best, *_, worst = advise(LATE_GRID)
    game.play(worst.move)
    save(game)
    out = cli("review", "game.json")[1]
    assert "Move 22 of 24: cost " in out
    for label, advice in ("played", worst), ("better", best):
        move = f"{label}  {LATE_GRID.drawn} at {advice.move}"
        assert re.search(f"{move} +their row .* own column .*{advice.win_chance:.1%}", out)
    assert max(map(len, out.splitlines())) < 80


def test_the_expert_is_found_faultless(cli):
    game = Game(LATE_GRID, 1, {"player 0": "expert_bot", "player 1": "expert_bot"})
    while not game.state.is_over:
        game.play(expert_bot(game.state, Random()))
    save(game)
    out = cli("review", "game.json")[1]
    assert "Expert 0: no fault found in 2 moves.\n\nExpert 1: no fault found in 1 move.\n" in out


def test_names_in_a_file_load_no_code_and_stay_text(cli):
    Path("mybot.py").write_text("raise SystemExit('loaded')")
    save(Game(LATE_GRID, 1, {"player 0": "mybot:choose", "player 1": "\x1b[2J"}))
    status, out, _ = cli("review", "game.json")
    assert (status, "mybot:choose made no move" in out, "\x1b" in out) == (0, True, False)


@pytest.mark.parametrize(("text", "message"), [("", "not a saved game"), (None, "No such file")])
def test_errors(cli, text, message):
    if text is not None:
        Path("game.json").write_text(text)
    status, out, err = cli("review", "game.json")
    assert (status, out, err.count("\n"), message in err) == (1, "", 1, True)


@pytest.mark.parametrize(
    ("chance", "exact", "said"),
    [
        (0.584, False, "is then about 58%."),
        (44 / 48, True, "is then 92%."),
        (0.999, True, "is then over 99%."),
        (0.0, False, "is then under 1%."),
        (0.0, True, "is then 0% against best play."),
        (None, True, "is worth +2.5 points."),
    ],
)
def test_a_chance_is_never_rounded_to_a_certainty(chance, exact, said):
    assert outlook(Advice("move", chance, 2.5, exact)).endswith(said)


def test_a_hint_gives_the_chance(cli):
    save(Game(EliminatorState.from_rows("5S / 5C / 9D / 2H", scores=[117, 120]), 1, PEOPLE))
    out = cli("play", "--resume", "game.json", stdin="hint\n")[1]
    assert "The expert would take 2H 5C 5S 9D. Your chance to win is then 92%." in out


def test_boardless_takes_review_at_its_last_prompt(cli):
    game = save(played(LATE_GRID, 1))
    out = cli("play", "--resume", "game.json", "human", "greedy", stdin="review\ny\nquit\n")[1]
    assert "Type review to see" in out
    assert re.search(r"(?m)^Human: .* 2 moves", out)
    assert not re.search(r"(?m)^Greedy: .* move", out)
    assert Game.from_json(Path("game.json").read_text()).history == game.history


def test_a_script_is_asked_nothing_after_eliminator(cli):
    words = "play", "eliminator", "human", "human", "--seed", 1, "--target", 1
    state = Game(EliminatorState.start(EliminatorRules(target=1)), 1).state
    win = next(state.hand_for(m) for m in state.legal_moves() if state.play(m).is_over)
    status, out, err = cli(*words, stdin=f"{win}\n")
    assert (status, out.count(">"), err, os.listdir()) == (0, 1, "", [])
    assert "cribscore review a.json" in cli(*words, "--save", "a.json", stdin=f"{win}\n")[1]


def test_a_terminal_is_offered_the_review_after_eliminator():
    game = blunder(scores=[95, 120])
    while not game.state.is_over:
        game.play(game.state.legal_moves()[0])
    save(game)
    with terminal("play", "--resume", "game.json") as (process, read_until):
        read_until("Review the game? y/n>")
        assert "scores 29" in read_until("Saved", typed="y\n")
        assert process.wait(60) == 0


def test_top_says_how_many_moves_are_listed_with_their_reasons(cli):
    game = save(played(EliminatorState.start(EliminatorRules(players=1, target=70)), 2))
    costliest = sorted(review(game), key=lambda each: each.points_lost, reverse=True)[:2]
    out = cli("review", "--top", 2, "game.json")[1]
    assert (out.count(": cost "), out.count("Why: ")) == (2, 2)
    assert json.loads(cli("review", "game.json", "--top", 2, "--json")[1]) == [
        each.to_dict() | {"reasons": explain_move(each.state).to_dict()} for each in costliest
    ]

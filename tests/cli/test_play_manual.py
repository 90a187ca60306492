"""Scripted games with real cards."""

import re
from pathlib import Path
from random import Random

import pytest

from cribscore import Card, Game
from cribscore._cards.hand import spell
from cribscore.eliminator import EliminatorState
from tests.cli.test_play import BOARDLESS, ELIMINATOR, load, play

__all__ = ["play"]  # a fixture

TABLE = "human=North human=South --manual --save game.json"
GRID = [str(step) for step in BOARDLESS.history]  # the starter, then each card and its cell


def typed(game):
    """What people type in a game of Eliminator: each row, each take, and each drawn starter."""
    answers = []
    for at, (state, step) in enumerate(zip(game.states(), game.history, strict=False)):
        if state.phase != "deal":
            answers.append(step if isinstance(step, Card) else state.hand_for(step))
        elif state.cards_due % 13 == 0:
            answers.append(spell(game.history[at : at + 13]))
    return answers


ROWS, TAKES = typed(ELIMINATOR)[:4], typed(ELIMINATOR)[4:]


@pytest.mark.parametrize("joint", ["\n", " ", " at "])
def test_a_whole_game_of_boardless(play, joint):
    turns = [f"{card}{joint}{cell}" for card, cell in zip(GRID[1::2], GRID[2::2], strict=True)]
    out = play(f"boardless {TABLE}", GRID[0], *turns, "y", "5H")
    assert "Sorry" not in out
    assert "North (columns, dealer): 30\nSouth (rows): 16\nNorth wins\n" in out
    assert re.findall(r"Card for (\w+)", out) == ["South", "North"] * 12 + ["North"]
    assert out.count("South (rows)") == 25  # one table a turn, and the last
    following = load("game-2.json")
    assert (following.seed, spell(following.history)) == (None, "5H")
    assert (following.tags["tally"], load().history) == ("1 0", BOARDLESS.history)


def test_a_whole_game_of_eliminator_left_in_the_middle_of_a_row(play):
    play(f"eliminator {TABLE} --target 50", ROWS[0], ROWS[1][:8], "quit")
    out = play("--resume game.json --manual", ROWS[1][8:], *ROWS[2:], *TAKES)
    assert f"Row 1 so far: {ROWS[1][:8]}. 10 more>" in out
    assert (load().seed, load().history) == (None, ELIMINATOR.history)


@pytest.mark.parametrize("joint", [" ", " / "])
def test_a_layout_may_come_all_at_once(play, joint):
    play(f"eliminator {TABLE}", joint.join(ROWS))
    assert load().history == ELIMINATOR.history[:52]


@pytest.mark.parametrize(
    ("words", "answers", "kept", "said"),
    [
        (f"boardless {TABLE}", GRID[:1], 0, "Taken back: 2H."),
        (f"boardless {TABLE}", GRID[:2], 1, "Taken back: QC."),
        (f"boardless {TABLE}", GRID[:3], 2, "Move taken back."),
        ("boardless human greedy --manual --save game.json", GRID[:2], 1, "Taken back: QC."),
        (f"eliminator {TABLE}", ROWS, 39, f"Taken back: {ROWS[3]}."),
        (f"eliminator {TABLE}", [ROWS[0], ROWS[1][:5], ROWS[1][5:8]], 13, ROWS[1][:8]),
        (f"eliminator {TABLE}", [*ROWS, *TAKES[:14]], 65, f"Taken back: {TAKES[13]}."),
    ],
)
def test_undo_takes_back_what_was_last_typed(play, words, answers, kept, said):
    assert said in play(words, *answers, "undo").partition("> undo")[2]
    whole = BOARDLESS if words.startswith("boardless") else ELIMINATOR
    assert load().history == whole.history[:kept]


@pytest.mark.parametrize(
    ("game", "before", "answer", "reason"),
    [
        ("boardless", [], "5", "has no suit"),
        ("boardless", [], "5H 6H", "name one card"),
        ("boardless", [], "why", "none is asked for here"),
        ("boardless", ["5H"], "", "name one card"),
        ("boardless", ["5H"], "5H", "already on the table"),
        ("boardless", ["5H"], "6H 0,0", "already holds"),
        ("boardless", ["5H"], "1,1", "type the card first"),
        ("boardless", ["5H"], "fix 6H 7H", "6H was not entered"),
        ("boardless", ["5H"], "fix 5H", "name the mistyped card and then the real one"),
        ("eliminator", [], "", "name the cards of row 0"),
        ("eliminator", [], "5H 5H", "appears twice"),
        ("eliminator", [], f"{ROWS[0]} 5H", "room for 13 cards, and that is 14"),
        ("eliminator", [ROWS[0][3:]], ROWS[1], "room for 1 card, and that is 13"),
        ("eliminator", [], "5H / 6H", "a whole row has 13 cards"),
        ("eliminator", ROWS[:1], "QC", "QC is already in row 0"),
    ],
)
def test_a_mistyped_answer_is_explained_and_enters_nothing(play, game, before, answer, reason):
    assert reason in play(f"{game} {TABLE}", *before, answer)
    assert spell(load().history) == spell(before)


def test_fix_puts_right_a_card_of_many_moves_ago(play):
    wrong = next(card for card in BOARDLESS.state.unseen)
    play(f"boardless {TABLE}", GRID[0], wrong, *GRID[2:], f"fix {wrong} {GRID[1]}")
    assert load().history == BOARDLESS.history


def test_fix_after_muggins_has_the_lines_counted_again(play):
    wrong, state = BOARDLESS.state.unseen[0], BOARDLESS.state

    def counts(claim):
        """Each line's claim, after which the other player calls nothing."""
        owners = 1 - state.dealer, state.dealer
        return [word for seat in owners for line in state.lines(seat) for word in (claim(line), 0)]

    first, again = counts(lambda line: 0), counts(lambda line: line.score.total)
    fix = f"fix {wrong} {GRID[1]}"
    out = play(f"boardless {TABLE} --muggins", GRID[0], wrong, *GRID[2:], *first, fix, *again)
    assert "Sorry" not in out
    assert load().history == (*BOARDLESS.history, *again)
    assert (load().state.muggins is not None, load().state.scores) == (True, state.scores)


def test_fix_exchanges_two_cards_in_this_round_alone(play):
    answers = typed(ELIMINATOR)[:22]  # up to the last row of round 2
    first, second, *rest = answers[-1].split()
    answers[-1] = spell([second, first, *rest])
    play(f"eliminator {TABLE} --target 50", *answers, f"fix {first} {second}")
    assert load().history == ELIMINATOR.history[: 2 * 52 + 14]


def test_fix_just_after_turn_13_means_its_starter_and_not_the_layout(play):
    wrong = TAKES[0].cards[0]
    play(f"eliminator {TABLE} --target 50", *ROWS, *TAKES[:13], wrong, f"fix {wrong} {TAKES[13]}")
    assert load().history == ELIMINATOR.history[: 52 + 14]


def test_fix_drops_no_move(play):
    play(f"eliminator {TABLE} --target 10", *ROWS, "1111/0", "1000/0", "0013/0")
    before = load().history
    assert "would have been decided earlier" in play("--resume game.json", "fix 7C 5S")
    assert load().history == before


def test_a_game_that_begins_part_of_the_way_through_a_row_can_be_undone(play):
    start = EliminatorState.start().draw("5H")
    Path("game.json").write_text(Game.manual(start).to_json())
    assert "Taken back: 6H." in play("--resume game.json", "6H", "undo")


@pytest.mark.parametrize("game", ["boardless", "eliminator"])
def test_any_typing_leaves_a_game_that_loads(play, game):
    rng = Random(1)
    noise = ["undo", "fix", "", "/", "|", "at", "1,1", "2", "10", "5H", "QC", "2H", "\0", "9" * 30]
    answers = []
    for answer in (GRID if game == "boardless" else ROWS + TAKES)[:20]:
        answers += [spell(rng.choices(noise, k=rng.randint(1, 3))), answer]
    play(f"{game} {TABLE}", *answers)
    assert load().history

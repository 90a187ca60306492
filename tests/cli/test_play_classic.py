"""Scripted games of classic cribbage."""

import re
from pathlib import Path

import pytest

from cribscore import Game
from cribscore.advice import advise
from cribscore.classic import ClassicRules, ClassicState
from tests.cli.terminal import terminal
from tests.cli.test_play import load, play
from tests.playing import played

__all__ = ["play"]  # a fixture

PEOPLE = ["human=North", "human=East", "human=South", "human=West"]
# Seat 0 deals, so seat 1 has the first of each two.
DEAL = "5H 2C 5D 3C 6S 9H 7C TD JS QD KC KH"


def dealt(*steps, cards=DEAL, players=("human=North", "human=East"), scores=None):
    """Saves a game with real cards, after some moves and the cut."""
    tags = {f"player {seat}": player for seat, player in enumerate(players)}
    game = Game.manual(ClassicState.start(scores=scores), tags)
    game.draw(*cards.split())
    for step in steps:
        game.draw(step) if game.state.cards_due else game.play(step)
    Path("game.json").write_text(game.to_json())
    return game


def in_turn(*moves):
    """What people who share a terminal type: Enter, and then the move."""
    return [answer for move in moves for answer in ("", move)]


def goes(game):
    """Who says go, in order, found by walking round the table with every hand in sight."""
    said, gone = [], set()
    for state, move in game.moves():
        if state.phase != "play":
            continue
        gone = gone if state.pile else set()
        count, seats, after = state.count + move.cards[0].pips, state.num_players, state.play(move)
        if count == 31 or (after.is_over and after.pile):
            continue
        for seat in [(state.player + step) % seats for step in range(1, seats)]:
            if any(count + card.pips <= 31 for card in state.hands[seat]):
                break
            if state.hands[seat] and seat not in gone:
                said.append(seat)
                gone.add(seat)
    return said


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 10))]
)
def test_a_whole_game_tells_every_go_and_every_peg(play, players, seed):
    target = 121 if seed > 1 else 41
    game = played(ClassicState.start(ClassicRules(players=players, target=target)), seed)
    names = [f"{person[6:]:_<16}" for person in PEOPLE[:players]]  # the longest allowed
    words = f"classic {' '.join(f'human={n}' for n in names)} --seed {seed} --save game.json"
    out = play(f"{words} --target {target}", *in_turn(*(move for _, move in game.moves())), "n")
    assert load().history == game.history
    assert re.findall(r"(\w+) says go", out) == [names[seat] for seat in goes(game)]
    sides = 2 if players == 4 else players
    scores = [0] * sides
    for name, points, total in re.findall(r"(?m)^(\w+).*(?:\n    .*)?? pegs +(\d+) to (\d+)$", out):
        scores[names.index(name) % sides] += int(points)
        assert scores[names.index(name) % sides] == int(total)
    assert tuple(scores) == game.state.scores[:sides]


def test_a_deal_as_a_player_would_call_it(play):
    dealt("JS KC", "9H KH", "JD")
    out = play("--resume game.json", *in_turn("5H", "T", "6", "q", "5", "3", "7", "2"))
    told = [line for line in out.splitlines() if re.match(r"(North|East)[ ']|The |  ", line)]
    assert "\n".join(told[3:-2]) == CALLED


CALLED = """\
East plays 5H, making 5.
North plays TD, making 15 for 2.                              pegs  2 to 4
East plays 6S, making 21.
North plays QD, making 31 for 2.                              pegs  2 to 6
The count starts again.
East plays 5D, making 5.
North plays 3C, making 8.
East plays 7C, making 15 for 2.                               pegs  2 to 2
North plays 2C, making 17.
North takes 1 for the last card.                              pegs  1 to 7
East's hand, 5D 5H 6S 7C with JD, scores 12.                  pegs 12 to 14
    fifteens  4   5D JD, 5H JD
    pair      2   5D 5H
    runs      6   5D 6S 7C, 5H 6S 7C
North's hand, 2C 3C TD QD with JD, scores 9.                  pegs  9 to 16
    fifteens  6   2C 3C TD, 2C 3C JD, 2C 3C QD
    run       3   TD JD QD
North's crib, 9H JS KC KH with JD, scores 4.                  pegs  4 to 20
    pairs     4   JD JS, KC KH"""


@pytest.mark.parametrize(
    ("behind", "said"),
    [(91, ".\nGames"), (90, "; East is skunked."), (60, "; East is double-skunked.")],
)
def test_his_heels_can_win_and_skunk(play, behind, said):
    dealt("JS KC", "9H KH", scores=[119, behind])
    out = play("--resume game.json", "JD", "y", "quit")
    assert "The starter is JD.\nNorth has two for his heels." in out
    assert f"North wins, 121 to {behind}{said}" in out
    following = load("game-2.json")
    assert (following.state.dealer, following.tags["tally"]) == (1, "1 0")  # the loser deals


def test_nothing_shown_depends_on_cards_not_seen(play):
    outs, answers = set(), ("hint", "why", "why 6", "why 2C", "2C", "AC", "rules", "quit")
    for theirs in "2C 3C 9H QD KH", "AC 4C 8H JD KS":
        a, b, c, d, e = theirs.split()
        cards = f"5H {a} 5D {b} 6S {c} 7C TD JS {d} KC {e}"
        dealt("JS KC", f"{c} {e}", "4D", "5H", "TD", cards=cards, players=["greedy", "human"])
        outs.add(play("--resume game.json", *answers))
    (out,) = outs
    assert "\n6S: " in out
    assert re.search(r"The expert would play \w\w\. Your chance to win is then about \d+%", out)


@pytest.mark.parametrize("people", [PEOPLE[:2], ["greedy", "greedy"], ["greedy", "human"]])
def test_no_throw_is_told_and_why_tells_nothing_before_a_hand_is_shown(play, people):
    dealt(players=people)
    out = play("--resume game.json", "why", "", "JS KC", "why", "", "9H KH")
    assert re.findall(r" throws (.*) to the crib", out) == ["two cards"] * 2
    if people == PEOPLE[:2]:
        assert out.count("Sorry, why explains a move, and none is asked for here.") == 2


def test_people_who_share_a_terminal_see_their_hands_on_a_page_that_is_wiped():
    dealt()
    with terminal("play", "--resume", "game.json", "--ascii") as (_, read_until):
        seen = read_until("East, press Enter when only you can see>")
        seen += read_until("crib>", typed="\n")
        seen += read_until("North, press Enter when only you can see>", typed="JS KC\n")
        seen += read_until("crib>", typed="\x1b[A\n")  # the up arrow must not recall the throw
        seen += read_until("--resume", typed="quit\n")
    pages = re.split(r"(?s)\x1b\[\?1049h(.*?)\x1b\[H\x1b\[J\x1b\[\?1049l", seen)
    east, north = set(DEAL.split()[::2]), set(DEAL.split()[1::2])
    shown = [set(re.findall(r"\b\w[CDHS]\b", page)) for page in pages]
    assert shown == [{"5H"}, east, set(), north, set()]  # 5H is the greeting's example


@pytest.mark.parametrize(
    ("steps", "answer", "reason"),
    [
        ([], "", "name two cards of 5D 5H 6S 7C JS KC"),
        ([], "5 K", "you hold 5D and 5H; give the suit too"),
        ([], "k K", "you hold only one KC"),
        ([], "2c KC", "you do not hold '2c'"),
        ([], "5Z\x1b", "is not a card"),
        (["JS KC", "9H KH", "4D"], "5 5", "name one card"),
        (["JS KC", "9H KH", "4D"], "go", "a player who can play must"),
        (["5D 5H", "9H KH", "4D", "JS", "3C", "KC", "2C"], "7", "count to 32, past 31"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(play, steps, answer, reason):
    game = dealt(*steps, players=["greedy", "human"])
    assert reason in play("--resume game.json", answer)
    assert load().history == game.history


def test_ranks_will_do_where_they_are_clear(play):
    dealt(players=["greedy", "human"])
    play("--resume game.json", "55")
    assert str(load().moves()[0][1]) == "5D 5H"


def test_undo_goes_back_past_a_show_and_the_next_deal(play):
    game = played(ClassicState.start(), 1, moves=10)
    assert (game.state.round, game.state.phase) == (2, "throw")
    Path("game.json").write_text(game.to_json())
    assert "Move taken back." in play("--resume game.json human human", "", "undo")
    assert load().history == played(ClassicState.start(), 1, moves=9).history


@pytest.mark.parametrize("players", ["greedy random", "greedy random random planner"])
def test_bots_alone_play_to_the_end(play, players):
    assert re.search(r" wins?, \d+ to \d+\.", play(f"classic {players} --target 31"))


def test_the_review_names_the_cards_kept_and_the_count(cli):
    game = dealt("5D 5H", "9H KH", "4D", "JS", "3C")
    worst = advise(game.state)[-1].move
    game.play(worst)
    Path("game.json").write_text(game.to_json())
    out = cli("review", "game.json", "--all")[1]
    assert re.search(r"Deal 1, 0 to 0, for their crib: cost .*\n +played  5D 5H  keeps 6S 7C", out)
    assert re.search(rf"after JS 3C \(13\): cost .*\n +played  {worst}  makes \d+, keeps ", out)

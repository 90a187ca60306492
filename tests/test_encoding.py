"""Trained models depend on these layouts, so none of this may change."""

from hashlib import sha256

import pytest
from hypothesis import given

from cribscore import CribError, NotationError
from cribscore.boardless import BoardlessRules, BoardlessState, Cell
from cribscore.classic import ClassicRules, ClassicState, Lay
from cribscore.eliminator import EliminatorRules, EliminatorState, Take
from cribscore.encoding import action_to_move, move_to_action, num_actions, observe, rewards
from tests import strategies
from tests.classic.tables import after, cut
from tests.playing import played


def nonzero(numbers):
    return {at: number for at, number in enumerate(numbers) if number}


def test_action_numbers():
    assert [move_to_action(Cell(*cell)) for cell in ((-4, -4), (-4, 4), (0, 0), (4, 4))] == [
        0,
        8,
        40,
        80,
    ]
    takes = "0004/0", "0004", "0004/3", "0013/1", "1111/2", "4000/3"
    assert [move_to_action(Take.parse(take)) for take in takes] == [0, 0, 3, 5, 82, 139]
    lays = "AC", "KS", "AC AD", "AC KS", "AD AH", "KH KS"
    assert [move_to_action(Lay(lay)) for lay in lays] == [0, 51, 52, 102, 103, 1377]
    moves = [action_to_move(ClassicState.start(), action) for action in range(1378)]
    assert moves == sorted(set(moves))


@pytest.mark.parametrize("kind", [BoardlessState, EliminatorState, ClassicState])
def test_the_text_of_every_move_has_its_action(kind):
    state = played(kind.start(), moves=0).state
    for action in range(num_actions(state)):
        assert move_to_action(str(action_to_move(state, action))) == action


def test_text_that_two_games_could_read_is_refused_with_both_spellings():
    with pytest.raises(NotationError, match="a Cell or a Take; write '0,4' or '0004'"):
        move_to_action("00 04")
    assert (move_to_action("0,4"), move_to_action("0004"), move_to_action("(0 4)")) == (44, 0, 44)


@pytest.mark.parametrize(
    "text", ["", "5", "5,5", "1121/0", "5H 5H", "5H 6H 7H", "x" * 10**6], ids=len
)
def test_text_that_is_no_move_is_refused(text):
    with pytest.raises(NotationError, match="not a move in any"):
        move_to_action(text)


def test_the_boardless_layout():
    rules = BoardlessRules(touching=True)
    state = BoardlessState.from_grid("5H KS", starter="5H", drawn="AC", rules=rules)
    cards = [40 * 17 + 4, 40 * 17 + 15, 41 * 17 + 12, 41 * 17 + 16, 1377, 1377 + 13]
    unseen = [1394 + index for index in range(52) if index not in (0, 18, 51)]
    both = dict.fromkeys([*cards, *unseen, 1453, 1454, 1455], 1.0) | {1449: 2 / 25}
    assert nonzero(observe(state, 0)) == both | {1447: 1, 1448: 1, 1451: 2 / 150}
    assert nonzero(observe(state, 1)) == both | {1446: 1, 1450: 2 / 150}


def test_the_eliminator_layout():
    rules = EliminatorRules(players=3, target=100)
    state = EliminatorState.from_rows("AC 2D//3H/4S", scores=[10, 20, 30], player=2, rules=rules)
    cards = [1, 14, 17, 30, 442 + 2, 442 + 15, 663 + 3, 663 + 16]
    seats = {936: 1, 937: 0.2, 940: 1, 941: 0.3, 942: 1, 943: 1, 944: 1, 945: 0.1}
    rest = {952: 1 / 13, 954: 0.01, 955: 1, 956: 1}
    assert nonzero(observe(state, 1)) == dict.fromkeys(cards, 1) | seats | rest
    cut = nonzero(observe(state.play(state.legal_moves()[0]), 1))
    assert [at - 884 for at in cut if at < 936] == [0, 5, 10, 15]
    assert cut[953] == 1 / 52


def test_the_classic_layout():
    hands = "7C 7D 8H KS 9C 9D", "5C TD QH AS 4H 6D"
    state = cut(*hands, starter="2S", scores=(10, 20), target=100, knobs=False)
    seen = nonzero(observe(after(state, "TD KS 5C"), 1))
    unseen = [104 + index for index in range(52) if index not in (3, 7, 14, 16, 21, 37, 46, 51)]
    sets = [3, 46, 52 + 14, 52 + 21, *unseen, 394 + 16, 394 + 37, 452 + 51]
    cards = [156 + 1, 156 + 16, 173 + 4, 173 + 13, 190 + 12, 190 + 16, 207 + 9, 207 + 14]
    own = {446: 1, 447: 0.2, 448: 1, 450: 2 / 6, 451: 0.1}
    other = {504: 1, 505: 0.1, 507: 1, 508: 3 / 6, 509: 0.7}
    rest = {629: 1, 631: 25 / 31, 632: 0.01, 633: 1, 635: 1}
    assert seen == dict.fromkeys(sets + cards, 1) | own | other | rest


@pytest.mark.parametrize(
    ("start", "digest"),
    [
        (BoardlessState.start(), "f038b925d09f4613"),
        (EliminatorState.start(), "2a4583b28b64dc0f"),
        (ClassicState.start(ClassicRules(players=3, target=40)), "f4d76b68834fefea"),
    ],
)
def test_the_digest_of_a_whole_game(start, digest):
    seen = [observe(state, seat) for state in played(start, 1).states() for seat in (0, 1)]
    assert sha256(repr(seen).encode()).hexdigest()[:16] == digest


@given(strategies.starts(), strategies.seeds)
@strategies.few
def test_every_state_of_a_game(start, seed):
    sizes = (81, 1457) if isinstance(start, BoardlessState) else (140, 958)
    for state in played(start, seed).states():
        actions = [move_to_action(move) for move in state.legal_moves()]
        assert actions == sorted(set(actions))
        assert tuple(action_to_move(state, action) for action in actions) == state.legal_moves()
        numbers = observe(state, seed % state.num_players)
        assert (num_actions(state), len(numbers)) == sizes
        assert all(type(number) is float and 0 <= number <= 1 for number in numbers)
        assert state.is_over or rewards(state) == (0.0,) * state.num_players


@pytest.mark.parametrize("players", [2, 3, 4])
def test_rewards_sum_to_zero(players):
    state = played(EliminatorState.start(EliminatorRules(players=players))).state
    assert rewards(state)[state.winner] == 1
    assert sorted(rewards(state))[:-1] == [-1 / (players - 1)] * (players - 1)


def test_alone_fewer_turns_earn_more():
    state = played(EliminatorState.start(EliminatorRules(players=1))).state
    assert rewards(state) == (1 / state.turns,)


def test_refusals():
    state = BoardlessState.start()
    for call in (
        lambda: action_to_move(state, 81),
        lambda: action_to_move(state, -1),
        lambda: observe(state, 2),
    ):
        with pytest.raises(CribError):
            call()
    for call in (
        lambda: move_to_action(3),
        lambda: rewards(None),
        lambda: action_to_move(state, 1.0),
    ):
        with pytest.raises(TypeError):
            call()

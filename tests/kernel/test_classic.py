"""The classic searches beside their twins, and under arguments that the expert never gives them."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import pytest

from cribscore._kernel import compiled, native
from cribscore.advice import advise
from cribscore.classic import ClassicRules, ClassicState, ClassicView, _expert
from cribscore.classic._solver import kernel, throw
from cribscore.classic._solver.tables import installed
from tests.classic.tables import random_game
from tests.kernel.memory import largest_change

pytestmark = pytest.mark.skipif(not compiled, reason="the kernel is not in use")

ODD = [None, -1, 0, 1, 12, 13, 128, 129, 255, 256, 2**31 - 1, -(2**31), 2**70, "5", (), [1]]
ODD += [0.5, -1.0, 1e308, float("nan"), float("inf"), bytearray(4), memoryview(bytes(13))]
ODD += [bytes([byte] * size) for byte in (0, 4, 12, 28, 255) for size in (0, 2, 4, 6, 7, 8, 13)]


def good_calls(played="4C 4H 7S 9S 2C"):
    view = ClassicView.from_table(
        "4H 6D 9S TC QC KD", own_crib=True, thrown="QC KD", starter="2S", played=played
    )
    model, race, known = _expert.play_problem(view, installed())
    start, rules, cards = [*kernel.packed(model), race], view.rules.scoring, bytes(range(0, 52, 9))
    their_hand, factors = (
        installed().hand_chances(False, rules),
        throw.out_factors(model, race, cards),
    )
    return [
        (native.weigh_throws, [*start, throw.suits_of(rules), their_hand, factors, cards]),
        (native.weigh_plays, [*start, known]),
    ]


def changed(arguments, odd):
    """The arguments with each in turn, and each field of a tuple, made odd."""
    for at, argument in enumerate(arguments):
        fields = range(len(argument)) if isinstance(argument, tuple) else ()
        for value in [odd, *[(*argument[:n], odd, *argument[n + 1 :]) for n in fields]]:
            yield [*arguments[:at], value, *arguments[at + 1 :]]


def positions(seed):
    """The views of a short game; for some seeds, with the target moved far away."""
    for state in random_game(2, seed, target=30)[0]:
        if state.player is not None:
            yield state.seen_by(state.player)
    far = ClassicState.start(ClassicRules(target=500), scores=(seed % 400, 200))
    state, rng = far.sample(Random(seed)), Random(seed)
    while state.round == 1 and seed % 3 == 2:
        yield state.seen_by(state.player)
        state = state.play(rng.choice(state.legal_moves())).sample(rng)


@pytest.mark.parametrize("seeds", [[2], pytest.param(range(3, 40), marks=pytest.mark.slow)])
def test_the_twins_give_the_same_moves_and_numbers(seeds, monkeypatch):
    views = [view for seed in seeds for view in positions(seed)]
    fast = [advise(view) for view in views]
    monkeypatch.setattr(kernel, "compiled", False)
    assert [advise(view) for view in views] == fast


def test_odd_arguments_are_refused_or_give_a_list():
    refused = 0
    for function, good in good_calls():
        for arguments in [good[1:], *[each for odd in ODD for each in changed(good, odd)]]:
            try:
                assert 1 <= len(function(*arguments)) <= 15
            except (TypeError, ValueError, OverflowError):
                refused += 1
    assert refused > 1000


@pytest.mark.parametrize("played", [[0], [3, 3], [16, 5, 5], [28, 28, 28, 28, 28], [14]])
def test_a_play_that_could_not_happen_is_refused(played):
    function, (*start, table) = good_calls()[1]
    with pytest.raises(ValueError, match="cannot use"):
        function(*start, table._replace(played=bytes(played)))


@pytest.mark.parametrize("rounds", [8, pytest.param(400, marks=pytest.mark.slow)])
def test_damaged_tables_do_no_harm(rounds):
    rng, size = Random(1), len(kernel.packed(installed().model(True))[0])
    pips = size - 1820 * 13 - 14
    answered = 0
    for _ in range(rounds):
        packed = bytearray(rng.choice([rng.randbytes(size), b"\xff" * size, bytes(size)]))
        packed[pips : pips + 13] = [rng.choice([0, 1, 10, 16, 31]) for _ in range(13)]
        for function, (_, habits, race, *rest) in good_calls("4C"):
            if function is native.weigh_plays:  # a lead, which has the most hands
                rest = [rest[0]._replace(played=b"", unseen=b"\4" * 13, light=0)]
            damaged = bytes(packed), bytes(packed[: len(habits)])
            function(*damaged, race._replace(dealer=False), *rest)
            answered += 1
    assert answered == 2 * rounds


def test_threads_agree():
    calls = good_calls("4C") * 8
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda call: call[0](*call[1]), calls))
    assert found == [function(*arguments) for function, arguments in calls[:2]] * 8


@pytest.mark.parametrize("rounds", [100, pytest.param(15_000, marks=pytest.mark.slow)])
def test_calls_leak_nothing(rounds):
    good = good_calls()
    calls = good + [(f, each) for f, arguments in good for each in changed(arguments, b"?")]
    calls.append((good[1][0], [*good[1][1][:3], good[1][1][3]._replace(played=b"\0")]))
    watched = [each for _, arguments in good for each in arguments]
    watched += [field for each in watched if isinstance(each, tuple) for field in each]

    def run(times):
        for _ in range(times):
            for function, arguments in calls:
                with suppress(TypeError, ValueError):
                    function(*arguments)

    assert largest_change(run, watched, warm_up=10, times=rounds) < 80

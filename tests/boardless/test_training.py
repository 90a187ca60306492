"""training/boardless.py has its own copy of the model, which must be the one that we ship."""

import sys
import zlib
from importlib import import_module
from importlib.resources import files
from math import exp
from random import Random

import pytest

from cribscore import DECK
from cribscore.boardless import BoardlessState, Cell, analyze
from cribscore.boardless._solver import weights
from cribscore.boardless._solver.decision import Decision
from cribscore.boardless._solver.search import Search

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def training():
    pytest.importorskip("numba")
    return import_module("training.boardless")


@pytest.fixture(scope="module")
def shipped(training):
    return training.np.array(weights.rows(0, weights.ROWS), "f4").reshape(-1, weights.WIDTH)


def decks():
    """Shuffled decks; then with a jack as starter, with knobs early, and rich in flushes."""
    for seed in range(20):
        rng = Random(seed)
        yield rng.sample(DECK, 25)
        for first in ([DECK[40]], [DECK[0], DECK[40]], rng.sample(DECK[::4], 13)):
            yield [*first, *rng.sample(sorted(set(DECK) - set(first)), 25 - len(first))]


def test_both_models_give_the_same_leads_and_chances(training, shipped):
    rng = Random(0)
    for starter, *cards in decks():
        at, state = training.begin(starter.index), BoardlessState.start().draw(starter)
        for card in cards:
            state = state.draw(card)
            training.turn_up(at, card.index, -1)
            leads, odds = training.options(shipped, at, card.index)
            cells = {n: Cell(*divmod(n, 5)) for n in range(25) if leads[n] != training.NO_MOVE}
            decision = Decision(state)
            assert {decision.crossings[c] for c in cells.values()} == set(
                decision.crossings.values()
            )
            if decision.empty_cells > 1:
                values = Search(decision).estimates()
            else:
                (last,) = analyze(state)
                values = {decision.crossings[last.move]: (last.margin, last.win_chance)}
            for n, cell in cells.items():
                trained = leads[n], 1 / (1 + exp(-odds[n]))
                assert trained == pytest.approx(values[decision.crossings[cell]], abs=1e-3)
            n = rng.choice(list(cells))
            training.lay(at, n, card.index)
            state = state.play(cells[n])


def test_training_writes_the_weights_as_they_are_read(training, shipped):
    file = files("cribscore.boardless._solver").joinpath("weights.bin").read_bytes()
    assert zlib.decompress(training.pack(shipped)) == zlib.decompress(file)


def test_only_a_finished_run_replaces_the_file(training, tmp_path, monkeypatch):
    file = tmp_path / "weights.bin"
    file.write_bytes(b"the old weights")
    monkeypatch.setattr(sys, "argv", ["boardless.py", str(file), "--rounds", "2"])

    def stop_in_round_two(w, squares, games, rate, seed):
        if seed == 1:
            raise KeyboardInterrupt
        return 0.0

    def diverge(w, *rest):
        w[0, 0] = float("nan")
        return 0.0

    for self_play, error in (stop_in_round_two, KeyboardInterrupt), (diverge, SystemExit):
        monkeypatch.setattr(training, "self_play", self_play)
        with pytest.raises(error):
            training.main()
        assert file.read_bytes() == b"the old weights"

    monkeypatch.setattr(training, "self_play", lambda *arguments: 0.0)
    training.main()
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_bytes() == training.pack(training.first_weights(0))

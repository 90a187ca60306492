"""The data-frame guide's statistics come out as it prints them."""

import pytest

import cribscore
from tests.test_examples import ROOT, blocks


@pytest.mark.slow
@pytest.mark.skipif(not cribscore.compiled, reason="pure Python takes seconds a game")
def test_the_means_by_role():
    pytest.importorskip("pandas")
    (script,), (printed,) = (blocks(ROOT / "docs/arrays.md", kind) for kind in ("python", "text"))
    names = {}
    exec(script.replace("games=1000", "games=150"), names)
    parts, _, *rows = (line.split() for line in printed.splitlines())
    means = names["means"].unstack(fill_value=0)
    assert (list(means), len(rows)) == (parts[1:], 2)
    for role, *figures in rows:
        assert list(means.loc[role]) == pytest.approx(list(map(float, figures)), abs=0.3)

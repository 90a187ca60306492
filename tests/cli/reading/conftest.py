import shlex

import pytest


@pytest.fixture
def score(cli):
    """Score a file, with flags as a shell takes them: (status, totals, messages)."""

    def run(text, flags=""):
        status, out, err = cli("score", "-", *shlex.split(flags), stdin=text)
        totals = [int(line.split("\t")[1]) for line in out.splitlines()]
        return status, totals, err.replace("cribscore: ", "")

    return run

import pytest


@pytest.fixture
def score(cli):
    """Score a file: (status, totals, messages). In the text, ";;" ends a line."""

    def run(text, *flags):
        status, out, err = cli("score", "-", *flags, stdin=text.replace(";;", "\n"))
        totals = [int(line.split("\t")[1]) for line in out.splitlines()]
        return status, totals, err.replace("cribscore: ", "")

    return run

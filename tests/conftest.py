import os

import pytest
from hypothesis import HealthCheck, settings

# Seeded, so that a run can be repeated. HYPOTHESIS_PROFILE=deep searches longer, at random.
_COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", derandomize=True, max_examples=150, **_COMMON)
settings.register_profile("deep", derandomize=False, max_examples=3000, **_COMMON)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run the command in this process: cli("score", ..., stdin=b"") -> (status, out, err)."""
    import io

    from cribscore._cli.main import main

    def run(*words, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return (status, *capsys.readouterr())

    return run

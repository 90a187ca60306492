"""Keeps pytest from importing, for their examples, modules whose extra is not installed."""

from importlib.util import find_spec

_NEEDS = {
    "src/cribscore/batch.py": "numpy",
    "src/cribscore/adapters/pettingzoo.py": "pettingzoo",
    "src/cribscore/adapters/openspiel.py": "pyspiel",
}
collect_ignore = [path for path, package in _NEEDS.items() if not find_spec(package)]

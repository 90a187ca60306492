"""A rule is added with one line, and nothing else needs to know.

These tests copy the package, add a field to each rules class, and run the copy.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import cribscore

ROOT = Path(__file__).parent.parent

NEW_RULES = {
    "_scoring/rules.py": [
        'double_knobs: bool = rule(False, "knobs scores 2")',
        'wild_cards: int = rule(0, "how many cards are wild", allowed=range(3))',
    ],
    "classic/_rules.py": [
        'lurch: int = rule(61, "100% of the lurch line", allowed=range(1, 100))',
        "double_knobs: bool = False",
    ],
    "boardless/_rules.py": ['corners: str = rule("open", "who may", allowed=("open", "shut"))'],
    "eliminator/_rules.py": ["undeclared: bool = True"],
}


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Run Python with the changed package, and return what it prints."""
    folder = tmp_path_factory.mktemp("new-rules")
    package = shutil.copytree(Path(cribscore.__file__).parent, folder / "cribscore")
    for name, lines in NEW_RULES.items():
        source = (package / name).read_text("utf-8")
        last_field = list(re.finditer(r"^    \w+: (bool|int|str) = .*\n", source, re.M))[-1]
        added = "".join(f"    {line}\n" for line in lines)
        source = source[: last_field.end()] + added + source[last_field.end() :]
        source = source.replace(
            "return 1 if rules.knobs", "return 1 + rules.double_knobs if rules.knobs"
        )
        (package / name).write_text(source, "utf-8")

    def run(*words):
        environment = os.environ | {"PYTHONPATH": str(folder), "COLUMNS": "200"}
        done = subprocess.run(
            [sys.executable, *words], env=environment, cwd=ROOT, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def test_scoring_follows_the_new_rule(python):
    printed = python(
        "-c",
        "from cribscore import Rules, compiled, score_hand\n"
        "from cribscore.classic import ClassicRules\n"
        "doubled = ClassicRules(double_knobs=True).scoring\n"
        "print(compiled, *[score_hand('5H 5D 5C JS', '5S', rules=rules)"
        " for rules in (Rules(), doubled, Rules(wild_cards=2))])",
    )
    assert printed.split() == [str(cribscore.compiled), "29", "30", "29"]


def test_each_new_rule_has_a_flag_with_its_help(python):
    printed = " ".join(python("-m", "cribscore", "play", "boardless", "--help").split())
    assert "--lurch N 100% of the lurch line: 1 to 99 (default: 61 in classic)" in printed
    assert "--no-double-knobs knobs scores 2 (default: off in classic)" in printed
    assert "--corners {open,shut} who may (default: open in boardless)" in printed
    assert "--no-undeclared undeclared (default: on in eliminator)" in printed
    counted = python("-m", "cribscore", "score", "5H 5D 5C JS | 5S", "--double-knobs")
    assert re.search(r"^total +30$", counted, re.M)


def test_older_saves_dicts_and_pickles_take_the_default(python):
    script = """
import json, pickle
from pathlib import Path
from cribscore import Game
from tests import samples

DEFAULTS = {"classic": ("lurch", 61), "boardless": ("corners", "open"),
            "muggins": ("corners", "open"), "eliminator": ("undeclared", True)}

def check(state):
    name, default = DEFAULTS[state.to_dict()["game"]]
    assert getattr(state.rules, name) == default == state.to_dict()["rules"][name]
    assert state.rules.scoring.double_knobs is False
    return 1

saves = Path("tests/data/saved").glob("*.json")
print(sum(check(Game.from_json(path.read_text()).state) for path in saves))

fresh = samples.RELEASES["0.2.0"]()
dicts = json.loads((samples.FOLDER / "0.2.0-dicts.json").read_text())
print(sum(check(fresh[name].from_dict(data)) for name, data in dicts.items() if "game" in data))

for release in "0.1.0", "0.2.0":
    opened = pickle.loads((samples.FOLDER / f"{release}-protocol-5.pickle").read_bytes())
    states = [value.start if isinstance(value, Game) else value
              for value in opened.values()]
    print(sum(check(state) for state in states if hasattr(type(state), "legal_moves")))
"""
    counts = [int(line) for line in python("-c", script).split()]
    assert len(counts) == 4
    assert min(counts) >= 3

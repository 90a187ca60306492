"""The readers at their stated limits, under a cap on memory and time."""

import subprocess
import sys

import pytest

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce the caps"),
]

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (15, 15))
from cribscore._cli.main import main
sys.exit(main(sys.argv[1:]))
"""
HEADER, ROW = "hand,starter,note\n", "5H 5D 5C JS,5S,"
OBJECT = '{"hand": "5H 5D 5C JS | 5S"}'

# Each is the text, the status, and how many hands are scored.
HAND_FILES = {
    "longest row": (lambda: HEADER + ROW.ljust(1_000_000, "z"), 0, 1),
    "too long a row": (lambda: HEADER + ROW.ljust(1_000_001, "z") + "\n" + ROW, 1, 1),
    "many long rows": (lambda: HEADER + (ROW.ljust(90_000, "z") + "\n") * 250, 0, 250),
    "endless line": (lambda: "5H " * 20_000_000, 1, 0),
    "endless spaces": (lambda: HEADER + ROW + '"' + " " * 900_000 + 'z"', 0, 1),
    "longest note": (lambda: HEADER + ROW + '"' + "a,\n" * 99 + '"', 0, 1),
    "quotes that never close": (lambda: HEADER + '5H,"b\n' * 12_001 + ROW, 1, 1),
    "most columns": (lambda: "hand" + ",z" * 49_000 + "\n5H 5D 5C JS | 5S" + ",y" * 49_000, 0, 1),
    "most starters": (lambda: "hand" + ",flip" * 1999 + "\n5H 5D 5C JS" + ",5S" * 1999, 0, 1),
    "most cards": (lambda: "card" + ",card" * 1999 + "\n5H" + ",5S" * 1999, 1, 0),
    "most titles": (lambda: "Club night\n" * 999 + HEADER + ROW, 0, 1),
    "long titles": (lambda: ("z, " * 300_000 + "\n") * 10 + HEADER + ROW, 0, 1),
    "longest list": (lambda: "[" + f"{OBJECT.ljust(900_000)},\n" * 5 + OBJECT + "]", 0, 6),
    "too long a list": (lambda: "[" + f"{OBJECT.ljust(900_000)},\n" * 6 + OBJECT + "]", 1, 0),
    "deep JSON": (lambda: OBJECT[:-1] + ', "z": ' + "[" * 900_000, 1, 0),
    "wide JSON": (lambda: OBJECT[:-1] + ', "z": [' + "{}," * 300_000 + "9" * 4000 + "]}", 0, 1),
    "long keys": (
        lambda: (
            f'{OBJECT[:-1]}, "{"z" * 500_000}": {{'
            + ",".join(f'"{n}":0' for n in range(1900))
            + "}}"
        ),
        0,
        1,
    ),
}
PIECES = (
    "5H ",
    " ",
    "-",
    "[",
    "|",
    '"',
    ",",
    "\n",
    "5H\n",
    " 0 |",
    "0 | 5H",
    "a (rows) ",
    "(5)",
    "[5H]",
)


def run(tmp_path, text, *words):
    (tmp_path / "input").write_text(text, encoding="utf-8")
    command = [sys.executable, "-c", CAPPED, *words, "--file", tmp_path / "input"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert all(line.startswith("cribscore: ") for line in done.stderr.splitlines())
    return done.returncode, done.stdout.count("\t29\n")


@pytest.mark.parametrize("name", HAND_FILES)
def test_hand_files(tmp_path, name):
    text, status, hands = HAND_FILES[name]
    assert run(tmp_path, text(), "score") == (status, hands)


@pytest.mark.parametrize("piece", PIECES)
def test_tables_of_one_thing_repeated(tmp_path, piece):
    for size in 9_990, 4_999_990:
        assert run(tmp_path, "5H " + (piece * size)[:size] + "?", "count", "--starter=5H") == (1, 0)

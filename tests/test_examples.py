"""Every program in examples/ runs, and so does everything that the docs show."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]

OPTIONAL = "numpy pandas polars pyarrow pydantic pyspiel pettingzoo gymnasium"

# Each example's arguments, the package it needs, and some of what it prints.
EXAMPLES = {
    "boardless_bot": (["1"], None, r"(?s)choose.*planner_bot.*2 games"),
    "eliminator_bot": (["5"], None, r"(?s)choose +([789]|10) .*greedy_bot.*10 games"),
    "eliminator_puzzles": ([], None, r"(?s)(Answer: .. .. .. .. \| ...*){3}"),
    "json_lines_bot": ([], None, r"(?s)outsider.*greedy.*20 games"),
    "openspiel_mcts": ([], "pyspiel", r"Player \d wins"),
    "pettingzoo_loop": ([], "pettingzoo", r"player_\d earns 1.0"),
    "score_spreadsheet": (
        ["examples/hands.csv"],
        None,
        r'(?s)5S,no,29,"Fifteen two.*yes,0,No points',
    ),
    "typed_bots": (
        [],
        None,
        r"(?s)Boardless, with 2H.*Eliminator, after.*Classic, in a match.*3 suits",
    ),
}


def test_every_example_is_listed():
    tested_elsewhere = {"drill", "train_policy", "web_app"}
    assert {path.stem for path in ROOT.glob("examples/*.py")} == {*EXAMPLES, *tested_elsewhere}


@pytest.mark.slow
@pytest.mark.parametrize("name", EXAMPLES)
def test_examples_run(name):
    args, package, wanted = EXAMPLES[name]
    if package:
        pytest.importorskip(package)
    command = [sys.executable, "-X", "utf8", f"examples/{name}.py", *args]
    assert re.search(wanted, subprocess.check_output(command, cwd=ROOT, encoding="utf-8"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("input()", "ended without an answer"),
        ("input(); print('hello')", "JSONDecodeError"),
        ('input(); print(\'{"move": "5H"}\')', "played '5H', but"),
    ],
)
def test_a_faulty_bot_in_another_process_is_named(program, message):
    command = [sys.executable, "examples/json_lines_bot.py", sys.executable, "-c", program]
    done = subprocess.run(
        command, cwd=ROOT, capture_output=True, text=True, timeout=60, check=False
    )
    assert re.search(f"BotError: the bot outsider .*{message}", done.stderr)


def test_the_spreadsheet_example_does_not_guess_at_a_crib_cell(tmp_path):
    rows = [f"2H 4H 8H QH,KS,{cell}" for cell in ("x", "Yes", "no", "")]
    (tmp_path / "hands.csv").write_text("\n".join(["hand,starter,crib", *rows]))
    command = [sys.executable, "examples/score_spreadsheet.py", tmp_path / "hands.csv"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert [line.split(",")[3] for line in done.stdout.splitlines()[1:]] == ["", "0", "4", "4"]
    assert (done.returncode, done.stderr) == (1, "line 2: the crib cell is 'x'; write yes or no\n")


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_python_prints_what_the_docs_show(page):
    text = "\n".join(blocks(page, "pycon"))
    for package in OPTIONAL.split():
        if package in text:
            pytest.importorskip(package)
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    failed, tried = doctest.DocTestRunner(verbose=False).run(examples)
    assert (failed, tried > 0) == (0, True)


@pytest.mark.slow
def test_the_web_guide_passes_mypy(tmp_path):
    pytest.importorskip("pydantic")
    mypy = pytest.importorskip("mypy.api")
    text = "\n".join(blocks(ROOT / "docs/web.md", "pycon"))
    examples = doctest.DocTestParser().get_examples(text)
    (tmp_path / "recipe.py").write_text("".join(example.source for example in examples))
    report, _, status = mypy.run(["--strict", str(tmp_path / "recipe.py")])
    assert status == 0, report


@pytest.mark.slow
def test_the_bot_guide_can_be_followed(tmp_path):
    (bot,) = blocks(ROOT / "docs/bots.md", "python")
    script = blocks(ROOT / "docs/matches.md", "python")[0]
    (command,) = blocks(ROOT / "docs/bots.md", "sh")
    (tmp_path / "mybot.py").write_text(bot)
    (tmp_path / "script.py").write_text(script.replace("deals=50", "deals=2"))
    for words in (["-m", *command.replace("500", "2").split()], ["script.py"]):
        assert b"4 games" in subprocess.check_output([sys.executable, *words], cwd=tmp_path)


def shown_commands():
    for page in PAGES:
        for block in blocks(page, "console"):
            for command, output in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block):
                yield pytest.param(command, output, id=f"{page.name}: {command}")


@pytest.mark.parametrize(("command", "output"), list(shown_commands()))
def test_commands_print_what_the_docs_show(cli, monkeypatch, command, output):
    monkeypatch.chdir(ROOT)
    status, out, err = cli(*shlex.split(command)[1:])
    assert status == 0
    assert re.fullmatch(".*".join(map(re.escape, output.split("...\n"))), out + err, re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []

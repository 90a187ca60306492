"""The classic expert against that of another version, which runs in a process of its own.

    python -m benchmarks.classic_rival COMMIT --deals 10000
    python -m benchmarks.classic_rival ../other-checkout --deals 4000 --scores 118 118

A commit is unpacked in a temporary folder, and its kernel is built there. A checkout is used as it
is. `--deals` counts rotations: two games on the same cards, with the seats exchanged.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.strength import experts_result
from cribscore.arena import run_match
from cribscore.bots import Bot, expert_bot
from cribscore.classic import ClassicState, ClassicView, Lay

SEED = 3023  # not that of the strength table, since this is used to choose between versions

# What the other version runs: a view comes in on each line, and a move goes out.
RIVAL = """
import json, random, sys
from cribscore.bots import expert_bot
from cribscore.classic import ClassicView

rng = random.Random(0)
for line in sys.stdin:
    print(expert_bot(ClassicView.from_dict(json.loads(line)), rng), flush=True)
"""


@contextmanager
def checkout_of(version: str) -> Iterator[Path]:
    """The folder that `version` names, or else a temporary one with that commit built in it."""
    if Path(version).is_dir():
        yield Path(version)
        return
    with TemporaryDirectory() as folder:
        archive = Path(folder, "commit.zip")
        subprocess.run(["git", "archive", "--output", archive, version], check=True)
        shutil.unpack_archive(archive, folder)
        build = [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"]
        subprocess.run(build, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        yield Path(folder)


@contextmanager
def expert_of(checkout: Path) -> Iterator[Bot]:
    """The expert in a checkout, as a bot."""
    source = checkout.resolve() / "src"
    if not (source / "cribscore").is_dir():  # or the rival would be our own expert
        raise SystemExit(f"{checkout} is no checkout of cribscore")
    with subprocess.Popen(
        [sys.executable, "-c", RIVAL],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": str(source)},
        encoding="utf-8",
    ) as process:

        def rival(view: ClassicView, rng: Random) -> Lay | str:
            if len(view.legal_moves()) == 1:
                return view.legal_moves()[0]
            print(json.dumps(view.to_dict()), file=process.stdin, flush=True)
            return process.stdout.readline().strip()

        yield rival


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("version", help="a git commit, or the folder of a checkout")
    parser.add_argument("--deals", type=int, default=1000, help="rotations, 1,000 by default")
    parser.add_argument("--scores", type=int, nargs=2, default=(0, 0), metavar=("DEALER", "OTHER"))
    parser.add_argument("--seed", type=int, default=SEED)
    args = parser.parse_args()
    start = ClassicState.start(dealer=0, scores=args.scores)
    with checkout_of(args.version) as checkout, expert_of(checkout) as rival:
        result = run_match(start, [expert_bot, rival], deals=args.deals, seed=args.seed)
    print(experts_result(result))


if __name__ == "__main__":
    main()

"""Run the benchmarks, all or those named, with the kernel and without.

Each figure is printed beside its targets. A time is the measured ratio to the peer, at one speed of
the peer for the whole run, so that any two times can be compared.
"""

import argparse
import os
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from benchmarks.harness import Result, check_peer, run_suite
from cribscore import compiled

# The other files here are commands of their own, or are shared.
SUITES = sorted(
    path.stem
    for path in Path(__file__).parent.glob("*.py")
    if "\ndef measure()" in path.read_text()
)
PATHS = ("kernel", "pure") if compiled else ("pure",)


def _in_a_new_process(suite: str, path: str) -> tuple[list[Result], float]:
    os.environ["CRIBSCORE_PURE"] = "1" if path == "pure" else "0"
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(run_suite, suite).result()


def _measure(suite: str, processes: int, peer_seconds: list[float]) -> Iterator[tuple[str, Result]]:
    """Each figure's median on each path. The peer's time in each process joins `peer_seconds`."""
    runs: dict[str, list[list[Result]]] = {path: [] for path in PATHS}
    for _ in range(processes):
        for path in PATHS:  # in turns, so that both meet the same load on the machine
            results, seconds = _in_a_new_process(suite, path)
            runs[path].append(results)
            peer_seconds.append(seconds)
    for path in PATHS:
        for same in zip(*runs[path], strict=True):
            yield path, same[0]._replace(value=median(each.value for each in same))


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _row(path: str, result: Result, peer_seconds: float) -> str:
    calls = None
    if result.unit == "peer calls":
        calls = result.value
    elif result.unit == "x the peer":
        calls = 1 / result.value
    time = "" if calls is None else _number(calls * peer_seconds * 1e6)
    figure = f"{_number(result.value)}{'' if result.unit.startswith('x') else ' '}{result.unit}"
    targets = ["" if target is None else f"{target:,}" for target in (result.must, result.aim)]
    met = "both" if result.aim is not None and result.meets(result.aim) else "must"
    verdict = "" if result.must is None else met if result.meets(result.must) else "NEITHER"
    return f"| {' | '.join([result.name, path, time, figure, *targets, verdict])} |"


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=", ".join(SUITES))
    parser.add_argument("--processes", type=int, default=3, help="to take the median over (3)")
    args = parser.parse_args()
    if not set(args.suites) <= set(SUITES):
        parser.error(f"the suites are {', '.join(SUITES)}")
    check_peer()

    figures: list[tuple[str, Result]] = []
    peer_seconds: list[float] = []
    for suite in args.suites or SUITES:
        print(f"Measuring {suite}", file=sys.stderr)
        figures += _measure(suite, args.processes, peer_seconds)

    peer = median(peer_seconds)
    print("| Work | Path | Microseconds | Measured | Must | Aim | Meets |\n" + "| --- " * 7 + "|")
    for path, result in figures:
        print(_row(path, result, peer))
    least, most = (_number(seconds * 1e6) for seconds in (min(peer_seconds), max(peer_seconds)))
    print(f"\nA peer call took {_number(peer * 1e6)} microseconds, from {least} to {most}.")
    return int(not all(result.meets(result.must) for _, result in figures))


if __name__ == "__main__":
    raise SystemExit(main())

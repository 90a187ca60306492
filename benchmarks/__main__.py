"""Run the benchmarks, all or those named, and print each figure beside its targets."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from benchmarks.harness import Result, check_peer, run_suite

# The other files here are commands of their own, or are shared.
SUITES = sorted(
    path.stem
    for path in Path(__file__).parent.glob("*.py")
    if "\ndef measure()" in path.read_text()
)


def _in_a_new_process(suite: str) -> tuple[list[Result], float]:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(run_suite, suite).result()


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _row(result: Result, peer_seconds: float) -> str:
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
    return f"| {' | '.join([result.name, time, figure, *targets, verdict])} |"


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=", ".join(SUITES))
    parser.add_argument("--processes", type=int, default=3, help="to take the median over (3)")
    args = parser.parse_args()
    if not set(args.suites) <= set(SUITES):
        parser.error(f"the suites are {', '.join(SUITES)}")
    check_peer()
    print("| Work | Microseconds | Measured | Must | Aim | Meets |\n" + "| --- " * 6 + "|")
    missed = False
    for suite in args.suites or SUITES:
        runs, peer = zip(*[_in_a_new_process(suite) for _ in range(args.processes)], strict=True)
        for same in zip(*runs, strict=True):
            result = same[0]._replace(value=median(each.value for each in same))
            missed |= not result.meets(result.must)
            print(_row(result, median(peer)), flush=True)
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())

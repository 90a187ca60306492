"""Run the benchmarks, all or those named, and print each figure beside its targets."""

import sys
from importlib import import_module
from pathlib import Path

from benchmarks.harness import check_peer

_OTHERS = {"__init__", "__main__", "harness", "strength", "calibration", "cribbagesim"}
SUITES = sorted({path.stem for path in Path(__file__).parent.glob("*.py")} - _OTHERS)


def main(names: list[str]) -> int:
    if not set(names) <= set(SUITES):
        raise SystemExit(f"usage: python -m benchmarks [{' | '.join(SUITES)}] ...")
    check_peer()
    print("| Work | Measured | Must | Aim | Meets |\n| --- | --- | --- | --- | --- |")
    missed = False
    for name in names or SUITES:
        for result in import_module(f"benchmarks.{name}").measure():
            value = f"{result.value:,.0f}" if result.value >= 100 else f"{result.value:.3g}"
            gap = "" if result.unit.startswith("x") else " "
            targets = ["" if t is None else f"{t:,}" for t in (result.must, result.aim)]
            met = "both" if result.aim is not None and result.meets(result.aim) else "must"
            if not result.meets(result.must):
                met, missed = "NEITHER", True
            cells = result.name, f"{value}{gap}{result.unit}", *targets, met if targets[0] else ""
            print(f"| {' | '.join(cells)} |", flush=True)
    return int(missed)


raise SystemExit(main(sys.argv[1:]))

"""Add the points, and the spoken count, to a CSV with hand, starter and optional crib columns.

python examples/score_spreadsheet.py examples/hands.csv > scored.csv
"""

import csv
import sys

from cribscore import CribError, explain_hand

CRIB_CELLS = dict.fromkeys(("1", "y", "yes", "true"), True)
CRIB_CELLS |= dict.fromkeys(("", "0", "n", "no", "false"), False)


def is_crib(cell: str) -> bool:
    """A cell that cannot be read is never taken for "no"."""
    try:
        return CRIB_CELLS[cell.strip().lower()]
    except KeyError:
        raise CribError(f"the crib cell is {cell!r}", cure="write yes or no") from None


def as_text(cell: str) -> str:
    """Keep a spreadsheet from running a cell as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def main(path: str) -> int:
    status, out = 0, csv.writer(sys.stdout, lineterminator="\n")
    with open(path, encoding="utf-8-sig", newline="") as file:
        rows = csv.reader(file)
        header = next(rows, [])
        names = [name.strip().lower() for name in header]
        if not {"hand", "starter"} <= set(names):
            sys.exit(f"{path} must start with a header that has hand and starter, between commas")
        out.writerow([*map(as_text, header), "points", "count"])
        for row in filter(any, rows):
            row += [""] * (len(names) - len(row))
            cells = dict(zip(names, row, strict=False))
            try:
                crib = is_crib(cells.get("crib", ""))
                score = explain_hand(cells["hand"], cells["starter"], crib=crib)
                added = [str(score.total), score.spoken()]
            except CribError as error:
                print(f"line {rows.line_num}: {error}", file=sys.stderr)
                status, added = 1, ["", ""]
            out.writerow([*map(as_text, row), *added])
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)

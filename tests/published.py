"""The tables in data/, whose README gives their sources."""

import csv
from pathlib import Path

DATA = Path(__file__).parent / "data"


def rows(name):
    with open(DATA / f"{name}.tsv", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def distribution(column):
    return [int(row[column]) for row in rows("distribution")]

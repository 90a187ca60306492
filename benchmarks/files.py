"""`cribscore score --file`, from opening the file to the last line of output."""

import csv
import json
import os
import random
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import Result, new_process, peer_calls
from cribscore import DECK, Card, Hand, score_hand
from cribscore._cli.main import main

_ROWS = 100_000
_HEADER = "player,hand,starter,crib"
_PLAYERS = "North", "East", "South", "West"

# Each writes a row from its number, five cards, and yes or no for the crib.
_Writer = Callable[[int, list[Card], str], str]


def _plain(number: int, cards: list[Card], crib: str) -> str:
    return f"{_PLAYERS[number % 4]},{' '.join(map(str, cards[:4]))},{cards[4]},{crib}"


def _wide(number: int, cards: list[Card], crib: str) -> str:
    stamp = f"2026-03-04 {number // 3600:02}:{number // 60 % 60:02}:{number % 60:02}"
    return f"{number},{stamp},{_plain(number, cards, crib)},{number % 2},{number % 25}"


def _symbols(number: int, cards: list[Card], crib: str) -> str:
    *hand, starter = (f"{card.rank}{'♣♦♥♠'[card.suit.value]}" for card in cards)
    return f'{_PLAYERS[number % 4]},"{", ".join(hand)}",{starter},{crib}'


def _ranks(number: int, cards: list[Card], crib: str) -> str:
    *hand, starter = (str(card.rank) for card in cards)
    return f"{_PLAYERS[number % 4]},{' '.join(hand)},{starter},{crib}"


def _spread(number: int, cards: list[Card], crib: str) -> str:
    return _plain(number, cards, crib).replace(" ", ",")


def _line(number: int, cards: list[Card], crib: str) -> str:
    return str(Hand(cards[:4], cards[4]))


def _object(number: int, cards: list[Card], crib: str) -> str:
    cells = _plain(number, cards, crib).split(",")
    return json.dumps(dict(zip(_HEADER.split(","), cells, strict=True)))


def _write(path: Path, header: str, write: _Writer, rows: int) -> None:
    rng = random.Random(1)
    with path.open("w", encoding="utf-8") as file:
        print(header, file=file)
        for number in range(rows):
            print(write(number, rng.sample(DECK, 5), rng.choice(["yes", "no", "no"])), file=file)


def _cost(score: Callable[[Path], object], path: Path, rows: int, rounds: int = 3) -> float:
    def work() -> int:
        with open(os.devnull, "w") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
            score(path)
        return rows

    return peer_calls(work, rounds)


def _command(path: Path) -> None:
    if main(["score", "--file", str(path)]) != 0:
        raise SystemExit("a row was refused")


def _own_loop(path: Path) -> None:
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            hand = Hand(row["hand"], row["starter"])
            print(f"{hand}\t{score_hand(hand, crib=row['crib'] == 'yes')}")


def _megabytes(path: Path) -> float:
    return new_process(
        "import contextlib, os\n"
        "from cribscore._cli.main import main\n"
        "with open(os.devnull, 'w') as nowhere:\n"
        "    with contextlib.redirect_stdout(nowhere), contextlib.redirect_stderr(nowhere):\n"
        f"        assert main(['score', '--file', {str(path)!r}]) == 0"
    )[1]


def measure() -> Iterator[Result]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "hands.csv")
        _write(path, _HEADER, _plain, _ROWS)
        cost, memory = _cost(_command, path, _ROWS), _megabytes(path)
        yield Result("score --file, a row of a 100,000-row CSV", cost, "peer calls", 1, 0.4)
        yield Result("a csv.DictReader loop, the same", _cost(_own_loop, path, _ROWS), "peer calls")
        _write(path, _HEADER, _plain, 10 * _ROWS)
        times = 10 * _cost(_command, path, 10 * _ROWS, rounds=1) / cost
        yield Result("a million rows", times, "x the time of 100,000", 12)
        yield Result("a million rows", _megabytes(path) / memory, "x the memory of 100,000", 1.05)
        for name, header, write in (
            (
                "with an id, a time, a dealer and points",
                f"id,time,{_HEADER},is dealer,points",
                _wide,
            ),
            ("with a column for each card", "player,c1,c2,c3,c4,starter,crib", _spread),
            ("with suit symbols", _HEADER, _symbols),
            ("with bare ranks", _HEADER, _ranks),
            ("with no header", "", _plain),
            ("one hand a line", "", _line),
            ("JSON lines", "", _object),
        ):
            _write(path, header, write, _ROWS // 5)
            yield Result(f"score --file, {name}", _cost(_command, path, _ROWS // 5), "peer calls")

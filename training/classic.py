"""Make the tables of the classic expert by self-play. Needs `cribscore[train]` and the kernel.

    python -m training.classic
    python -m training.classic --rounds 50 --closing-rounds 50 --every 200 --output trial

It starts from tables that know nothing, and never meets another bot. There are three stages.

1. In each round the expert plays first deals against itself, expecting a plain rule of pegging. It
   learns what is kept and thrown far from home, and what that pegs and scores.
2. In each round it plays more first deals, and then the same cards again from scores near the end.
   It learns how each role pegs, how the score changes the play, and the chance to win.
3. It plays the last round's cards from more such scores, and corrects only its chances.

All of that happens in memory. Only at the end does it write classic/_solver/tables.bin and
_scoring/throws.bin, under the folder `--output`. That is the installed package unless you name
another, so install the project as editable.
"""

import argparse
import zlib
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from cribscore import Rules
from cribscore._scoring.discards import RANK_PAIRS, THROW_COUNTS
from cribscore._scoring.rules import SETTINGS
from cribscore.classic import ClassicState
from cribscore.classic._solver.play import LIGHT
from cribscore.classic._solver.tables import BLOCKS, NEEDS, PEGS, SCALE, SHOWS, Tables
from cribscore.classic._solver.zones import FAR, OPEN_BOARD, band_of, zone_of
from training.classic_deals import KINDS, SEATS, Array, Deals, joined, self_play, total
from training.classic_fit import Options
from training.classic_open_board import hand_logs, keep_odds, peg_table, throw_counts
from training.classic_pegging import fitted_rule, options_of, plain_rule
from training.classic_wins import dealer_chances, never_a_drawback, score_shifts, win_odds
from training.classic_zones import odds_corrections, zone_blocks

ROUNDS = (10_000, 6000, 50_000)  # deals
CLOSING_ROUNDS = (8000, 8000, 20_000)  # first deals, each played again REPLAYS times
REPLAYS = 2
LAST_REPLAYS = 3  # in the third stage
DOUBT, LAST_DOUBT = 30, 10  # see `score_shifts`
ROUGH = 1 / 50  # the `light` of the search for the block "pegs", before a stage's last round
QUICK = 1 / 150  # the `light` of self-play in the second stage
STEP = 1 / 64  # the second stage's fits are rounded to this, which makes the file much smaller


class Learned(NamedTuple):
    """What has been learned, as it goes into the two files."""

    thrown: list[Array]  # by seat and pair of ranks: how often it was thrown
    blocks: dict[str, Array]  # those of tables.bin; one that is missing is all zeros

    def numbers(self) -> bytes:
        whole = [np.broadcast_to(self.blocks.get(name, 0), shape) for name, shape in BLOCKS.items()]
        flat = np.concatenate([block.ravel() for block in whole])
        return np.rint(SCALE * flat).clip(-(2**15), 2**15 - 1).astype("<i2").tobytes()

    def throw_weights(self, dealer: bool) -> dict[tuple[int, int], float]:
        counts = self.thrown[dealer]
        return dict(zip(RANK_PAIRS, (counts / counts.sum()).tolist(), strict=True))

    def tables(self) -> Tables:
        """The tables to play by. Until a rule of pegging is fitted, they have the plain one."""
        tables = Tables(self.numbers(), self.throw_weights)
        if "by_pile" not in self.blocks:
            tables.rule = lambda dealer: plain_rule()
        return tables


class Round(NamedTuple):
    """What was played in a round of the second stage."""

    seeds: list[int]  # of each deal's cards
    open_board: Deals
    closing: Deals  # the cards of `open_board`, REPLAYS times over
    choices: list[Options]  # by seat, in both


def blank() -> Learned:
    """Any throw and any keep are as likely as another, and each point is worth the same."""
    thrown = np.array([6 if low == high else 16 for low, high in RANK_PAIRS])
    blocks = {
        "pegs": np.arange(PEGS) == 2,
        "shows": -abs(np.arange(SHOWS) - 8) / 3,
        "wins": (np.arange(NEEDS) - np.arange(NEEDS)[:, None]) / 16,
    }
    return Learned([thrown] * 2, blocks)


def first_stage(sizes: Sequence[int], every: int, rng: Random) -> Learned:
    learned, first, start = blank(), None, ClassicState.start(dealer=1)
    for number, size in enumerate(sizes, 1):
        tables = learned.tables()
        deals, _ = self_play(tables, [(start, rng)] * size, LIGHT)
        first = first or deals
        light = 0 if number == len(sizes) else ROUGH
        blocks = {
            "keeps": [np.log(keep_odds(deals, seat)) for seat in SEATS],
            "pegs": [peg_table(tables, deals, seat, light, every) for seat in SEATS],
            "shows": [[hand_logs(deals, seat, rules) for rules in SETTINGS] for seat in SEATS],
            "wins": [win_odds(deals, rules, np.zeros((NEEDS, NEEDS))) for rules in SETTINGS],
        }
        learned = Learned([throw_counts(deals, first, seat) for seat in SEATS], blocks)
        report(deals)
    return learned


def second_stage(
    learned: Learned, sizes: Sequence[int], every: int, rng: Random
) -> tuple[Learned, list[Round]]:
    rounds: list[Round] = []
    for number, size in enumerate(sizes, 1):
        rounds.append(play_round(learned.tables(), size, rng))
        learned = learn_from(learned, rounds, every if number == len(sizes) - 1 else None)
        report(rounds[-1].open_board)
    return learned, rounds


def third_stage(learned: Learned, rounds: list[Round], rng: Random) -> Learned:
    """Make the chances agree with how the finished expert plays, which no round has yet seen."""
    tables, last = learned.tables(), rounds[-1]
    starts = closing_starts(tables, LAST_REPLAYS * len(last.seeds), rng)
    cards = map(Random, last.seeds * LAST_REPLAYS)
    closing, _ = self_play(tables, zip(starts, cards, strict=True), QUICK)
    same_cards = np.concatenate([last.open_board.counts] * LAST_REPLAYS)
    learned = with_wins(learned, rounds, score_shifts(tables, closing, same_cards, LAST_DOUBT))

    tables, views = learned.tables(), [[], []]
    for start in starts[: 2 * len(last.seeds)]:
        state = start.sample(rng)
        views[0].append(state.seen_by(0))
        views[1].append(state.play(rng.choice(state.legal_moves())).seen_by(1))
    odds = [odds_corrections(tables, views[seat]) for seat in SEATS]
    return learned._replace(blocks=learned.blocks | {"zone_odds": odds})


def play_round(tables: Tables, size: int, rng: Random) -> Round:
    seeds = [rng.getrandbits(64) for _ in range(size)]
    start = ClassicState.start(dealer=1)
    open_board, early = self_play(tables, ((start, Random(seed)) for seed in seeds), QUICK)
    starts = closing_starts(tables, REPLAYS * size, rng)
    closing, late = self_play(tables, zip(starts, map(Random, seeds * REPLAYS), strict=True), QUICK)
    return Round(seeds, open_board, closing, [options_of(early + late, seat) for seat in SEATS])


def closing_starts(tables: Tables, count: int, rng: Random) -> list[ClassicState]:
    """Starts from every zone but the open board, and most often where the game is close."""
    chances, needs = dealer_chances(tables), range(1, FAR + 15)
    widths = np.bincount([band_of(need) for need in needs])
    target, starts, weights = ClassicState.start().rules.target, [], []
    for other in needs:
        for dealer in needs:
            if zone_of(other, dealer) != OPEN_BOARD:
                chance = chances[dealer - 1, other - 1]
                scores_in_zone = widths[band_of(other)] * widths[band_of(dealer)]
                weights.append((0.02 + chance * (1 - chance)) / scores_in_zone**0.75)
                scores = target - other, target - dealer
                starts.append(ClassicState.start(dealer=1, scores=scores))
    return rng.choices(starts, weights, k=count)


def learn_from(learned: Learned, rounds: list[Round], every: int | None) -> Learned:
    """New tables from the rounds so far. The block "pegs" is made afresh only if `every` is given.

    The rule of pegging is fitted to every round, since a rule fitted to the last alone would chase
    its own answer. The rest is fitted to the later half, whose players knew the score best.
    """
    recent = rounds[len(rounds) // 2 :]
    open_board = joined(each.open_board for each in rounds)
    closing = joined(each.closing for each in recent)

    rules = [fitted_rule([each.choices[seat] for each in rounds]) for seat in SEATS]
    learned = learned._replace(blocks=learned.blocks | rounded(rules))
    if every:
        tables = learned.tables()
        pegs = [peg_table(tables, open_board, seat, LIGHT / 4, every) for seat in SEATS]
        learned = learned._replace(blocks=learned.blocks | {"pegs": pegs})

    tables = learned.tables()
    zones = [zone_blocks(tables, closing, seat) for seat in SEATS]
    same_cards = np.concatenate([each.open_board.counts for each in recent for _ in range(REPLAYS)])
    learned = learned._replace(blocks=learned.blocks | rounded(zones))
    return with_wins(learned, rounds, score_shifts(tables, closing, same_cards, DOUBT))


def with_wins(learned: Learned, rounds: list[Round], shifts: Array) -> Learned:
    """The same tables, but for a new one of wins."""
    open_board = joined(each.open_board for each in rounds)
    wins = [never_a_drawback(win_odds(open_board, setting, shifts)) for setting in SETTINGS]
    return learned._replace(blocks=learned.blocks | {"wins": wins})


def rounded(by_seat: list[dict[str, Array]]) -> dict[str, Array]:
    """Whole blocks, from each seat's part of them."""
    blocks = {name: np.array([parts[name] for parts in by_seat]) for name in by_seat[0]}
    return {name: STEP * np.rint(block / STEP) for name, block in blocks.items()}


def report(deals: Deals) -> None:
    means = [
        f"{kind} {total(deals, 1, kind, Rules()).mean():.2f} to "
        f"{total(deals, 0, kind, Rules()).mean():.2f}"
        for kind in KINDS[1:]
    ]
    print(f"{len(deals.keeps):,} first deals, dealer first: {', '.join(means)}", flush=True)


def write(learned: Learned, folder: Path) -> None:
    """Write both files under other names, and only then put them in place."""
    contents = {
        folder / "classic/_solver/tables.bin": zlib.compress(learned.numbers(), 9),
        folder / "_scoring/throws.bin": b"".join(THROW_COUNTS.pack(*row) for row in learned.thrown),
    }
    drafts = {path: path.with_suffix(".draft") for path in contents}
    try:
        for path, draft in drafts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(contents[path])
        for path, draft in drafts.items():
            draft.replace(path)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"it must be at least 1, not {text}")
    return int(text)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seed", type=int, default=15)
    parser.add_argument(
        "--rounds", type=positive, nargs="+", default=ROUNDS, help="the first stage's deals"
    )
    parser.add_argument(
        "--closing-rounds",
        type=positive,
        nargs="+",
        default=CLOSING_ROUNDS,
        help="the second stage's",
    )
    parser.add_argument(
        "--every",
        type=positive,
        default=1,
        metavar="N",
        help="search only one hand in N, for a trial",
    )
    parser.add_argument(
        "--output", type=Path, default=Path(str(files("cribscore"))), metavar="FOLDER"
    )
    args = parser.parse_args(arguments)
    args.output.mkdir(parents=True, exist_ok=True)  # a bad folder should fail now, not at the end
    learned = first_stage(args.rounds, args.every, Random(args.seed))
    rng = Random(args.seed + 1)
    learned, rounds = second_stage(learned, args.closing_rounds, args.every, rng)
    write(third_stage(learned, rounds, rng), args.output)


if __name__ == "__main__":
    main()

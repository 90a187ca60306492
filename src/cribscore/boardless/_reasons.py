"""Why a cell is worth what it is: what the card does to its row and to its column.

A line's expected count is the exact mean of its points if unseen cards filled it at random. Players
choose their cells, so the expert's own estimate is not just a sum of these.
"""

from collections.abc import Sequence

from cribscore._draw.text import in_words, listed
from cribscore._protocol.opinions import Advice
from cribscore._protocol.state import lead, mover
from cribscore._scoring.score import OF_A_KIND, ComboKind, Score
from cribscore.boardless._counting import itemise_line
from cribscore.boardless._means import line_sums, orders
from cribscore.boardless._move import Cell
from cribscore.boardless._rules import SIDE
from cribscore.boardless._solver.decision import Decision
from cribscore.boardless._solver.table import Cards
from cribscore.boardless._state import BoardlessState, packed_cards


def explain(
    state: BoardlessState, advice: Advice[Cell], ranked: Sequence[Advice[Cell]]
) -> tuple[tuple[tuple[str, float], ...], tuple[str, ...]]:
    """The parts of a cell's margin, and a sentence for each of its two lines.

    The margin is the final lead that the expert expects. The parts are the lead on the table, the
    points that the card makes for each player, and what the expert expects of the empty cells.
    """
    seat, decision, cell = mover(state), Decision(state), advice.move
    own_number, other_number = decision.crossings[cell]
    own, other = decision.square.own[own_number], decision.square.other[other_number]
    ours, theirs = ("row", "column") if state.lines_of(seat) == "rows" else ("column", "row")
    places = {"row": cell.row, "column": cell.col}

    made, given = _points_made(decision, own), _points_made(decision, other)
    so_far = lead(state.scores, seat)
    parts = (
        ("lead_so_far", so_far),
        (f"your_{ours}", float(made)),
        (f"their_{theirs}", float(-given)),
        ("cards_to_come", advice.margin - (so_far + made - given)),
    )
    facts = [
        _line_fact(decision, own, f"your {ours} {places[ours]}"),
        _line_fact(decision, other, f"their {theirs} {places[theirs]}"),
    ]
    if _only_does_harm(decision, own, other):
        facts += _if_others_do_more(advice, ranked)
    return parts, tuple(facts)


def _only_does_harm(decision: Decision, own: Cards, other: Cards) -> bool:
    """Whether the card spoils the mover's line or helps the other, and does no good in either."""
    own_before, own_after = _expected_counts(decision, own)
    other_before, other_after = _expected_counts(decision, other)
    gains = own_after - own_before, other_before - other_after
    return max(gains) <= 0 and min(gains) < 0


def _if_others_do_more(advice: Advice[Cell], ranked: Sequence[Advice[Cell]]) -> list[str]:
    """Why a cell that only does harm is the best, if it is."""
    is_best = (advice.win_chance, advice.margin) == (ranked[0].win_chance, ranked[0].margin)
    if len(ranked) == 1 or not is_best:
        return []
    is_tied = sum(each.win_chance == advice.win_chance for each in ranked) > 1
    more = "as much or more" if is_tied else "more"
    return [f"This cell only does harm, but the others do {more} to your chance."]


def _expected_counts(decision: Decision, line: Cards) -> tuple[float, float]:
    """What a line is likely to count, without the card and with it, as the facts round them."""
    _, drawn, unseen = packed_cards(decision.state)
    held = bytes([card.index for card in line])
    before, after = line_sums((held, held + drawn), unseen, decision.starter, decision.rules)
    return round(before / orders(unseen), 1), round(after / orders(unseen), 1)


def _points_made(decision: Decision, line: Cards) -> int:
    return decision.points((*line, decision.card)) - decision.points(line)


def _line_fact(decision: Decision, line: Cards, name: str) -> str:
    """What the card makes in a line, and how it changes what the line is likely to count."""
    card, grown = decision.card, (*line, decision.card)
    gain = _points_made(decision, line)
    if not line:
        what = f"{card} starts {name}"
    elif gain:
        # A run of four that grew from a run of three gains only 1, hence the "more".
        points = f"{gain} more" if decision.points(line) else gain
        what = f"{card} makes {listed(_new_combinations(decision, grown))} for {points} in {name}"
    else:
        what = f"{card} makes no points in {name}"

    before, after = _expected_counts(decision, line)
    if len(grown) == SIDE:
        return f"{what}, and closes it at {after:.0f}, where another card would average {before}."
    if before == after:
        return f"{what}, and leaves its expected count at {after}."
    change = "raises" if after > before else "lowers"
    return f"{what}, and {change} its expected count from {before} to {after}."


def _new_combinations(decision: Decision, grown: Cards) -> list[str]:
    """The combinations that the card is part of, as players name them: "two fifteens"."""
    score: Score = itemise_line(grown, decision.starter, False, decision.rules)
    combos = [combo for combo in score.combos if decision.card in combo.cards]
    names = []
    for kind in dict.fromkeys(combo.kind for combo in combos):
        alike = [combo for combo in combos if combo.kind is kind]
        if kind is ComboKind.PAIR:
            # The third five is in two new pairs, which with the old one make three.
            names.append(OF_A_KIND[len(alike) * (len(alike) + 1) // 2])
        elif kind is ComboKind.KNOBS:
            names.append("knobs")
        else:
            name = f"a {kind}" if len(alike) == 1 else f"{in_words(len(alike))} {kind}s"
            size = f" of {in_words(len(alike[0].cards))}" if kind is ComboKind.RUN else ""
            names.append(name + size)
    return names

"""What everyone at a classic table sees and hears: the board, the play and the show.

Each function is given a view, whose seat does not matter, and reads only its open part.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from textwrap import wrap

from cribscore._cards.card import Card
from cribscore._cards.hand import HAND_SIZE, spell
from cribscore._cli.screen import WIDTH, wrapped
from cribscore._draw.text import in_words, listed, table
from cribscore._scoring.pegging import LIMIT
from cribscore._scoring.ranks import FIFTEEN
from cribscore._scoring.score import Combo, ComboKind, Score
from cribscore._variants import sides
from cribscore.classic import ClassicView, Count
from cribscore.classic._rules import FROM_LEFT

_STREETS, _STREET = 4, 10  # the board's lengths, and the most characters to draw one in
_PEG_COLUMN = 60
_OF_A_KIND = {1: "a pair", 3: "three of a kind", 6: "four of a kind"}  # by the pairs in it


def side_names(view: ClassicView, names: Sequence[str]) -> list[str]:
    """A name for each score on the board: a player's, or two partners'."""
    of = sides(view)
    return [
        " & ".join(name for name, at in zip(names, of, strict=True) if at == side)
        for side in range(max(of) + 1)
    ]


def board(view: ClassicView, names: Sequence[str]) -> str:
    """Each side's track, filled as far as its score."""
    teams, target = side_names(view, names), view.rules.target
    street = min((WIDTH - max(map(len, teams)) - len(f"  |||||  {target}0")) // _STREETS, _STREET)
    rows, length = [], street * _STREETS
    for team, score in zip(teams, view.scores, strict=False):
        track = ("#" * (min(score, target) * length // target)).ljust(length, ".")
        streets = "|".join(track[at : at + street] for at in range(0, length, street))
        rows.append((team, f"|{streets}|", str(score)))
    return table(rows, "<<>")


def result(view: ClassicView, names: Sequence[str]) -> str:
    """Who has won, by what, and who is skunked."""
    teams, winner = side_names(view, names), view.scores.index(max(view.scores))
    wins, is_ = ("wins", "is") if len(teams) == view.num_players else ("win", "are")
    losers = [side for side in range(len(teams)) if side != winner]
    scores = listed([view.scores[side] for side in losers])
    skunked = [
        f" {teams[side]} {is_} {'double-' * (view.skunks[side] - 1)}skunked."
        for side in losers
        if view.skunks[side]
    ]
    return f"{teams[winner]} {wins}, {view.scores[winner]} to {scores}.{''.join(skunked)}"


def cut(view: ClassicView, names: Sequence[str]) -> str:
    """The starter, and what it gives the dealer."""
    lines = [f"The starter is {view.starter}."]
    for count in view.counts:
        said = f"{names[count.player]} has two for his heels."
        lines.append(_pegged(said, count.score.total, view.scores[count.player]))
    return "\n".join(lines)


def play(before: ClassicView, after: ClassicView, names: Sequence[str]) -> str:
    """The card played between two views, the goes that follow it, and all that it pegs."""
    count = after.counts[0]
    seat, pile, name = count.player, count.cards, names[count.player]
    last = count.score.subtotal(ComboKind.LAST_CARD)
    points = count.score.total - last
    score = before.scores[seat] + points
    lines = [_pegged(f"{name} plays {pile[-1]}, making {call(pile, count.score)}.", points, score)]

    played = [*(who for who, _ in before.played), seat]
    holding = [who for who in range(after.num_players) if played.count(who) < HAND_SIZE]
    if last or (after.pile and after.player is not None):
        gone = _passed_over(played[-len(pile) :], after.num_players)
        passed = _passed_over([seat, seat if last else after.player], after.num_players)
        lines += [f"{names[who]} says go." for who in passed if who in holding and who not in gone]
    if last:
        why = "the go" if holding else "the last card"
        lines.append(_pegged(f"{name} takes 1 for {why}.", last, score + last))
    if holding and not after.pile and not after.is_over:
        lines.append("The count starts again.")
    return "\n".join(lines)


def call(pile: Sequence[Card], score: Score) -> str:
    """The count and what it pegs, the go aside: "20 and a pair for 2", or "fifteen for 2"."""
    pips = sum(card.pips for card in pile)
    reasons = [] if pips in (FIFTEEN, LIMIT) else [str(pips)]
    for kind, combos in _by_kind(score):
        said = {
            ComboKind.PAIR: _OF_A_KIND.get(len(combos)),
            ComboKind.RUN: f"a run of {in_words(len(combos[0].cards))}",
        }.get(kind, kind)
        if kind is not ComboKind.LAST_CARD:
            reasons.append(f"{said} for {sum(combo.points for combo in combos)}")
    return listed(reasons)


def show(before: ClassicView, after: ClassicView, names: Sequence[str]) -> str:
    """The hands and the crib that were counted after a deal's last card, itemised."""
    of, scores, parts = sides(after), list(before.scores), []
    for count in after.counts:
        scores[of[count.player]] += count.score.total
        if count.kind != "play":
            parts.append(_shown(count, names[count.player], scores[of[count.player]]))
    return "\n".join(parts)


def _shown(count: Count, name: str, score: int) -> str:
    *cards, starter = count.cards
    said = f"{name}'s {count.kind}: {spell(cards)} with {starter}"
    if not count.score.total:
        return wrapped(f"{said}, for nothing.")
    lines = [_pegged(said, count.score.total, score)]
    for kind, combos in _by_kind(count.score):
        label = f"    {kind}{'s' * (len(combos) > 1)}"
        # A combination is kept on one line, by a joint that `wrap` does not break.
        items = ", ".join("+".join(map(str, combo.cards)) for combo in combos)
        first, *rest = (line.replace("+", " ") for line in wrap(items, _PEG_COLUMN - 18))
        points = sum(combo.points for combo in combos)
        lines += [f"{label:12} {points:2}   {first}", *(f"{'':18}{line}" for line in rest)]
    return "\n".join(lines)


def _by_kind(score: Score) -> Iterator[tuple[ComboKind, list[Combo]]]:
    for kind, combos in groupby(score.combos, lambda combo: combo.kind):
        yield kind, list(combos)


def _passed_over(order: Sequence[int | None], players: int) -> list[int]:
    """The seats that lie between each seat of an order of play and the next."""
    passed: list[int] = []
    for seat, following in pairwise(order):
        assert seat is not None
        passed += FROM_LEFT[players][seat][: FROM_LEFT[players][seat].index(following)]
    return passed


def _pegged(said: str, points: int, score: int) -> str:
    """A sentence, with any points and the score that they make in a column at the right."""
    if not points:
        return wrapped(said)
    pegs = f"pegs {points:2} to {score}"
    *above, last = wrap(said, WIDTH - len(pegs) - 2, subsequent_indent="    ")
    return "\n".join([*above, f"{last:{_PEG_COLUMN}}  {pegs}"])

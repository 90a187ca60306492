"""The expert at Boardless Cribbage: its move, its advice, and who is ahead."""

from functools import cache, partial
from math import fsum

from cribscore._cards.card import Card, Rank, Suit
from cribscore._protocol.opinions import Advice
from cribscore.boardless._analysis import move_values
from cribscore.boardless._move import Cell
from cribscore.boardless._rules import BoardlessRules
from cribscore.boardless._solver.decision import Decision
from cribscore.boardless._solver.kernel import chance_before_draw, search_of
from cribscore.boardless._solver.search import Search
from cribscore.boardless._state import BoardlessState, between_moves, owns_rows


def expert(state: BoardlessState) -> Cell:
    """The best chance to win that the search finds, and of equal cells the nearest to a card."""
    search = search_of(Decision(state))
    if search.is_exact:  # so few cells are left that each touches a card
        return move_values(search)[0].move
    cells = search.best(search.options()).cells
    return cells[0] if len(cells) == 1 else min(cells, key=partial(_distance, search.decision))


def advise(state: BoardlessState) -> tuple[Advice[Cell], ...]:
    """Every cell, searched as deeply as the expert searches its few candidates.

    A cell that the expert passed over may then come out a little ahead. It is held to the chance
    of the expert's own, so that the advice is what the expert would do.
    """
    search = search_of(Decision(state))
    values = move_values(search)
    if search.is_exact:
        return tuple([Advice(each.move, each.win_chance, each.margin, True) for each in values])
    options, margins = search.options(), {each.move: each.margin for each in values}
    best = search.best(options)
    options.remove(best)
    most = search.chance(best.crossing)
    others = [(min(search.chance(option.crossing), most), option) for option in options]
    return tuple(
        Advice(cell, chance, margins[cell], False)
        for chance, option in [(most, best), *sorted(others, key=lambda pair: -pair[0])]
        for cell in sorted(option.cells, key=partial(_distance, search.decision))
    )


def win_chance(state: BoardlessState, seat: int) -> float:
    """A seat's chance in a game that is not over."""
    if (next_mover := between_moves(state)) is not None:
        chance = chance_before_draw(state, owns_rows(state, next_mover))
        return 1 - chance if seat == next_mover else chance
    if state.drawn is not None:
        chance = _movers_chance(search_of(Decision(state)))
        return chance if seat == state.player else 1 - chance
    starter = state.starter
    ranks = Rank if starter is None else [starter.rank]
    chance = fsum(_first_players_chance(state.rules, rank) for rank in ranks) / len(ranks)
    return 1 - chance if seat == state.dealer else chance


def _movers_chance(search: Search) -> float:
    """The chance in the first item of `advise`, without the work that the others need."""
    if search.is_exact:
        return move_values(search)[0].win_chance or 0.0
    return search.chance(search.best(search.options()).crossing)


@cache  # bounded: 13 ranks under 64 rule settings
def _first_players_chance(rules: BoardlessRules, starter: Rank) -> float:
    """The model's chance for the best first move, averaged over every first card."""
    # Suits matter only in being the same or not, so clubs stand for the starter's suit, and
    # diamonds for the other three.
    table = BoardlessState.start(rules).draw(Card(starter, Suit.CLUBS))
    weights = {Suit.CLUBS: 1, Suit.DIAMONDS: 3}
    chances = [
        weights[card.suit] * search_of(Decision(table.draw(card))).options()[0].chance
        for card in table.unseen
        if card.suit in weights
    ]
    return fsum(chances) / len(table.unseen)


def _distance(decision: Decision, cell: Cell) -> int:
    """The square of the distance to the nearest card."""
    return min([(cell.row - laid.row) ** 2 + (cell.col - laid.col) ** 2 for laid in decision.laid])

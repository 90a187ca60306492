"""Plain, mutable models of both games, written from the rules. Cards and moves are texts."""

from itertools import product

from tests import reference


def scoring(rules):
    return {name: getattr(rules, name) for name in ("four_card_flush", "knobs", "starter_jack")}


class Boardless:
    ALL_MOVES = tuple(f"{row},{col}" for row, col in product(range(-4, 5), repeat=2))

    def __init__(self, start):
        self.rules, self.dealer = start.rules, start.dealer
        self.grid, self.drawn, self.turn = {}, None, 1 - start.dealer

    def due(self):
        return int(self.drawn is None and len(self.grid) < 25)

    def player(self):
        return self.turn if self.drawn else None

    def drawable(self):
        return [c for c in reference.DECK if c not in self.grid.values()] if self.due() else []

    def moves(self):
        cells = product(range(-4, 5), repeat=2) if self.drawn else ()
        return [f"{row},{col}" for row, col in cells if self.fits(row, col)]

    def fits(self, row, col):
        rows, cols = zip((row, col), *self.grid, strict=True)
        touches = any(abs(row - r) <= 1 and abs(col - c) <= 1 for r, c in self.grid)
        return (
            (row, col) not in self.grid
            and max(rows) - min(rows) < 5
            and max(cols) - min(cols) < 5
            and (touches or not self.rules.touching)
            and (max(abs(row), abs(col)) <= 2 or not self.rules.centered)
        )

    def draw(self, card):
        if self.grid:
            self.drawn = card
        else:
            self.grid[0, 0] = card

    def play(self, move):
        self.grid[tuple(map(int, move.split(",")))] = self.drawn
        self.drawn, self.turn = None, 1 - self.turn

    def scores(self):
        totals = []
        for seat in (0, 1):
            axis = int((seat == self.dealer) == (self.rules.dealer_lines == "columns"))
            total = 0
            for index in {cell[axis] for cell in self.grid}:
                line = [c for cell, c in self.grid.items() if cell[axis] == index and any(cell)]
                if index:
                    total += reference.plain(line, four_card_flush=False)
                else:
                    deals = seat == self.dealer
                    total += reference.hand(
                        line, self.grid[0, 0], False, deals, **scoring(self.rules)
                    )
            totals.append(total)
        return tuple(totals)

    def winner(self):
        scores = self.scores()
        if len(self.grid) < 25:
            return None
        return self.dealer if scores[0] == scores[1] else scores.index(max(scores))

    def check(self, state):
        assert {(cell.row, cell.col): str(card) for cell, card in state.grid.items()} == self.grid
        cards = [*state.grid.values(), *state.unseen, *filter(None, [state.drawn])]
        assert reference.texts(sorted(cards)) == reference.DECK
        totals = tuple(sum(line.score.total for line in state.lines(seat)) for seat in (0, 1))
        assert totals == state.scores


class Eliminator:
    ALL_MOVES = tuple(
        "".join(map(str, counts)) + starter
        for counts in product(range(5), repeat=4)
        if sum(counts) == 4
        for starter in ("", "/0", "/1", "/2", "/3")
    )

    def __init__(self, start):
        self.rules, self.first, self.round = start.rules, start.first, 1
        self.counted, self.won = [], None
        self.new_round()

    def new_round(self):
        self.rows, self.discards, self.pending = [[], [], [], []], [], []
        self.to_deal, self.turn = 52, self.first

    def due(self):
        return self.to_deal or int(bool(self.pending))

    def player(self):
        return None if self.due() or self.won is not None else self.turn

    def drawable(self):
        held = [card for row in (*self.rows, self.pending) for card in row]
        return [card for card in reference.DECK if card not in held] if self.due() else []

    def moves(self):
        """Take one uncovered card at a time, in every order."""
        found = set()
        for picks in product(range(4), repeat=4) if self.player() is not None else ():
            left = [len(row) - picks.count(number) for number, row in enumerate(self.rows)]
            counts = "".join(str(picks.count(number)) for number in range(4))
            if min(left) >= 0:
                found |= {f"{counts}/{row}" for row in range(4) if left[row]} or {counts}
        return sorted(found)

    def draw(self, card):
        if self.to_deal:
            next(row for row in self.rows if len(row) < 13).append(card)
            self.to_deal -= 1
            return
        hand, self.pending = self.pending, []
        self.count(hand, card)
        if self.won is None:
            self.first, self.round = (self.first + 1) % self.rules.players, self.round + 1
            self.new_round()

    def play(self, move):
        hand = [self.rows[row].pop() for row in range(4) for _ in range(int(move[row]))]
        if "/" in move:
            self.count(hand, self.rows[int(move[-1])][-1])
        else:
            assert self.turn == self.first
            self.pending = hand

    def count(self, hand, starter):
        points = reference.hand(hand, starter, False, True, **scoring(self.rules))
        self.counted.append((self.turn, points))
        self.discards += hand
        if self.scores()[self.turn] >= self.rules.target:
            self.won = self.turn
        self.turn = (self.turn + 1) % self.rules.players

    def scores(self):
        seats = range(self.rules.players)
        return tuple(sum(points for who, points in self.counted if who == seat) for seat in seats)

    def winner(self):
        return self.won

    def check(self, state):
        assert [reference.texts(row) for row in state.rows] == self.rows
        assert reference.texts(state.discards) == sorted(self.discards, key=reference.DECK.index)
        assert set(reference.texts(state.pending)) == set(self.pending)
        undealt = state.drawable() if self.to_deal else ()
        cards = [*sum(state.rows, ()), *state.discards, *state.pending, *undealt]
        assert reference.texts(sorted(cards)) == reference.DECK
        assert (state.round, state.first, state.turns) == (
            self.round,
            self.first,
            len(self.counted),
        )
        last = state.last_turn and (state.last_turn.player, state.last_turn.score.total)
        assert last == (self.counted[-1] if self.counted else None)

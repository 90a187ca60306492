"""A plain referee that shares no code with cribscore. Cards are texts such as "5H"."""

from itertools import combinations

from tests import reference
from tests.reference import DECK, pips


class GameOverError(Exception):
    """Someone has reached the target."""


class Referee:
    """Runs the game as a script, which stops whenever it needs a card or a move."""

    def __init__(self, players, target, dealer, scores, **switches):
        self.players, self.target, self.switches = players, target, switches
        self.dealer, self.scores = dealer, list(scores)
        self.round, self.winner, self.counts = 1, None, []
        self._script = self._game()
        self.phase, self.player, self.options = next(self._script)

    def step(self, choice):
        """Take one of `options`: a card drawn, or a move's text."""
        assert choice in self.options
        if self.player is not None:
            self.counts = []
        try:
            self.phase, self.player, self.options = self._script.send(choice)
        except GameOverError:
            self.phase, self.player, self.options = "over", None, []

    def _left_of(self, seat):
        return [(seat + step) % self.players for step in range(1, self.players + 1)]

    def _score(self, seat, kind, cards, points):
        self.counts.append((seat, kind, list(cards), points))
        side = {seat, (seat + 2) % 4} if self.players == 4 else {seat}
        for each in side:
            self.scores[each] += points
        if self.scores[seat] >= self.target:
            self.winner = min(side)
            raise GameOverError

    def _game(self):
        while True:
            yield from self._deal()
            self.dealer, self.round = self._left_of(self.dealer)[0], self.round + 1

    def _deal(self):
        seats, stock, size = self._left_of(self.dealer), list(DECK), 6 if self.players == 2 else 5
        self.hands, self.crib, self.starter = [[] for _ in seats], [], None
        self.played, self.pile = [], []
        places = [self.hands[seat] for seat in seats] * size + [self.crib] * (self.players == 3)
        for place in places:
            card = yield "deal", None, stock
            stock.remove(card)
            place.append(card)
            place.sort(key=DECK.index)
        for seat in seats:
            throws = [" ".join(cards) for cards in combinations(self.hands[seat], size - 4)]
            for card in (yield "throw", seat, throws).split():
                self.hands[seat].remove(card)
                self.crib.append(card)
            self.crib.sort(key=DECK.index)
        self.starter = yield "cut", None, stock
        if self.starter[0] == "J" and self.switches["starter_jack"]:
            self._score(self.dealer, "starter_jack", [self.starter], 2)
        shown = [(seat, "hand", list(self.hands[seat])) for seat in seats]
        yield from self._play(seats[0])
        for seat, kind, cards in [*shown, (self.dealer, "crib", self.crib)]:
            points = reference.hand(cards, self.starter, crib=kind == "crib", **self.switches)
            self._score(seat, kind, [*cards, self.starter], points)

    def _fitting(self, seat):
        return [card for card in self.hands[seat] if sum(map(pips, [*self.pile, card])) <= 31]

    def _play(self, seat):
        while any(self.hands):
            if self._fitting(seat):
                card = yield "play", seat, self._fitting(seat)
                self.hands[seat].remove(card)
                self.played.append((seat, card))
                self.pile = pile = [*self.pile, card]
                last = not any(map(self._fitting, range(self.players)))
                if last:
                    self.pile = []
                self._score(seat, "play", pile, reference.pegging(pile, last))
            seat = self._left_of(seat)[0]

"""A whole small game, with a chance step and a hidden card, that only the tests know of.

Each seat is dealt a card face down. In turn each names a card, and scores 1 for the rank of the
other's and 1 for its suit. Its moves are cards, so their text looks like a draw.
"""

from dataclasses import dataclass, replace

from cribscore import DECK, Card, IllegalMoveError, RecordError
from cribscore._base.chance import pick
from cribscore._base.checks import check_int, check_type
from cribscore._base.plain import plain, read_fields, read_state_dict, state_dict, unpack
from cribscore._base.rulebook import Rulebook, rule
from cribscore._protocol.events import WIN, Page, named
from cribscore._protocol.features import NO_CARDS, Encoding, FeatureLayout, Numbers, Places
from cribscore._protocol.opinions import Advice
from cribscore._protocol.state import mover, read_draw
from cribscore._protocol.variant import Variant


@dataclass(frozen=True)
class GuessRules(Rulebook):
    target: int = rule(2, "guesses in a game", allowed=range(1, 11))

    _in_every_save = ("target",)


@dataclass(frozen=True)
class _Table:
    rules: GuessRules
    held: tuple
    named: tuple
    scores: tuple
    num_players = 2

    cards_due = property(lambda self: 2 - len(self.held))
    is_over = property(lambda self: len(self.named) == self.rules.target)
    player = property(lambda self: None if self.cards_due or self.is_over else len(self.named) % 2)
    winner = property(lambda self: int(self.scores[1] > self.scores[0]) if self.is_over else None)

    def to_dict(self):
        return state_dict("guessing", self, held=self.held, named=self.named, **self._own())

    @classmethod
    def from_dict(cls, data):
        def build(data):
            rules = read_fields("rules", GuessRules, data["rules"])
            table = read_start(rules, {name: data[name] for name in ("held", "named", "scores")})
            return table if cls is GuessState else cls(*vars(table).values(), data["seat"])

        return read_state_dict("guessing", data, build)


@dataclass(frozen=True)
class GuessView(_Table):
    seat: int

    def legal_moves(self):
        return DECK if self.player == self.seat else ()

    def _own(self):
        return {"seat": self.seat}


@dataclass(frozen=True)
class GuessState(_Table):
    @classmethod
    def start(cls, rules=GuessRules()):
        return cls(check_type("rules", rules, GuessRules), (), (), (0, 0))

    def legal_moves(self):
        return () if self.player is None else DECK

    def play(self, move):
        card = Card.parse(move) if isinstance(move, str) else check_type("move", move, Card)
        seat, scores = mover(self, card), list(self.scores)
        hidden = self.held[1 - seat]
        scores[seat] += (card.rank is hidden.rank) + (card.suit is hidden.suit)
        return replace(self, named=(*self.named, card), scores=tuple(scores))

    def drawable(self):
        return tuple(card for card in DECK if card not in self.held) if self.cards_due else ()

    def draw(self, *cards):
        held = (*self.held, *read_draw(self, cards))
        if len(set(held)) < len(held):
            raise IllegalMoveError("that card is already dealt")
        return replace(self, held=held)

    def sample(self, rng):
        cards = self.drawable()
        return self.draw(cards[pick(rng, len(cards))]).sample(rng) if cards else self

    def seen_by(self, seat):
        check_int("seat", seat, 0, 1)
        held = tuple(card if at == seat else None for at, card in enumerate(self.held))
        return GuessView(self.rules, held, self.named, self.scores, seat)

    def _own(self):
        return {}


def write_start(state):
    return plain({"held": state.held, "named": state.named, "scores": state.scores})


def read_start(rules, start):
    held, named, scores = unpack("start", start, "held", "named", "scores")
    held, named = (tuple(text and Card.parse(text) for text in texts) for texts in (held, named))
    if len(scores) != 2:
        raise RecordError("there must be two scores")
    return GuessState(rules, held, named, tuple(check_int("a score", n, 0, 20) for n in scores))


def tell(first, before, step, after):
    page = Page(first, round=1, dealer=0, scores=before.scores, sides=2)
    if (seat := before.player) is not None:
        points = after.scores[seat] - before.scores[seat]
        words = f"{named(seat, 'names')} {step}."
        page.add("guess", words, seat, cards=[step], move=step, points=points)
    if after.winner is not None:
        page.add(WIN, f"{named(after.winner, 'wins')}.", after.winner)
    return page


def advise(view):
    cards = sorted(DECK, key=lambda card: card in view.held)
    return tuple(Advice(card, 0.5, 0.0 if card in view.held else 0.3, False) for card in cards)


LAYOUT = FeatureLayout(Places(1), Numbers(1))


def record(position, seat):
    card = (*position.held, None, None)[seat]
    return LAYOUT.pack(NO_CARDS if card is None else bytes([card.index]), position.player == seat)


GUESSING = Variant(
    name="guessing",
    state=GuessState,
    view=GuessView,
    rules=GuessRules,
    move=Card,
    read_move=lambda state, move: Card.parse(move) if isinstance(move, str) else move,
    players=range(2, 3),
    tell=tell,
    write_start=write_start,
    read_start=read_start,
    encoding=Encoding(
        actions=len(DECK),
        move_to_action=lambda card: card.index,
        action_to_move=lambda state, action: DECK[action],
        mask=lambda state: bytes(card in state.legal_moves() for card in DECK),
        layout=LAYOUT,
        record=record,
        longest=lambda rules: (rules.target, 2),
    ),
    greedy=lambda view: DECK[0],
    planner=lambda view: DECK[1],
    expert=lambda view: advise(view)[0].move,
    advise=advise,
    explain=lambda view, advice, ranked: ([("guess", advice.margin)], ["It is only a guess."]),
    win_chance=lambda state, seat: 0.5,
)

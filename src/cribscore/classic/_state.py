"""A position in classic cribbage as the referee knows it, and as one seat knows it.

A state gives views and a view guesses states, so the two classes live together.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import floor
from random import Random
from typing import Any, Literal, NoReturn, final

from cribscore._base.chance import pick
from cribscore._base.checks import check_int
from cribscore._base.naming import public
from cribscore._base.plain import read_state_dict, state_dict
from cribscore._cards.card import DECK, Card
from cribscore._cards.hand import HAND_SIZE, CardLike, CardsLike, spell
from cribscore._draw.pictures import deal_text
from cribscore._draw.svg import deal_svg
from cribscore._errors import CribError, IllegalMoveError, plural
from cribscore._kernel import compiled
from cribscore._protocol.state import mover, read_draw
from cribscore._scoring.pegging import LIMIT, peg_points, score_pegging
from cribscore._scoring.rules import starter_jack_points
from cribscore._scoring.totals import score_hand
from cribscore.classic._at_table.deal import read_table
from cribscore.classic._count import CRIB, PEG, Counted
from cribscore.classic._drawing import deal_picture, status
from cribscore.classic._guess import guess_face_down, guess_steps, unseen_cards
from cribscore.classic._move import BYTE, PACKED_DECK, Lay, legal_lays, read_lay, unpacked
from cribscore.classic._position import (
    CUT,
    NAME,
    OVER,
    PLAY,
    THROW,
    Cards,
    ClassicPosition,
    FaceDown,
    FaceUp,
    OwnCards,
)
from cribscore.classic._rules import DEALT, DEFAULT_CLASSIC, FROM_LEFT, THROWN, ClassicRules
from cribscore.classic._saved import read_state, read_view
from cribscore.classic._snapshot import (
    CommonParts,
    Snapshot,
    ViewSnapshot,
    check_snapshot,
    check_start,
    check_view_snapshot,
    snapshot_with,
)
from cribscore.classic._turns import next_turn

_new = object.__new__

# By seat and card index, what a card adds to `played`. Looking it up is faster than making it.
_ONE_PLAY = [[((seat, card),) for card in DECK] for seat in range(max(DEALT))]

# The properties that go into the dict of a state and of a view alike.
_COMMON_FIELDS = (
    "dealer",
    "round",
    "phase",
    "starter",
    "played",
    "pile",
    "count",
    "counts",
    "skunks",
)


@public("cribscore.classic")
@final
class ClassicState(ClassicPosition):
    """A game of classic cribbage at one moment, with every hand. Make one with `start`.

    A state never changes: `play`, `draw` and `sample` each return a new one. It shows all the
    hands, so give a player only their view of it, which is `seen_by(seat)`.

    >>> state = ClassicState.start().draw(*"5H 2C 5D 3C 6S 9H 7C TD JS QD KC KH".split())
    >>> state = state.play("JS KC").play("9H KH").draw("4D")
    >>> state.play("5H").play("TD").scores
    (2, 0)
    """

    __slots__ = ("_hands", "_stock", "_thrown")

    # The fields of `FaceDown`. They are slots here, so that a move need not make that record.
    _hands: Sequence[bytes]
    _thrown: Sequence[bytes]
    _stock: bytes

    @classmethod
    def start(
        cls,
        rules: ClassicRules = DEFAULT_CLASSIC,
        *,
        dealer: int = 0,
        scores: Iterable[int] | None = None,
    ) -> "ClassicState":
        """An empty table, with the first deal due.

        Args:
            rules: The options of the game.
            dealer: The seat that deals first.
            scores: Each seat's points so far, to begin in the middle of a game. Partners must
                have the same score.

        Raises:
            CribError: If there is no such seat, or a score is not below the target.
        """
        state = _new(cls)
        state._await_deal(check_start(rules, dealer, scores))
        return state

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """The cards that each seat still holds, sorted."""
        return tuple(map(unpacked, self._hands))

    @property
    def crib(self) -> tuple[Card, ...]:
        """The cards in the crib so far, sorted."""
        return unpacked(sorted(b"".join(self._thrown)))

    def legal_moves(self) -> tuple[Lay, ...]:
        """Every throw to the crib, or every card that keeps the count within 31, sorted.

        It is empty if nobody is to move.
        """
        face_up = self._face_up
        seat = face_up.player
        return () if seat is None else legal_lays(self._hands[seat], face_up.count)

    def play(self, move: Lay | CardLike | CardsLike) -> "ClassicState":
        """The state after a throw to the crib, or after a card is played.

        The move is a `Lay`, text such as "5H 6D", or the cards themselves, such as `(5, "H")`.

        A go is not a move: a seat that cannot play is skipped. After the last card of a deal, the
        hands and the crib are counted at once, and `counts` lists them.

        Raises:
            IllegalMoveError: If the rules forbid it, or nobody is to move.
        """
        if type(move) is not Lay:
            move = read_lay(move)
        before = self._face_up
        seat = before.player
        if seat is None:
            self._refuse(move)
        if before.phase == THROW:
            return self._after_throw(seat, move)

        hands, cards = [*self._hands], move.cards
        held, card = hands[seat], cards[0]
        hands[seat] = rest = held.replace(move._packed, b"")
        count = before.count + card.pips
        if count > LIMIT or len(cards) > 1 or rest == held:
            self._refuse(move)
        pile = before.pile + cards
        player, next_count = next_turn(hands, seat, count)
        last_card = next_count == 0

        # Four moves in five come this way, so the new state is filled once, and not copied first.
        after = FaceUp()
        after.rules, after.dealer, after.round = before.rules, before.dealer, before.round
        after.scores, after.starter, after.show = before.scores, before.starter, ()
        after.phase, after.player, after.due = PLAY, player, 0
        after.played = before.played + _ONE_PLAY[seat][card.index]
        after.pile, after.count = () if last_card else pile, next_count
        state = _new(ClassicState)
        state._face_up = after
        state._hands, state._thrown, state._stock = hands, self._thrown, self._stock

        if before.pile or last_card:  # a lead scores nothing, unless it is a last card too
            if compiled:
                points = score_pegging(pile, last_card=last_card)
            else:
                points = peg_points(pile, count, last_card)
            if points:
                after.peg(seat, points)
        if player is None and after.phase == PLAY:
            state._count_show((seat, PEG, pile))
        return state

    def drawable(self) -> tuple[Card, ...]:
        """The cards that could be dealt or cut next, sorted. Empty if no card is due."""
        return unpacked(self._stock) if self._face_up.due else ()

    def draw(self, *cards: CardLike) -> "ClassicState":
        """The state after these cards are dealt, or after this card is cut as the starter.

        Cards are dealt one at a time, beginning on the dealer's left. You may give the whole deal
        in one call, or a part of it.

        Raises:
            IllegalMoveError: If a card is already dealt, or there are more than `cards_due`.
        """
        drawn, state = read_draw(self, cards), self._copy()
        for card in drawn:
            if card.index not in state._stock:
                raise IllegalMoveError(
                    f"{card} is already dealt", cure="a deck has one of each card"
                )
            state._stock = state._stock.replace(BYTE[card.index], b"")
        if self._face_up.phase == CUT:
            state._cut(drawn[0])
        else:
            state._deal([card.index for card in drawn])
        return state

    def sample(self, rng: Random) -> "ClassicState":
        """Draw at random until a player is to move or the game is over."""
        due = self._face_up.due
        if not due:
            return self
        state, stock = self._copy(), bytearray(self._stock)
        size = len(stock)
        first = stock.pop(pick(rng, size))
        if self._face_up.phase == CUT:
            state._cut(DECK[first])
        else:  # the rest as `pick` would take them, without a call for each
            random, lefts = rng.random, range(size - 1, size - due, -1)
            state._deal([first, *[stock.pop(floor(random() * left)) for left in lefts]])
        state._stock = bytes(stock)
        return state

    def next_game(self) -> "ClassicState":
        """A new start under the same rules, in which the loser deals.

        Of several losers it is the one with the fewest points, and then the first from the
        dealer's left.
        """
        dealer = min(FROM_LEFT[self.num_players][self.dealer], key=self.scores.__getitem__)
        return self.start(self.rules, dealer=dealer)

    def seen_by(self, seat: int) -> "ClassicView":
        """That seat's view: the position without the cards that the seat has not seen.

        Raises:
            CribError: If there is no such seat.
        """
        if type(seat) is not int or not 0 <= seat < len(self._hands):
            seat = check_int("seat", seat, 0, len(self._hands) - 1)
        view = _new(ClassicView)
        view._face_up = self._face_up
        view._seat, view._hand, view._thrown = seat, self._hands[seat], self._thrown[seat]
        return view

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "ClassicState":
        """The state that `to_dict` wrote.

        Raises:
            RecordError: If a field is missing, unknown, impossible or at odds with the others.
        """
        return read_state_dict(NAME, data, lambda fields: restore(read_state(fields)))

    def to_dict(self) -> dict[str, Any]:
        """The position as JSON values, with every hand. Send a player their view's instead."""
        common = {name: getattr(self, name) for name in _COMMON_FIELDS}
        thrown = tuple(map(unpacked, self._thrown[:-1]))
        return state_dict(NAME, self, **common, hands=self.hands, thrown=thrown, crib=self.crib)

    def to_text(self, names: Sequence[str] | None = None) -> str:
        """The table as `print` shows it, with every hand. `names` has a name for each seat."""
        return deal_text(deal_picture(self, names))

    def to_svg(self, names: Sequence[str] | None = None) -> str:
        """The same table as an SVG image."""
        return deal_svg(deal_picture(self, names))

    def _after_throw(self, seat: int, move: Lay) -> "ClassicState":
        hands, thrown = [*self._hands], [*self._thrown]
        players = len(hands)
        thrown[seat] = throw = move._packed
        hands[seat] = kept = hands[seat].translate(None, throw)
        if len(kept) != HAND_SIZE or len(throw) != THROWN[players]:
            self._refuse(move)
        state = _new(ClassicState)
        state._hands, state._thrown, state._stock = hands, thrown, self._stock
        state._face_up = face_up = self._face_up.copy()
        face_up.show = ()
        if seat == face_up.dealer:
            face_up.phase, face_up.player, face_up.due = CUT, None, 1
        else:
            face_up.player = (seat + 1) % players
        return state

    def _refuse(self, move: Lay) -> NoReturn:
        problem, cure = self._obstacle(mover(self, move), move)
        raise IllegalMoveError(problem, cure=cure, move=move)

    def _obstacle(self, seat: int, move: Lay) -> tuple[str, str]:
        """The rule that forbids a move, and the cure. Neither tells of a card in any hand."""
        size, players = len(move.cards), self.num_players
        if self.phase == THROW and size != THROWN[players]:
            wanted = plural(THROWN[players], "card")
            return f"each player lays away {wanted} to the crib, not {size}", "keep four"
        if self.phase == PLAY and size != 1:
            return f"cards are played one at a time, not {size}", "play one card"
        for card in move.cards:
            if card.index not in self._hands[seat]:
                return f"player {seat} does not hold {card}", "lay only cards from the hand"
        count = self.count + move.cards[0].pips
        return f"{move} would take the count to {count}, past {LIMIT}", "play a card that fits"

    def _copy(self) -> "ClassicState":
        state = _new(ClassicState)
        state._face_up = self._face_up.copy()
        state._hands, state._thrown, state._stock = self._hands, self._thrown, self._stock
        return state

    # The next five methods change a new state, before anyone else has it.

    def _fill(self, face_up: FaceUp, face_down: FaceDown) -> None:
        self._face_up = face_up
        self._hands, self._thrown, self._stock = face_down

    def _await_deal(self, face_up: FaceUp) -> None:
        players = face_up.rules.players
        self._face_up = face_up
        self._hands, self._thrown = (b"",) * players, (b"",) * (players + 1)
        self._stock = PACKED_DECK

    def _deal(self, cards: list[int]) -> None:
        """Give out cards, by index, going on round the table from where the deal had got to."""
        face_up, hands, players = self._face_up, [*self._hands], len(self._hands)
        first = face_up.dealer + 1 + DEALT[players] - face_up.due
        face_up.due -= len(cards)
        if not face_up.due:
            face_up.phase, face_up.player = THROW, (face_up.dealer + 1) % players
            if DEALT[players] % players:  # the odd card goes to the crib
                self._thrown = (*self._thrown[:-1], BYTE[cards.pop()])
        for step in range(players):
            seat, share = (first + step) % players, cards[step::players]
            if hands[seat]:
                share += hands[seat]
            share.sort()
            hands[seat] = bytes(share)
        self._hands = hands

    def _cut(self, starter: Card) -> None:
        face_up = self._face_up
        face_up.phase, face_up.starter, face_up.due = PLAY, starter, 0
        face_up.player, _ = next_turn(self._hands, face_up.dealer, 0)
        if points := starter_jack_points(starter.rank, False, True, face_up.rules.scoring):
            face_up.peg(face_up.dealer, points)

    def _count_show(self, last_card: Counted) -> None:
        """Count the hands and the crib until someone wins. If nobody does, pass the deal on."""
        face_up = self._face_up
        show, rules = [last_card], face_up.rules.scoring
        for counted in face_up.whole_show(self._thrown):
            seat, kind, cards = counted
            show.append(counted)
            if points := score_hand(cards[:4], cards[4], crib=kind == CRIB, rules=rules):
                face_up.peg(seat, points)
            if face_up.phase == OVER:
                break
        else:
            dealer = (face_up.dealer + 1) % len(self._hands)
            face_up = FaceUp.before_deal(face_up.rules, dealer, face_up.round + 1, face_up.scores)
            self._await_deal(face_up)
        face_up.show = tuple(show)

    def _known_cards(self) -> tuple[tuple[Cards, ...], Cards]:
        return self.hands, self.crib

    def _identity(self) -> tuple[object, ...]:
        return *super()._identity(), tuple(self._hands), tuple(self._thrown)

    def __getstate__(self) -> tuple[Any, ...]:
        return _flattened(snapshot_of(self))

    def __setstate__(self, values: tuple[Any, ...]) -> None:
        self._fill(*check_snapshot(Snapshot(*_grouped(values))))

    def __repr__(self) -> str:
        hands = " / ".join(spell(hand) or "." for hand in self.hands)
        return f"<ClassicState: {hands}, scores {self.scores}. {status(self)}>"


@public("cribscore.classic")
@final
class ClassicView(ClassicPosition):
    """A position as one seat knows it: its own cards, and all that lies face up.

    A view is safe to give to a player or a bot. Get one from `ClassicState.seen_by`, or describe
    a real game to `from_table`.

    >>> view = ClassicView.from_table("5H 5D 6S 7C JS KC", own_crib=True)
    >>> view.phase, len(view.legal_moves()), len(view.unseen)
    ('throw', 15, 46)
    >>> view.guess(Random(1)).seen_by(0) == view
    True
    """

    __slots__ = ("_hand", "_seat", "_thrown")

    # The fields of `OwnCards`. They are slots here, so that `seen_by` need not make that record.
    _seat: int
    _hand: bytes
    _thrown: bytes

    def __init__(self) -> None:
        raise TypeError("make a view with state.seen_by(seat) or ClassicView.from_table()")

    @classmethod
    def from_table(
        cls,
        cards: CardsLike,
        *,
        own_crib: bool,
        thrown: CardsLike | None = None,
        starter: CardLike | None = None,
        played: CardsLike = "",
        scores: Iterable[int] = (0, 0),
        rules: ClassicRules = DEFAULT_CLASSIC,
    ) -> "ClassicView":
        """Your view of a real two-player table, as seat 0.

        It must be your turn. So if you dealt, your opponent is taken to have thrown already. If
        the last card played was yours, they are taken to have said go, unless the count restarted.

        Args:
            cards: The six cards that you were dealt.
            own_crib: Whether you dealt.
            thrown: The two that you laid away, once you have.
            starter: The starter, which is needed with `thrown`.
            played: Every card played so far by either side, in order. The word "go" may stand
                among them, and is checked.
            scores: Yours and then your opponent's, as the board shows them now.
            rules: The options of the game, which must be for two players.

        Raises:
            CardsError: If the cards could not lie so, or it cannot be your turn.
            CribError: If a score is not below the target, or the rules are not for two.
        """
        parts = read_table(
            cards,
            own_crib=own_crib,
            thrown=thrown,
            starter=starter,
            played=played,
            scores=scores,
            rules=rules,
        )
        return _restore_view(parts)

    @property
    def seat(self) -> int:
        """Whose view this is."""
        return self._seat

    @property
    def hand(self) -> tuple[Card, ...]:
        """The cards that this seat still holds, sorted."""
        return unpacked(self._hand)

    @property
    def thrown(self) -> tuple[Card, ...]:
        """The cards that this seat has laid away in this deal, sorted."""
        return unpacked(self._thrown)

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that this seat has not seen in this deal, sorted."""
        return unpacked(unseen_cards(self._face_up, self._hand + self._thrown))

    def legal_moves(self) -> tuple[Lay, ...]:
        """This seat's moves, sorted. Empty unless it is to move."""
        face_up = self._face_up
        return legal_lays(self._hand, face_up.count) if face_up.player == self._seat else ()

    def guess(
        self, rng: Random, *, opponent: Literal["random", "skilled"] = "skilled"
    ) -> ClassicState:
        """A whole state that fits all that this seat has seen, with the hidden cards guessed.

        A player who has said go gets no card that would have fitted. The guess ignores the score
        and the order in which a player chose to play. It weighs a hand and its throw apart, and
        guesses a partner like anyone else. `python -m benchmarks classic` compares the mean score
        of guessed hands with that of the hands that the expert really keeps.

        Args:
            rng: The source of chance.
            opponent: With "skilled", the others hold and have thrown what good players tend to,
                given the cards that they have played. That is an estimate, which is rougher with
                three or four players and may improve between releases. With "random", every state
                that fits is equally likely, so their hands are far weaker than real ones.

        Raises:
            CribError: If `opponent` is neither.
        """
        state = _new(ClassicState)
        state._fill(self._face_up, guess_face_down(self._face_up, self._own(), rng, opponent))
        return state

    def seen_by(self, seat: int) -> "ClassicView":
        """This same view. It lets one piece of code take either a state or a view.

        Raises:
            CribError: If `seat` is another seat.
        """
        if check_int("seat", seat, 0, self.num_players - 1) != self._seat:
            raise CribError(
                f"player {self._seat}'s view does not hold what player {seat} knows",
                cure=f"use state.seen_by({seat})",
            )
        return self

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "ClassicView":
        """The view that `to_dict` wrote.

        Raises:
            RecordError: If a field is missing, unknown, impossible or at odds with the others.
        """
        return read_state_dict(NAME, data, lambda fields: _restore_view(read_view(fields)))

    def to_dict(self) -> dict[str, Any]:
        """What to send this seat's player, as JSON values: all that a front end needs to draw."""
        fields = {name: getattr(self, name) for name in (*_COMMON_FIELDS, "seat", "hand", "thrown")}
        hand_sizes, crib_size = self._face_up.hand_sizes(), sum(self._face_up.throw_sizes())
        return state_dict(NAME, self, **fields, hand_sizes=hand_sizes, crib_size=crib_size)

    def to_text(self, names: Sequence[str] | None = None) -> str:
        """The table as `print` shows it to this seat. `names` has a name for each seat."""
        return deal_text(deal_picture(self, names))

    def to_svg(self, names: Sequence[str] | None = None) -> str:
        """The same table as an SVG image."""
        return deal_svg(deal_picture(self, names))

    def _own(self) -> OwnCards:
        return OwnCards(self._seat, self._hand, self._thrown)

    def _fill(self, face_up: FaceUp, own: OwnCards) -> None:
        self._face_up = face_up
        self._seat, self._hand, self._thrown = own

    def _known_cards(self) -> tuple[tuple[Cards, ...], Cards]:
        hands = tuple(self.hand if seat == self._seat else () for seat in range(self.num_players))
        return hands, self._face_up.shown_crib() or self.thrown

    def _identity(self) -> tuple[object, ...]:
        return *super()._identity(), self._seat, self._hand, self._thrown

    def __getstate__(self) -> tuple[Any, ...]:
        parts = ViewSnapshot(
            CommonParts.of(self._face_up),
            phase=self.phase,
            player=self.player,
            due=self.cards_due,
            pips=self.count,
            seat=self.seat,
            hand=self.hand,
            thrown=self.thrown,
        )
        return _flattened(parts)

    def __setstate__(self, values: tuple[Any, ...]) -> None:
        self._fill(*check_view_snapshot(ViewSnapshot(*_grouped(values))))

    def __repr__(self) -> str:
        holds = f"player {self._seat} holds {spell(self.hand) or 'nothing'}"
        return f"<ClassicView: {holds}, scores {self.scores}. {status(self)}>"


def known_to(position: ClassicState | ClassicView, seat: int) -> tuple[FaceUp, bytes, bytes]:
    """The face-up part, and a seat's hand and throw, packed. A view must be that seat's own."""
    if isinstance(position, ClassicState):
        return position._face_up, position._hands[seat], position._thrown[seat]
    return position._face_up, position._hand, position._thrown


def snapshot_of(state: ClassicState) -> Snapshot:
    """What is saved of a state."""
    face_down = FaceDown(state._hands, state._thrown, state._stock)
    return snapshot_with(CommonParts.of(state._face_up), face_down)


def restore(parts: Snapshot) -> ClassicState:
    """The state with these parts, unless they make an impossible position."""
    state = _new(ClassicState)
    state._fill(*check_snapshot(parts))
    return state


def _restore_view(parts: ViewSnapshot) -> ClassicView:
    view = _new(ClassicView)
    view._fill(*check_view_snapshot(parts))
    return view


def retell(view: ClassicView, steps: Sequence[Card | Lay], rng: Random) -> list[Card | Lay]:
    """`view.guess`, as the steps that lead to it. `steps` are those that led to the view."""
    return guess_steps(view._face_up, view._own(), steps, rng)


def _flattened(parts: Snapshot | ViewSnapshot) -> tuple[Any, ...]:
    """Parts as a pickle holds them: in one plain tuple, which names no private class."""
    return *parts.common, *parts[1:]


def _grouped(values: tuple[Any, ...]) -> tuple[Any, ...]:
    """The fields of the parts that were `_flattened`."""
    size = len(CommonParts._fields)
    return CommonParts(*values[:size]), *values[size:]

"""The two parts of a position: what lies face up, and what lies face down.

A state has both. A view has the same face-up part, and one seat's share of the rest.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, TypeAlias

from cribscore._base.frozen import State
from cribscore._cards.card import DECK, Card
from cribscore._cards.hand import HAND_SIZE
from cribscore._scoring.rules import starter_jack_points
from cribscore.classic._count import CRIB, HAND, PEG, STARTER_JACK, Count, Counted, itemised
from cribscore.classic._move import Lay
from cribscore.classic._rules import DEALT, FROM_LEFT, SIDES, SKUNKS, THROWN, ClassicRules
from cribscore.classic._turns import Plays, last_pile, least_pips

NAME = "classic"
PHASES = DEAL, THROW, CUT, PLAY, OVER = "deal", "throw", "cut", "play", "over"

Cards: TypeAlias = tuple[Card, ...]


class FaceDown(NamedTuple):
    """The cards that are hidden from some seat, packed. States share them, so none may change."""

    hands: Sequence[bytes]
    # The cards that each seat has thrown. The last item has those dealt straight to the crib.
    thrown: Sequence[bytes]
    stock: bytes  # the cards not dealt


class OwnCards(NamedTuple):
    """One seat's share of the face-down cards, packed."""

    seat: int
    hand: bytes
    thrown: bytes


@dataclass(slots=True, init=False)
class FaceUp:
    """All that every seat knows. `ClassicPosition` describes the fields.

    A state and its views share one of these, so only a new one or a `copy` may be changed, before
    any position has it. It is not frozen, because a frozen one takes far longer to make.
    """

    rules: ClassicRules
    dealer: int
    round: int
    scores: tuple[int, ...]
    phase: str
    player: int | None
    due: int
    starter: Card | None
    played: Plays
    pile: Cards
    count: int
    show: tuple[Counted, ...]  # a deal's last card and its show, until the next move

    @staticmethod
    def before_deal(
        rules: ClassicRules, dealer: int, round: int, scores: tuple[int, ...]
    ) -> "FaceUp":
        """An empty table, with all of a deal due."""
        new = FaceUp()
        new.rules, new.dealer, new.round = rules, dealer, round
        new.scores, new.starter, new.show = scores, None, ()
        new.phase, new.player, new.due = DEAL, None, DEALT[rules.players]
        new.played, new.pile, new.count = (), (), 0
        return new

    def copy(self) -> "FaceUp":
        new = FaceUp()
        new.rules, new.dealer, new.round = self.rules, self.dealer, self.round
        new.scores, new.starter, new.show = self.scores, self.starter, self.show
        new.phase, new.player, new.due = self.phase, self.player, self.due
        new.played, new.pile, new.count = self.played, self.pile, self.count
        return new

    def peg(self, seat: int, points: int) -> None:
        """Give points to a seat and its partner, and end the game if they reach the target."""
        scores, rules = self.scores, self.rules
        score = scores[seat] + points
        if rules.players == 3:
            self.scores = (*scores[:seat], score, *scores[seat + 1 :])
        else:  # two sides, which take the seats in turn
            sides = (scores[0], score) if seat % 2 else (score, scores[1])
            self.scores = sides if rules.players == 2 else sides + sides
        if score >= rules.target:
            self.phase, self.player = OVER, None

    def winner(self) -> int | None:
        return self.scores.index(max(self.scores)) if self.phase == OVER else None

    def counted(self) -> tuple[Counted, ...]:
        """What `counts` itemises. Only a show is stored: the rest can be read off the table."""
        if self.show:
            return self.show
        if self.played:
            seat, _ = self.played[-1]
            return ((seat, PEG, self.pile or last_pile(self.rules.players, self.played)),)
        if self.starter and starter_jack_points(self.starter.rank, False, True, self.rules.scoring):
            return ((self.dealer, STARTER_JACK, (self.starter,)),)
        return ()

    def counts(self) -> tuple[Count, ...]:
        last_card, rules = not self.pile, self.rules.scoring
        return tuple([itemised(each, last_card, rules) for each in self.counted()])

    def whole_show(self, thrown: Sequence[bytes]) -> list[Counted]:
        """The hands, and the crib that `thrown` makes, in counting order, once all is played."""
        starter, players = self.starter, self.rules.players
        assert starter is not None
        kept: list[list[int]] = [[] for _ in range(players)]
        for seat, card in self.played:
            kept[seat].append(card.index)
        show: list[Counted] = []
        for seat in FROM_LEFT[players][self.dealer]:
            one, two, three, four = sorted(kept[seat])
            show.append((seat, HAND, (DECK[one], DECK[two], DECK[three], DECK[four], starter)))
        a, b, c, d = sorted(b"".join(thrown))
        show.append((self.dealer, CRIB, (DECK[a], DECK[b], DECK[c], DECK[d], starter)))
        return show

    def shown_crib(self) -> Cards:
        """This deal's crib if it lies face up, which is when it has won the game."""
        if self.phase == OVER and self.show:
            _, kind, cards = self.show[-1]
            if kind == CRIB:
                return cards[:-1]
        return ()

    def hand_sizes(self) -> list[int]:
        """How many cards each seat holds."""
        players = self.rules.players
        if self.phase == DEAL:
            dealt = self.dealing_order()[: -self.due]
            return [dealt.count(seat) for seat in range(players)]
        sizes = [HAND_SIZE] * players
        if self.phase == THROW:
            for seat in self._yet_to_throw():
                sizes[seat] += THROWN[players]
        for seat, _ in self.played:
            sizes[seat] -= 1
        return sizes

    def throw_sizes(self) -> list[int]:
        """How many cards each seat has thrown. The last item counts those dealt to the crib."""
        players = self.rules.players
        if self.phase == DEAL:
            return [0] * (players + 1)
        sizes = [THROWN[players]] * players + [HAND_SIZE - THROWN[players] * players]
        if self.phase == THROW:
            for seat in self._yet_to_throw():
                sizes[seat] = 0
        return sizes

    def dealing_order(self) -> tuple[int, ...]:
        """The seat that gets each card dealt. The number after the last seat's means the crib."""
        players = self.rules.players
        seats = FROM_LEFT[players][self.dealer] * (HAND_SIZE + THROWN[players])
        return seats + (players,) * (DEALT[players] - len(seats))

    def least_pips(self) -> list[int]:
        """By seat, the fewest pips that a card still held can have, given the goes so far."""
        mover = self.player if self.phase == PLAY else None
        return least_pips(self.rules.players, self.dealer, self.played, mover, self.count)

    def _yet_to_throw(self) -> tuple[int, ...]:
        seats = FROM_LEFT[self.rules.players][self.dealer]
        return seats[seats.index(self.player) :]


class ClassicPosition(State):
    """What a state and a view have in common: the face-up part, as read-only properties."""

    __slots__ = ("_face_up",)

    _face_up: FaceUp

    @property
    def rules(self) -> ClassicRules:
        """The options of this game."""
        return self._face_up.rules

    @property
    def dealer(self) -> int:
        """The seat that deals this round, and has the crib."""
        return self._face_up.dealer

    @property
    def round(self) -> int:
        """Which deal of the game this is, from 1."""
        return self._face_up.round

    @property
    def phase(self) -> str:
        """What happens next: "deal", "throw", "cut", "play" or "over"."""
        return self._face_up.phase

    @property
    def starter(self) -> Card | None:
        """This deal's starter, once it is cut."""
        return self._face_up.starter

    @property
    def played(self) -> tuple[tuple[int, Card], ...]:
        """The seat and the card for each card of this deal's play, in order."""
        return self._face_up.played

    @property
    def pile(self) -> tuple[Card, ...]:
        """The cards played since the count restarted, in order."""
        return self._face_up.pile

    @property
    def count(self) -> int:
        """The running count of the play, up to 31. It is 0 again as soon as nobody can play."""
        return self._face_up.count

    @property
    def counts(self) -> tuple[Count, ...]:
        """What the latest move scored, and any starter jack cut since, itemised and in order.

        After the last card of a deal, that includes the hands and the crib. They stay here while
        the next hands are dealt, until someone throws. Equal positions may differ in `counts`.
        """
        return self._face_up.counts()

    @property
    def num_players(self) -> int:
        """How many play: 2, 3 or 4."""
        return self._face_up.rules.players

    @property
    def player(self) -> int | None:
        """Who throws or plays now: None while cards are due, and at the end."""
        return self._face_up.player

    @property
    def cards_due(self) -> int:
        """How many cards are still to be dealt, or 1 at the cut."""
        return self._face_up.due

    @property
    def is_over(self) -> bool:
        """Whether someone has reached the target."""
        return self._face_up.phase == OVER

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's points. Partners have the same."""
        return self._face_up.scores

    @property
    def winner(self) -> int | None:
        """The seat that reached the target, or None until then. Partners win as seat 0 or 1."""
        return self._face_up.winner()

    @property
    def skunks(self) -> tuple[int, ...]:
        """How badly each seat lost: 1 for a skunk, 2 for a double skunk, and otherwise 0.

        A skunk is 31 or more points short of the target, and a double skunk 61 or more.
        """
        if not self.is_over:
            return (0,) * self.num_players
        target = self.rules.target
        return tuple(sum(target - score >= short for short in SKUNKS) for score in self.scores)

    def legal_moves(self) -> tuple[Lay, ...]:
        raise NotImplementedError

    def distinct_moves(self) -> tuple[Lay, ...]:
        """The legal moves that a search needs: every throw, or in the play one card of each rank.

        Suits count only in the show, which has all four cards whatever their order of play.
        """
        moves = self.legal_moves()
        if self._face_up.phase != PLAY:
            return moves
        return tuple([next(alike) for _, alike in groupby(moves, lambda lay: lay.cards[0].rank)])

    def _known_cards(self) -> tuple[tuple[Cards, ...], Cards]:
        """As much as is known of each seat's hand, and of the crib."""
        raise NotImplementedError

    def _identity(self) -> tuple[object, ...]:
        up = self._face_up
        deal = up.rules, up.dealer, up.round, up.scores, up.player, up.due
        return *deal, up.starter, up.played, up.count, up.shown_crib()


def face_up_of(position: ClassicPosition) -> FaceUp:
    """A position's face-up part, to be read and never changed."""
    return position._face_up


def known_cards(position: ClassicPosition) -> tuple[tuple[Cards, ...], Cards]:
    """As much as a state or a view knows of each seat's hand, and of the crib."""
    return position._known_cards()


def same_side(rules: ClassicRules, seat: int, other: int) -> bool:
    """Whether two seats share a score: they are the same, or partners."""
    return (seat - other) % SIDES[rules.players] == 0

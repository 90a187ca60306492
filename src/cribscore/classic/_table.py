"""All of a position that every seat can see, which a state and a view both have."""

from typing import Self

from cribscore._cards.card import Card
from cribscore._cards.hand import HAND_SIZE
from cribscore._frozen import State
from cribscore._scoring.pegging import LIMIT
from cribscore._scoring.rules import starter_jack_points
from cribscore.classic._count import CRIB, PEG, STARTER_JACK, Count, Counted, itemised
from cribscore.classic._rules import DEALT, FROM_LEFT, SIDES, SKUNKS, THROWN, ClassicRules

NAME = "classic"
PHASES = DEAL, THROW, CUT, PLAY, OVER = "deal", "throw", "cut", "play", "over"

Played = tuple[tuple[int, Card], ...]


class Table(State):
    """The open part of a position."""

    __slots__ = (
        "_count",
        "_dealer",
        "_due",
        "_phase",
        "_pile",
        "_played",
        "_player",
        "_round",
        "_rules",
        "_scores",
        "_show",
        "_starter",
    )

    _rules: ClassicRules
    _dealer: int
    _round: int
    _scores: tuple[int, ...]
    _phase: str
    _player: int | None
    _due: int
    _starter: Card | None
    _played: Played
    _pile: tuple[Card, ...]
    _count: int
    _show: tuple[Counted, ...]  # a deal's last card and its show, until the next move

    @property
    def rules(self) -> ClassicRules:
        """The options of this game."""
        return self._rules

    @property
    def dealer(self) -> int:
        """The seat that deals this round, and has the crib."""
        return self._dealer

    @property
    def round(self) -> int:
        """Which deal of the game this is, from 1."""
        return self._round

    @property
    def phase(self) -> str:
        """What happens next: "deal", "throw", "cut", "play" or "over"."""
        return self._phase

    @property
    def starter(self) -> Card | None:
        """This deal's starter, once it is cut."""
        return self._starter

    @property
    def played(self) -> tuple[tuple[int, Card], ...]:
        """The seat and the card for each card of this deal's play, in order."""
        return self._played

    @property
    def pile(self) -> tuple[Card, ...]:
        """The cards played since the count restarted, in order."""
        return self._pile

    @property
    def count(self) -> int:
        """The pips in the pile. It is 0 again as soon as nobody can play."""
        return self._count

    @property
    def counts(self) -> tuple[Count, ...]:
        """All that was counted from the last move on, in order.

        A show is still here once the next hands are dealt. It is no part of equality.
        """
        last_card, rules = not self._pile, self._rules.scoring
        return tuple([itemised(each, last_card, rules) for each in counted(self)])

    @property
    def num_players(self) -> int:
        """How many play: 2, 3 or 4."""
        return self._rules.players

    @property
    def player(self) -> int | None:
        """Who throws or plays now: None while cards are due, and at the end."""
        return self._player

    @property
    def cards_due(self) -> int:
        """How many cards are still to be dealt, or 1 at the cut."""
        return self._due

    @property
    def is_over(self) -> bool:
        """Whether someone has reached the target."""
        return self._phase == OVER

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's points. Partners have the same."""
        return self._scores

    @property
    def winner(self) -> int | None:
        """The seat that reached the target, or of partners the lower: None until the end."""
        return self._scores.index(max(self._scores)) if self._phase == OVER else None

    @property
    def skunks(self) -> tuple[int, ...]:
        """By seat: 1 for a loser 31 or more short of the target, 2 for 61 or more, and else 0."""
        target, over = self._rules.target, self._phase == OVER
        return tuple(sum(over and target - score >= by for by in SKUNKS) for score in self._scores)

    def _copy_table(self, other: "Table") -> None:
        self._rules, self._dealer, self._round = other._rules, other._dealer, other._round
        self._scores, self._phase, self._player = other._scores, other._phase, other._player
        self._due, self._starter, self._played = other._due, other._starter, other._played
        self._pile, self._count, self._show = other._pile, other._count, other._show

    def _become(self, other: Self) -> None:
        self._copy_table(other)
        super()._become(other)

    def _identity(self) -> tuple[object, ...]:
        deal = self._rules, self._dealer, self._round, self._scores, self._player, self._due
        return *deal, self._starter, self._played, self._count, shown_crib(self)


TABLE_FIELDS = "dealer", "round", "phase", "starter", "played", "pile", "count", "counts", "skunks"


def counted(table: Table) -> tuple[Counted, ...]:
    """What `counts` itemises. Only a show has to be kept: the rest can be read off the table."""
    return table._show or last_counted(table._rules, table._dealer, table._starter, table._played)


def last_counted(
    rules: ClassicRules, dealer: int, starter: Card | None, played: Played
) -> tuple[Counted, ...]:
    """The last card played, or before the play a starter jack."""
    if played:
        return ((played[-1][0], PEG, last_pile(played)),)
    if starter and starter_jack_points(starter.rank, False, True, rules.scoring):
        return ((dealer, STARTER_JACK, (starter,)),)
    return ()


def last_pile(played: Played) -> tuple[Card, ...]:
    """The pile that the last card went on. A card that fits must be played, so the cards tell."""
    pile: list[Card] = []
    count = 0
    for _, card in played:
        if count + card.pips > LIMIT:
            pile, count = [], 0
        pile.append(card)
        count += card.pips
    return tuple(pile)


def shown_crib(table: Table) -> tuple[Card, ...]:
    """This deal's crib if it lies face up, which is when it has won the game."""
    if table._phase == OVER and table._show and table._show[-1][1] == CRIB:
        return table._show[-1][2][:-1]
    return ()


def card_places(rules: ClassicRules, dealer: int) -> tuple[int, ...]:
    """The seat that gets each card dealt. The place after the last seat is the crib."""
    players = rules.players
    seats = FROM_LEFT[players][dealer] * (HAND_SIZE + THROWN[players])
    return seats + (players,) * (DEALT[players] - len(seats))


def sizes(table: Table) -> tuple[list[int], list[int]]:
    """How many cards each seat holds; and how many each has put in the crib, and last the deal."""
    players, each = table._rules.players, THROWN[table._rules.players]
    if table._phase == DEAL:
        places = card_places(table._rules, table._dealer)[: -table._due]
        return [places.count(seat) for seat in range(players)], [0] * (players + 1)
    held, thrown = [HAND_SIZE] * players, [each] * players + [HAND_SIZE - each * players]
    if table._phase == THROW:
        order = FROM_LEFT[players][table._dealer]
        for seat in order[order.index(table._player) :]:
            held[seat], thrown[seat] = HAND_SIZE + each, 0
    for seat, _ in table._played:
        held[seat] -= 1
    return held, thrown


def same_side(rules: ClassicRules, seat: int, other: int) -> bool:
    """Whether two seats share a score: they are the same, or partners."""
    return (seat - other) % SIDES[rules.players] == 0

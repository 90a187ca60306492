"""The story of a game: its events, and how they are told.

Each game writes the events of one step on a `Page`. `_game/narrator.py` joins the pages up.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2s
from typing import Any, Literal, TypeAlias

from cribscore._base.naming import public
from cribscore._base.plain import plain_fields
from cribscore._cards.card import Card
from cribscore._draw.names import is_you, read_names
from cribscore._scoring.score import Score

WIN = "win"
MARK = r"(\d{1,9})-[0-9a-f]{12}"  # an event's index, and a digest of the story up to it

# Who hears a story: a seat, None for a spectator, or "all" for the referee who knows every card.
Listener: TypeAlias = int | Literal["all"] | None


@public("cribscore")
@dataclass(frozen=True, repr=False)
class Event:
    """One thing that happened at the table, from `Game.events`.

    Attributes:
        index: Its place in the story, from 0. It is the same for every seat.
        round: The deal or round, from 1.
        dealer: The seat that dealt or began that round.
        kind: What happened, such as "play" or "crib". The manual lists each game's kinds.
        player: The seat concerned, or None.
        cards: The cards concerned. A counted hand or crib ends with its starter.
        move: The move that it records, or None.
        score: What was counted, itemised, or None if nothing was counted.
        points: What it adds to the score of that seat's side, which may be 0.
        scores: Each seat's points after it.
        mark: A short text that stands for the story up to here, as its seat knows it. Pass it as
            `since` to `Game.events`. Equal events may differ in it.

    >>> from cribscore import Game
    >>> from cribscore.boardless import BoardlessState
    >>> starter, draw = Game(BoardlessState.start(), seed=1).events()
    >>> draw.kind, draw.player, draw.describe(["North", "South"])
    ('draw', 1, 'South turns up QC.')
    """

    index: int
    round: int
    dealer: int
    kind: str
    player: int | None
    cards: tuple[Card, ...]
    move: Any
    score: Score[Card] | None
    points: int
    scores: tuple[int, ...]
    _words: str = field(default="", compare=False)  # the sentence, as `Page.add` takes it
    mark: str = field(default="", compare=False)

    def describe(self, names: Sequence[str] | None = None) -> str:
        """One sentence that a player would say, such as "North plays 7C, making 15 for 2."

        Args:
            names: A name for each seat. By default they are "Player 0", "Player 1" and so on.
                The name "You" gets its own grammar: "You play 7C."

        Raises:
            CribError: If there is not one name for each seat.
        """
        sentence = self._words.format(*map(_Name, read_names(names, len(self.scores))))
        return re.sub(r"^y(?=our? )", "Y", sentence)  # other names stay as they are written

    def to_dict(self) -> dict[str, Any]:
        """The attributes as JSON values, with the cards and the move as text."""
        return plain_fields(self)

    def __repr__(self) -> str:
        return f"<Event {self.index}, {self.kind}: {self.describe()}>"


class Page:
    """The events of one step of a game, numbered and scored as the game adds them."""

    def __init__(
        self, first: int, *, round: int, dealer: int, scores: tuple[int, ...], sides: int
    ) -> None:
        self.first = first  # the index of its first event
        self.events: list[Event] = []
        self._round = round
        self._dealer = dealer
        self._scores = scores
        self._sides = sides
        self._veiled: dict[int, Event] = {}  # by index: a secret event, as the other seats see it

    def add(
        self,
        kind: str,
        words: str,
        player: int | None = None,
        *,
        cards: Iterable[Card] = (),
        move: object = None,
        score: Score[Any] | None = None,
        points: int = 0,
        words_for_others: str | None = None,
    ) -> None:
        """Add the next event. It gives the player's side the total of `score`, or else `points`.

        In `words`, a seat's name is written with `named`. If there are `words_for_others`, the
        other seats get that sentence, and neither the cards nor the move.
        """
        if score is not None:
            points = score.total
        if player is not None:
            self._scores = tuple(
                before + points if (seat - player) % self._sides == 0 else before
                for seat, before in enumerate(self._scores)
            )
        event = Event(
            index=self.first + len(self.events),
            round=self._round,
            dealer=self._dealer,
            kind=kind,
            player=player,
            cards=tuple(cards),
            move=move,
            score=score,
            points=points,
            scores=self._scores,
            _words=words,
        )
        self.events.append(event)
        if words_for_others is not None:
            self._veiled[event.index] = replace(event, cards=(), move=None, _words=words_for_others)

    def known_to(self, listener: Listener) -> list[Event]:
        """The events without the cards that the listener may not know."""
        return [
            event if listener in ("all", event.player) else self._veiled.get(event.index, event)
            for event in self.events
        ]


def marked(events: Sequence[Event], mark: str) -> list[Event]:
    """The events with their marks, given the mark of the one before them.

    Each mark is made from the last, so it changes if anything earlier in the story does. Pass the
    events as their listener knows them, and no hidden card can be worked out from a mark.
    """
    found = []
    for event in events:
        cards = [card.index for card in event.cards]
        facts = mark, event.round, event.dealer, event.kind, cards, event.scores, event._words
        mark = f"{event.index}-{blake2s(repr(facts).encode(), digest_size=6).hexdigest()}"
        found.append(replace(event, mark=mark))
    return found


def named(seat: int, verb: str = "") -> str:
    """The place of a seat's name in a sentence, with the verb or the "'s" that follows it.

    `named(1, "plays")` becomes "South plays" or "you play", and `named(1, "'s")` becomes "South's"
    or "your".
    """
    return f"{{{seat}:{verb}}}"


def counted(subject: str, cards: str, score: Score[Any]) -> str:
    """The sentence for a count: "North's crib, 2C 4D 6H 8S with KD, scores nothing."."""
    return f"{subject}, {cards}, scores {score.total or 'nothing'}."


@dataclass(frozen=True)
class _Name:
    """A name that fills the places which `named` makes."""

    text: str

    def __format__(self, verb: str) -> str:
        you = is_you(self.text)
        if verb == "'s":
            return "your" if you else f"{self.text}'s"
        if you:
            verb = {"is": "are", "has": "have"}.get(verb, verb.removesuffix("s"))
        name = "you" if you else self.text
        return f"{name} {verb}" if verb else name


# How a game tells one step: from the index of its first event, the state before, the step, and the
# state after.
Tell: TypeAlias = Callable[[int, Any, Any, Any], Page]

"""The play at a real two-player table: reading it with its goes, and checking it turn by turn.

You are seat 0, and the errors here speak of "you" and "your opponent".
"""

from collections.abc import Sequence
from dataclasses import dataclass

from cribscore._cards.card import DECK, Card
from cribscore._cards.goes import GO, MUST_PLAY, Go, goes_after_each, is_go, with_goes
from cribscore._cards.hand import (
    HAND_SIZE,
    distinct,
    has_no_order,
    parse_cards,
    read_card,
    read_each,
)
from cribscore._errors import CardsError, wrong_type
from cribscore._scoring.pegging import LIMIT, score_pegging
from cribscore.classic._move import FITS, packed
from cribscore.classic._position import Cards
from cribscore.classic._turns import next_turn

YOU, THEY = 0, 1

# Cures that name something in Python. The command line has its own words for each.
OWN_CRIB = "pass own_crib=True"
NOT_OWN_CRIB = "pass own_crib=False"

_KING = DECK[-1]


@dataclass(frozen=True)
class PlayedCard:
    """A card that was played, and what followed from it."""

    seat: int
    card: Card
    count: int  # with this card
    points: int  # with the point for a go or the last card
    goes: int  # how many were written after it


@dataclass(frozen=True)
class Play:
    """The play so far, and whose turn it is if your opponent says go whenever they might."""

    turns: tuple[PlayedCard, ...]
    player: int | None  # None once all eight cards are down
    count: int


def read_played(played: object) -> tuple[Card | Go, ...]:
    """The cards and goes of `played`, in order."""
    if has_no_order(played):
        raise wrong_type("played", "in the order of play: text, a list or a tuple", played)
    if isinstance(played, str):
        calls = with_goes(played, parse_cards)
    else:
        calls = read_each(played, _card_or_go)
    distinct(tuple(call for call in calls if isinstance(call, Card)))
    return calls


def _card_or_go(item: object) -> Card | Go:
    return GO if is_go(item) else read_card(item)


def follow(kept: Cards, dealer: int, calls: Sequence[Card | Go]) -> Play:
    """Follow the play from the first lead. Any card that you did not keep is your opponent's.

    Raises:
        CardsError: If a card is out of turn, or the cards contradict a go.
    """
    cards, goes = [call for call in calls if isinstance(call, Card)], goes_after_each(calls)
    theirs = [card for card in cards if card not in kept]
    if len(theirs) > HAND_SIZE:
        raise CardsError(
            f"your opponent keeps {HAND_SIZE} cards, but {len(theirs)} of those played "
            "are not yours",
            cure="check your cards and those played",
        )
    # A card of theirs that we never see may be as high as can be, so a king stands for it.
    hands = [[*kept], theirs + [_KING] * (HAND_SIZE - len(theirs))]
    if cards and (cards[0] in kept) == (dealer == YOU):
        raise _wrong_lead(cards[0], dealer)

    turns: list[PlayedCard] = []
    pile: list[Card] = []
    player, count = next_turn([packed(hand) for hand in hands], dealer, 0)
    for card, written in zip(cards, goes, strict=True):
        seat = YOU if card in kept else THEY
        assert player is not None  # somebody holds this card
        if seat != player or count + card.pips > LIMIT:
            why = _could_play(player, hands, count)
            raise CardsError(f"{card} cannot come next: {why}", cure=MUST_PLAY)
        hands[seat].remove(card)
        pile = [*pile, card] if count else [card]
        made = count + card.pips
        _check_goes(written, seat, hands, made)
        player, count = next_turn([packed(hand) for hand in hands], seat, made)
        turns.append(
            PlayedCard(seat, card, made, score_pegging(pile, last_card=not count), written)
        )
    return Play(tuple(turns), player, count)


def _check_goes(goes: int, last: int, hands: Sequence[Sequence[Card]], count: int) -> None:
    """After a card, the first go is the other player's, and a second is that of its own player."""
    if goes > len(hands):
        raise CardsError(f"there are {goes} goes in a row", cure="each player says go once")
    for seat in (1 - last, last)[:goes]:
        if hands[seat] and min(hands[seat]).index < FITS[count]:
            raise CardsError(
                f"a go is written where {_could_play(seat, hands, count)}",
                cure=MUST_PLAY,
            )


def _could_play(seat: int, hands: Sequence[Sequence[Card]], count: int) -> str:
    """Why a seat cannot have said go at this count."""
    lowest, where = min(hands[seat]), f"at a count of {count}" if count else "as a new lead"
    if seat == YOU:
        return f"you could have played {lowest} {where}"
    if count + _KING.pips <= LIMIT:
        return f"your opponent could have played any card {where}"
    return f"your opponent could have played {lowest} {where}"


def _wrong_lead(card: Card, dealer: int) -> CardsError:
    if dealer == YOU:
        return CardsError(f"you led {card}, so your opponent dealt", cure=NOT_OWN_CRIB)
    return CardsError(f"your opponent led {card}, so you dealt", cure=OWN_CRIB)


def unwritten_goes(play: Play) -> list[int]:
    """The counts at which your opponent is taken to have said go, though none is written."""
    counts, held, gone = [], HAND_SIZE, False
    next_turns: list[tuple[int | None, int]] = [
        (turn.seat, turn.count - turn.card.pips) for turn in play.turns[1:]
    ]
    next_turns.append((play.player, play.count))
    for turn, (player, count) in zip(play.turns, next_turns, strict=False):
        held -= turn.seat == THEY
        # They were passed over if the count began again, or if you went on after your own card.
        passed = not count or player == turn.seat == YOU
        # One go after their own card is yours. If nothing follows it, they might yet have played.
        needed = 2 if turn.seat == THEY and turn is play.turns[-1] else 1
        if passed and held and not gone and turn.count < LIMIT and turn.goes < needed:
            counts.append(turn.count)
        gone = count > 0 and (gone or passed)
    return counts

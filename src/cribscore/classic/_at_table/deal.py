"""The parts of a view, from what a player at a real two-player table can tell."""

from typing import NamedTuple

from cribscore._base.checks import check_flag, check_type
from cribscore._cards.card import Card
from cribscore._cards.hand import HAND_SIZE, read_card, read_cards
from cribscore._errors import CardsError, CribError
from cribscore.classic._at_table.play import THEY, YOU, Play, follow, read_played
from cribscore.classic._position import PLAY, THROW, Cards, FaceUp
from cribscore.classic._rules import THROWN, ClassicRules
from cribscore.classic._snapshot import CommonParts, ViewSnapshot, read_scores


class SeenDeal(NamedTuple):
    """What you have seen of one deal."""

    dealer: int
    cards: Cards  # all six
    thrown: Cards
    starter: Card | None
    play: Play


def read_deal(
    cards: object, *, own_crib: bool, thrown: object, starter: object, played: object
) -> SeenDeal:
    """Read a deal, finished or not, and refuse one that cannot have gone that way."""
    dealer = YOU if check_flag("own_crib", own_crib) else THEY
    six, calls = read_cards(cards), read_played(played)
    away = () if thrown is None else read_cards(thrown)
    cut = None if starter is None else read_card(starter)
    _check_cards(six, away, cut, tuple(call for call in calls if isinstance(call, Card)))
    kept = tuple(card for card in six if card not in away)
    return SeenDeal(dealer, six, away, cut, follow(kept, dealer, calls))


def read_two_scores(scores: object, rules: ClassicRules) -> tuple[int, ...]:
    """Your score and your opponent's, under rules that must be for two."""
    if check_type("rules", rules, ClassicRules).players != 2:
        raise CribError(f"a real table is for two players, not {rules.players}")
    return read_scores(scores, rules)


def read_table(
    cards: object,
    *,
    own_crib: bool,
    thrown: object,
    starter: object,
    played: object,
    scores: object,
    rules: ClassicRules,
) -> ViewSnapshot:
    """Read the arguments of `ClassicView.from_table`."""
    points = read_two_scores(scores, rules)
    deal = read_deal(cards, own_crib=own_crib, thrown=thrown, starter=starter, played=played)
    check_your_turn(deal)

    face_up = FaceUp.before_deal(rules, deal.dealer, 1, points)
    face_up.starter = deal.starter
    face_up.played = tuple((turn.seat, turn.card) for turn in deal.play.turns)
    gone = (*deal.thrown, *(card for _, card in face_up.played))
    return ViewSnapshot(
        CommonParts.of(face_up),
        phase=THROW if deal.starter is None else PLAY,
        player=YOU,
        due=0,
        pips=deal.play.count,
        seat=YOU,
        hand=tuple(card for card in deal.cards if card not in gone),
        thrown=deal.thrown,
    )


def check_your_turn(deal: SeenDeal) -> None:
    """Refuse a deal in which you cannot be the next to throw or play."""
    if not deal.thrown:
        return
    if deal.starter is None:
        raise CardsError("after the throw, your next turn follows the cut", cure="give the starter")
    if sum(turn.seat == YOU for turn in deal.play.turns) == HAND_SIZE:
        raise CardsError("you have played all four cards, so you have no turn left in this deal")
    if deal.play.player != YOU:
        raise CardsError(
            "it is your opponent's turn, and not yours", cure="add their card to those played"
        )


def _check_cards(six: Cards, thrown: Cards, starter: Card | None, played: Cards) -> None:
    if len(six) != HAND_SIZE + THROWN[2]:
        raise CardsError(
            f"you are dealt 6 cards, not {len(six)}",
            cure="give all six, with any that you have thrown or played",
        )
    if not thrown and (starter or played):
        raise CardsError("the cut and the play follow the throw", cure="say which two you threw")
    if thrown and len(thrown) != THROWN[2]:
        raise CardsError(f"you throw 2 cards to the crib, not {len(thrown)}")
    for card in thrown:
        if card not in six:
            raise CardsError(f"{card} is thrown, but is not one of your six cards")
        if card in played:
            raise CardsError(f"{card} is in the crib, so it cannot be played")
    if played and starter is None:
        raise CardsError("the play follows the cut", cure="give the starter")
    if starter in six + played:
        where = "among your cards" if starter in six else "in the play"
        raise CardsError(
            f"{starter} appears twice, {where} and as the starter",
            cure="a deck has one of each card",
        )

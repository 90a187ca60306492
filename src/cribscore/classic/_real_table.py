"""A view from what a player at a real two-player table can tell."""

from collections.abc import Mapping, Set

from cribscore._cards.card import Card
from cribscore._cards.hand import HAND_SIZE, Hand, read_card, read_cards
from cribscore._checks import check_flag, check_type
from cribscore._errors import CardsError, CribError, wrong_type
from cribscore._scoring.pegging import LIMIT
from cribscore.classic._count import Counted
from cribscore.classic._position import Cards, build_view
from cribscore.classic._rules import THROWN, ClassicRules
from cribscore.classic._scores import read_scores
from cribscore.classic._table import PLAY, THROW, Played, last_counted, last_pile
from cribscore.classic._view import ClassicView

_YOU, _THEY = 0, 1


def read_table(
    cards: object,
    own_crib: bool,
    thrown: object,
    starter: object,
    played: object,
    scores: object,
    rules: ClassicRules,
) -> ClassicView:
    """`ClassicView.from_table`."""
    if check_type("rules", rules, ClassicRules).players != 2:
        raise CribError(f"from_table is for two players, not {rules.players}")
    if isinstance(played, Hand | Set | Mapping):
        raise wrong_type("played", "in the order of play: text, a list or a tuple", played)
    dealer = _YOU if check_flag("own_crib", own_crib) else _THEY
    six, laid = read_cards(cards), read_cards(played)
    away = () if thrown is None else read_cards(thrown)
    cut = None if starter is None else read_card(starter)
    _check_cards(six, away, cut, laid)
    plays = tuple((_YOU if card in six else _THEY, card) for card in laid)
    hand = tuple(card for card in six if card not in away + laid)
    counts: tuple[Counted, ...] = last_counted(rules, dealer, cut, plays)
    table = rules, dealer, 1, read_scores(scores, rules), cut, plays, counts
    phase, count = (THROW, 0) if cut is None else (PLAY, _count_to_you(hand, plays, dealer))
    return build_view(*table, phase, _YOU, 0, count, _YOU, hand, away)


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
    if thrown and starter is None:
        raise CardsError("after the throw, your next turn follows the cut", cure="give the starter")
    if starter in six + played:
        where = "among your cards" if starter in six else "in the play"
        raise CardsError(
            f"{starter} appears twice, {where} and as the starter",
            cure="a deck has one of each card",
        )


def _count_to_you(hand: Cards, played: Played, dealer: int) -> int:
    """The count that you play on, if it can be your turn."""
    if not hand:
        raise CardsError("you have played all four cards, so you have no turn left in this deal")
    count = sum(card.pips for card in last_pile(played))
    fits = count + min(hand).pips <= LIMIT
    yours_last = (played[-1][0] if played else dealer) == _YOU
    they_hold = sum(seat == _THEY for seat, _ in played) < HAND_SIZE
    if yours_last and they_hold and (not fits or count + 10 <= LIMIT):
        raise CardsError(
            "it is your opponent's turn, and not yours", cure="add their card to those played"
        )
    return count if fits else 0

"""Reading the cards that a person names in a turn of Eliminator, with or without their suits."""

import re
from collections.abc import Sequence
from itertools import product

from cribscore._cards.card import Card, card_of
from cribscore._cards.hand import HAND_SIZE, distinct, spell
from cribscore._cards.notation import Token, scan
from cribscore._draw.text import listed
from cribscore._errors import CribError, IllegalMoveError
from cribscore.eliminator import EliminatorState, Take

_WITH_STARTER = HAND_SIZE + 1
# A hint ends "with 5S as starter". Anywhere else, "as" is the ace of spades.
_NOT_CARDS = r"(?i)\||\bwith\b|(?<!with) as starter\W*$|\bstarter\b"
_HOW = "name four cards to take, like 5H 5D 5C JS, and then one starter"


def read_take(state: EliminatorState, held: Sequence[Card], answer: str) -> Take | list[Card]:
    """The move that an answer completes, or else all the cards that are then held."""
    if _is_notation(answer):
        state.hand_for(answer)
        return Take.parse(answer)
    tokens = scan(re.sub(_NOT_CARDS, " ", answer))
    if len(tokens) > _WITH_STARTER:
        raise CribError(_HOW)
    if all(token.suit is not None for token in tokens):
        named = _joined(held, distinct(tuple(map(card_of, tokens))))
    else:
        named = _by_ranks(state, held, tokens)
    if len(named) == len(held) == HAND_SIZE:
        raise CribError("the starter is a fifth card, one that is still uncovered")
    if len(named) == len(held) or len(named) > _WITH_STARTER:
        raise CribError(_HOW)
    return _outcome(state, named)


def _is_notation(answer: str) -> bool:
    """Whether it is a take as `solve` prints it, such as "1120/3". But "2234" is four ranks."""
    is_ranks = re.fullmatch(r"[2-9 ]+", answer)
    return bool(re.fullmatch(r"[0-4]{4} */? *\d?", answer)) and not is_ranks


def _joined(held: Sequence[Card], cards: Sequence[Card]) -> list[Card]:
    """People may well name again the cards that they already hold."""
    return list(dict.fromkeys((*held, *cards)))


def _outcome(state: EliminatorState, named: list[Card]) -> Take | list[Card]:
    """The move that the cards make, or the cards if more are needed. The rules may refuse them."""
    on_offer = state.uncovered(named[:HAND_SIZE])
    if len(named) > HAND_SIZE or not on_offer:  # turn 13 leaves no starter to name
        return state.move_for(named[:HAND_SIZE], *named[HAND_SIZE:])
    return named


def _by_ranks(state: EliminatorState, held: Sequence[Card], tokens: list[Token]) -> list[Card]:
    """The cards held after an answer with bare ranks, if the rules leave it only one meaning."""
    options = [_on_table(state, token) for token in tokens]
    allowed = [
        cards
        for cards in product(*options)
        if len(set(cards)) == len(cards) and _is_allowed(state, _joined(held, cards))
    ]
    # After one two, "2" means another two. A card that is held comes again only with all the rest.
    further = [cards for cards in allowed if not set(held) & set(cards)]
    restated = [cards for cards in allowed if set(held) <= set(cards[:HAND_SIZE])]
    readings = further or restated
    if not readings:
        raise CribError(
            f"{spell(token.text.upper() for token in tokens)} cannot be "
            f"{'the starter' if len(held) == HAND_SIZE else 'taken'} now",
            cure=f"the uncovered cards are {spell(state.uncovered(held))}",
        )

    meanings = [_joined(held, cards) for cards in readings]
    always_taken = set.intersection(*(set(named[:HAND_SIZE]) for named in meanings))
    for at, token in enumerate(tokens):
        could_be = sorted({cards[at] for cards in readings})
        # In "2 2" either word could be either two, which is no matter if both are taken.
        if len(could_be) > 1 and not always_taken.issuperset(could_be):
            raise CribError(
                f"the {token.text.upper()} could be {listed(could_be, 'or')}",
                cure="give the suit too",
            )
    return meanings[0]


def _on_table(state: EliminatorState, token: Token) -> list[Card]:
    if token.suit is not None:
        return [card_of(token)]
    cards = [card for row in state.rows for card in row if card.rank.value == token.rank]
    if not cards:
        raise CribError(f"no {token.text.upper()} is left in the rows")
    return cards


def _is_allowed(state: EliminatorState, named: list[Card]) -> bool:
    if len(named) > _WITH_STARTER:
        return False
    try:
        _outcome(state, named)
    except IllegalMoveError:
        return False
    return True

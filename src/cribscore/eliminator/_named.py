"""A take that is named by its cards, with or without their suits."""

import re
from collections.abc import Sequence
from itertools import product

from cribscore._cards.card import Card, card_of
from cribscore._cards.hand import HAND_SIZE, Hand, distinct, spell, split_starter
from cribscore._cards.notation import Token, check_text, scan
from cribscore._draw.text import listed
from cribscore._errors import IllegalMoveError, NotationError, quoted
from cribscore.eliminator._move import Take, on_offer, take_of
from cribscore.eliminator._rows import Rows

_WITH_STARTER = HAND_SIZE + 1
_HOW = "name four cards to take and then one starter, like 5H 5D 5C JS | 5S"


def is_counts(text: str) -> bool:
    """Whether text is meant as each row's count, like "1120/3", and not as cards.

    Digits may be ranks too: "2234" is four, and "10 2 3" is three. But no rank is a lone 1.
    """
    digits = "".join(check_text(text).split())
    if not re.fullmatch(r"[\d/]+", digits):
        return False
    if re.fullmatch(r"\d{4}", digits) and sum(map(int, digits)) == HAND_SIZE:
        return True
    return bool(re.fullmatch(r"\d{4}/\d?", digits) or re.search(r"1(?!0)", digits))


def named_take(rows: Rows, text: str) -> Take:
    """The take that some text names in full."""
    picked = pick_cards(rows, (), text)
    if isinstance(picked, Take):
        return picked
    if len(picked) < HAND_SIZE:
        raise IllegalMoveError(f"a turn takes 4 cards, not {len(picked)}", cure=_HOW)
    return take_of(rows, Hand(picked))  # which asks for the starter


def pick_cards(rows: Rows, held: Sequence[Card], text: str) -> Take | list[Card]:
    """The take that some text completes, or else all the cards that are then held.

    `held` has the cards that were picked before, by a person who names a few at a time.
    """
    tokens, has_starter = _read(text)
    if len(tokens) > _WITH_STARTER:
        raise IllegalMoveError(_HOW)
    if all(token.suit is not None for token in tokens):
        named = _joined(held, distinct(tuple(map(card_of, tokens))))
    else:
        named = _by_ranks(rows, held, tokens)
    if len(named) == len(held) == HAND_SIZE:
        raise IllegalMoveError("the starter is a fifth card, one that is still uncovered")
    if len(named) == len(held) or len(named) > _WITH_STARTER:
        raise IllegalMoveError(_HOW)
    if has_starter and len(named) < _WITH_STARTER:
        raise IllegalMoveError(f"a turn takes 4 cards, not {len(named) - 1}", cure=_HOW)
    return _outcome(rows, named)


def _read(text: str) -> tuple[list[Token], bool]:
    """The cards or ranks in the order written, and whether the last is marked as the starter."""
    # A hint ends "with 5S as starter". Anywhere else, "as" is the ace of spades.
    plain = re.sub(r"(?i)((?<!with) as)? starter\W*$", "", text)
    plain = re.sub(r"(?i)(\bwith |\| ?)?\bstarter\b:?", " | ", plain)
    cards, starter = split_starter(plain)
    tokens, marked = scan(cards), scan(starter or "")
    # As in "[5S] 5H 5D 5C JS", where the fifth card would be taken for the starter.
    bracketed = re.fullmatch(r"[^[(]*+[\[(]([^\])]*+)[\])][^[(]*+", cards)
    is_set_apart = bracketed and len(tokens) == _WITH_STARTER and len(scan(bracketed[1])) == 1
    if len(marked) > 1 or is_set_apart:
        raise NotationError(f"{quoted(text)} does not end with its starter", text, cure=_HOW)
    return tokens + marked, bool(marked)


def _joined(held: Sequence[Card], cards: Sequence[Card]) -> list[Card]:
    """People may well name again the cards that they already hold."""
    return list(dict.fromkeys((*held, *cards)))


def _outcome(rows: Rows, named: list[Card]) -> Take | list[Card]:
    """The take that the cards make, or the cards if more are needed. The rules may refuse them."""
    starters = on_offer(rows, named[:HAND_SIZE])
    if len(named) > HAND_SIZE or not starters:  # turn 13 leaves no starter to name
        return take_of(rows, Hand(named[:HAND_SIZE], *named[HAND_SIZE:]))
    return named


def _by_ranks(rows: Rows, held: Sequence[Card], tokens: list[Token]) -> list[Card]:
    """The cards held after some bare ranks, if the rules leave those only one meaning."""
    options = [_on_table(rows, token) for token in tokens]
    allowed = [
        cards
        for cards in product(*options)
        if len(set(cards)) == len(cards) and _is_allowed(rows, _joined(held, cards))
    ]
    # After one two, "2" means another two. A card that is held comes again only with all the rest.
    further = [cards for cards in allowed if not set(held) & set(cards)]
    restated = [cards for cards in allowed if set(held) <= set(cards[:HAND_SIZE])]
    readings = further or restated
    if not readings:
        raise IllegalMoveError(
            f"{spell(token.text.upper() for token in tokens)} cannot be "
            f"{'the starter' if len(held) == HAND_SIZE else 'taken'} now",
            cure=f"the uncovered cards are {spell(on_offer(rows, held))}",
        )

    meanings = [_joined(held, cards) for cards in readings]
    always_taken = set.intersection(*(set(named[:HAND_SIZE]) for named in meanings))
    for at, token in enumerate(tokens):
        could_be = sorted({cards[at] for cards in readings})
        # In "2 2" either word could be either two, which is no matter if both are taken.
        if len(could_be) > 1 and not always_taken.issuperset(could_be):
            raise IllegalMoveError(
                f"the {token.text.upper()} could be {listed(could_be, 'or')}",
                cure="give the suit too",
            )
    return meanings[0]


def _on_table(rows: Rows, token: Token) -> list[Card]:
    if token.suit is not None:
        return [card_of(token)]
    cards = [card for row in rows for card in row if card.rank.value == token.rank]
    if not cards:
        raise IllegalMoveError(f"no {token.text.upper()} is left in the rows")
    return cards


def _is_allowed(rows: Rows, named: list[Card]) -> bool:
    if len(named) > _WITH_STARTER:
        return False
    try:
        _outcome(rows, named)
    except IllegalMoveError:
        return False
    return True

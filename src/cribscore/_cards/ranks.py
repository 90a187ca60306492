"""Reading input that may be ranks without suits."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Any

from cribscore._cards.card import Card, Rank, card_of
from cribscore._cards.hand import distinct, is_one_card, read_card, read_each, read_items
from cribscore._cards.notation import RANKS, Token, scan
from cribscore._errors import CardsError, NotationError, quoted, wrong_type


def read_ranks(ranks: object) -> tuple[Rank, ...]:
    """Ranks with no suits, at most four of each."""
    if isinstance(ranks, str):
        return _at_most_four(tuple(map(_bare_rank, scan(ranks))))
    if _is_a_table(ranks):
        raise wrong_type("ranks", "text, or a list with an item for each card", ranks)
    items = read_items(ranks, "ranks", "text or an iterable of Rank")
    return _at_most_four(tuple(map(_rank, items)))


def read_cards_or_ranks(cards: object) -> tuple[Card, ...] | tuple[Rank, ...]:
    """Cards if all have suits and ranks if none has, in the order given."""
    written: Sequence[object]
    if isinstance(cards, str):
        tokens = scan(cards)
        read, written = list(map(_card_or_rank, tokens)), [token.text for token in tokens]
    else:
        pairs = read_each(cards, lambda item: (_item(item), item))
        read, written = [card for card, _ in pairs], [item for _, item in pairs]
    suited = tuple(item for item in read if isinstance(item, Card))
    bare = tuple(item for item in read if isinstance(item, Rank))
    if suited and bare:
        token = str(written[read.index(bare[0])])
        raise NotationError(
            f"{quoted(token)} has no suit but {suited[0]} has one",
            token,
            cure="give every card a suit, or none",
        )
    return _at_most_four(bare) if bare else distinct(suited)


def _is_a_table(ranks: Any) -> bool:
    """Whether a loop would see just the keys of a table, or just the counts that it holds."""
    if isinstance(ranks, Mapping) or hasattr(ranks, "columns"):
        return True
    if not hasattr(ranks, "keys"):
        return False
    # A pandas Series may be a row or a column of ranks, but not how many there are of each.
    are_ranks = [isinstance(key, str) and key.lower() in RANKS for key in ranks.keys()]  # noqa: SIM118
    return getattr(ranks, "name", None) == "count" or (any(are_ranks) and all(are_ranks))


def _rank(item: object) -> Rank:
    if isinstance(item, Rank):
        return item
    if isinstance(item, str) and not isinstance(item, Enum):
        return Rank.parse(item)
    if type(item) is not int and is_one_card(item):
        raise wrong_type("a rank", "one with no suit (cards go to score_cards)", item)
    import cribscore._cards.parts as parts  # not at the top, for start-up time

    return Rank(parts.rank_number(item))


def _item(item: object) -> Card | Rank:
    if isinstance(item, Card | Rank):
        return item
    if isinstance(item, str) and len(tokens := scan(item)) == 1:
        if isinstance(item, Enum) and tokens[0].suit is None:
            return _rank(item)  # by its name, and not by its text
        return _card_or_rank(tokens[0])
    if isinstance(item, str) or is_one_card(item):
        return read_card(item)
    if isinstance(item, Enum):
        return _rank(item)
    if hasattr(item, "__index__"):
        raise TypeError(
            f"{quoted(item)} is a number; write ranks as text, like '9' or 'K', or cards like '9H'"
        )
    return read_card(item)


def _card_or_rank(token: Token) -> Card | Rank:
    return Rank(token.rank) if token.suit is None else card_of(token)


def _bare_rank(token: Token) -> Rank:
    if token.suit is not None:
        raise NotationError(
            f"{quoted(token.text)} has a suit",
            token.text,
            cure="leave the suits out, or use score_cards",
        )
    return Rank(token.rank)


def _at_most_four(ranks: tuple[Rank, ...]) -> tuple[Rank, ...]:
    for rank, count in Counter(ranks).items():
        if count > 4:
            raise CardsError(
                f"the rank {rank} appears {count} times", cure="a deck has four of each"
            )
    return ranks

"""Reading input that may be ranks without suits."""

from collections import Counter
from collections.abc import Sequence

from cribscore._cards.card import Card, Rank, card_of
from cribscore._cards.hand import distinct, read_card, read_items
from cribscore._cards.notation import Token, scan
from cribscore._errors import CardsError, NotationError, show, wrong_type


def read_ranks(ranks: object) -> tuple[Rank, ...]:
    """Ranks with no suits, at most four of each."""
    if isinstance(ranks, str):
        return _at_most_four(tuple(map(_bare_rank, scan(ranks))))
    read = []
    for item in read_items(ranks, "ranks", "text or an iterable of Rank"):
        if not isinstance(item, Rank | str):
            raise wrong_type("a rank", "a Rank or text like '5' (cards go to score_cards)", item)
        read.append(item if isinstance(item, Rank) else Rank.parse(item))
    return _at_most_four(tuple(read))


def read_cards_or_ranks(cards: object) -> tuple[Card, ...] | tuple[Rank, ...]:
    """Cards if all have suits and ranks if none has, in the order given."""
    written: Sequence[object]
    if isinstance(cards, str):
        tokens = scan(cards)
        read, written = list(map(_card_or_rank, tokens)), [token.text for token in tokens]
    else:
        items = read_items(cards, "cards", "text or an iterable of cards")
        read, written = list(map(_item, items)), items
    suited = tuple(item for item in read if isinstance(item, Card))
    bare = tuple(item for item in read if isinstance(item, Rank))
    if suited and bare:
        token = str(written[read.index(bare[0])])
        raise NotationError(
            f"{show(token)} has no suit but {suited[0]} has one",
            token,
            cure="give every card a suit, or none",
        )
    return _at_most_four(bare) if bare else distinct(suited)


def _item(item: object) -> Card | Rank:
    if isinstance(item, str) and len(tokens := scan(item)) == 1:
        return _card_or_rank(tokens[0])
    if hasattr(item, "__index__"):
        raise TypeError(
            f"{show(item)} is a number; write ranks as text, like '9', or cards like '9H'"
        )
    return item if isinstance(item, Rank) else read_card(item)


def _card_or_rank(token: Token) -> Card | Rank:
    return Rank(token.rank) if token.suit is None else card_of(token)


def _bare_rank(token: Token) -> Rank:
    if token.suit is not None:
        raise NotationError(
            f"{show(token.text)} has a suit",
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

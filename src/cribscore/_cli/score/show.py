"""Counting a hand as it was typed: whole, or with no starter, or as bare ranks."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from cribscore._cards.card import RANK_KEYS, Card, Rank, Suit, by_index
from cribscore._cards.hand import HAND_SIZE, spell, split_starter
from cribscore._cards.notation import check_text, scan
from cribscore._cards.ranks import read_cards_or_ranks
from cribscore._cli.reading.looks import usual_cards
from cribscore._cli.score.count import Options, Scored
from cribscore._errors import ANY_SIZE, CardsError, NotationError, quoted
from cribscore._scoring.explain import explain_ranks, itemise_cards, itemise_hand
from cribscore._scoring.odds import Distribution, hand_distribution
from cribscore._scoring.ranks import MOST_KNOWN, rank_points, small_points
from cribscore._scoring.rules import Rules, starter_jack_points
from cribscore._scoring.score import Combo, ComboKind, Score
from cribscore._scoring.totals import cards_points, check_size, hand_points

_SUITS = len(Suit)
_RANK_KEYS = dict(zip(Rank, RANK_KEYS, strict=True))  # they rise with the rank
_NO_STARTER = "no starter, so knobs and the starter jack are not counted; write it after a |"
_NO_SUITS = "no suits, so a flush and knobs are not counted; write cards like 5H"


def count_show(
    hand: str, cell: str | None, options: Options, *, crib: bool, dealer: bool
) -> Scored:
    """Count as much as a hand allows. `cell` is from a column for the starter."""
    held, starter = _read(hand, cell, options.starter)
    if starter is not None:
        check_size(len(held), options.any_size)
    elif len(held) > HAND_SIZE + 1 and not options.any_size:
        raise CardsError(f"a hand and its starter are 5 cards, not {len(held)}", cure=ANY_SIZE)
    count_as = _count_cards if isinstance(held[0], Card) else _count_ranks
    count = count_as(held, starter, crib, dealer, options.rules)
    may_hide_starter = starter is None and options.starter is None and len(held) == HAND_SIZE + 1
    if count.caveat == _NO_STARTER and (may_hide_starter or options.starter == "none"):
        count = count._replace(caveat="")  # it makes no difference, or we are told there is none
    for at, card in enumerate(held if may_hide_starter else ()):
        others = [*held[:at], *held[at + 1 :]]
        if count_as(others, card, crib, dealer, options.rules).points != count.points:
            return count._replace(is_sure=False)
    return count


def _count_cards(
    held: Sequence[Any], starter: Any, crib: bool, dealer: bool, rules: Rules
) -> Scored:
    cards = sorted(held, key=by_index)
    if starter is None:
        plain = cards, replace(rules, four_card_flush=False) if crib else rules
        points = cards_points(*plain)
        return Scored(spell(cards), str(points), partial(itemise_cards, *plain), _NO_STARTER)
    hand = cards, starter, crib, dealer, rules
    text = f"{spell(cards)} | {starter}"
    return Scored(text, str(hand_points(*hand)), partial(itemise_hand, *hand))


def _count_ranks(
    held: Sequence[Any], starter: Any, crib: bool, dealer: bool, rules: Rules
) -> Scored:
    ranks = sorted(held, key=_RANK_KEYS.__getitem__)
    text = spell(ranks)
    if starter is not None:
        ranks, text = [*ranks, starter], f"{text} | {starter}"
    points = small_points if len(ranks) <= MOST_KNOWN else rank_points
    jack = starter_jack_points(starter, crib, dealer, rules)
    total = points(sum(map(_RANK_KEYS.__getitem__, ranks))) + jack

    def explain() -> Score:
        jacks = (Combo(ComboKind.STARTER_JACK, (Rank.JACK,), jack),) if jack else ()
        return Score(total, explain_ranks(ranks).combos + jacks)

    return Scored(text, str(total), explain, _NO_SUITS)


def odds_of(text: str, options: Options) -> Distribution:
    """The ways to make each score, once the hand has four cards and a starter."""
    held, starter = _read(text, None, options.starter)
    cards = [card for card in held if isinstance(card, Card)]
    if len(cards) < len(held) or isinstance(starter, Rank):
        raise CardsError("the cards have no suits, which --odds needs", cure="write them like 5H")
    crib, dealer = options.flags["crib"], options.flags["dealer"]
    return hand_distribution(cards, starter, crib=crib, dealer=dealer, rules=options.rules)


def read_typed(text: str) -> Sequence[Card | Rank]:
    """Cards or ranks. Numbers such as 23 45 7 38 are some program's, and not the ranks 2 3 4 5."""
    if _can_be_dealt(usual := usual_cards(text)):
        return usual
    words = re.findall(r"\w+", check_text(text))
    if len(words) >= HAND_SIZE and all(re.fullmatch("[1-5]?[0-9]", word) for word in words):
        for word in (word for word in words if int(word) > 20):
            raise NotationError(
                f"{quoted(word)} is no rank, and programs number cards differently",
                word,
                cure="write cards like 5H, or ranks with spaces between",
            )
    return read_cards_or_ranks(text)


def _can_be_dealt(cards: list[Card | Rank]) -> bool:
    """A quick test that a usual hand has no card twice, and no rank five times."""
    if not cards:
        return False
    if isinstance(cards[0], Card):
        return len({*cards}) == len(cards)
    return len(cards) <= HAND_SIZE + 1 and cards.count(cards[0]) <= _SUITS


def _read(
    hand: str, cell: str | None, option: str | None
) -> tuple[Sequence[Card | Rank], Card | Rank | None]:
    """The cards and the starter, all with suits or all without."""
    text, after_bar = split_starter(hand)
    held = read_typed(text)
    if not held:
        raise CardsError("there are no cards", cure="write a hand like 5H 5D 5C JS | 5S")
    if after_bar is not None and len(held) == 1 and not cell:
        if option == "first":
            both = read_typed(f"{text} {after_bar}")
            return both[1:], both[0]
        if len(read_typed(after_bar)) > 1:
            raise NotationError(
                f"{quoted(after_bar)} is not one card",
                after_bar,
                cure="write the starter after the |, or use --starter first",
            )
    given = after_bar, cell or None, None if option == "none" else option
    starters = [each for each in given if each is not None]
    if len(starters) > 1:
        raise CardsError(
            f"the starter is given twice, as {quoted(starters[0])} and {quoted(starters[1])}",
            cure="give it once",
        )
    if not starters:
        if cell == "" and option != "none":
            raise CardsError("the starter's cell is empty", cure="fill it, or use --starter none")
        return held, None
    if option == "first":
        return held[1:], held[0]
    if option == "last":
        return held[:-1], held[-1]
    turned = read_typed(starters[0])
    if len(turned) != 1:
        raise NotationError(
            f"{quoted(starters[0])} is not one card", starters[0], cure="write one starter"
        )
    if type(held[0]) is not type(turned[0]) or not _can_be_dealt([*held, *turned]):
        _check_together(text, held, starters[0], turned[0])
    return held, turned[0]


def _check_together(text: str, held: Sequence[object], written: str, starter: object) -> None:
    """Refuse a starter that is in the hand too, a fifth of a rank, or a mix of cards and ranks."""
    if isinstance(starter, Card) and starter in held:
        raise CardsError(
            f"{starter} appears twice, in the hand and as the starter",
            cure="a deck has one of each card",
        )
    read_cards_or_ranks([*(token.text for token in scan(text)), written])

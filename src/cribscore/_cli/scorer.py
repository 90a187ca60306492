"""Counting whatever was typed: a whole hand, cards with no starter, bare ranks or pegging."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cribscore._cards.card import Card, Rank
from cribscore._cards.hand import Hand, spell, split_starter
from cribscore._cards.ranks import read_cards_or_ranks
from cribscore._cli.hand_file import Entry
from cribscore._errors import CardsError, NotationError, show
from cribscore._scoring.explain import explain_ranks, itemise_cards, itemise_hand
from cribscore._scoring.pegging import explain_pegging
from cribscore._scoring.rules import Rules, starter_jack_points
from cribscore._scoring.score import Combo, ComboKind, Score
from cribscore._scoring.totals import cards_points, check_size, hand_points, score_ranks

_NO_STARTER = "no starter, so knobs and the starter jack are not counted; add it with --starter"
_NO_SUITS = "no suits, so a flush and knobs are not counted; write cards like 5H"


class Count(NamedTuple):
    """The cards in standard form, their total, a way to itemise it, and what it leaves out."""

    text: str
    total: int
    explain: Callable[[], Score]
    caveat: str = ""


def count_entry(entry: Entry, args: Namespace, rules: Rules) -> Count:
    """Count as much as the entry allows. Its own columns go before the flags."""
    if args.pegging:
        played = read_cards_or_ranks(entry.hand)
        score = explain_pegging(played, last_card=args.last_card)
        return Count(spell(played), score.total, lambda: score)
    crib = args.crib if entry.crib is None else entry.crib
    dealer = args.dealer if entry.dealer is None else entry.dealer
    held, starter = _read(entry, args.starter)
    if starter is not None:
        check_size(len(held), args.any_size)
    cards = sorted(card for card in held if isinstance(card, Card))
    if isinstance(starter, Card):
        hand = cards, starter, crib, dealer, rules
        return Count(str(Hand(cards, starter)), hand_points(*hand), partial(itemise_hand, *hand))
    if cards:
        plain = cards, replace(rules, four_card_flush=False) if crib else rules
        return Count(
            spell(cards), cards_points(*plain), partial(itemise_cards, *plain), _NO_STARTER
        )
    ranks = sorted(rank for rank in held if isinstance(rank, Rank))
    if starter is None:
        return _count_ranks(spell(ranks), ranks, 0)
    jack = starter_jack_points(starter, crib, dealer, rules)
    return _count_ranks(f"{spell(ranks)} | {starter}", [*ranks, starter], jack)


def _count_ranks(text: str, ranks: list[Rank], starter_jack: int) -> Count:
    total = score_ranks(ranks) + starter_jack
    jack = (Combo(ComboKind.STARTER_JACK, (Rank.JACK,), starter_jack),) if starter_jack else ()
    return Count(text, total, lambda: Score(total, explain_ranks(ranks).combos + jack), _NO_SUITS)


def _read(entry: Entry, option: str | None) -> tuple[Sequence[Card | Rank], Card | Rank | None]:
    """The cards and the starter, all with suits or all without."""
    text, after_bar = split_starter(entry.hand)
    held = read_cards_or_ranks(text)
    if not held:
        raise CardsError("there are no cards", cure="write a hand like 5H 5D 5C JS | 5S")
    starters = [starter for starter in (after_bar, entry.starter, option) if starter is not None]
    if len(starters) > 1:
        raise CardsError(
            f"the starter is given twice, as {show(starters[0])} and {show(starters[1])}",
            cure="give it once",
        )
    if not starters:
        return held, None
    if starters[0].lower() == "first":
        return held[1:], held[0]
    if starters[0].lower() == "last":
        return held[:-1], held[-1]
    turned = read_cards_or_ranks(starters[0])
    if len(turned) != 1:
        raise NotationError(
            f"{show(starters[0])} is not one card", starters[0], cure="write one starter"
        )
    if not isinstance(held[0], Card) or not isinstance(turned[0], Card):
        read_cards_or_ranks([*held, *turned])  # refuses a mix of the two, and a fifth of a rank
    return held, turned[0]

"""Counting whatever was typed: a whole hand, cards with no starter, bare ranks or pegging."""

import re
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from cribscore._cards.card import PIPS, Card, Rank
from cribscore._cards.hand import HAND_SIZE, Hand, spell, split_starter
from cribscore._cards.notation import check_text, scan
from cribscore._cards.ranks import read_cards_or_ranks
from cribscore._cli.reading.entry import Entry
from cribscore._cli.reading.looks import holds_cards, tokens_in
from cribscore._draw.text import table
from cribscore._errors import CardsError, CribError, NotationError, parts_of, quoted
from cribscore._scoring.explain import explain_ranks, itemise_cards, itemise_hand
from cribscore._scoring.odds import Distribution, hand_distribution
from cribscore._scoring.pegging import LIMIT, explain_pegging
from cribscore._scoring.play import explain_play
from cribscore._scoring.rules import Rules, starter_jack_points
from cribscore._scoring.score import Combo, ComboKind, Score, rank_of
from cribscore._scoring.totals import cards_points, check_size, hand_points, score_ranks

_NO_STARTER = "no starter, so knobs and the starter jack are not counted; "
_WHICH_STARTER = (
    "no starter, so knobs, the starter jack and a four-card flush are not counted; "
    "if one of the five is the starter, use --starter first or --starter last"
)
# What may set a cell apart from the cards, from the surest sign to the weakest.
_GAPS = '"', "\t", ";", ",", "   +", "  ", r"\s[-\u2013\u2014]+\s", r"[][(){}]", " "
_ROW_LAYOUT = "mark any label, starter and points as in Ann: 5H 5D 5C JS | 5S = 29"
_OPENING_LABEL = r"\s*+\d+[.)]|[^:,;\t]*+[:,;\t]"
_STRAY_WORD = r"(?i)(?!with$|joker|knight)[^\W\d_]{3,}:?"
_NO_SUITS = "no suits, so a flush and knobs are not counted; write cards like 5H"


class Counted(NamedTuple):
    """The cards in standard form, their total, a way to itemise it, and what it leaves out."""

    text: str
    total: int
    explain: Callable[[], Score]
    caveat: str = ""


class Peg(NamedTuple):
    """One card of a whole play, with the count that it makes."""

    card: Card | Rank
    pips: int
    score: Score

    def to_dict(self) -> dict[str, Any]:
        """The card and the count, with `Score.to_dict`."""
        return {"card": str(self.card), "count": self.pips, **self.score.to_dict()}


def flag_of(name: str, entry: Entry, args: Namespace) -> bool:
    """Whether crib, dealer or last_card is set. An entry's own columns go before the flags."""
    return bool(getattr(args if getattr(entry, name) is None else entry, name))


def count_entry(entry: Entry, args: Namespace, rules: Rules) -> Counted:
    """Count as much as the entry allows. A flag in doubt is refused if it changes the total."""
    if args.pegging:
        played = _read_played(entry.hand, whole_play=False)
        score = explain_pegging(played, last_card=flag_of("last_card", entry, args))
        return Counted(spell(played), score.total, lambda: score)
    if args.file is not None:
        _check_nothing_joins(entry.hand)
    flags = {name: flag_of(name, entry, args) for name in ("crib", "dealer")}
    count = _count(entry, args, rules, **flags)
    if args.file is not None and count.caveat == _WHICH_STARTER:
        for others in _set_apart(entry.hand, HAND_SIZE):
            place = "first" if entry.hand.strip().startswith(others[0]) else "last"
            if _count(entry._replace(starter=place), args, rules, **flags).total != count.total:
                fault = f"{quoted(others[0])} stands apart, and may be the starter"
                cure = f"if so use --starter {place}, and if not put only a space beside it"
                raise NotationError(fault, others[0], cure=cure)
    for name, doubt in entry.doubts:
        if _count(entry, args, rules, **flags | {name: True}).total != count.total:
            raise doubt
    return count


def fault_in_row(text: str, error: NotationError, *, pegging: bool) -> CribError:
    """What to tell the writer of a row that could not be read.

    A label is set aside only when cards follow it, so one mistyped card makes the label fail first.
    """
    label = re.match(_OPENING_LABEL, text)
    if label and error.token in label[0] and not holds_cards(label[0]):
        try:
            _read(Entry(text[label.end() :]), None)
        except NotationError as later:
            error = later
        except CardsError:
            pass  # nothing after the label is misspelt
    is_word = re.fullmatch(_STRAY_WORD, error.token) and error.token in text
    if pegging or not (is_word and holds_cards(text)):
        return error
    fault, spelling = parts_of(error)
    is_label = error.token.endswith(":") or error.token.lower() in ("cut", "starter")
    return CribError(fault, cure=_ROW_LAYOUT if is_label else f"{spelling}; or {_ROW_LAYOUT}")


def count_play(entry: Entry) -> list[Peg]:
    """Each card of a finished play."""
    played, pegs, pips = _read_played(entry.hand, whole_play=True), [], 0
    if not played:
        raise CardsError("no card has been played", cure="give at least one")
    for card, score in zip(played, explain_play(played), strict=True):
        value = PIPS[rank_of(card).value - 1]
        pips = pips + value if pips + value <= LIMIT else value
        pegs.append(Peg(card, pips, score))
    return pegs


def play_text(pegs: list[Peg]) -> str:
    """A line for each card: the count, the points, and what they are for."""
    rows = [("card", "count", "points", "for")]
    for card, pips, score in pegs:
        kinds = dict.fromkeys(combo.kind for combo in score.combos)
        reasons = ", ".join(f"{kind} {score.subtotal(kind)}" for kind in kinds)
        rows.append((str(card), str(pips), str(score.total), reasons))
    return table(rows, "<>><")


def odds_of(entry: Entry, args: Namespace, rules: Rules) -> Distribution:
    """The ways to make each score, once the hand has four cards and a starter."""
    held, starter = _read(entry, args.starter)
    cards = [card for card in held if isinstance(card, Card)]
    if len(cards) < len(held) or isinstance(starter, Rank):
        raise CardsError("the cards have no suits, which --odds needs", cure="write them like 5H")
    return hand_distribution(cards, starter, crib=args.crib, dealer=args.dealer, rules=rules)


def _count(entry: Entry, args: Namespace, rules: Rules, *, crib: bool, dealer: bool) -> Counted:
    held, starter = _read(entry, args.starter)
    if starter is not None:
        check_size(len(held), args.any_size)
    cards = sorted(card for card in held if isinstance(card, Card))
    if isinstance(starter, Card):
        hand = cards, starter, crib, dealer, rules
        return Counted(str(Hand(cards, starter)), hand_points(*hand), partial(itemise_hand, *hand))
    if cards:
        plain = cards, replace(rules, four_card_flush=False) if crib else rules
        cure = "add it with --starter" if args.file is None else "add it after a | or in a column"
        caveat = _WHICH_STARTER if len(cards) == HAND_SIZE + 1 else _NO_STARTER + cure
        return Counted(spell(cards), cards_points(*plain), partial(itemise_cards, *plain), caveat)
    ranks = sorted(rank for rank in held if isinstance(rank, Rank))
    if starter is None:
        return _count_ranks(spell(ranks), ranks, 0)
    jack = starter_jack_points(starter, crib, dealer, rules)
    return _count_ranks(f"{spell(ranks)} | {starter}", [*ranks, starter], jack)


def _count_ranks(text: str, ranks: list[Rank], starter_jack: int) -> Counted:
    total = score_ranks(ranks) + starter_jack
    jack = (Combo(ComboKind.STARTER_JACK, (Rank.JACK,), starter_jack),) if starter_jack else ()
    return Counted(text, total, lambda: Score(total, explain_ranks(ranks).combos + jack), _NO_SUITS)


def _read_cards(text: str) -> Sequence[Card | Rank]:
    """Cards or ranks. Numbers such as 23 45 7 38 are some program's, and not the ranks 2 3 4 5."""
    words = re.findall(r"\w+", check_text(text))
    if len(words) >= HAND_SIZE and all(re.fullmatch("[1-5]?[0-9]", word) for word in words):
        for word in (word for word in words if int(word) > 20):
            raise NotationError(
                f"{quoted(word)} is no rank, and programs number cards differently",
                word,
                cure="write cards like 5H, or ranks with spaces between",
            )
    return read_cards_or_ranks(text)


def _read_played(text: str, *, whole_play: bool) -> Sequence[Card | Rank]:
    """The cards of a play. Numbers set apart, as in "3 3 (6-2)", may be the count or the points."""
    played = _read_cards(text)
    cure = "leave it out, or if it is a card put only a space beside it"
    in_brackets = re.search(r"(?<=\w) *+([(\[][\d ,;-]+[)\]])", text)
    if found := in_brackets or re.fullmatch(r"[^-]+\s(\d+-\d+)", text):
        raise NotationError(
            f"{quoted(found[1])} looks like a count or a score", found[1], cure=cure
        )
    if re.fullmatch(r"[^,;]+[,;] \d+", text):  # "4 6, 5" is a pile, and the card played on it
        return played
    # A whole play may be written a count at a time: "K 5 5 9, 4 4".
    numbers = r"\d+(-\d+)?" if whole_play else r"[\d\W]+"
    for others in _set_apart(text, 2):
        if all(re.fullmatch(numbers, part) for part in others):
            raise _unclear(others[0], cure)
    return played


def _check_nothing_joins(text: str) -> None:
    """Refuse to make six cards of a whole hand and what stands apart from it: "2,6 7 8 8 9"."""
    if len(tokens_in(text)) > HAND_SIZE + 1:
        for others in _set_apart(split_starter(text)[0], HAND_SIZE):
            raise _unclear(others[0], _ROW_LAYOUT)


def _set_apart(text: str, fewest: int) -> Iterator[list[str]]:
    """For each kind of gap that leaves `fewest` cards together, the other parts of the text."""
    for gap in _GAPS:
        parts = [part.strip() for part in re.split(gap, text) if part.strip()]
        cards = max(parts, key=lambda part: len(tokens_in(part)), default="")
        if len(parts) > 1 and len(tokens_in(cards)) >= fewest:
            parts.remove(cards)
            yield parts


def _unclear(part: str, cure: str) -> NotationError:
    return NotationError(f"{quoted(part)} could be a card or a cell of its own", part, cure=cure)


def _read(entry: Entry, option: str | None) -> tuple[Sequence[Card | Rank], Card | Rank | None]:
    """The cards and the starter, all with suits or all without."""
    text, after_bar = split_starter(entry.hand)
    held = _read_cards(text)
    if not held:
        raise CardsError("there are no cards", cure="write a hand like 5H 5D 5C JS | 5S")
    if after_bar is not None and len(held) == 1 and entry.starter is None:
        if option is not None and option.lower() == "first":
            both = _read_cards(f"{text} {after_bar}")
            return both[1:], both[0]
        if len(_read_cards(after_bar)) > 1:
            raise NotationError(
                f"{quoted(after_bar)} is not one card",
                after_bar,
                cure="write the starter after the |, or use --starter first",
            )
    starters = [starter for starter in (after_bar, entry.starter, option) if starter is not None]
    if len(starters) > 1:
        raise CardsError(
            f"the starter is given twice, as {quoted(starters[0])} and {quoted(starters[1])}",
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
            f"{quoted(starters[0])} is not one card", starters[0], cure="write one starter"
        )
    if not isinstance(held[0], Card) or not isinstance(turned[0], Card):
        # This refuses a mix of the two, quoting it as written, and a fifth of a rank.
        read_cards_or_ranks([*(token.text for token in scan(text)), starters[0]])
    return held, turned[0]

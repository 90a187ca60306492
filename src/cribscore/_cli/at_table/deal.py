"""Reading a real deal from the command line, for `peg` and `review --deal`."""

from argparse import Namespace
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from cribscore._cards.card import Card, Rank
from cribscore._cards.goes import GO, Go, with_goes
from cribscore._cards.notation import Token, scan, scan_rank
from cribscore._cli.at_table import suitless
from cribscore._cli.options import Parser
from cribscore._errors import CardsError, problem_and_cure
from cribscore.classic._at_table.deal import SeenDeal, read_deal
from cribscore.classic._at_table.play import NOT_OWN_CRIB, OWN_CRIB, THEY, YOU, Play, follow

Calls: TypeAlias = tuple[Card | Go, ...]

_CURES = {OWN_CRIB: "add --own-crib", NOT_OWN_CRIB: "leave out --own-crib"}


class Told(NamedTuple):
    """A deal as it was read, and what had to be assumed to read it."""

    deal: SeenDeal
    suitless: bool  # the suits are stand-ins
    notes: list[str]

    def arguments(self) -> dict[str, Any]:
        """The cards, as `from_table` and `moves_at_table` take them."""
        deal, played = self.deal, [turn.card for turn in self.deal.play.turns]
        return {
            "cards": deal.cards,
            "thrown": deal.thrown,
            "starter": deal.starter,
            "played": played,
        }


def add_deal(parser: Parser, required: bool) -> None:
    """Add the flags for what you have seen since the cards were dealt."""
    add = parser.add_argument
    add("--thrown", nargs="+", required=required, metavar="CARDS", help="your two in the crib")
    add("--starter", required=required, metavar="CARD", help="the card that was cut")
    add(
        "--played",
        nargs="+",
        action="extend",
        metavar="CARDS",
        help='every card played by either side, in order, with or without each "go"',
    )


def read_told(args: Namespace, dealt: Sequence[str], your_turn: bool) -> Told:
    """The deal in which you were `dealt` these words. `your_turn` says that you play next."""
    cards, thrown, played = (" ".join(words or []) for words in (dealt, args.thrown, args.played))
    calls = with_goes(played, scan)
    tokens = [*scan(cards), *scan(thrown), *scan(args.starter or "")]
    bare = suitless.lacks_suits(tokens + [call for call in calls if isinstance(call, Token)])
    try:
        if bare:
            deal, notes = _from_ranks(args, cards, thrown, calls, your_turn)
        else:
            seen = {"thrown": thrown, "starter": args.starter, "played": played}
            deal, notes = read_deal(cards, own_crib=args.own_crib, **seen), []
    except CardsError as error:
        problem, cure = problem_and_cure(error)
        problem = suitless.hide_suits(problem) if bare else problem
        raise CardsError(problem, cure=_CURES.get(cure, cure)) from None
    return Told(deal, bare, notes)


def _from_ranks(
    args: Namespace, cards: str, thrown: str, calls: Sequence[Token | Go], your_turn: bool
) -> tuple[SeenDeal, list[str]]:
    """A deal with stand-in suits, and notes on how it was read."""
    starter = None
    if args.starter is not None:
        starter = suitless.stand_in_starter(Rank(scan_rank(args.starter)))
    cut = [starter] if starter else []
    split = suitless.split(suitless.ranks_of(scan(cards)), suitless.ranks_of(scan(thrown)), cut)

    def deal_with(played: Calls) -> SeenDeal:
        seen = {"thrown": split.throw, "starter": starter, "played": played}
        return read_deal(split.cards, own_crib=args.own_crib, **seen)

    dealer = deal_with(()).dealer  # a fault in your own cards is reported before one in the play
    deals = list(map(deal_with, _readings(calls, split.keep, [*split.cards, *cut], dealer)))
    if your_turn:
        deals = [deal for deal in deals if deal.play.player == YOU] or deals[:1]
    notes = [_doubt(deals[0].play, deals[1].play)] if len(deals) > 1 else []
    return deals[0], [*notes, suitless.NOTE_AFTER_CUT if starter else suitless.NOTE_BEFORE_CUT]


def _readings(
    calls: Sequence[Token | Go], kept: tuple[Card, ...], seen: Sequence[Card], dealer: int
) -> list[Calls]:
    """Each way to say who played which rank. Those in which the players take turns come first.

    There can be more than one. Say that you make 25 and hold a 3, and a 3 comes next. It may be
    your opponent's, or your own after a go that was not written.

    Raises:
        CardsError: If there is no way. It gives the fault of the reading that got furthest.
    """
    readings: list[Calls] = [()]
    for call in calls:
        longer, errors = [], []
        for reading in readings:
            for seat in _who_may_follow(reading, call, kept, dealer):
                try:
                    attempt = (*reading, _stand_in(call, seat, reading, kept, seen))
                    follow(kept, dealer, attempt)
                    longer.append(attempt)
                except CardsError as error:
                    errors.append(error)
        if not longer:
            raise errors[0]
        readings = longer
    return readings


def _who_may_follow(
    reading: Calls, call: Token | Go, kept: tuple[Card, ...], dealer: int
) -> tuple[int, ...]:
    """The seats that could hold the next card, the likelier first. A go is tried once."""
    if not isinstance(call, Token) or not _held(kept, reading, Rank(call.rank)):
        return (THEY,)
    cards = [each for each in reading if isinstance(each, Card)]
    you_were_last = cards[-1] in kept if cards else dealer == YOU
    return (THEY, YOU) if you_were_last else (YOU, THEY)


def _stand_in(
    call: Token | Go, seat: int, reading: Calls, kept: tuple[Card, ...], seen: Sequence[Card]
) -> Card | Go:
    if not isinstance(call, Token):
        return GO
    if seat == YOU:
        return _held(kept, reading, Rank(call.rank))[0]
    theirs = [each for each in reading if isinstance(each, Card) and each not in kept]
    return suitless.stand_in(Rank(call.rank), [*seen, *theirs], theirs)


def _held(kept: tuple[Card, ...], reading: Calls, rank: Rank) -> list[Card]:
    return [card for card in kept if card.rank is rank and card not in reading]


def _doubt(chosen: Play, other: Play) -> str:
    """A note on the first card that two readings give to different players."""
    turn = next(a for a, b in zip(chosen.turns, other.turns, strict=True) if a.seat != b.seat)
    return (
        f"The {turn.card.rank} that made {turn.count} is taken to be your opponent's. "
        "If it was yours, write go before it."
    )

"""`cribscore discard`: rank the ways to throw to the crib."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from math import comb
from typing import TYPE_CHECKING

from cribscore._cards.card import DECK, Card, Rank
from cribscore._cards.hand import HAND_SIZE, distinct, parse_cards, spell
from cribscore._cards.notation import scan
from cribscore._cli.at_table import suitless
from cribscore._cli.at_table.advice import (
    LEGEND,
    add_table,
    advise_on_ranks,
    print_json,
    print_text,
    table_from,
    verdict,
)
from cribscore._cli.options import Parser, refuse, rules_from
from cribscore._draw.text import table
from cribscore._errors import CardsError
from cribscore._scoring.discards import Discard, rank_discards
from cribscore._scoring.rules import Rules, hand_flush

if TYPE_CHECKING:
    from cribscore._protocol.opinions import Advice
    from cribscore.classic import Lay

_HEADER = "keep", "throw", "hand", "min", "max", "crib", "net"
_THROWS = {"random": "at random", "skilled": "as a good player does"}
_LIVE = 9  # the cards of your hand, the crib and the starter


def configure(parser: Parser) -> None:
    parser.epilog = (
        "examples:\n"
        "  cribscore discard 5H 5D 6C 7S JH KD --own-crib\n"
        "  cribscore discard 5 5 6 7 J K --scores 110 116"
    )
    parser.set_defaults(misuse=parser.error)
    add = parser.add_argument
    add("cards", nargs="*", help="your six cards, or five; ranks alone will do")
    add(
        "--dead",
        nargs="+",
        action="extend",
        metavar="CARDS",
        help="other cards that you have seen, which cannot be cut or thrown",
    )
    add(
        "--opponent",
        choices=_THROWS,
        default="random",
        help="whether the opponent throws any cards, or as a good player does (default: random)",
    )
    add_table(parser, "put first the throw that wins most often from these scores")


def run(args: Namespace) -> int:
    if args.dead and not args.cards:  # cards that follow --dead are swept up with its own
        args.dead, args.cards = args.dead[:1], args.dead[1:]
    if not args.cards:
        args.misuse("the following arguments are required: cards")
    dealt, dead_text = " ".join(args.cards), " ".join(args.dead or [])
    bare = suitless.lacks_suits(scan(dealt) + scan(dead_text))
    if bare:
        cards = suitless.stand_ins(suitless.ranks_of(scan(dealt)))
        dead = suitless.stand_ins(suitless.ranks_of(scan(dead_text)), cards)
    else:
        cards, dead = parse_cards(dealt), parse_cards(dead_text)

    if args.scores:
        refuse(args, ["dead"], "with --scores")
        if len(cards) != 6:
            raise CardsError(f"--scores is for two players, with 6 cards each, not {len(cards)}")
    else:
        refuse(args, ["target"], "without --scores")
    distinct(cards + dead, ", among your cards and in --dead")
    if len(dead) > len(DECK) - _LIVE:
        raise CardsError(f"{len(dead)} dead cards leave too few for a crib and a starter")

    discards = _by_mean(args, cards, dead)  # which also refuses a wrong number of cards
    if bare:
        discards = _by_mean_of_ranks(args, _ranks(cards), _ranks(dead))
    notes = [suitless.NOTE_BEFORE_CUT] if bare else []
    if args.scores:
        _print_by_chance(args, discards, _advice(args, cards, bare), notes, bare)
    elif args.json:
        print_json([discard.to_dict() for discard in discards], notes, bare)
    else:
        rows = [_HEADER, *(_row(discard, bare) for discard in discards)]
        print_text(f"{table(rows, '<<>>>>>')}\n\n{_legend(args)}", notes, bare)
    return 0


def _by_mean(args: Namespace, cards: Sequence[Card], dead: Sequence[Card]) -> Sequence[Discard]:
    rules, unseen = rules_from(args, Rules), set(DECK).difference(dead)
    return rank_discards(
        cards, own_crib=args.own_crib, rules=rules, unseen=unseen, opponent=args.opponent
    )


def _by_mean_of_ranks(args: Namespace, dealt: list[Rank], dead: list[Rank]) -> list[Discard]:
    """Each different throw of these ranks, the best first, with no flush counted."""
    discards = []
    for split in suitless.every_split(dealt):
        gone = suitless.stand_ins(dead, split.cards)
        discard = next(d for d in _by_mean(args, split.cards, gone) if d.throw == split.throw)
        if len(split.throw) == 1:  # two cards can differ in suit, but one may always make a flush
            flush = _mean_crib_flush(split.throw[0], [*split.cards, *gone])
            net = discard.net - flush if args.own_crib else discard.net + flush
            discard = replace(discard, crib_mean=discard.crib_mean - flush, net=net)
        discards.append(discard)
    return sorted(discards, key=lambda discard: -discard.net)


def _mean_crib_flush(thrown: Card, seen: Sequence[Card]) -> float:
    """The mean points for a flush in a crib of this card and three others, with its starter."""
    unseen = [card for card in DECK if card not in seen]
    same_suit = sum(card.suit is thrown.suit for card in unseen)
    chance = comb(same_suit, HAND_SIZE) / comb(len(unseen), HAND_SIZE)
    return chance * hand_flush(HAND_SIZE, True, True, Rules())


def _advice(args: Namespace, cards: Sequence[Card], bare: bool) -> Sequence["Advice[Lay]"]:
    from cribscore.advice import advise  # a plain discard loads no game
    from cribscore.classic import ClassicView

    if bare:
        return [advice for _, advice in advise_on_ranks(args, _ranks(cards))]
    return advise(ClassicView.from_table(cards, **table_from(args)))


def _print_by_chance(
    args: Namespace,
    discards: Sequence[Discard],
    ranked: Sequence["Advice[Lay]"],
    notes: list[str],
    bare: bool,
) -> None:
    by_throw = {discard.throw: discard for discard in discards}
    both = [(by_throw[advice.move.cards], advice) for advice in ranked]
    if args.json:
        print_json([discard.to_dict() | advice.to_dict() for discard, advice in both], notes, bare)
    else:
        rows = [(*_row(discard, bare), *verdict(advice)) for discard, advice in both]
        text = table([(*_HEADER, "margin", "win"), *rows], "<<>>>>>>>")
        print_text(f"{text}\n\n{_legend(args)}\n{LEGEND}", notes, bare)


def _legend(args: Namespace) -> str:
    whose, how = "plus your" if args.own_crib else "minus the opponent's", _THROWS[args.opponent]
    return f"net is the mean hand {whose} mean crib, if the opponent throws {how}."


def _ranks(cards: Sequence[Card]) -> list[Rank]:
    return [card.rank for card in cards]


def _row(discard: Discard, bare: bool) -> tuple[str, ...]:
    return (
        spell(_ranks(discard.keep) if bare else discard.keep),
        spell(_ranks(discard.throw) if bare else discard.throw),
        f"{discard.hand_mean:.2f}",
        str(discard.hand_min),
        str(discard.hand_max),
        f"{discard.crib_mean:.2f}",
        f"{discard.net:.2f}",
    )

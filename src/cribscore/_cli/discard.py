"""`cribscore discard`: rank the ways to throw to the crib."""

import json
from argparse import Namespace

from cribscore._cards.card import DECK, Card
from cribscore._cards.hand import distinct, parse_cards, spell
from cribscore._cli.options import Parser, refuse, rules_from
from cribscore._cli.real_table import LEGEND, add_table, consult, verdict
from cribscore._draw.text import table
from cribscore._errors import CardsError
from cribscore._scoring.discards import Discard, rank_discards
from cribscore._scoring.rules import Rules, scoring_rules

_HEADER = "keep", "throw", "hand", "min", "max", "crib", "net"
_THROWS = {"random": "at random", "skilled": "as a good player does"}
_LIVE = 9  # the cards of your hand, the crib and the starter


def configure(parser: Parser) -> None:
    parser.epilog = "example: cribscore discard 5H 5D 6C 7S JH KD --own-crib"
    parser.set_defaults(misuse=parser.error)
    add = parser.add_argument
    add("cards", nargs="*", help="your six cards, or five")
    add(
        "--dead",
        nargs="+",
        action="extend",
        metavar="CARDS",
        help="other cards that you have seen, which cannot be cut or thrown",
    )
    add("--opponent", choices=_THROWS, default="random", help="how they throw (default: random)")
    add_table(parser, "rank by the chance to win from these scores")


def run(args: Namespace) -> int:
    if args.dead and not args.cards:  # cards that follow --dead are swept up with its own
        args.dead, args.cards = args.dead[:1], args.dead[1:]
    if not args.cards:
        args.misuse("the following arguments are required: cards")
    cards, dead = (parse_cards(" ".join(words)) for words in (args.cards, args.dead or []))
    if args.scores:
        refuse(args, ["dead"], "with --scores")
        return _by_chance(args, cards)
    refuse(args, ["target"], "without --scores")
    distinct(cards + dead, ", among your cards and in --dead")
    if len(dead) > len(DECK) - _LIVE:
        raise CardsError(f"{len(dead)} dead cards leave too few for a crib and a starter")
    discards = _ranked(args, cards, rules_from(args, Rules), dead)
    if args.json:
        print(json.dumps([discard.to_dict() for discard in discards]))
    else:
        print(f"{table([_HEADER, *map(_row, discards)], '<<>>>>>')}\n\n{_legend(args)}")
    return 0


def _by_chance(args: Namespace, cards: tuple[Card, ...]) -> int:
    if len(cards) != 6:
        raise CardsError(f"--scores is for two players, with 6 cards each, not {len(cards)}")
    view, ranked = consult(args, cards=cards)
    by_throw = {each.throw: each for each in _ranked(args, cards, scoring_rules(view.rules), ())}
    both = [(by_throw[advice.move.cards], advice) for advice in ranked]
    if args.json:
        print(json.dumps([discard.to_dict() | advice.to_dict() for discard, advice in both]))
    else:
        rows = [(*_row(discard), *verdict(advice)) for discard, advice in both]
        print(table([(*_HEADER, "margin", "win"), *rows], "<<>>>>>>>"))
        print(f"\n{_legend(args)}\n{LEGEND}.")
    return 0


def _ranked(
    args: Namespace, cards: tuple[Card, ...], rules: Rules, dead: tuple[Card, ...]
) -> tuple[Discard, ...]:
    unseen = set(DECK).difference(dead)
    return rank_discards(
        cards, own_crib=args.own_crib, rules=rules, unseen=unseen, opponent=args.opponent
    )


def _legend(args: Namespace) -> str:
    whose, how = "plus your" if args.own_crib else "minus the opponent's", _THROWS[args.opponent]
    return f"net is the mean hand {whose} mean crib, if the opponent throws {how}."


def _row(discard: Discard) -> tuple[str, ...]:
    return (
        spell(discard.keep),
        spell(discard.throw),
        f"{discard.hand_mean:.2f}",
        str(discard.hand_min),
        str(discard.hand_max),
        f"{discard.crib_mean:.2f}",
        f"{discard.net:.2f}",
    )

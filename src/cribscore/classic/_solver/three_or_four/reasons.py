"""What a player would say of a throw or a card, with three or four at the table."""

from collections.abc import Iterator, Mapping, Sequence
from math import comb

from cribscore._cards.card import PIPS, Card, Rank
from cribscore._draw.text import listed, percent
from cribscore._protocol.opinions import Advice
from cribscore._scoring.discards import rank_discards
from cribscore._scoring.pegging import LIMIT
from cribscore._scoring.pool import by_rank
from cribscore.classic._move import Lay
from cribscore.classic._position import THROW, same_side
from cribscore.classic._solver.pile import RANKS, replies_to
from cribscore.classic._solver.three_or_four.choice import (
    Value,
    others_of,
    pile_of,
    shared_parts,
    values_of,
)
from cribscore.classic._state import ClassicView


def explain(
    view: ClassicView, advice: Advice[Lay]
) -> tuple[tuple[tuple[str, float], ...], tuple[str, ...]]:
    """The parts of a move's margin, and the facts about it."""
    values, move = values_of(view), advice.move
    parts = values[move].parts | shared_parts(view)
    if view.phase == THROW:
        facts = _throw_facts(view, move)
    else:
        facts = _play_facts(view, move, values[move])
    return tuple(parts.items()), (*facts, *_score_facts(view, move, values))


def _throw_facts(view: ClassicView, move: Lay) -> Iterator[str]:
    """What the keep scores, and what the crib does."""
    ours = same_side(view.rules, view.seat, view.dealer)
    discards = rank_discards(view.hand, own_crib=ours, rules=view.rules.scoring)
    (discard,) = [each for each in discards if each.throw == move.cards]
    yield (
        f"It keeps {_ranks(discard.keep)}, which scores {discard.hand_min} to {discard.hand_max}, "
        f"and {discard.hand_mean:.1f} on average."
    )
    whose = "your" if view.dealer == view.seat else "your partner's" if ours else "the dealer's"
    crib = f"With the {_ranks(move.cards)}, {whose} crib averages {discard.crib_mean:.1f}"
    if view.num_players == 3 and not ours:
        crib += "; half of that counts against you, since it helps only one of two opponents"
    yield f"{crib}."


def _play_facts(view: ClassicView, move: Lay, value: Value) -> Iterator[str]:
    """What the card pegs, and what the next player could peg on it."""
    (card,) = move.cards
    count, points = view.count + card.pips, int(value.parts["this_card"])
    made = f"The {card.rank} makes {count} and pegs {points or 'nothing'}"
    yield f"{made}, which wins the game." if value.wins_at_once else f"{made}."
    if count < LIMIT and not value.wins_at_once:
        yield _replies(view, card)


def _replies(view: ClassicView, card: Card) -> str:
    """The scoring replies of the first seat that may have a card that fits."""
    replies, unseen = replies_to(pile_of((*view.pile, card))), by_rank(view.unseen)
    for step, (held, least) in enumerate(zip(*others_of(view), strict=True), 1):
        pool = {rank: unseen[rank] for rank in RANKS if unseen[rank] and PIPS[rank] >= least}
        if held and any(replies[rank] >= 0 for rank in pool):
            is_partner = same_side(view.rules, view.seat, (view.seat + step) % view.num_players)
            who = "Your partner" if is_partner else "The next opponent"
            return f"{who} {_could_peg(replies, pool, held)}."
    return "Nobody else has a card that fits."


def _could_peg(replies: Sequence[int], pool: Mapping[int, int], held: int) -> str:
    """What a seat could peg with `held` cards from the pool, which is numbers of cards by rank."""
    scoring = [rank for rank in pool if replies[rank] > 0]
    if not scoring:
        return "can make no fifteen, 31, pair or run on it"
    ways = []
    for points in sorted({replies[rank] for rank in scoring}, reverse=True):
        ranks = [Rank(rank + 1) for rank in scoring if replies[rank] == points]
        article = "an" if ranks[0] in (Rank.ACE, Rank.EIGHT) else "a"
        ways.append(f"{points} with {article} {listed(ranks, 'or')}")
    size = sum(pool.values())
    chance = 1 - comb(size - sum(pool[rank] for rank in scoring), held) / comb(size, held)
    odds = percent(chance, digits=0)
    return f"could peg {', or '.join(ways)}; the chance of such a card is {odds}"


def _score_facts(view: ClassicView, move: Lay, values: Mapping[Lay, Value]) -> Iterator[str]:
    """Near the end: the move's chances, beside those of the move that it is to be compared with."""
    best = max(values, key=lambda each: values[each].merit)
    rival = max(values, key=lambda each: values[each].lead) if move == best else best
    ours, theirs = values[move].outlook, values[rival].outlook
    if ours is None:
        return
    if theirs is None:
        yield f"The {_ranks(rival.cards)} would win the game at once."
        return
    risk, rivals_risk = values[move].risk, values[rival].risk
    if risk != rivals_risk and (risk < rivals_risk) == (move == best):
        yield (
            f"The chance that an opponent pegs out with the next card is {_risk(risk)}; "
            f"playing the {_ranks(rival.cards)} gives {_risk(rivals_risk)}."
        )
        return
    need = view.rules.target - view.scores[view.seat]
    fact = (
        f"Needing {need}, you should go out first in this deal {percent(ours.wins_this_deal)} "
        f"of the time, and win {percent(ours.wins)} in all"
    )
    if theirs != ours:
        doing = "throwing" if view.phase == THROW else "playing"
        which = "the other " if _ranks(rival.cards) == _ranks(move.cards) else "the "
        fact += (
            f"; {doing} {which}{_ranks(rival.cards)} gives "
            f"{percent(theirs.wins_this_deal)} and {percent(theirs.wins)}"
        )
    yield f"{fact}."


def _risk(chance: float) -> str:
    return percent(chance, exact=chance == 0, digits=0)


def _ranks(cards: Sequence[Card]) -> str:
    return " ".join(str(card.rank) for card in cards)

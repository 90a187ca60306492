"""What is seen and heard at a classic table: the deal, the play with its goes, and the show."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from cribscore._cards.card import Card
from cribscore._cards.hand import HAND_SIZE, spell
from cribscore._draw.text import in_words, listed
from cribscore._protocol.events import WIN, Page, counted, named
from cribscore._scoring.score import OF_A_KIND, ComboKind, Score
from cribscore.classic._count import PEG, STARTER_JACK, Count
from cribscore.classic._move import Lay
from cribscore.classic._position import CUT, DEAL, THROW
from cribscore.classic._rules import FROM_LEFT, SIDES
from cribscore.classic._state import ClassicState


def tell(first: int, before: ClassicState, step: Card | Lay, after: ClassicState) -> Page:
    """The events of one card drawn, or one move."""
    sides = SIDES[before.num_players]
    page = Page(first, round=before.round, dealer=before.dealer, scores=before.scores, sides=sides)
    if isinstance(step, Card):
        if before.phase == CUT:
            _cut(page, step, after)
        elif after.phase != DEAL:
            _deal(page, after)
    elif before.phase == THROW:
        _throw(page, before, step)
    else:
        peg, *show = after.counts
        _play(page, before, step, peg, after)
        for count in show:
            _show(page, count)
    if after.winner is not None:
        page.add(WIN, _result(after, after.winner), after.winner)
    return page


def _deal(page: Page, state: ClassicState) -> None:
    for seat in FROM_LEFT[state.num_players][state.dealer]:
        hand, dealt = state.hands[seat], f"{named(seat, 'is')} dealt"
        words, veiled = f"{dealt} {spell(hand)}.", f"{dealt} {_how_many(hand)}."
        page.add(DEAL, words, seat, cards=hand, words_for_others=veiled)


def _throw(page: Page, before: ClassicState, move: Lay) -> None:
    assert before.player is not None
    throws = named(before.player, "throws")
    page.add(
        THROW,
        f"{throws} {move} to the crib.",
        before.player,
        cards=move.cards,
        move=move,
        words_for_others=f"{throws} {_how_many(move.cards)} to the crib.",
    )


def _cut(page: Page, starter: Card, after: ClassicState) -> None:
    page.add(CUT, f"The starter is {starter}.", cards=[starter])
    for jack in after.counts:
        words = f"{named(jack.player, 'has')} two for his heels."
        page.add(STARTER_JACK, words, jack.player, cards=jack.cards, score=jack.score)


def _play(page: Page, before: ClassicState, move: Lay, peg: Count, after: ClassicState) -> None:
    """The card, the goes that follow it, the point for the last card, and the new count."""
    seat, players = peg.player, before.num_players
    for_card, for_last = _split_off_last_card(peg.score)
    words = f"{named(seat, 'plays')} {move}, making {_call(peg.cards, for_card)}."
    page.add(PEG, words, seat, cards=move.cards, move=move, score=for_card)

    order = [*(player for player, _ in before.played), seat]
    holding = [player for player in range(players) if order.count(player) < HAND_SIZE]
    # Nobody says go at 31, or once the game is won, unless it is won with the point for the go.
    if for_last.total:
        passed = _passed_over([seat, seat], players)
    elif after.pile and after.player is not None:
        passed = _passed_over([seat, after.player], players)
    else:
        passed = []
    said_go_already = _passed_over(order[-len(peg.cards) :], players)
    for player in passed:
        if player in holding and player not in said_go_already:
            page.add("go", f"{named(player, 'says')} go.", player)

    if for_last.total:
        words = f"{named(seat, 'takes')} 1 for {'the go' if holding else 'the last card'}."
        page.add("last_card", words, seat, cards=move.cards, score=for_last)
    if holding and not after.pile and not after.is_over:
        page.add("restart", "The count starts again.")


def _split_off_last_card(score: Score) -> tuple[Score, Score]:
    """What a card pegs when it is played, and what it gets after the goes."""
    for_last = tuple(combo for combo in score.combos if combo.kind is ComboKind.LAST_CARD)
    others = tuple(combo for combo in score.combos if combo not in for_last)
    points = score.subtotal(ComboKind.LAST_CARD)
    return Score(score.total - points, others), Score(points, for_last)


def _call(pile: Sequence[Card], score: Score) -> str:
    """The count and what it pegs: "12", "15 for 2" or "20 and a pair for 2"."""
    calls = [str(sum(card.pips for card in pile))]
    for kind, group in groupby(score.combos, lambda combo: combo.kind):
        combos = list(group)
        points = sum(combo.points for combo in combos)
        if kind is ComboKind.PAIR:
            calls.append(f"{OF_A_KIND[len(combos)]} for {points}")
        elif kind is ComboKind.RUN:
            calls.append(f"a run of {in_words(points)} for {points}")
        else:
            calls[0] += f" for {points}"
    return listed(calls)


def _passed_over(order: Sequence[int], players: int) -> list[int]:
    """The seats that lie between each seat of an order of play and the next."""
    passed: list[int] = []
    for seat, following in pairwise(order):
        round_the_table = FROM_LEFT[players][seat]
        passed += round_the_table[: round_the_table.index(following)]
    return passed


def _show(page: Page, count: Count) -> None:
    *cards, starter = count.cards
    whose = named(count.player, "'s")
    words = counted(f"{whose} {count.kind}", f"{spell(cards)} with {starter}", count.score)
    page.add(count.kind, words, count.player, cards=count.cards, score=count.score)


def _result(state: ClassicState, winner: int) -> str:
    """Who has won, by what, and who is skunked."""
    players, sides = state.num_players, SIDES[state.num_players]

    def side_that(side: int, alone: str, together: str) -> str:
        if sides == players:
            return named(side, alone)
        return f"{named(side)} and {named(side + sides)} {together}"

    losers = [side for side in range(sides) if side != winner]
    their_scores = listed([state.scores[side] for side in losers])
    clauses = [f"{side_that(winner, 'wins', 'win')}, {state.scores[winner]} to {their_scores}"]
    for side in losers:
        if state.skunks[side]:
            skunked = "double-skunked" if state.skunks[side] > 1 else "skunked"
            clauses.append(f"{side_that(side, 'is', 'are')} {skunked}")
    return f"{'; '.join(clauses)}."


def _how_many(cards: Sequence[Card]) -> str:
    return "one card" if len(cards) == 1 else f"{in_words(len(cards))} cards"

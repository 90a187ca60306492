"""What happens in Cribb Eliminator: the deal, each take, and the count of each hand."""

from cribscore._cards.card import Card
from cribscore._cards.hand import spell
from cribscore._draw.text import listed
from cribscore._errors import plural
from cribscore._protocol.events import WIN, Page, counted, named
from cribscore.eliminator._move import Take, Turn
from cribscore.eliminator._snapshot import CUT, DEAL, TAKE
from cribscore.eliminator._state import EliminatorState


def tell(first: int, before: EliminatorState, step: Card | Take, after: EliminatorState) -> Page:
    """The events of one card drawn, or one take."""
    players = before.num_players
    page = Page(first, round=before.round, dealer=before.first, scores=before.scores, sides=players)
    if isinstance(step, Take):
        _take(page, before, step)
    elif before.phase == CUT:
        page.add(CUT, f"The starter, drawn from the discards, is {step}.", cards=[step])
    elif after.phase == TAKE:
        words = f"Round {after.round} is dealt, and {named(after.first, 'begins')}."
        page.add(DEAL, words, cards=[card for row in after.rows for card in row])

    if after.turns > before.turns:
        assert after.last_turn is not None
        _hand(page, after.last_turn)
    if after.winner is not None:
        page.add(WIN, _result(after, after.winner), after.winner)
    return page


def _take(page: Page, before: EliminatorState, move: Take) -> None:
    assert before.player is not None
    hand, takes = before.hand_for(move), named(before.player, "takes")
    if hand.starter is None:
        words = f"{takes} the last four cards, {spell(hand)}."
    else:
        words = f"{takes} {spell(hand)}, with {hand.starter} as starter."
    page.add(TAKE, words, before.player, cards=hand.cards, move=move)


def _hand(page: Page, turn: Turn) -> None:
    hand, whose = turn.hand, named(turn.player, "'s")
    assert hand.starter is not None
    words = counted(f"{whose} hand", f"{spell(hand)} with {hand.starter}", turn.score)
    page.add("hand", words, turn.player, cards=[*hand.cards, hand.starter], score=turn.score)


def _result(state: EliminatorState, winner: int) -> str:
    points = state.scores[winner]
    if state.num_players == 1:
        return f"{named(winner, 'scores')} {points} in {plural(state.turns, 'turn')}."
    others = [score for seat, score in enumerate(state.scores) if seat != winner]
    return f"{named(winner, 'wins')}, {points} to {listed(others)}."

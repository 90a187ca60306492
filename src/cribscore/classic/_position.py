"""States and views from their parts, unless those make an impossible position."""

from collections.abc import Sequence
from random import Random

from cribscore._cards.card import Card
from cribscore._cards.hand import HAND_SIZE, distinct, spell
from cribscore._checks import check_int, check_type
from cribscore._errors import CardsError, CribError, plural, show
from cribscore._scoring.pegging import LIMIT
from cribscore.classic._count import CRIB, HAND, PEG, Counted
from cribscore.classic._goes import least_pips, missed_turn
from cribscore.classic._guess import check_guessable, guess
from cribscore.classic._packed import PACKED_DECK, packed
from cribscore.classic._rules import DEALT, FROM_LEFT, SIDES, THROWN, ClassicRules
from cribscore.classic._scores import read_scores
from cribscore.classic._state import ClassicState, throws, whole_show
from cribscore.classic._table import (
    CUT,
    DEAL,
    OVER,
    PHASES,
    PLAY,
    THROW,
    Played,
    Table,
    counted,
    last_pile,
    same_side,
    shown_crib,
    sizes,
)
from cribscore.classic._view import ClassicView

Cards = tuple[Card, ...]


def build_state(
    rules: ClassicRules,
    dealer: int,
    round: int,
    scores: object,
    starter: Card | None,
    played: Played,
    counts: tuple[Counted, ...],
    hands: Sequence[Cards],
    thrown: Sequence[Cards],
    crib: Cards,
) -> ClassicState:
    """A state from where its cards lie. The phase, the turn and the pile follow from that."""
    state = _begun(rules, dealer, round, scores, starter, played)
    players = rules.players
    if not len(hands) == len(thrown) == players:
        raise CardsError(f"give {players} hands and {players} throws, one of each for a player")
    cards = _on_table(state, *hands, crib)
    laid_away = distinct(sum(thrown, ()), " among the throws")
    if strays := sorted(set(laid_away) - set(crib)):
        raise CardsError(f"{strays[0]} was laid away, and is not in the crib")
    state._hands = tuple(map(packed, hands))
    state._thrown = tuple(map(packed, (*thrown, set(crib) - set(laid_away))))
    state._stock = PACKED_DECK.translate(None, packed(cards))
    _find_turn(state, len(cards) - (starter is not None))
    held, in_crib = sizes(state)
    for seat in range(players):
        _check_seat(seat, hands[seat], thrown[seat], held, in_crib)
    if len(crib) != sum(in_crib):
        raise CardsError(f"the crib has {plural(len(crib), 'card')}, and not {sum(in_crib)}")
    for seat, least in enumerate(least_pips(state)):
        if hands[seat] and min(hands[seat]).pips < least:
            raise missed_turn(seat, min(hands[seat]), least)
    if max(state._scores) >= rules.target:
        state._phase, state._player = OVER, None
    elif state._phase == PLAY and state._player is None:
        raise CardsError("every card is played and nobody has won, so the next deal is due")
    _set_counts(state, counts)
    return state


def build_view(
    rules: ClassicRules,
    dealer: int,
    round: int,
    scores: object,
    starter: Card | None,
    played: Played,
    counts: tuple[Counted, ...],
    phase: str,
    player: int | None,
    due: int,
    count: int,
    seat: int,
    hand: Cards,
    thrown: Cards,
) -> ClassicView:
    """A view from its parts. It is possible if a guess at the hidden cards is a possible state."""
    view = _begun(rules, dealer, round, scores, starter, played).seen_by(seat)
    _set_turn(view, phase, player, due, count)
    _check_seat(view._seat, hand, thrown, *sizes(view))
    view._hand, view._thrown, view._show = packed(hand), packed(thrown), counts
    if phase == OVER and counts and counts[-1][1] == CRIB:
        _on_table(view, hand, crib := shown_crib(view))
        if len(crib) != HAND_SIZE or not set(thrown) <= set(crib):
            raise CardsError(f"the crib that was counted must be four cards with {spell(thrown)}")
    check_guessable(view)
    state, table = guess(view, Random(0)), (rules, dealer, round, view._scores, starter, played)
    return build_state(*table, counts, state.hands, throws(state), state.crib).seen_by(seat)


def _begun(
    rules: ClassicRules,
    dealer: int,
    round: int,
    scores: object,
    starter: Card | None,
    played: Played,
) -> ClassicState:
    """An empty table with these counters, the starter and the cards played."""
    state = ClassicState.start(rules, dealer=dealer)
    state._scores = read_scores(scores, rules, may_win=True)
    # Every deal gives someone a point, for its last card.
    most = 1 + sum(state._scores[: SIDES[rules.players]])
    state._round = check_int("with these scores, round", round, 1, most)
    state._starter, state._played = starter, played
    if played and starter is None:
        raise CardsError("cards are played only once the starter is cut")
    for seat in range(rules.players):
        if (size := sum(each == seat for each, _ in played)) > HAND_SIZE:
            raise CardsError(f"player {seat} has played {size} cards, and keeps only {HAND_SIZE}")
    return state


def _on_table(table: Table, *groups: Cards) -> Cards:
    """These cards, those played and the starter, unless one is there twice."""
    cut = () if table._starter is None else (table._starter,)
    return distinct((*sum(groups, cut), *(card for _, card in table._played)), " in the position")


def _find_turn(state: ClassicState, dealt: int) -> None:
    """Set the phase, the mover and the pile, as if nobody had won."""
    players = state._rules.players
    waiting = [seat for seat in FROM_LEFT[players][state._dealer] if not state._thrown[seat]]
    if dealt > DEALT[players]:
        raise CardsError(f"a deal for {players} has {DEALT[players]} cards, not {dealt}")
    if state._starter is not None:
        if waiting:
            raise CardsError(f"the starter is cut, but player {waiting[0]} has not laid away")
        state._phase, state._due = PLAY, 0
        _set_pile(state)
        state._pass_turn(state._played[-1][0] if state._played else state._dealer)
    elif dealt < DEALT[players]:
        state._due -= dealt
    elif waiting:
        state._phase, state._player, state._due = THROW, waiting[0], 0
    else:
        state._phase, state._due = CUT, 1


def _set_turn(view: ClassicView, phase: str, player: int | None, due: int, count: int) -> None:
    """Set what a view cannot work out, since it depends on hidden cards."""
    players = view._rules.players
    if check_type("phase", phase, str) not in PHASES:
        raise CribError(f"there is no phase {show(phase)}")
    if (view._starter is not None) != (phase in (PLAY, OVER)):
        raise CardsError(f"the phase {phase!r} has {'no' if view._starter else 'a'} starter")
    view._phase = phase
    if phase == DEAL:
        view._due = check_int("cards_due", due, 1, DEALT[players])
    if phase in (THROW, PLAY):
        view._player = check_int("player", player, 0, players - 1)
    if check_int("count", count, 0, LIMIT - 1):
        _set_pile(view)
        if count != view._count:
            raise CardsError(f"the cards played make a count of {view._count}, not {count}")


def _set_pile(table: Table) -> None:
    table._pile = last_pile(table._played)
    table._count = sum(card.pips for card in table._pile)


def _check_seat(seat: int, hand: Cards, thrown: Cards, held: list[int], in_crib: list[int]) -> None:
    if (len(hand), len(thrown)) != (held[seat], in_crib[seat]):
        raise CardsError(
            f"player {seat} holds {plural(len(hand), 'card')} and has laid away {len(thrown)}, "
            f"where it would be {held[seat]} and {in_crib[seat]}",
            cure=f"from the dealer's left, each is dealt {HAND_SIZE + THROWN[len(held)]} "
            f"and then keeps {HAND_SIZE}",
        )


def _set_counts(state: ClassicState, counts: tuple[Counted, ...]) -> None:
    """Keep a show that can have come before this position, and check who won."""
    if state._phase == OVER and len(counts) > 1 and state._played and not any(state._hands):
        state._show = (*counted(state), *whole_show(state))[: len(counts)]
    elif counts and state._round > 1 and state._phase != OVER and not any(state._thrown[:-1]):
        _check_last_show(state, counts)
        state._show = counts
    if counts != counted(state):
        raise CardsError("the counts are not those that the last move would have given")
    if state.winner is not None:
        last, score = state.counts[-1:], max(state._scores)
        if not last or not same_side(state._rules, last[0].player, state.winner):
            raise CribError(f"player {state.winner} has {score}, but did not count last")
        if score - last[0].score.total >= state._rules.target:
            raise CribError(f"player {state.winner} had already won before the last count")


def _check_last_show(state: ClassicState, counts: tuple[Counted, ...]) -> None:
    """Refuse all but a last card, each hand and a crib, as the deal before would have them."""
    players = state._rules.players
    dealer = (state._dealer - 1) % players
    (seat, kind, pile), *shown = counts
    order = [*((each, HAND) for each in FROM_LEFT[players][dealer]), (dealer, CRIB)]
    if kind != PEG or [each[:2] for each in shown] != order:
        raise CardsError("the counts must be the last deal's last card, its hands and its crib")
    starter = shown[0][2][-1:]
    fours = [cards[:-1] for _, _, cards in shown]
    distinct(sum(fours, starter), " in the last show")
    for (_, _, cards), four in zip(shown, fours, strict=True):
        if len(four) != HAND_SIZE or cards != (*sorted(four), *starter):
            raise CardsError("each count of a show has four cards, sorted, and the same starter")
    own = fours[order.index((seat, HAND))]
    from_hands = pile and pile[-1] in own and set(pile) <= set(sum(fours[:-1], ()))
    if not from_hands or sum(card.pips for card in pile) > LIMIT:
        raise CardsError("the last deal's last pile cannot have been played from its hands")

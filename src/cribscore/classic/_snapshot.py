"""Checking a position that comes from outside: a pickle, a dict, a saved game or a real table.

Each of those is first read into `Snapshot` or `ViewSnapshot`. `check_snapshot` and
`check_view_snapshot` then work out the rest of the position, or say why no game could have reached
it.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from cribscore._base.checks import check_int, check_type
from cribscore._cards.card import Card
from cribscore._cards.hand import HAND_SIZE, distinct, read_items, spell
from cribscore._errors import CardsError, CribError, plural, quoted
from cribscore._scoring.pegging import LIMIT
from cribscore.classic._count import CRIB, HAND, PEG, Counted
from cribscore.classic._guess import check_guessable, guess_face_down
from cribscore.classic._move import PACKED_DECK, packed, unpacked
from cribscore.classic._position import (
    CUT,
    DEAL,
    OVER,
    PHASES,
    PLAY,
    THROW,
    Cards,
    FaceDown,
    FaceUp,
    OwnCards,
    same_side,
)
from cribscore.classic._rules import DEALT, FROM_LEFT, SIDES, THROWN, ClassicRules
from cribscore.classic._turns import Plays, last_pile, missed_turn, next_turn

_BEST_COUNT = 29


# Pickles hold the fields of these three records, in this order.


class CommonParts(NamedTuple):
    """What is given of a state and of a view alike."""

    rules: ClassicRules
    dealer: int
    round: int
    scores: tuple[int, ...]
    starter: Card | None
    played: Plays
    counts: tuple[Counted, ...]

    @classmethod
    def of(cls, face_up: FaceUp) -> "CommonParts":
        return cls(
            rules=face_up.rules,
            dealer=face_up.dealer,
            round=face_up.round,
            scores=face_up.scores,
            starter=face_up.starter,
            played=face_up.played,
            counts=face_up.counted(),
        )


class Snapshot(NamedTuple):
    """Where a state's cards lie. The phase, the turn and the pile follow from that."""

    common: CommonParts
    hands: Sequence[Cards]
    thrown: Sequence[Cards]
    crib: Cards


class ViewSnapshot(NamedTuple):
    """A seat's cards, and the turn, which a view cannot work out as it depends on hidden cards."""

    common: CommonParts
    phase: str
    player: int | None
    due: int
    pips: int  # the count
    seat: int
    hand: Cards
    thrown: Cards


def snapshot_with(common: CommonParts, face_down: FaceDown) -> Snapshot:
    """The parts of a state with these cards."""
    return Snapshot(
        common,
        hands=tuple(map(unpacked, face_down.hands)),
        thrown=tuple(map(unpacked, face_down.thrown[:-1])),
        crib=unpacked(sorted(b"".join(face_down.thrown))),
    )


def check_snapshot(parts: Snapshot) -> tuple[FaceUp, FaceDown]:
    """The position that a state's parts make, if it is possible."""
    face_up = _check_common(parts.common)
    face_down = _check_cards(face_up, parts)
    _find_turn(face_up, face_down)

    for seat, (hand, thrown) in enumerate(zip(parts.hands, parts.thrown, strict=True)):
        _check_sizes(face_up, seat, hand, thrown)
    if len(parts.crib) != (size := sum(face_up.throw_sizes())):
        raise CardsError(f"the crib has {plural(len(parts.crib), 'card')}, and not {size}")
    for seat, least in enumerate(face_up.least_pips()):
        if parts.hands[seat] and (lowest := min(parts.hands[seat])).pips < least:
            raise missed_turn(seat, lowest, least)

    if max(face_up.scores) >= face_up.rules.target:
        face_up.phase, face_up.player = OVER, None
    elif face_up.phase == PLAY and face_up.player is None:
        raise CardsError("every card is played and nobody has won, so the next deal is due")
    _set_show(face_up, face_down, parts.common.counts)
    _check_winner(face_up)
    return face_up, face_down


def check_view_snapshot(parts: ViewSnapshot) -> tuple[FaceUp, OwnCards]:
    """The position that a view's parts make. It is possible if a guess at the rest is."""
    face_up = _check_common(parts.common)
    seat = check_int("seat", parts.seat, 0, face_up.rules.players - 1)
    _set_turn(face_up, parts)
    _check_sizes(face_up, seat, parts.hand, parts.thrown)
    face_up.show = counts = parts.common.counts
    last_kinds = [kind for _, kind, _ in counts[-1:]]
    if face_up.phase == OVER and last_kinds == [CRIB]:
        crib = face_up.shown_crib()
        _distinct_on_table(face_up, parts.hand, crib)
        if len(crib) != HAND_SIZE or not set(parts.thrown) <= set(crib):
            raise CardsError(
                f"the crib that was counted must be four cards with {spell(parts.thrown)}"
            )

    own = OwnCards(seat, packed(parts.hand), packed(parts.thrown))
    check_guessable(face_up, own)
    guess = guess_face_down(face_up, own, Random(0), "random")
    face_up, _ = check_snapshot(snapshot_with(parts.common._replace(scores=face_up.scores), guess))
    return face_up, own


def check_start(rules: ClassicRules, dealer: int, scores: object) -> FaceUp:
    """The table before a game's first deal. With `scores` of None, nobody has any points."""
    players = check_type("rules", rules, ClassicRules).players
    dealer = check_int("dealer", dealer, 0, players - 1)
    points = (0,) * players if scores is None else read_scores(scores, rules)
    return FaceUp.before_deal(rules, dealer, 1, points)


def read_scores(scores: object, rules: ClassicRules, may_win: bool = False) -> tuple[int, ...]:
    """A score for each seat, below the target unless one side `may_win`."""
    items = read_items(scores, "scores", "a whole number for each player")
    if len(items) != rules.players:
        raise CribError(f"give {rules.players} scores, one a player, not {len(items)}")
    name = "a score" if may_win else "a score below the target"
    most = rules.target - 1 + may_win * _BEST_COUNT
    read = tuple(check_int(name, score, 0, most) for score in items)
    sides = SIDES[rules.players]
    if read[sides:] not in ((), read[:sides]):
        raise CribError(
            f"partners share a score, and these are {read}",
            cure="give seats 0 and 2 the same, and seats 1 and 3",
        )
    if sum(score >= rules.target for score in read[:sides]) > 1:
        raise CribError(f"only the first to reach {rules.target} gets there, and these are {read}")
    return read


def _check_common(parts: CommonParts) -> FaceUp:
    """A table with these scores, starter and cards played. Its turn is still to be set."""
    rules = parts.rules
    face_up = check_start(rules, parts.dealer, None)
    face_up.scores = read_scores(parts.scores, rules, may_win=True)
    # Every deal gives someone a point, for its last card.
    most = 1 + sum(face_up.scores[: SIDES[rules.players]])
    face_up.round = check_int("with these scores, round", parts.round, 1, most)
    face_up.starter, face_up.played = parts.starter, parts.played
    if parts.played and parts.starter is None:
        raise CardsError("cards are played only once the starter is cut")
    for seat in range(rules.players):
        if (size := sum(each == seat for each, _ in parts.played)) > HAND_SIZE:
            raise CardsError(f"player {seat} has played {size} cards, and keeps only {HAND_SIZE}")
    return face_up


def _check_cards(face_up: FaceUp, parts: Snapshot) -> FaceDown:
    """A state's hidden cards, if no card is in two places and every throw is in the crib."""
    players = face_up.rules.players
    if not len(parts.hands) == len(parts.thrown) == players:
        raise CardsError(f"give {players} hands and {players} throws, one of each for a player")
    on_table = _distinct_on_table(face_up, *parts.hands, parts.crib)
    laid_away = distinct(sum(parts.thrown, ()), " among the throws")
    if strays := sorted(set(laid_away) - set(parts.crib)):
        raise CardsError(f"{strays[0]} was laid away, and is not in the crib")
    dealt_to_crib = set(parts.crib) - set(laid_away)
    return FaceDown(
        hands=tuple(map(packed, parts.hands)),
        thrown=tuple(map(packed, (*parts.thrown, dealt_to_crib))),
        stock=PACKED_DECK.translate(None, packed(on_table)),
    )


def _distinct_on_table(face_up: FaceUp, *groups: Cards) -> Cards:
    """These cards, those played and the starter, unless one is there twice."""
    cut = () if face_up.starter is None else (face_up.starter,)
    return distinct((*sum(groups, cut), *(card for _, card in face_up.played)), " in the position")


def _find_turn(face_up: FaceUp, face_down: FaceDown) -> None:
    """Set a state's phase, mover and pile, as if nobody had won."""
    players = face_up.rules.players
    dealt = len(PACKED_DECK) - len(face_down.stock) - (face_up.starter is not None)
    waiting = [seat for seat in FROM_LEFT[players][face_up.dealer] if not face_down.thrown[seat]]
    if dealt > DEALT[players]:
        raise CardsError(f"a deal for {players} has {DEALT[players]} cards, not {dealt}")
    if face_up.starter is not None:
        if waiting:
            raise CardsError(f"the starter is cut, but player {waiting[0]} has not laid away")
        face_up.phase, face_up.due = PLAY, 0
        pile = last_pile(players, face_up.played)
        last = face_up.played[-1][0] if face_up.played else face_up.dealer
        count = sum(card.pips for card in pile)
        face_up.player, face_up.count = next_turn(face_down.hands, last, count)
        face_up.pile = pile if face_up.count else ()
    elif dealt < DEALT[players]:
        face_up.due -= dealt
    elif waiting:
        face_up.phase, face_up.player, face_up.due = THROW, waiting[0], 0
    else:
        face_up.phase, face_up.due = CUT, 1


def _set_turn(face_up: FaceUp, parts: ViewSnapshot) -> None:
    """Set a view's phase, mover and pile as they are given, if they suit the cards."""
    players, phase = face_up.rules.players, parts.phase
    if check_type("phase", phase, str) not in PHASES:
        raise CribError(f"there is no phase {quoted(phase)}")
    if (face_up.starter is not None) != (phase in (PLAY, OVER)):
        raise CardsError(f"the phase {phase!r} has {'no' if face_up.starter else 'a'} starter")
    face_up.phase = phase
    if phase == DEAL:
        face_up.due = check_int("cards_due", parts.due, 1, DEALT[players])
    if phase in (THROW, PLAY):
        face_up.player = check_int("player", parts.player, 0, players - 1)
    if check_int("count", parts.pips, 0, LIMIT - 1):
        face_up.pile = last_pile(players, face_up.played)
        face_up.count = sum(card.pips for card in face_up.pile)
        if parts.pips != face_up.count:
            raise CardsError(f"the cards played make a count of {face_up.count}, not {parts.pips}")


def _check_sizes(face_up: FaceUp, seat: int, hand: Cards, thrown: Cards) -> None:
    """Refuse a seat that holds, or has thrown, too many or too few cards for this moment."""
    hand_size, throw_size = face_up.hand_sizes()[seat], face_up.throw_sizes()[seat]
    if (len(hand), len(thrown)) != (hand_size, throw_size):
        dealt = HAND_SIZE + THROWN[face_up.rules.players]
        raise CardsError(
            f"player {seat} holds {plural(len(hand), 'card')} and has laid away {len(thrown)}, "
            f"where it would be {hand_size} and {throw_size}",
            cure=f"from the dealer's left, each is dealt {dealt} and then keeps {HAND_SIZE}",
        )


def _set_show(face_up: FaceUp, face_down: FaceDown, counts: tuple[Counted, ...]) -> None:
    """Keep a show that can have come just before this position, and refuse any other counts."""
    over = face_up.phase == OVER
    all_played = bool(face_up.played) and not any(face_down.hands)
    nobody_has_thrown = not any(face_down.thrown[:-1])
    if over and all_played and len(counts) > 1:  # the game was won in this deal's show
        face_up.show = (*face_up.counted(), *face_up.whole_show(face_down.thrown))[: len(counts)]
    elif counts and not over and face_up.round > 1 and nobody_has_thrown:
        _check_last_show(face_up, counts)
        face_up.show = counts
    if counts != face_up.counted():
        raise CardsError("the counts are not those that the last move would have given")


def _check_winner(face_up: FaceUp) -> None:
    """Refuse a win that did not come from the last count."""
    winner = face_up.winner()
    if winner is None:
        return
    counts, score = face_up.counts(), face_up.scores[winner]
    if not counts or not same_side(face_up.rules, counts[-1].player, winner):
        raise CribError(f"player {winner} has {score}, but did not count last")
    if score - counts[-1].score.total >= face_up.rules.target:
        raise CribError(f"player {winner} had already won before the last count")


def _check_last_show(face_up: FaceUp, counts: tuple[Counted, ...]) -> None:
    """Refuse all but a last card, each hand and a crib, as the deal before would have them."""
    players = face_up.rules.players
    dealer = (face_up.dealer - 1) % players
    (seat, kind, pile), *shown = counts
    order = [*((each, HAND) for each in FROM_LEFT[players][dealer]), (dealer, CRIB)]
    if kind != PEG or [(who, what) for who, what, _ in shown] != order:
        raise CardsError("the counts must be the last deal's last card, its hands and its crib")
    _, _, first_hand = shown[0]
    starter = first_hand[-1:]
    fours = [cards[:-1] for _, _, cards in shown]
    distinct(sum(fours, starter), " in the last show")
    for (_, _, cards), four in zip(shown, fours, strict=True):
        if len(four) != HAND_SIZE or cards != (*sorted(four), *starter):
            raise CardsError("each count of a show has four cards, sorted, and the same starter")
    own = fours[order.index((seat, HAND))]
    from_hands = pile and pile[-1] in own and set(pile) <= set(sum(fours[:-1], ()))
    if not from_hands or sum(card.pips for card in pile) > LIMIT:
        raise CardsError("the last deal's last pile cannot have been played from its hands")

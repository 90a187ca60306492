"""The play, searched to its end over every set of ranks that the opponent may hold.

`weigh_plays` in _kernel/classic.c is the twin. Values are sums over hands, by their weights.
"""

from functools import cache
from typing import NamedTuple, TypeAlias

from cribscore._cards.card import PIPS
from cribscore._kernel import compiled, native
from cribscore._scoring.pegging import LIMIT
from cribscore.classic._solver.pile import (
    EMPTY,
    GAINS,
    LAST_CARD,
    RANKS,
    Pile,
    lay,
    safeties,
)
from cribscore.classic._solver.race import JACK, Race, crib_chances, endings
from cribscore.classic._solver.tables import HANDS, Model, possible_hands

THEIRS = 16  # marks the opponent's cards among those played
LIGHT = 1 / 400
TIE = 1e-9  # the chance that a point is worth, to choose between equal chances


class Table(NamedTuple):
    """What we know at our turn."""

    kept: bytes  # our four ranks, sorted
    thrown: bytes
    starter: int
    played: bytes
    unseen: bytes  # how many of each rank
    our_show: int  # our hand
    crib_knobs: int  # for a jack that we threw
    their_knobs: int  # for a jack that they have played
    knobs_chance: float  # that a jack that we have not seen is knobs
    their_flush: int
    their_flush_chance: float  # if they hold four different ranks
    crib_flush: int
    crib_flush_chance: float
    # Hands with less than this share of the weight are sampled, and play one card by lot.
    light: float = LIGHT


Value: TypeAlias = tuple[float, float]  # chance and lead
Hand: TypeAlias = tuple[float, int, tuple[int, ...]]  # weight, number, and the ranks still held


def weigh_plays(model: Model, race: Race, table: Table) -> list[Value]:
    """The chance, and the lead over the rest of the deal, for each rank that fits, lowest first."""
    if compiled:
        return native.weigh_plays(model.packed, race, table)
    return Search(model, race, table).values()


class Search:
    """`weigh_plays` in Python.

    A position is the pile, our ranks, each side's points, who has pegged out (1 for us, -1 for
    them), whether the other side has just said go, and the hands that lead to it.
    """

    def __init__(self, model: Model, race: Race, table: Table) -> None:
        self.model, self.race, self.table, self.light = model, race, table, 0.0
        self.shows, self.ending = model.shows[table.starter :: 13], endings(race)
        self.their_jacks = table.played.count(THEIRS + JACK)
        cribs = crib_chances(model, table.thrown, table.starter, table.unseen, table.knobs_chance)
        self.cribs, self.crib_mean = [], 0.0
        flush = table.crib_flush_chance
        for extra, share in (0, 1 - flush), (table.crib_flush, flush):
            for crib, likely in enumerate(cribs, table.crib_knobs + extra):
                if share * likely:
                    self.cribs.append((crib, share * likely))
                    self.crib_mean += crib * (share * likely)
        self.after_crib, self.after_show = cache(self._after_crib), cache(self._after_show)
        self.options, self.counted = cache(self._options), cache(self._counted)

    def values(self) -> list[Value]:
        """The value of each card, after the play so far has weighted their hands."""
        table = self.table
        pile, cards, hands = self._replay()
        self.light = table.light * _total(hands)
        hands = _thinned(hands, self.light)
        total = _total(hands)
        known = table.our_show + (self.crib_mean if self.race.dealer else -self.crib_mean)
        values = []
        for rank, rest in _fitting(cards, LIMIT - pile[0]):
            chance, lead = self._we_lay(rank, pile, rest, 0, 0, 0, hands)
            values.append((chance / total, lead / total + known))
        return values

    def _replay(self) -> tuple[Pile, tuple[int, ...], list[Hand]]:
        """The pile, our ranks and their hands now. Each go and choice of theirs tells something."""
        table, keeps = self.table, self.model.keeps
        shown = [card - THEIRS for card in table.played if card >= THEIRS]
        hands = [(ways * keeps[n], n, HANDS[n]) for ways, n in possible_hands(shown, table.unseen)]
        pile, cards, ours, passed = EMPTY, list(table.kept), not self.race.dealer, False
        for turn in range(len(table.played) + 1):
            card = table.played[turn] if turn < len(table.played) else cards[0]
            while ours != (card < THEIRS) or pile[0] + PIPS[card % THEIRS] > LIMIT:
                if not ours:
                    hands = self._split(pile, hands)[1]
                pile, passed, ours = EMPTY if passed else pile, not passed, not ours
            if turn == len(table.played):
                break
            if ours:
                cards.remove(card)
            else:
                hands = self._split(pile, hands)[0][card - THEIRS]
            pile = lay(pile, card % THEIRS)[1]
            pile, passed, ours = EMPTY if pile[0] == LIMIT else pile, False, not ours
        return pile, tuple(cards), hands

    def _options(self, pile: Pile) -> list[float]:
        """Their odds of playing each rank."""
        safe = safeties(pile[0], pile[1] if len(pile) > 1 else None)
        return [safe[rank] and safe[rank] * GAINS[lay(pile, rank)[0]] for rank in RANKS]

    def _split(self, pile: Pile, hands: list[Hand]) -> tuple[dict[int, list[Hand]], list[Hand]]:
        """Their hands by the rank that they play next, and those that must say go."""
        plays: dict[int, list[Hand]] = {}
        goes, room = [], LIMIT - pile[0]
        for hand in hands:
            weight, number, held = hand
            choices = _fitting(held, room)
            if not choices:
                goes.append(hand)
            elif len(choices) == 1:
                rank, rest = choices[0]
                plays.setdefault(rank, []).append((weight, number, rest))
            else:
                odds, total = self.options(pile), 0.0
                for rank, _ in choices:
                    total += odds[rank]
                if weight > self.light:
                    for rank, rest in choices:
                        plays.setdefault(rank, []).append(
                            (weight * odds[rank] / total, number, rest)
                        )
                    continue
                # Multiples of the golden ratio, in 16 bits, give similar hands unlike lots.
                lot = total * (number * len(held) ** 2 * 40503 & 0xFFFF) / 0x10000
                for rank, rest in choices:  # noqa: B007
                    lot -= odds[rank]
                    if lot < 0:
                        break
                plays.setdefault(rank, []).append((weight, number, rest))
        return plays, goes

    def _we_lay(
        self,
        rank: int,
        pile: Pile,
        cards: tuple[int, ...],
        ours: int,
        theirs: int,
        out: int,
        hands: list[Hand],
    ) -> Value:
        points, pile = lay(pile, rank)
        over = not cards and not hands[0][2]
        if pile[0] == LIMIT:
            pile = EMPTY
        elif over:
            points += LAST_CARD
        ours += points
        if not out and ours >= self.race.our_need:
            out = 1
        if over:
            return self._show(ours, theirs, out, hands[0])
        return self._their_turn(pile, cards, ours, theirs, out, False, hands)

    def _our_turn(
        self,
        pile: Pile,
        cards: tuple[int, ...],
        ours: int,
        theirs: int,
        out: int,
        passed: bool,
        hands: list[Hand],
    ) -> Value:
        best = None
        for rank, rest in _fitting(cards, LIMIT - pile[0]):
            value = self._we_lay(rank, pile, rest, ours, theirs, out, hands)
            if best is None or value[0] + TIE * value[1] > best[0] + TIE * best[1]:
                best = value
        if best:
            return best
        if passed:
            pile, ours = EMPTY, ours + LAST_CARD
            out = out or int(ours >= self.race.our_need)
        return self._their_turn(pile, cards, ours, theirs, out, not passed, hands)

    def _their_turn(
        self,
        pile: Pile,
        cards: tuple[int, ...],
        ours: int,
        theirs: int,
        out: int,
        passed: bool,
        hands: list[Hand],
    ) -> Value:
        plays, goes = self._split(pile, hands)
        chance = lead = 0.0
        need, over = self.race.their_need, not cards and len(hands[0][2]) == 1
        for rank in sorted(plays):
            points, after = lay(pile, rank)
            if after[0] == LIMIT:
                after = EMPTY
            elif over:
                points += LAST_CARD
            points += theirs
            won = out or -(points >= need)
            if over:
                value = self._show(ours, points, won, plays[rank][0])
            else:
                value = self._our_turn(after, cards, ours, points, won, False, plays[rank])
            chance += value[0]
            lead += value[1]
        if goes:
            if passed:
                pile, theirs = EMPTY, theirs + LAST_CARD
                out = out or -(theirs >= need)
            value = self._our_turn(pile, cards, ours, theirs, out, not passed, goes)
            chance += value[0]
            lead += value[1]
        return chance, lead

    def _show(self, ours: int, theirs: int, out: int, hand: Hand) -> Value:
        weight, number, _ = hand
        points, knobs, flush, mean = self.counted(number)
        if out:
            chance = self.race.win if out > 0 else self.race.loss
        else:
            chance = self.after_show(ours, theirs + points, knobs, flush)
        return weight * chance, weight * (ours - theirs - mean)

    def _counted(self, number: int) -> tuple[int, float, float, float]:
        """Their hand's sure points, its chances of knobs and of a flush, and its mean."""
        table, hand = self.table, HANDS[number]
        points = self.shows[number] + table.their_knobs
        knobs = table.knobs_chance if hand.count(JACK) > self.their_jacks else 0.0
        flush = table.their_flush_chance if len(set(hand)) == 4 else 0.0
        return points, knobs, flush, points + knobs + flush * table.their_flush

    def _after_show(self, ours: int, theirs: int, knobs: float, flush: float) -> float:
        chance = 0.0
        for extra, suited in (0, 1 - flush), (self.table.their_flush, flush):
            for jack, lucky in (0, 1 - knobs), (1, knobs):
                if suited * lucky:
                    chance += suited * lucky * self.after_crib(ours, theirs + extra + jack)
        return chance

    def _after_crib(self, ours: int, theirs: int) -> float:
        chance, ending, dealer = 0.0, self.ending, self.race.dealer
        ours += self.table.our_show
        for crib, likely in self.cribs:
            chance += likely * (
                ending(ours + crib, theirs) if dealer else ending(ours, theirs + crib)
            )
        return chance


def _total(hands: list[Hand]) -> float:
    total = 0.0
    for weight, _, _ in hands:  # `sum` rounds in another way from Python 3.12 on
        total += weight
    return total


def _thinned(hands: list[Hand], light: float) -> list[Hand]:
    """The heavy hands, and one light hand for each `light` of their weight, evenly spaced."""
    kept, owed = [], light / 2
    for weight, number, held in hands:
        if weight < light:
            owed += weight
            if owed < light:
                continue
            owed, weight = owed - light, light
        kept.append((weight, number, held))
    return kept


@cache  # bounded: 2,380 hands of up to four ranks, by the room left
def _fitting(held: tuple[int, ...], room: int) -> list[tuple[int, tuple[int, ...]]]:
    """Each rank that fits, lowest first, with the ranks held after it."""
    if room > 10:
        return _fitting(held, 10)
    return [
        (rank, held[:at] + held[at + 1 :])
        for at, rank in enumerate(held)
        if PIPS[rank] <= room and rank not in held[:at]
    ]

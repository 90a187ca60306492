"""The play, searched to its end over every set of ranks that the opponent may hold.

1. Each set has a weight. It is greater if the unseen cards can make the set in many ways, and if a
   good player often keeps it at this score. A go rules out every set with a card that would have
   fitted, and each card that they choose makes likelier the sets that would have chosen it.
2. They reply by the `PeggingRule`, which gives every legal card some chance and does not see ours.
3. We do not peek. At each later turn we choose one card for all the sets that we could not yet tell
   apart.
4. The show is counted in order, and the first to reach the target wins. If nobody does, a table
   gives the chance to win from the new score.

Suits are not searched. Their flush and knobs enter as chances, from the suits that they have shown.

`Search` is the twin of the kernel's `weigh_plays`. For speed it takes turns and goes by itself,
where the plain version is `next_turn`. `test_the_search_of_the_play_agrees_with_enumeration` holds
it to the referee.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from cribscore._cards.card import PIPS, Card
from cribscore._scoring.pegging import LIMIT
from cribscore._scoring.rules import Rules
from cribscore._scoring.totals import hand_points
from cribscore.classic._solver.pegging_rule import stage_of
from cribscore.classic._solver.pile import EMPTY, LAST_CARD, RANKS, Pile, lay
from cribscore.classic._solver.race import JACK, Race, crib_chances, endings
from cribscore.classic._solver.tables import FLUSH_ODDS, HANDS, Model, possible_hands
from cribscore.classic._solver.throw import CRIB_FLUSH, suits_of
from cribscore.classic._solver.zones import FAR
from cribscore.classic._turns import Plays

THEIRS = 16  # marks the opponent's cards among those played
LIGHT = 1 / 400  # the usual `Knowledge.light`
TIE = 1e-12  # chances that differ by less than this share differ only by rounding

# The chance that four different ranks are a flush, by how many of one suit have been played.
_FLUSH_CHANCES = [
    FLUSH_ODDS * luck / (1 + (FLUSH_ODDS - 1) * luck) for luck in (1 / 64, 1 / 64, 1 / 16, 1 / 4, 1)
]


class Knowledge(NamedTuple):
    """What we know at our turn, as plain numbers. The kernel reads the fields in this order."""

    kept: bytes  # our four ranks, sorted
    thrown: bytes  # our two ranks in the crib
    starter: int
    played: bytes  # the ranks in order of play, with THEIRS added to the opponent's
    unseen: bytes  # how many of each rank
    our_pegged: int  # so far in this play
    their_pegged: int
    our_show: int  # the points of our hand
    crib_knobs: int  # for a jack that we threw
    their_knobs: int  # for a jack that they have played
    knobs_chance: float  # that a jack that we have not seen is knobs
    their_flush: int
    their_flush_chance: float  # if they hold four different ranks
    crib_flush: int
    crib_flush_chance: float
    # Hands with less than this share of the weight are sampled, and play one card by lot.
    light: float = LIGHT


def knowledge_of(
    hand: Sequence[Card],
    thrown: Sequence[Card],
    starter: Card,
    played: Plays,
    count: int,
    seat: int,
    rules: Rules,
) -> Knowledge:
    """What `seat` knows, who holds `hand` and is to play at this count."""
    theirs: list[Card] = []
    kept, order, suits = [*hand], [], suits_of(rules)
    for player, card in played:
        (kept if player == seat else theirs).append(card)
        order.append(card.index // 4 + THEIRS * (player != seat))
    seen, unseen, jack = [*kept, *theirs, *thrown, starter], [4] * 13, starter._knobs
    for card in seen:
        unseen[card.index // 4] -= 1
    their_suits = {card.suit for card in theirs}
    our_pegged, their_pegged = _pegged(order, count)
    return Knowledge(
        kept=bytes(sorted([card.index // 4 for card in kept])),
        thrown=bytes([card.index // 4 for card in thrown]),
        starter=starter.index // 4,
        played=bytes(order),
        unseen=bytes(unseen),
        our_pegged=our_pegged,
        their_pegged=their_pegged,
        our_show=hand_points(kept, starter, False, False, rules),
        crib_knobs=suits.knobs * (jack in thrown),
        their_knobs=suits.knobs * (jack in theirs),
        knobs_chance=0.0 if jack in seen else suits.knobs / unseen[JACK],
        their_flush=suits.full_flush if starter.suit in their_suits else suits.hand_flush,
        their_flush_chance=_FLUSH_CHANCES[len(theirs)] if len(their_suits) < 2 else 0.0,
        crib_flush=suits.full_flush,
        crib_flush_chance=CRIB_FLUSH if thrown[0].suit is thrown[1].suit is starter.suit else 0.0,
    )


def _pegged(played: Sequence[int], count: int) -> list[int]:
    """What we and they have pegged with `Knowledge.played`, if it has brought us to this count."""
    pegged, pile, side = [0, 0], EMPTY, 0
    for card in played:
        if pile[0] + PIPS[card % THEIRS] > LIMIT:  # so the card before it was the last of a pile
            pegged[side] += LAST_CARD * (pile[0] < LIMIT)
            pile = EMPTY
        side = card // THEIRS
        points, pile = lay(pile, card % THEIRS)
        pegged[side] += points
    if pile[0] != count:
        pegged[side] += LAST_CARD * (pile[0] < LIMIT)
    return pegged


# Our chance to win and our lead. Inside the search, each is a sum over holdings, by their weights.
Value: TypeAlias = tuple[float, float]
# A hand that they may have kept: its weight, its number, and the ranks of it that they still hold.
Holding: TypeAlias = tuple[float, int, tuple[int, ...]]
# The points that they still need, and that we do.
Needs: TypeAlias = tuple[int, int]


class Search:
    """`kernel.weigh_plays` in Python.

    A point in the play is passed from method to method as these arguments, since making a record
    for each would slow the search:

        pile: The count, and the ranks that can still be part of a pair or a run.
        cards: The ranks that we still hold.
        ours, theirs: The points that each side has pegged since the search began.
        out: Who has pegged out: 1 for us, -1 for them, and 0 for neither.
        passed: Whether the other side has just said go.
        hands: What they may hold, given the play up to here.
    """

    def __init__(self, model: Model, race: Race, known: Knowledge) -> None:
        self.model, self.race, self.known, self.light = model, race, known, 0.0
        self.shows, self.ending = model.shows[known.starter :: 13], endings(race)
        self.their_jacks = known.played.count(THEIRS + JACK)
        cribs = crib_chances(model, known.thrown, known.starter, known.unseen, known.knobs_chance)
        self.cribs, self.crib_mean = [], 0.0
        flush = known.crib_flush_chance
        for extra, share in (0, 1 - flush), (known.crib_flush, flush):
            for crib, likely in enumerate(cribs, known.crib_knobs + extra):
                if share * likely:
                    self.cribs.append((crib, share * likely))
                    self.crib_mean += crib * (share * likely)
        self.after_crib, self.after_show = cache(self._after_crib), cache(self._after_show)
        self.table_odds, self.hand_odds = cache(self._table_odds), cache(self._hand_odds)
        self.counted = cache(self._counted)

    def values(self) -> list[Value]:
        """The value of each card, after the play so far has weighted their hands."""
        known = self.known
        pile, cards, hands = self._start()
        total = _total(hands)
        show_lead = known.our_show + (self.crib_mean if self.race.dealer else -self.crib_mean)
        values = []
        for rank, rest in _fitting(cards, LIMIT - pile[0]):
            chance, lead = self._we_lay(rank, pile, rest, 0, 0, 0, hands)
            values.append((chance / total, lead / total + show_lead))
        return values

    def their_mean(self) -> float:
        """The mean score of their hand, as `values` has it."""
        hands = self._start()[2]
        return sum([weight * self.counted(n)[3] for weight, n, _ in hands]) / _total(hands)

    def replies(self, rank: int) -> dict[int | None, float]:
        """The chance of each rank as their answer to `rank`, and at None that they have none.

        It is summed over all their hands, where `values` samples the unlikely ones.
        """
        self.light = 0.0
        pile, _, hands = self._replay()
        points, pile = lay(pile, rank)
        needs = self._needs(points, 0, points >= self.race.our_need)
        plays, goes = self._split(pile, False, needs, hands)
        answers: dict[int | None, list[Holding]] = {None: goes}
        answers.update(plays.items())
        return {reply: _total(each) / _total(hands) for reply, each in answers.items() if each}

    def _start(self) -> tuple[Pile, tuple[int, ...], list[Holding]]:
        """What `_replay` gives, with the unlikely hands sampled."""
        self.light = 0.0  # the replay samples nothing
        pile, cards, hands = self._replay()
        self.light = self.known.light * _total(hands)
        return pile, cards, _thinned(hands, self.light)

    def _replay(self) -> tuple[Pile, tuple[int, ...], list[Holding]]:
        """The pile, our ranks and their hands now. Each go and choice of theirs tells something."""
        known, keeps = self.known, self.model.keeps
        laid = [card - THEIRS for card in known.played if card >= THEIRS]
        hands = [(ways * keeps[n], n, HANDS[n]) for ways, n in possible_hands(laid, known.unseen)]
        pile, cards, ours, passed = EMPTY, list(known.kept), not self.race.dealer, False
        # The search counts points from now, so at the start of the play each side had fewer than 0.
        points = {True: -known.our_pegged, False: -known.their_pegged}

        def split() -> tuple[dict[int, list[Holding]], list[Holding]]:
            return self._split(pile, passed, self._needs(points[True], points[False], 0), hands)

        for turn in range(len(known.played) + 1):
            card = known.played[turn] if turn < len(known.played) else cards[0]
            while ours != (card < THEIRS) or pile[0] + PIPS[card % THEIRS] > LIMIT:
                if not ours:
                    hands = split()[1]
                if passed:
                    points[ours] += LAST_CARD
                pile, passed, ours = EMPTY if passed else pile, not passed, not ours
            if turn == len(known.played):
                break
            if ours:
                cards.remove(card)
            else:
                hands = split()[0][card - THEIRS]
            pegged, pile = lay(pile, card % THEIRS)
            points[ours] += pegged
            pile, passed, ours = EMPTY if pile[0] == LIMIT else pile, False, not ours
        return pile, tuple(cards), hands

    def _needs(self, ours: int, theirs: int, out: int) -> Needs:
        """The needs that they play by. Once the game is won, the play goes on just for points."""
        if out:
            return FAR, FAR
        return min(self.race.their_need - theirs, FAR), min(self.race.our_need - ours, FAR)

    def _table_odds(self, stage: int, pile: Pile, needs: Needs) -> list[float]:
        """`PeggingRule.table_odds` for each rank, or 0 if it does not fit."""
        odds, room = self.model.rule.table_odds, LIMIT - pile[0]
        return [odds(stage, pile, rank, *needs) if PIPS[rank] <= room else 0.0 for rank in RANKS]

    def _hand_odds(self, stage: int, count: int, held: tuple[int, ...]) -> list[float]:
        """`PeggingRule.hand_odds` for each of the choices that `_fitting` gives."""
        odds = self.model.rule.hand_odds
        return [odds(stage, count, rank, rest) for rank, rest in _fitting(held, LIMIT - count)]

    def _split(
        self, pile: Pile, passed: bool, needs: Needs, hands: list[Holding]
    ) -> tuple[dict[int, list[Holding]], list[Holding]]:
        """Their hands by the rank that they play next, and those that must say go."""
        plays: dict[int, list[Holding]] = {}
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
                for rank, rest, share in self._choose(pile, passed, needs, hand):
                    plays.setdefault(rank, []).append((share, number, rest))
        return plays, goes

    def _choose(
        self, pile: Pile, passed: bool, needs: Needs, hand: Holding
    ) -> list[tuple[int, tuple[int, ...], float]]:
        """For a hand with a choice: each rank that it plays, the ranks left, and the weight."""
        weight, number, held = hand
        stage, choices = stage_of(len(held), passed), _fitting(held, LIMIT - pile[0])
        by_table, by_hand = (
            self.table_odds(stage, pile, needs),
            self.hand_odds(stage, pile[0], held),
        )
        options, total = [], 0.0
        for (rank, rest), odds in zip(choices, by_hand, strict=True):
            odds *= by_table[rank]
            options.append((rank, rest, odds))
            total += odds
        if weight > self.light:
            return [(rank, rest, weight * odds / total) for rank, rest, odds in options]
        # Multiples of the golden ratio, in 16 bits, give similar hands unlike lots.
        lot = total * (number * len(held) ** 2 * 40503 & 0xFFFF) / 0x10000
        for rank, rest, odds in options:  # noqa: B007
            lot -= odds
            if lot < 0:
                break
        return [(rank, rest, weight)]

    def _we_lay(
        self,
        rank: int,
        pile: Pile,
        cards: tuple[int, ...],
        ours: int,
        theirs: int,
        out: int,
        hands: list[Holding],
    ) -> Value:
        """The value of playing `rank`, which leaves us `cards`."""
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
        hands: list[Holding],
    ) -> Value:
        """The value of our best card, or of our go."""
        best = None
        for rank, rest in _fitting(cards, LIMIT - pile[0]):
            value = self._we_lay(rank, pile, rest, ours, theirs, out, hands)
            if best is None or is_better(value, best):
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
        hands: list[Holding],
    ) -> Value:
        """The value summed over each rank that they may play, and their go."""
        plays, goes = self._split(pile, passed, self._needs(ours, theirs, out), hands)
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

    def _show(self, ours: int, theirs: int, out: int, hand: Holding) -> Value:
        """The value once the play is over, when their hand is known by its ranks."""
        weight, number, _ = hand
        points, knobs, flush, mean = self.counted(number)
        if out:
            chance = (out > 0) - self.race.baseline
        else:
            chance = self.after_show(ours, theirs + points, knobs, flush)
        return weight * chance, weight * (ours - theirs - mean)

    def _counted(self, number: int) -> tuple[int, float, float, float]:
        """Their hand's sure points, its chances of knobs and of a flush, and its mean."""
        known, hand = self.known, HANDS[number]
        points = self.shows[number] + known.their_knobs
        knobs = known.knobs_chance if hand.count(JACK) > self.their_jacks else 0.0
        flush = known.their_flush_chance if len(set(hand)) == 4 else 0.0
        return points, knobs, flush, points + knobs + flush * known.their_flush

    def _after_show(self, ours: int, theirs: int, knobs: float, flush: float) -> float:
        """Our chance, over whether their hand has knobs or a flush besides its sure points."""
        chance = 0.0
        for extra, suited in (0, 1 - flush), (self.known.their_flush, flush):
            for jack, lucky in (0, 1 - knobs), (1, knobs):
                if suited * lucky:
                    chance += suited * lucky * self.after_crib(ours, theirs + extra + jack)
        return chance

    def _after_crib(self, ours: int, theirs: int) -> float:
        """Our chance once our hand and the crib are added, over every crib."""
        chance, ending, dealer = 0.0, self.ending, self.race.dealer
        ours += self.known.our_show
        for crib, likely in self.cribs:
            chance += likely * (
                ending(ours + crib, theirs) if dealer else ending(ours, theirs + crib)
            )
        return chance


def is_better(value: Value, other: Value) -> bool:
    """Whether a value has the greater chance, or an equal chance and the greater lead."""
    gain = value[0] - other[0]
    return gain > 0 if abs(gain) > TIE * abs(other[0]) else value[1] > other[1]


def _total(hands: list[Holding]) -> float:
    total = 0.0
    for weight, _, _ in hands:  # `sum` rounds in another way from Python 3.12 on
        total += weight
    return total


def _thinned(hands: list[Holding], light: float) -> list[Holding]:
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

"""The expert's searches and tables, beside plain enumeration with the game's own referee."""

from collections import Counter, defaultdict
from functools import cache
from importlib.resources import files
from itertools import combinations, combinations_with_replacement, product
from math import comb, exp, prod
from random import Random

import pytest

from cribscore import DECK, Rank, Rules, score_hand, score_pegging, score_ranks
from cribscore._scoring.throws import throw_weights
from cribscore.advice import advise
from cribscore.classic import _expert
from cribscore.classic._solver import pile, tables
from cribscore.classic._solver.play import weigh_plays
from cribscore.classic._solver.race import endings, race
from cribscore.classic._solver.tables import HANDS, NEEDS, PEGS, SCALE, SETTINGS
from cribscore.classic._solver.throw import CRIB_FLUSH
from tests.classic.tables import cut, dealt

PLAIN = {"knobs": False, "starter_jack": False}


def place(card):
    return card.index // 4


def text(cards):
    return " ".join(map(str, cards))


@cache
def shown(*places):
    return score_ranks([Rank(at + 1) for at in places])


def outcome(counts, needs, dealer, rules):
    """Seat 0's chance, after these (seat, points) are counted in order."""
    needs = list(needs)
    for seat, points in counts:
        needs[seat] -= points
        if needs[seat] <= 0:
            return float(seat == 0)
    later = memoryview(tables.win_chances(dealer == 1, rules)).cast("d")
    return later[(needs[0] - 1) * NEEDS + needs[1] - 1]


def cribs(thrown, starter, unseen, dealer):
    """The chance of each crib's points for ranks, and of the opponent's throwing a jack with it."""
    shares, weights = throw_weights(dealer == 1), Counter()
    for (low, high), ways in Counter(combinations(map(place, unseen), 2)).items():
        points = shown(*map(place, thrown), low, high, place(starter))
        weights[points, 10 in (low, high)] += ways * shares[low, high] / (6 if low == high else 16)
    return {key: weight / weights.total() for key, weight in weights.items()}


def play_odds(state):
    """The chance that we give to each of the opponent's ranks, with one card of that rank."""
    newest = place(state.pile[-1]) if state.pile else None
    safe, odds = pile.safeties(state.count, newest), {}
    for move in state.legal_moves():
        points = min(score_pegging(state.pile + move.cards), 4)
        odds[move.cards[0].rank] = move, exp(pile.GREED * points) * safe[place(move.cards[0])]
    total = sum(each for _, each in odds.values())
    return {rank: (move, each / total) for rank, (move, each) in odds.items()}


def worlds(view):
    """A state for each set of ranks that seat 1 may hold, with its weight and its four cards."""
    ours, theirs = ([card for seat, card in view.played if seat == n] for n in (0, 1))
    by_rank = [[card for card in view.unseen if place(card) == rank] for rank in range(13)]
    for rest in combinations_with_replacement(range(13), 4 - len(theirs)):
        if ways := prod(comb(len(by_rank[rank]), n) for rank, n in Counter(rest).items()):
            keep = theirs + [c for rank, n in Counter(rest).items() for c in by_rank[rank][:n]]
            spare = [card for card in view.unseen if card not in keep][:2]
            hands = text([*ours, *view.hand, *view.thrown]), text(keep + spare)
            state = cut(*hands, starter=view.starter, dealer=view.dealer, **PLAIN)
            number = HANDS.index(tuple(sorted(map(place, keep))))
            weight = ways * tables.model(view.dealer == 0).keeps[number]
            for seat, card in view.played:
                if state.player != seat or card.pips + state.count > 31:
                    break
                weight *= play_odds(state)[card.rank][1] if seat else 1
                state = state.play(str(card))
            else:
                if state.seen_by(0).legal_moves() == view.legal_moves():
                    yield weight, state, keep, ()


def enumerated(view):
    """The chance and the lead of each card, when we play alike in all worlds that look alike."""
    needs, dealer = [121 - score for score in view.scores], view.dealer
    kept = [*view.hand, *[card for seat, card in view.played if seat == 0]]
    our_show = score_hand(kept, view.starter, rules=view.rules.scoring)
    crib_chances = cribs(view.thrown, view.starter, view.unseen, dealer)

    def step(world, move, share=1):
        weight, state, keep, counts = world
        after = state.play(move)
        return weight * share, after, keep, (*counts, (state.player, after.counts[0].score.total))

    def show(weight, _, keep, counts):
        hands = [(0, our_show), (1, shown(*map(place, keep), place(view.starter)))]
        for (crib, _), likely in crib_chances.items():
            every = [*counts, hands[1 - dealer], hands[dealer], (dealer, crib)]
            lead = sum(-points if seat else points for seat, points in every)
            chance = outcome(every, needs, dealer, view.rules.scoring)
            yield weight * likely * chance, weight * likely * lead

    def added(values):
        return tuple(map(sum, zip(*values, strict=True)))

    def value(alike):
        """Each world goes on to our next turn, and is grouped by what we have seen by then."""
        turns, values = defaultdict(list), []
        while alike:
            world = alike.pop()
            if (state := world[1]).player == 1:
                alike += [step(world, *choice) for choice in play_odds(state).values()]
            elif state.player == 0:
                turns[tuple((seat, card.rank) for seat, card in state.played), state.count].append(
                    world
                )
            else:
                values += show(*world)
        for group in turns.values():
            values.append(max(choices(group).values(), key=lambda v: v[0] + 1e-9 * v[1]))
        return added(values)

    def choices(group):
        moves = {move.cards[0].rank: move for move in group[0][1].legal_moves()}
        return {rank: value([step(each, move) for each in group]) for rank, move in moves.items()}

    start = list(worlds(view))
    total = sum(weight for weight, *_ in start)
    return [(chance / total, lead / total) for chance, lead in choices(start).values()]


def late_view(seed, cards_left):
    """Seat 0's turn late in the play, with no flush in sight, and often close to home."""
    rng = Random(seed)
    while True:
        deck = rng.choice([DECK, DECK[:28], DECK[16:]])
        cards, dealer = rng.sample(deck, 13), rng.randrange(2)
        scores = [121 - rng.randint(1, rng.choice([12, 30, 100])) for _ in range(2)]
        hands = text(cards[:6]), text(cards[6:12])
        state = cut(*hands, starter=cards[12], dealer=dealer, scores=scores, **PLAIN)
        while state.phase == "play" and (state.player or sum(map(len, state.hands)) > cards_left):
            state = state.play(rng.choice(state.legal_moves()))
        suits = {card.suit for seat, card in state.played if seat == 1}
        if state.phase == "play" and len(suits) > 1 and cards[4].suit is not cards[5].suit:
            return state.seen_by(0)


@pytest.mark.parametrize(
    ("seeds", "cards_left"),
    [(range(12), 3), (range(3), 4), pytest.param(range(12, 150), 5, marks=pytest.mark.slow)],
)
def test_the_search_of_the_play_agrees_with_enumeration(seeds, cards_left):
    for seed in seeds:
        view = late_view(seed, cards_left)
        ahead, table = _expert._race(view), _expert._table(view)
        found = weigh_plays(tables.model(ahead.dealer), ahead, table._replace(light=0))
        assert found == [pytest.approx(value, abs=1e-9) for value in enumerated(view)], view


def test_sampling_the_light_hands_changes_a_value_little():
    state = cut("2C 6D 7H JS QC KD", "AC AD AH AS 3C 3D", starter="9S", dealer=0)
    view = state.play("AC").seen_by(0)
    ahead, table = _expert._race(view), _expert._table(view)
    sampled, whole = (
        weigh_plays(tables.model(True), ahead, each) for each in (table, table._replace(light=0))
    )
    assert sampled != whole
    for (chance, lead), (true_chance, true_lead) in zip(sampled, whole, strict=True):
        assert chance == pytest.approx(true_chance, abs=0.015)
        assert lead == pytest.approx(true_lead, abs=0.3)


def plain_throw(view, throw):
    """The chance and the lead, summed over every starter, crib, hand and each side's pegging."""
    rules, dealer = view.rules.scoring, view.dealer
    keep = [card for card in view.hand if card not in throw]
    at = 2 * PEGS * HANDS.index(tuple(map(place, keep)))
    pegs = [n / SCALE for n in tables.model(dealer == 0).pegs[at : at + 2 * PEGS]]
    their_hand = memoryview(tables.hand_chances(dealer == 1, rules)).cast("d")
    shows = Counter()
    for starter in view.unseen:
        jack = starter.rank is Rank.JACK
        hand = score_hand(keep, starter, rules=rules)
        flush = CRIB_FLUSH * (throw[0].suit is throw[1].suit is starter.suit)
        ours = rules.knobs and any(c.rank is Rank.JACK and c.suit is starter.suit for c in throw)
        unseen = [card for card in view.unseen if card is not starter]
        for (crib, their_jack), likely in cribs(throw, starter, unseen, dealer).items():
            knobs = (their_jack and rules.knobs and not jack) / 4
            for (a, p), (b, q) in product(
                [(0, 1 - knobs), (1, knobs)], [(0, 1 - flush), (5, flush)]
            ):
                shows[2 * (jack and rules.starter_jack), hand, crib + ours + a + b] += (
                    likely * p * q / 46
                )

    @cache
    def after_pegging(needs, hand, crib):
        chance = 0
        for theirs, likely in enumerate(their_hand):
            hands = [(0, hand), (1, theirs)]
            counts = [hands[1 - dealer], hands[dealer], (dealer, crib)]
            chance += likely * outcome(counts, needs, dealer, rules)
        return chance

    chance, sign = 0, 1 if dealer == 0 else -1
    lead = sum(n * (pegs[n] - pegs[PEGS + n]) for n in range(PEGS))
    lead -= sum(points * likely for points, likely in enumerate(their_hand))
    for (jack, hand, crib), likely in (+shows).items():
        lead += likely * (hand + sign * (crib + jack))
        us, them = (max(121 - view.scores[n] - jack * (n == dealer), 0) for n in (0, 1))
        for a, b in product(range(PEGS), repeat=2):
            if a >= us or b >= them:
                won = them / (us + them) if a >= us and b >= them else a >= us
            else:
                won = after_pegging((us - a, them - b), hand, crib)
            chance += likely * pegs[a] * pegs[PEGS + b] * won
    return chance, lead


@pytest.mark.parametrize(
    ("dealer", "scores", "throw", "rules"),
    [
        (0, (119, 116), "JH QH", {}),
        (1, (110, 115), "9C QH", {"knobs": False}),
        pytest.param(0, (80, 95), "4H 9C", {"four_card_flush": False}, marks=pytest.mark.slow),
        pytest.param(1, (100, 120), "5H JH", {}, marks=pytest.mark.slow),
        pytest.param(1, (3, 9), "9C QH", {"starter_jack": False}, marks=pytest.mark.slow),
    ],
)
def test_the_weighing_of_a_throw_agrees_with_enumeration(dealer, scores, throw, rules):
    state = dealt("4H 5H 6H 9C JH QH", "AC AD AH AS 3C 3D", dealer=dealer, scores=scores, **rules)
    view = (state.play("3C 3D") if dealer == 0 else state).seen_by(0)
    advice = next(each for each in advise(view) if str(each.move) == throw)
    expected = plain_throw(view, advice.move.cards)
    assert (advice.win_chance, advice.margin) == pytest.approx(expected, abs=1e-8)


def test_pegging_by_table_is_pegging():
    rng = Random(1)
    for _ in range(400):
        cards, now = [], pile.EMPTY
        for card in rng.sample(rng.choice([DECK, DECK[:28], DECK[:12], DECK[:28:4]]), 7):
            if now[0] + card.pips <= 31:
                cards.append(card)
                points, now = pile.lay(now, place(card))
                assert points == score_pegging(cards), cards


@pytest.mark.parametrize("dealer", [False, True])
def test_throw_weights_are_shares_of_every_pair_of_ranks(dealer):
    weights = throw_weights(dealer)
    assert list(weights) == list(combinations_with_replacement(range(13), 2))
    assert sum(weights.values()) == pytest.approx(1)
    assert min(weights.values()) > 0


def test_the_dealer_feeds_the_crib_and_the_other_balks_it():
    dealer, other = throw_weights(True), throw_weights(False)
    assert dealer[6, 7] > 2 * other[6, 7]
    assert other[9, 12] > 2 * dealer[9, 12]
    assert other[4, 4] < 0.001


def test_the_tables_are_small():
    paths = ["classic/_solver/tables.bin", "_scoring/throws.bin"]
    assert sum(len(files("cribscore").joinpath(path).read_bytes()) for path in paths) < 500_000


@pytest.mark.parametrize("rules", SETTINGS)
def test_a_point_is_never_a_drawback(rules):
    chances = memoryview(tables.win_chances(True, rules)).cast("d").tolist()
    assert all(0 < chance < 1 for chance in chances)
    assert all(a >= b - 1e-3 for a, b in zip(chances, chances[NEEDS:], strict=False))
    assert 0.54 < chances[-1] < 0.58  # the first dealer's


@pytest.mark.parametrize("dealer", [False, True])
@pytest.mark.parametrize("need", [80, 100, 110, 121])
def test_the_formula_for_far_targets_meets_the_table(dealer, need):
    near, far = (endings(race(dealer, ours, need, Rules())) for ours in (NEEDS, NEEDS + 1))
    for ours, theirs in (16, 10), (10, 16), (25, 5):
        assert far(ours + 1, theirs) == pytest.approx(near(ours, theirs), abs=0.025)

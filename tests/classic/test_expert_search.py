"""The expert's searches and tables, beside plain enumeration with the game's own referee."""

from collections import Counter, defaultdict
from functools import cache, reduce
from importlib.resources import files
from itertools import combinations, combinations_with_replacement, product
from math import comb, prod
from random import Random

import pytest

from cribscore import DECK, Rank, Rules, score_hand, score_pegging, score_ranks
from cribscore._scoring.discards import throw_weights
from cribscore._scoring.rules import SETTINGS
from cribscore.advice import advise
from cribscore.classic import _expert
from cribscore.classic._solver import pile
from cribscore.classic._solver.kernel import weigh_plays
from cribscore.classic._solver.play import is_better
from cribscore.classic._solver.race import endings, race
from cribscore.classic._solver.tables import HANDS, NEEDS, PEGS, SCALE, installed
from cribscore.classic._solver.throw import CRIB_FLUSH
from cribscore.classic._solver.zones import FAR, zone_of
from tests.classic.tables import cut, dealt, random_game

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
    later = memoryview(installed().win_chances(dealer == 1, rules)).cast("d")
    return later[(needs[0] - 1) * NEEDS + needs[1] - 1]


def cribs(thrown, starter, unseen, model):
    """The chance of each crib's points for ranks, and of the opponent's throwing a jack with it."""
    weights = Counter()
    for (low, high), ways in Counter(combinations(map(place, unseen), 2)).items():
        points = shown(*map(place, thrown), low, high, place(starter))
        weights[points, 10 in (low, high)] += ways * model.throws[13 * low + high]
    return {key: weight / weights.total() for key, weight in weights.items()}


def play_odds(state, first_needs):
    """The chance that we give to each of the opponent's ranks, with one card of that rank.

    The state began at 0 all, and stands for a deal that began with these needs.
    """
    ours, theirs = (need - score for need, score in zip(first_needs, state.scores, strict=True))
    needs = (theirs, ours) if min(ours, theirs) > 0 else (FAR, FAR)
    rule, now = installed().rule(state.dealer == 1), (state.count, *map(place, state.pile[::-1]))
    after_go = state.played and state.played[-1][0] == 1
    stage, odds = 0 if after_go else len(state.hands[1]) - 1, {}
    for move in state.legal_moves():
        (card,) = move.cards
        rest = [place(other) for other in state.hands[1] if other is not card]
        by_table = rule.table_odds(stage, now, place(card), *needs)
        odds[card.rank] = move, by_table * rule.hand_odds(stage, state.count, place(card), rest)
    total = sum(each for _, each in odds.values())
    return {rank: (move, each / total) for rank, (move, each) in odds.items()}


def worlds(view, model, first_needs):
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
            weight = ways * model.keeps[number]
            for seat, card in view.played:
                if state.player != seat or card.pips + state.count > 31:
                    break
                weight *= play_odds(state, first_needs)[card.rank][1] if seat else 1
                state = state.play(str(card))
            else:
                if state.seen_by(0).legal_moves() == view.legal_moves():
                    yield weight, state, keep, ()


def enumerated(view, first_needs):
    """The chance and the lead of each card, when we play alike in all worlds that look alike."""
    needs, dealer = [121 - score for score in view.scores], view.dealer
    kept = [*view.hand, *[card for seat, card in view.played if seat == 0]]
    our_show = score_hand(kept, view.starter, rules=view.rules.scoring)
    model = installed().model(dealer == 0, zone_of(*first_needs))
    crib_chances = cribs(view.thrown, view.starter, view.unseen, model)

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
                alike += [step(world, *choice) for choice in play_odds(state, first_needs).values()]
            elif state.player == 0:
                turns[tuple((seat, card.rank) for seat, card in state.played), state.count].append(
                    world
                )
            else:
                values += show(*world)
        for group in turns.values():
            values.append(reduce(lambda a, b: b if is_better(b, a) else a, choices(group).values()))
        return added(values)

    def choices(group):
        moves = {move.cards[0].rank: move for move in group[0][1].legal_moves()}
        return {rank: value([step(each, move) for each in group]) for rank, move in moves.items()}

    start = list(worlds(view, model, first_needs))
    total = sum(weight for weight, *_ in start)
    return [(chance / total, lead / total) for chance, lead in choices(start).values()]


def late_view(seed, cards_left):
    """Seat 0's turn late in the play with no flush in sight, and the needs as the deal began."""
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
            return state.seen_by(0), [121 - score for score in scores]


@pytest.mark.parametrize(
    ("seeds", "cards_left"),
    [(range(12), 3), (range(3), 4), pytest.param(range(12, 150), 5, marks=pytest.mark.slow)],
)
def test_the_search_of_the_play_agrees_with_enumeration(seeds, cards_left):
    for seed in seeds:
        view, first_needs = late_view(seed, cards_left)
        model, ahead, known = _expert.play_problem(view, installed())
        found = weigh_plays(model, ahead, known._replace(light=0))
        expected = enumerated(view, first_needs)
        assert found == [pytest.approx(value, abs=1e-9) for value in expected], view


def test_the_play_expects_the_keeps_of_the_score_at_which_the_deal_began():
    checked = 0
    for seed in range(40):
        for state in random_game(2, seed, target=40)[0]:
            if state.player is None:
                continue
            view = state.seen_by(state.player)
            if state.phase == "throw":
                models = {view.dealer == view.seat: _expert.throw_problem(view, installed()).model}
            elif view.dealer == view.seat:  # who threw last
                assert _expert.play_problem(view, installed()).model is models[True]
                checked += 1
    assert checked > 100


def test_sampling_the_light_hands_changes_a_value_little():
    state = cut("2C 6D 7H JS QC KD", "AC AD AH AS 3C 3D", starter="9S", dealer=0)
    view = state.play("AC").seen_by(0)
    model, ahead, known = _expert.play_problem(view, installed())
    sampled, whole = (weigh_plays(model, ahead, each) for each in (known, known._replace(light=0)))
    assert sampled != whole
    for (chance, lead), (true_chance, true_lead) in zip(sampled, whole, strict=True):
        assert chance == pytest.approx(true_chance, abs=0.015)
        assert lead == pytest.approx(true_lead, abs=0.3)


def plain_throw(view, throw):
    """The chance and the lead, summed over every starter, crib, hand and each side's pegging."""
    rules, dealer = view.rules.scoring, view.dealer
    keep = [card for card in view.hand if card not in throw]
    model, _, their_hand, _, odds_factor = _expert.throw_problem(view, installed())
    number = HANDS.index(tuple(map(place, keep)))
    pegs = [n / SCALE for n in model.pegs[2 * PEGS * number : 2 * PEGS * (number + 1)]]
    their_hand = memoryview(their_hand).cast("d")
    our_factor, their_factor = model.out_factors(number)
    shows = Counter()
    for starter in view.unseen:
        jack = starter.rank is Rank.JACK
        hand = score_hand(keep, starter, rules=rules)
        flush = CRIB_FLUSH * (throw[0].suit is throw[1].suit is starter.suit)
        ours = rules.knobs and any(c.rank is Rank.JACK and c.suit is starter.suit for c in throw)
        unseen = [card for card in view.unseen if card is not starter]
        for (crib, their_jack), likely in cribs(throw, starter, unseen, model).items():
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
        won = total = 0
        for a, b in product(range(PEGS), repeat=2):
            weight = pegs[a] * pegs[PEGS + b]
            if a >= us or b >= them:
                first = them / (us + them) if a >= us and b >= them else a >= us
                won += weight * first * our_factor
                total += weight * (first * our_factor + (1 - first) * their_factor)
            else:
                won += weight * after_pegging((us - a, them - b), hand, crib)
                total += weight
        chance += likely * won / total
    odds = odds_factor * chance / (1 - chance)
    return odds / (1 + odds), lead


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


def test_near_home_the_opponent_is_expected_to_keep_low_cards():
    def low_share(need):
        keeps = installed().model(False, zone_of(need, need)).keeps
        weights = [
            keep * prod(comb(4, n) for n in Counter(hand).values())
            for keep, hand in zip(keeps, HANDS, strict=True)
        ]
        low = [sum(rank < 4 for rank in hand) / 4 for hand in HANDS]
        return sum(a * b for a, b in zip(weights, low, strict=True)) / sum(weights)

    assert low_share(3) > low_share(121) + 0.05


@pytest.mark.parametrize("dealer", [False, True])
def test_the_opponent_is_expected_to_peg_out_when_they_can(dealer):
    rule, (_, four) = installed().rule(dealer), pile.lay(pile.EMPTY, 3)
    pair, king = (rule.table_odds(2, four, rank, 2, 5) for rank in (3, 12))
    assert pair > 100 * king


def test_the_tables_are_small():
    paths = ["classic/_solver/tables.bin", "_scoring/throws.bin"]
    assert sum(len(files("cribscore").joinpath(path).read_bytes()) for path in paths) < 1_000_000


@pytest.mark.parametrize("rules", SETTINGS)
def test_a_point_is_never_a_drawback(rules):
    chances = memoryview(installed().win_chances(True, rules)).cast("d").tolist()
    assert all(0 < chance < 1 for chance in chances)
    assert all(a >= b - 1e-3 for a, b in zip(chances, chances[NEEDS:], strict=False))
    assert 0.54 < chances[-1] < 0.58  # the first dealer's


@pytest.mark.parametrize("dealer", [False, True])
@pytest.mark.parametrize("need", [80, 100, 110, 121])
def test_the_formula_for_far_targets_meets_the_table(dealer, need):
    near, far = (
        endings(race(installed(), dealer, ours, need, Rules())) for ours in (NEEDS, NEEDS + 1)
    )
    for ours, theirs in (16, 10), (10, 16), (25, 5):
        assert far(ours + 1, theirs) == pytest.approx(near(ours, theirs), abs=0.025)

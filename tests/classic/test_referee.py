"""Whole games beside a plain referee, and games that other programs have scored."""

import json
from itertools import permutations, product
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from cribscore import DECK, IllegalMoveError, score_pegging
from cribscore._scoring.pegging import peg_points
from cribscore.classic import ClassicRules, ClassicState, Lay
from tests.classic.referee import Referee
from tests.published import DATA
from tests.reference import texts

SWITCHES = "four_card_flush", "knobs", "starter_jack"


def begin(players, goal, dealer, scores, switches):
    options = {"players": players, "target": goal, **dict(zip(SWITCHES, switches, strict=True))}
    scores = [score % goal for score in (scores[:2] * 2 if players == 4 else scores[:players])]
    state = ClassicState.start(ClassicRules(**options), dealer=dealer % players, scores=scores)
    return state, Referee(dealer=dealer % players, scores=scores, **options)


def step(state, referee, choice):
    referee.step(choice)
    return state.draw(choice) if state.cards_due else state.play(choice)


def check(state, referee):
    for name in ("phase", "player", "dealer", "round", "winner"):
        assert getattr(state, name) == getattr(referee, name)
    assert list(state.scores) == referee.scores
    assert texts(state.legal_moves() + state.drawable()) == referee.options
    assert (list(map(texts, state.hands)), texts(state.crib)) == (referee.hands, referee.crib)
    assert (state.starter and str(state.starter)) == referee.starter
    assert [(seat, str(card)) for seat, card in state.played] == referee.played
    assert (texts(state.pile), state.count) == (referee.pile, sum(c.pips for c in state.pile))
    ours = [(each.player, each.kind, texts(each.cards), each.score.total) for each in state.counts]
    assert ours == referee.counts


class BesideTheReferee(RuleBasedStateMachine):
    @initialize(
        players=st.integers(2, 4),
        goal=st.sampled_from([121, 61, 31, 12, 2]),
        dealer=st.integers(0, 3),
        scores=st.lists(st.integers(0, 120), min_size=3, max_size=3),
        switches=st.tuples(*[st.booleans()] * 3),
    )
    def start(self, **options):
        self.state, self.referee = begin(**options)

    @rule(choices=st.lists(st.integers(0, 51), min_size=4, max_size=20))
    def go_on(self, choices):
        for choice in choices:
            if options := self.referee.options:
                self.state = step(self.state, self.referee, options[choice % len(options)])
                self.agrees()

    @rule(cards=st.lists(st.integers(0, 51), min_size=1, max_size=2), held=st.booleans())
    def try_any_move(self, cards, held):
        pool = (held and sum(self.state.hands, ())) or DECK
        move = Lay({pool[card % len(pool)] for card in cards})
        if self.referee.player is not None and str(move) in self.referee.options:
            self.state = step(self.state, self.referee, str(move))
        else:
            with pytest.raises(IllegalMoveError):
                self.state.play(move)

    @rule()
    def reload(self):
        self.state = ClassicState.from_dict(json.loads(json.dumps(self.state.to_dict())))

    @invariant()
    def agrees(self):
        check(self.state, self.referee)


TestBesideTheReferee = BesideTheReferee.TestCase
TestBesideTheReferee.settings = settings(
    max_examples=settings().max_examples // 15, stateful_step_count=20
)


@pytest.mark.slow
class TestLongerBesideTheReferee(BesideTheReferee.TestCase):
    settings = settings(max_examples=300, stateful_step_count=40)


@pytest.mark.parametrize("games", [1, pytest.param(40, marks=pytest.mark.slow)])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_rule_setting_beside_the_referee(players, games):
    rng = Random(players)
    for switches in [*product((False, True), repeat=3)] * games:
        scores = [rng.randrange(15) for _ in range(3)]
        state, referee = begin(players, 20 + games, rng.randrange(4), scores, switches)
        while referee.options:
            state = step(state, referee, rng.choice(referee.options))
            check(state, referee)


def test_recorded_games_replay_to_the_same_seats_and_scores():
    games = (DATA / "classic-games.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(games) == 32
    for game in map(json.loads, games):
        state = ClassicState.start()
        for deal in game["deals"]:
            state = state.draw(*deal["dealt"].split())
            state = state.play(deal["throws"][0]).play(deal["throws"][1]).draw(deal["starter"])
            for card, seat in zip(deal["played"].split(), deal["seats"], strict=True):
                assert state.player == int(seat)
                state = state.play(card)
            if "scores" in deal:
                assert [min(score, 121) for score in state.scores] == deal["scores"]
        assert [min(score, 121) for score in state.scores] == game["scores"]
        assert state.winner == game["winner"]


def test_the_quick_pegging_is_the_cores():
    rng = Random(1)
    piles = [*permutations(DECK[:28:4], 7)][::50]
    for _ in range(600):
        low = 4 * rng.randrange(12)
        piles.append(rng.sample(DECK[low : low + rng.choice([8, 16, 28, 52])], 8))
    for cards in piles:
        for size in range(1, len(cards) + 1):
            if (count := sum(card.pips for card in cards[:size])) <= 31:
                assert peg_points(cards[:size], count) == score_pegging(cards[:size])

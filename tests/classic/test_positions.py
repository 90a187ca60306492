"""Positions from outside: dicts, saved starts and a real table."""

import json
import pickle
from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribscore import DECK, CardsError, CribError, Game, RecordError
from cribscore._cards.hand import spell
from cribscore.classic import ClassicRules, ClassicState, ClassicView, Lay
from cribscore.classic._state import retell
from tests import strategies
from tests.classic.tables import after, cut, dealt, random_game

HANDS = "7C 7D 8H KS 9C 9D", "5C TD QH AS 4H 6D"
WHOLE_PLAY = "TD KS QH AS 7C 5C 7D 8H"
STATES = {
    "deal": ClassicState.start().draw("5H", "6H", "7H"),
    "throw": dealt(*HANDS).play("4H 6D"),
    "play": after(cut(*HANDS, starter="2S"), "TD KS 5C"),
    "next": after(cut(*HANDS, starter="2S"), WHOLE_PLAY),
    "pegged out": after(cut(*HANDS, starter="2S", scores=(119, 0)), "5C KS"),
    "over": after(cut(*HANDS, starter="2S", scores=(106, 0)), WHOLE_PLAY),
    "thrown again": after(cut(*HANDS[::-1], starter="2S", dealer=1), WHOLE_PLAY)
    .draw(*DECK[:12])
    .play("AC AH"),
    "one hand left": after(
        cut("KC QD JH TS 9C 9D", "KD AC 2D 4H 8C 8D", starter="5S"), "KD QD 2D AC 4H"
    ),
}


def changed(data, changes):
    """A copy with new values at paths such as "hands.0"."""
    data = json.loads(json.dumps(data))
    for path, value in changes.items():
        *parents, last = [int(key) if key.isdigit() else key for key in path.split(".")]
        inner = data
        for key in parents:
            inner = inner[key]
        inner[last] = deepcopy(value)
    return data


def comes_back(state, *seats):
    for value in (state, *map(state.seen_by, seats)):
        data = value.to_dict()
        assert type(value).from_dict(json.loads(json.dumps(data))) == value
        assert pickle.loads(pickle.dumps(value)).to_dict() == data
    assert Game.from_json(Game.manual(state).to_json()).state.to_dict() == state.to_dict()


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("games", [1, pytest.param(60, marks=pytest.mark.slow)])
def test_every_position_comes_back_with_its_counts(players, games):
    for seed in range(games):
        for at, state in enumerate(random_game(players, seed)[0]):
            comes_back(state, at % players)


def test_rare_positions_come_back():
    for state in STATES.values():
        comes_back(state, 0, 1)
    comes_back(after(cut(*HANDS[::-1], starter="2S", dealer=1), WHOLE_PLAY), 0)
    state = cut("AC AD 2C 2D 9C 9D", "AH AS 2H 2S 8C 8D", starter="5S")
    comes_back(after(state, "AH AC AS AD 2H 2C 2S 2D"), 0)
    state = cut("KC QD 2H AS 9C 9D", "KD QH 9S TC 8C 8D", starter="5S")
    state = after(state, "KD 2H 9S KC QH QD TC AS")
    assert sum(card.pips for card in state.counts[0].cards) == 31
    comes_back(state, 0)


def test_the_goes_may_call_for_every_unseen_ten_but_no_more():
    hands = "TC KD KH KS 3C", "QC QD QH QS 3D", "JC JD JH JS 3H", "KC TD TH 2S 3S"
    view = after(cut(*hands, starter="TS"), "QC JC 2S").seen_by(3)
    assert (view.player, view.count) == (0, 0)
    data = view.to_dict()
    state = ClassicView.from_dict(data).guess(Random(1))
    assert {card.pips for card in sum(state.hands, ())} == {10}
    with pytest.raises(RecordError, match="count of 22, but must have held a card that fits"):
        ClassicView.from_dict(data | {"thrown": ["KS"]})


def test_the_dicts_field_by_field():
    state = after(cut(*HANDS, starter="2S", scores=(3, 4)), "5C KS")
    fifteen = {"kind": "fifteen", "cards": ["5C", "KS"], "points": 2}
    score = {"total": 2, "combos": [fifteen]}
    switches = {"four_card_flush": True, "knobs": True, "starter_jack": True}
    table = {
        "game": "classic",
        "rules": {"players": 2, "target": 121, **switches},
        "player": 1,
        "cards_due": 0,
        "is_over": False,
        "scores": [5, 4],
        "winner": None,
        "dealer": 0,
        "round": 1,
        "phase": "play",
        "starter": "2S",
        "played": [[1, "5C"], [0, "KS"]],
        "pile": ["5C", "KS"],
        "count": 15,
        "counts": [{"player": 0, "kind": "play", "cards": ["5C", "KS"], "score": score}],
        "skunks": [0, 0],
    }
    assert state.to_dict() == table | {
        "legal_moves": ["AS", "TD", "QH"],
        "hands": [["7C", "7D", "8H"], ["AS", "TD", "QH"]],
        "thrown": [["9C", "9D"], ["4H", "6D"]],
        "crib": ["4H", "6D", "9C", "9D"],
    }
    assert state.seen_by(0).to_dict() == table | {
        "legal_moves": [],
        "seat": 0,
        "hand": ["7C", "7D", "8H"],
        "thrown": ["9C", "9D"],
        "hand_sizes": [3, 3],
        "crib_size": 4,
    }


@pytest.mark.parametrize(
    ("players", "cards"),
    [
        (2, "2H QC TS 4D 7D 6S 9D JD 2C AD QD 6D"),
        (3, "2H QC TS 4D 7D 6S 9D JD 2C AD QD 6D TH AC 6H TC"),
        (4, "2H QC TS 4D 7D 6S 9D JD 2C AD QD 6D TH AC 6H TC 4C KH QS AS"),
    ],
)
def test_a_seed_always_deals_the_same(players, cards):
    assert spell(Game(ClassicState.start(ClassicRules(players=players)), 1).history) == cards


def test_no_move_changes_which_hands_a_seed_deals():
    def deals(seed):
        game, rng = Game(ClassicState.start(), 1), Random(seed)
        for _ in range(30):
            game.play(rng.choice(game.state.legal_moves()))
        return [step for step in game.history if not isinstance(step, Lay)]

    assert deals(1) == deals(2)


PEGGED = STATES["pegged out"].to_dict()["counts"][0]
LAST_SHOW = after(cut(*HANDS[::-1], starter="2S", dealer=1), WHOLE_PLAY).to_dict()["counts"]
IMPOSSIBLE = [
    ("deal", {"hands.0": [], "hands.1": ["5H", "6H", "7H"]}, "player 0 holds 0 cards"),
    ("deal", {"crib": ["KS"]}, "player 0 holds 1 card"),
    ("deal", {"hands": [[], [], []]}, "give 2 hands"),
    ("deal", {"thrown": [[]]}, "give 2 hands and 2 throws"),
    ("deal", {"played": [[1, "KS"]]}, "only once the starter is cut"),
    ("deal", {"round": 2}, "round must be from 1 to 1"),
    ("deal", {"round": 0}, "round must be from 1"),
    ("deal", {"scores": [121, 0]}, "did not count last"),
    ("deal", {"dealer": 2}, "dealer must be"),
    (
        "throw",
        {"dealer": 1},
        "player 1 holds 4 cards and has laid away 2, where it would be 6 and 0",
    ),
    ("throw", {"starter": "2S"}, "player 0 has not laid away"),
    ("throw", {"crib": ["4H"]}, "6D was laid away, and is not in the crib"),
    ("throw", {"crib": ["4H", "6D", "2C"]}, "has 12 cards, not 13"),
    ("throw", {"thrown.0": ["4H"]}, "4H appears twice among the throws"),
    ("play", {"starter": "7C"}, "7C appears twice"),
    ("play", {"starter": "TD"}, "TD appears twice"),
    ("play", {"starter": "4H"}, "4H appears twice"),
    ("play", {"hands.0": ["7C", "7D"]}, "player 0 holds 2 cards"),
    ("play", {"hands.0": ["7C", "7D"], "hands.1": ["AS", "QH", "8H"]}, "player 0 holds 2 cards"),
    ("play", {"dealer": 1}, "player 0 was passed over at a count of 0, but could have played KS"),
    ("play", {"played": [[1, "TD"], [1, "5C"], [0, "KS"]]}, "count of 10, but could have played"),
    ("play", {"played.0": [2, "TD"]}, "a seat must be from 0 to 1"),
    ("play", {"played.0": [1]}, "a seat and a card"),
    ("play", {"counts": []}, "counts are not those"),
    ("play", {"counts.0.player": 2}, "a count's player must be from 0 to 1"),
    ("play", {"scores": [0, 121]}, "already won before the last count"),
    ("play", {"scores": [121, 0]}, "player 0 has 121, but did not count last"),
    ("play", {"scores": [121, 121]}, "only the first"),
    ("play", {"scores": [150, 0]}, "from 0 to 149"),
    ("pegged out", {"scores": [123, 0]}, "already won"),
    (
        "pegged out",
        {"counts": [PEGGED, PEGGED | {"player": 1, "kind": "hand", "cards": ["5C", "2S"]}]},
        "counts are not those",
    ),
    ("thrown again", {"counts": LAST_SHOW}, "counts are not those"),
    ("deal", {"hands.0": []}, "each is dealt 6 and then keeps 4"),
    ("over", {"scores": [120, 6]}, "the next deal is due"),
    ("over", {"counts.1.player": 0}, "counts are not those"),
    ("next", {"round": 1}, "counts are not those"),
    ("next", {"round": 25}, "round must be from 1 to 24"),
    ("next", {"scores": [121, 6]}, "counts are not those"),
    ("next", {"dealer": 0}, "its hands and its crib"),
    ("next", {"counts.0.kind": "hand"}, "its hands and its crib"),
    ("next", {"counts.0.player": 1}, "cannot have been played"),
    ("next", {"counts.0.cards": []}, "cannot have been played"),
    ("next", {"counts.0.cards": ["4H", "8H"]}, "cannot have been played"),
    ("next", {"counts.0.cards": ["TD", "7C", "7D", "8H"]}, "cannot have been played"),
    ("next", {"counts.3.cards.0": "AS"}, "AS appears twice in the last show"),
    ("next", {"counts.3.cards.0": "KC"}, "sorted"),
    ("next", {"counts.3.cards.4": "3S"}, "the same starter"),
    ("next", {"counts.3.cards": ["4H", "2S"]}, "four cards"),
]


@pytest.mark.parametrize(("name", "changes", "cause"), IMPOSSIBLE)
def test_an_impossible_state_is_refused_with_the_cause(name, changes, cause):
    data = changed(STATES[name].to_dict(), changes)
    with pytest.raises(RecordError, match=cause):
        ClassicState.from_dict(data)
    saved = json.loads(Game.manual(STATES[name]).to_json())
    saved["start"] = {field: data[field] for field in saved["start"]}
    for count in data["counts"]:
        del count["score"]
    with pytest.raises(RecordError, match=cause):
        Game.from_json(json.dumps(saved))


def test_a_card_held_back_at_a_go_is_refused():
    data = STATES["play"].play("AS").to_dict()
    for card in ("2C", "6C"):
        with pytest.raises(RecordError, match=f"player 0 .* count of 25, .* played {card}"):
            ClassicState.from_dict(changed(data, {"hands.0.0": card}))


def test_the_sixteenth_card_must_be_in_the_crib():
    hands = "KC KD 9H 8S 2C", "QC QD 7H AS 2D", "TC TD 6H 6S 2H"
    data = cut(*hands, starter="5S", odd="3C").to_dict()
    with pytest.raises(RecordError, match="the crib has 3 cards, and not 4"):
        ClassicState.from_dict(data | {"crib": data["crib"][:3]})


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        ("deal", {"cards_due": 0}, "cards_due must be from 1 to 12"),
        ("deal", {"cards_due": 12}, "holds 1 card"),
        ("deal", {"phase": "show"}, "no phase 'show'"),
        ("deal", {"phase": "play"}, "has a starter"),
        ("deal", {"seat": 2}, "seat must be"),
        ("throw", {"player": 2}, "player must be"),
        ("throw", {"hand_sizes": [6, 6]}, "hand_sizes"),
        ("play", {"phase": "cut"}, "has no starter"),
        ("play", {"hand.0": "KS"}, "KS appears twice"),
        ("play", {"thrown": []}, "has laid away 0"),
        ("play", {"count": 24}, "make a count of 25, not 24"),
        ("play", {"count": 31}, "count must be from 0 to 30"),
        ("play", {"player": 0}, "player 0 cannot have a card to play at a count of 25"),
        ("play", {"hand.0": "6C"}, "could have played 6C"),
        ("one hand left", {"player": 1}, "player 0 was passed over"),
        ("one hand left", {"player": 1, "count": 27}, "player 1 cannot have a card to play"),
        ("pegged out", {"counts": []}, "counts are not those"),
        ("pegged out", {"count": 0}, "passed over at a count of 15"),
        ("over", {"counts.3.cards.2": "8S"}, "must be four cards with 9C 9D"),
        ("over", {"counts.3.cards": ["9C", "9D", "2S"]}, "must be four cards"),
        ("over", {"counts.3.cards.0": "TD"}, "TD appears twice"),
    ],
)
def test_an_impossible_view_is_refused_with_the_cause(name, changes, cause):
    with pytest.raises(RecordError, match=cause):
        ClassicView.from_dict(changed(STATES[name].seen_by(0).to_dict(), changes))


def test_a_view_is_refused_if_no_unseen_card_lets_the_mover_play():
    state = after(cut("KC AC AD 9H AH 9D", "KD QH AS 7S 8C 8D", starter="2S"), "KD 9H QH AC")
    data = state.seen_by(0).to_dict()
    assert (data["player"], data["count"]) == (1, 30)
    assert {ClassicView.from_dict(data).guess(Random(n)).hands[1][0] for n in range(9)} == {DECK[3]}
    with pytest.raises(RecordError, match="player 1 cannot have a card to play at a count of 30"):
        ClassicView.from_dict(data | {"starter": "AS"})


@pytest.mark.parametrize("seat", [0, 1])
def test_a_seat_with_no_cards_is_not_to_move(seat):
    data = after(cut(*HANDS, starter="2S"), WHOLE_PLAY.removesuffix("8H")).seen_by(seat).to_dict()
    data |= {"played": [*data["played"], [0, "8H"]], "hand": [], "player": 1, "count": 0}
    with pytest.raises(RecordError, match="player 1 cannot have a card to play"):
        ClassicView.from_dict(data)


def test_a_state_and_a_view_are_not_taken_for_each_other():
    state = STATES["play"]
    with pytest.raises(RecordError, match=r"ClassicView\.from_dict"):
        ClassicState.from_dict(state.seen_by(0).to_dict())
    with pytest.raises(RecordError, match=r"ClassicState\.from_dict"):
        ClassicView.from_dict(state.to_dict())


def as_told(state):
    """The arguments that seat 0 would give `from_table`."""
    view = state.seen_by(0)
    own = [card for seat, card in view.played if seat == 0]
    return {
        "cards": [*view.hand, *view.thrown, *own],
        "own_crib": view.dealer == 0,
        "thrown": view.thrown or None,
        "starter": view.starter,
        "played": [card for _, card in view.played],
        "scores": view.scores,
        "rules": view.rules,
    }


@pytest.mark.parametrize("games", [20, pytest.param(1000, marks=pytest.mark.slow)])
def test_from_table_gives_the_real_view_at_every_turn(games):
    for seed in range(games):
        for state in random_game(2, seed, target=40)[0]:
            if state.player == 0 and state.round == 1:
                view = ClassicView.from_table(**as_told(state))
                assert view.to_dict() == state.seen_by(0).to_dict()


def table(**told):
    usual = {"cards": "AS 5C TD QH 4H 6D", "own_crib": False, "thrown": "4H 6D", "starter": "2S"}
    return ClassicView.from_table(**usual | told)


def test_an_opponent_who_has_not_answered_has_thrown_or_said_go():
    assert table(own_crib=True, thrown=None, starter=None).to_dict()["hand_sizes"] == [6, 4]
    view = table(played="TD KS 5C")
    assert (view.count, view.legal_moves()) == (25, (Lay("AS"),))
    guesses = [view.guess(Random(n), opponent="random") for n in range(30)]
    assert min(min(guess.hands[1]).pips for guess in guesses) == 7
    assert table(played="AS KS TD 9C").count == 0
    assert table(played="TD 2C QH").count == 22


@pytest.mark.parametrize(
    ("told", "cause"),
    [
        ({"cards": "AS 5C TD 4H 6D"}, "dealt 6 cards, not 5"),
        ({"cards": "AS AS TD QH 4H 6D"}, "AS appears twice"),
        ({"thrown": None}, "follow the throw"),
        ({"thrown": None, "starter": None, "played": "TD"}, "follow the throw"),
        ({"thrown": "4H"}, "throw 2 cards to the crib, not 1"),
        ({"thrown": "4H 7D"}, "7D is thrown, but is not one of your six"),
        ({"starter": None}, "give the starter"),
        ({"starter": "4H"}, "4H appears twice, among your cards"),
        ({"played": "TD 2S"}, "2S appears twice, in the play"),
        ({"played": "4H 7C"}, "4H is in the crib"),
        ({"played": "TD"}, "opponent's turn"),
        ({"played": "TD AC QH"}, "opponent's turn"),
        ({"played": "TD KS 5C AS"}, "opponent's turn"),
        ({"played": "TD KS AS 9C 5C 7C QH"}, "no turn left"),
        ({"own_crib": True}, "opponent's turn"),
        ({"played": "7C"}, "your opponent led 7C, so you dealt; pass own_crib=True"),
        (
            {"played": "TD 5C 7C"},
            "5C cannot come next: your opponent could have played any card at a count of 10",
        ),
        ({"played": "TD KS 5C AS 6C"}, "your opponent could have played 6C at a count of 25"),
        (
            {"played": "TD KS 5C 7C"},
            "7C cannot come next: you could have played AS at a count of 25",
        ),
        ({"played": "TD AC 2C 3C 4C 5D"}, "keeps 4 cards, but 5 of those played are not yours"),
        ({"played": "TD 7C 7D 7H 7S 5C"}, "7D cannot come next: you could have played AS"),
        ({"played": "TD", "own_crib": True}, "you led TD, so your opponent dealt"),
        ({"played": "go TD"}, "nobody says go before the first card"),
        ({"played": "TD go"}, "go is written where your opponent could have played any card"),
        ({"played": "TD KS go"}, "go is written where you could have played AS at a count of 20"),
        ({"played": "TD KS 5C go go"}, "where you could have played AS at a count of 25"),
        ({"played": "TD KS 5C go 6C"}, "where your opponent could have played 6C"),
        ({"played": "TD KS 5C go AS go go go"}, "3 goes in a row"),
        ({"played": "TD KS 5C go TD"}, "TD appears twice"),
    ],
)
def test_an_impossible_table_is_refused_with_the_cause(told, cause):
    with pytest.raises(CardsError, match=cause):
        table(**told)


def test_other_refusals_at_a_table():
    with pytest.raises(CribError, match="below the target"):
        table(scores=(121, 0))
    with pytest.raises(CribError, match="for two players, not 3"):
        table(rules=ClassicRules(players=3))
    for told in ({"played": {"TD", "KS"}}, {"own_crib": "no"}, {"starter": 5}, {"scores": "12"}):
        with pytest.raises(TypeError):
            table(**told)


# Fuzzing: only a CribError or a TypeError may come out, and what is accepted must work.

cards_text = strategies.cards(0, 8).map(spell)
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | strategies.any_text | cards_text,
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=5,
)
fewer = settings(max_examples=settings().max_examples // 6)


def works(value, rng):
    assert type(value).from_dict(value.to_dict()) == value
    assert str(value)
    view = value.seen_by(getattr(value, "seat", 0))
    state = view.guess(rng)
    assert state.seen_by(view.seat) == view
    for _ in range(6):
        if not (state := state.sample(rng)).is_over:
            state = state.play(rng.choice(state.legal_moves()))
    assert ClassicState.from_dict(state.to_dict()) == state


@given(strategies.any_text | junk)
@fewer
def test_any_text_is_a_lay_or_is_refused(text):
    with suppress(CribError, TypeError):
        lay = Lay.parse(text)
        assert Lay.parse(str(lay)) is lay


@given(
    st.sampled_from(["cards", "own_crib", "thrown", "starter", "played", "scores", "rules"]), junk
)
@fewer
def test_any_argument_makes_a_table_or_is_refused(name, value):
    try:
        view = table(**{name: value})
    except (CribError, TypeError):
        return
    works(view, Random(1))


@pytest.mark.parametrize("tries", [300, pytest.param(30_000, marks=pytest.mark.slow)])
def test_any_order_of_play_makes_a_table_or_is_refused(tries):
    rng, accepted = Random(1), 0
    for _ in range(tries):
        cards = rng.sample(rng.choice([DECK, DECK[:4] + DECK[32:], DECK[:12] + DECK[36:]]), 12)
        told = {"own_crib": rng.random() < 0.5, "thrown": cards[:2], "starter": cards[-1]}
        play = rng.sample(cards[2:-1], rng.randrange(9))
        try:
            view = ClassicView.from_table(cards[:6], played=play, **told)
        except CardsError:
            continue
        accepted += 1
        state = ClassicState.start(dealer=view.dealer)
        steps = retell(view, [None] * 15 + [Lay(card) for card in play], rng)
        steps[1 - view.dealer : 12 : 2], steps[14] = cards[:6], cards[-1]
        state = state.draw(*steps[:12]).play(steps[12]).play(steps[13]).draw(steps[14])
        state = after(state, spell(play))
        assert (state.player, state.played, state.pile) == (0, view.played, view.pile)
    assert accepted > tries // 20


def paths(value, path=""):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield f"{path}{key}", value[key]
            yield from paths(value[key], f"{path}{key}.")


@pytest.mark.parametrize("tries", [200, pytest.param(20_000, marks=pytest.mark.slow)])
def test_any_damage_to_a_dict_gives_a_working_position_or_a_record_error(tries):
    rng, accepted = Random(1), 0
    states = [state for seed in range(tries // 100) for state in random_game(2 + seed % 3, seed)[0]]
    odd = [None, True, -1, 0, 1, 2, 3, 30, 10**30, 1.0, "", "over", "play", "crib", [], {}, [[]]]
    for _ in range(tries):
        state, other = rng.choices(states, k=2)
        if rng.random() < 0.5:
            state, other = state.seen_by(1), other.seen_by(0)
        data, others = state.to_dict(), dict(paths(other.to_dict()))
        for _ in range(rng.choice([1, 1, 2, 3])):
            path, _ = rng.choice(list(paths(data)))
            options = others.get(path), str(rng.choice(DECK)), rng.choice(odd)
            data = changed(data, {path: rng.choice(options)})
        try:
            value = type(state).from_dict(data)
        except RecordError:
            continue
        accepted += 1
        assert value.to_dict() == data
        works(value, rng)
    assert accepted > tries // 50

"""A seat learns nothing of the cards that it has not seen, and guesses them fairly."""

import gc
import pickle
from collections import Counter
from functools import partial
from itertools import permutations, product
from math import sqrt
from random import Random

import pytest

from cribscore import DECK, Card, CribError, IllegalMoveError, parse_cards
from cribscore.bots import expert_bot, greedy_bot, planner_bot, random_bot
from cribscore.classic import ClassicState, ClassicView, Lay
from cribscore.classic._position import face_up_of
from cribscore.classic._state import retell
from cribscore.encoding import observe
from tests.classic.tables import after, cut, dealt, random_game, stepped

players = pytest.mark.parametrize("players", [2, 3, 4])
SHARED = [
    "rules",
    "dealer",
    "round",
    "phase",
    "starter",
    "played",
    "pile",
    "count",
    "counts",
    "skunks",
    "num_players",
    "player",
    "cards_due",
    "is_over",
    "scores",
    "winner",
]


def announced(state):
    """What a go gives away at a real table: whose turn it is, and whether the count restarted."""
    return state.player, state.count


def exchanged(states, steps, swap):
    """The last of `states`, had this deal's cards been swapped. None if a go would differ."""
    first = next(at for at, state in enumerate(states) if state.round == states[-1].round)
    state = states[first]
    for step, real in zip(steps[first:], states[first + 1 :], strict=False):
        if isinstance(step, Card):
            state = state.draw(swap.get(step, step))
        else:
            state = state.play(Lay(swap.get(card, card) for card in step.cards))
        if announced(state) != announced(real):
            return None
    return state


def held_inside(value):
    """All that can be reached from a view, by any means."""
    if isinstance(value, ClassicView | tuple):
        inside = value if type(value) is tuple else gc.get_referents(value)
        return [held_inside(each) for each in inside]
    return value


def outputs(state, seat):
    view = state.seen_by(seat)
    shown = view, hash(view), view.to_dict(), str(view), view._repr_svg_(), repr(view), view.counts
    rest = pickle.dumps(view), held_inside(view), observe(state, seat), view.guess(Random(1))
    return *shown, *rest, view.unseen, view.legal_moves()


def exchanges(players, games, each):
    """Pairs of states that differ only in cards that the seat has not seen."""
    rng = Random(players)
    for seed in range(games):
        states, steps = random_game(players, seed)
        for end in [*rng.sample(range(len(states)), each), len(states) - 1]:
            state = states[end]
            seat = rng.randrange(players) if state.player is None or end % 3 else state.player
            unseen = state.seen_by(seat).unseen
            swap = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
            other = exchanged(states[: end + 1], steps, swap)
            if other not in (None, state):
                yield state, other, seat


@players
@pytest.mark.parametrize("games", [4, pytest.param(200, marks=pytest.mark.slow)])
def test_exchanging_unseen_cards_changes_nothing_that_a_seat_gets(players, games):
    pairs = list(exchanges(players, games, 8))
    assert len(pairs) > 4 * games
    for state, other, seat in pairs:
        assert outputs(state, seat) == outputs(other, seat)


@players
@pytest.mark.parametrize("bot", [random_bot, greedy_bot, planner_bot, expert_bot])
@pytest.mark.parametrize("games", [2, pytest.param(12, marks=pytest.mark.slow)])
def test_exchanging_unseen_cards_changes_no_bots_move(players, bot, games):
    pairs = [pair for pair in exchanges(players, games, 12) if pair[0].player == pair[2]]
    assert pairs
    for state, other, seat in pairs:
        moves = [bot(each, Random(1)) for each in (state, other, state.seen_by(seat))]
        assert moves == [moves[0]] * 3


@players
def test_a_view_has_the_open_table_and_its_own_cards(players):
    states, steps = random_game(players, 5, target=40)
    seen = [set() for _ in range(players)]
    for at, state in enumerate(states):
        seat = at % players
        view = state.seen_by(seat)
        assert [getattr(view, name) for name in SHARED] == [getattr(state, n) for n in SHARED]
        assert (view.seat, view.hand) == (seat, state.hands[seat])
        assert view.legal_moves() == (state.legal_moves() if state.player == seat else ())
        for cards, hand in zip(seen, state.hands, strict=True):
            if state.phase == "deal":
                cards.clear()
            cards.update(hand, state.pile, [card for _, card in state.played], [state.starter])
            if state.is_over and state.counts[-1].kind == "crib":
                cards.update(state.crib)
        assert view.unseen == tuple(card for card in DECK if card not in seen[seat])
        assert set(view.thrown) <= seen[seat] & set(state.crib)
    for name in ("hands", "crib", "play", "draw", "drawable", "sample"):
        assert not hasattr(view, name)
    assert len(steps) > 30


def test_seats_and_what_they_threw_tell_views_apart():
    start = ClassicState.start()
    assert start.seen_by(0) != start.seen_by(1)
    assert start != start.seen_by(0)
    one = cut("7C 7D 8H KS 9C 9D", "5C TD QH AS 4H 6D", starter="2S")
    other = cut("7C 7D 8H KS 9C 4H", "5C TD QH AS 9D 6D", starter="2S")
    assert (one.hands, one.crib) == (other.hands, other.crib)
    assert one != other
    assert one.seen_by(0) != other.seen_by(0)


def test_the_crib_stays_face_down_unless_it_is_counted():
    hands, play = ("7C 7D 8H KS 9C 9D", "5C TD QH AS 4H 6D"), "TD KS QH AS 7C 5C 7D 8H"
    by_hand = after(cut(*hands, starter="2S", scores=(114, 0)), play)
    by_crib = after(cut(*hands, starter="2S", scores=(104, 0)), play)
    assert by_hand.scores == by_crib.scores
    assert by_hand != by_crib
    hidden = set(parse_cards("4H 6D"))
    assert hidden <= set(by_hand.seen_by(0).unseen)
    assert not hidden & set(by_crib.seen_by(0).unseen)
    assert by_crib.seen_by(0).guess(Random(1)) == by_crib


def test_a_repr_shows_what_is_known():
    state, status = ClassicState.start().draw("5H"), "scores (0, 0). Deal 1: 11 cards to deal>"
    assert repr(state) == f"<ClassicState: . / 5H, {status}"
    assert repr(state.seen_by(0)) == f"<ClassicView: player 0 holds nothing, {status}"
    assert repr(state.seen_by(1)) == f"<ClassicView: player 1 holds 5H, {status}"


def test_a_view_gives_no_other_seats():
    state = dealt("7C 7D 8H KS 9C 9D", "5C TD QH AS 4H 6D")
    view = state.seen_by(0)
    assert view.seen_by(0) is view
    for call in (view.seen_by, partial(observe, view)):
        with pytest.raises(CribError, match="does not hold what player 1 knows"):
            call(1)
    for table, seat in product((state, view), (-1, 2)):
        with pytest.raises(CribError, match="seat must be from 0 to 1"):
            table.seen_by(seat)
    with pytest.raises(IllegalMoveError, match="another seat"):
        planner_bot(view, Random())


@players
def test_a_guess_looks_the_same_and_plays_on(players):
    rng = Random(1)
    for seed in range(3):
        states, steps = random_game(players, seed)
        for at, state in enumerate(states):
            view = state.seen_by(rng.randrange(players))
            guess = view.guess(rng, opponent="skilled" if at % 2 else "random")
            assert (guess.seen_by(view.seat), guess.counts) == (view, view.counts)
            checked = pickle.loads(pickle.dumps(guess))
            assert (checked, checked.drawable()) == (guess, guess.drawable())
            if at % 5 == 0:
                retold = states[0]
                for step in retell(view, steps[:at], Random(at)):
                    retold = stepped(retold, step)
                assert retold == view.guess(Random(at), opponent="random")


def test_what_the_goes_show():
    state = cut("KC QD JH TS 9C 9D", "KD AC 2D 4H 8C 8D", starter="5S")
    assert face_up_of(after(state, "KD QD")).least_pips() == [1, 1]
    assert face_up_of(after(state, "KD QD 4H")).least_pips() == [8, 1]
    assert face_up_of(after(state, "KD QD 4H AC")).least_pips() == [8, 1]
    assert face_up_of(after(state, "KD QD 2D")).least_pips() == [10, 1]


def possible_hands(hands, options, play, seat):
    """Every way for the others to hold their last cards, found by trying them all in real play."""
    trail = [cut(*hands, **options)]
    for card in play.split():
        trail.append(trail[-1].play(card))
    real = trail[-1]
    view = real.seen_by(seat)
    slots = [(at, card) for at, hand in enumerate(real.hands) if at != seat for card in hand]
    assert len(slots) <= 2
    found = set()
    for cards in permutations(view.unseen, len(slots)):
        if len(slots) == 2 and slots[0][0] == slots[1][0] and cards[0] > cards[1]:
            continue
        swap = {str(old): str(new) for (_, old), new in zip(slots, cards, strict=True)}
        spare = (str(card) for card in view.unseen if card not in cards)
        for card in set(real.crib) - set(view.thrown):
            swap[str(card)] = next(spare)
        changed = [" ".join(swap.get(card, card) for card in hand.split()) for hand in hands]
        state = cut(*changed, **options | {"odd": swap.get(options.get("odd"), "")})
        for card, truth in zip(play.split(), trail[1:], strict=True):
            state = state.play(card)
            if announced(state) != announced(truth):
                break
        else:
            found.add(state.hands)
    return view, found


TWO = "KC 6D 4H AS 9C 9D", "KD 9H 8S 7S 8C 8D"
THREE = "KC 6D 4H 2S 9C", "KD 9H 8S 7S 8C", "QD 5H 5S 3C 8D"
LATE = {
    "no go": (TWO, {}, "7S AS 8S 4H 9H", 0),
    "after a go": (TWO, {}, "KD KC 7S 4H 9H 6D 8S", 0),
    "passed over": (TWO, {}, "7S KC 8S AS 4H 9H", 0),
    "the other is to move": (TWO, {}, "7S KC 8S AS", 1),
    "two cards after a go": (TWO, {}, "KD 6D 8S AS", 0),
    "won with the last card": (TWO, {"target": 1}, "KD 6D 9H AS 4H", 0),
    "won before the last card": (
        ("KC 6D 4H AS 9C 9D", "KD 7H 4S 2S 8C 8D"),
        {"target": 2},
        "2S 6D KD AS 4S 4H",
        1,
    ),
    "three": (THREE, {"odd": "JC"}, "KD QD 4H 7S 5H KC 8S 3C 2S", 0),
}


@pytest.mark.parametrize(
    "name",
    [
        name
        if len(play.split()) > 5 and len(hands) == 2
        else pytest.param(name, marks=pytest.mark.slow)
        for name, (hands, _, play, _) in LATE.items()
    ],
)
def test_guesses_are_uniform_over_all_that_enumeration_finds(name):
    hands, options, play, seat = LATE[name]
    view, possible = possible_hands(hands, options | {"starter": "TS"}, play, seat)
    rng, each = Random(1), 30
    guesses = Counter(view.guess(rng, opponent="random").hands for _ in range(each * len(possible)))
    assert set(guesses) == possible
    assert_uniform(guesses)


def assert_uniform(tally):
    """Pearson's test, at four standard deviations."""
    mean, freedom = tally.total() / len(tally), len(tally) - 1
    spread = sum((count - mean) ** 2 / mean for count in tally.values())
    assert spread <= freedom + 4 * sqrt(2 * freedom)


def test_a_guess_is_uniform_over_the_crib_too():
    view, rng = after(cut(*TWO, starter="TS"), "KD KC 7S 4H 9H 6D 8S").seen_by(0), Random(1)
    guesses = [view.guess(rng, opponent="random") for _ in range(1500)]
    cribs = Counter(card for guess in guesses for card in guess.crib)
    assert [cribs.pop(card) for card in view.thrown] == [1500, 1500]
    assert set(cribs) == set(view.unseen)
    assert_uniform(cribs)

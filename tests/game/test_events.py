"""The story of a game: what holds in all three games, and then each game's own words."""

import json
import pickle
from copy import deepcopy
from dataclasses import FrozenInstanceError, replace
from random import Random

import pytest

from cribscore import DECK, Card, CribError, Event, Game, parse_cards
from cribscore._variants import VARIANTS, sides
from cribscore.boardless import BoardlessState, Muggins, MugginsState
from cribscore.classic import ClassicRules, ClassicState
from cribscore.eliminator import EliminatorRules, EliminatorState
from tests.guessing import GuessState
from tests.playing import played

NAMES = ["North", "South", "East", "West"]
KINDS = {
    BoardlessState: "starter draw lay line win",
    MugginsState: "starter draw lay claim call line muggins win",
    EliminatorState: "deal take cut hand win",
    ClassicState: "deal throw cut starter_jack play go last_card restart hand crib win",
}
STARTS = [
    BoardlessState.start(),
    BoardlessState.start(dealer=1),
    MugginsState.start(),
    *(EliminatorState.start(EliminatorRules(players=n, target=61)) for n in (1, 2, 3)),
    *(ClassicState.start(ClassicRules(players=n, target=41), dealer=1) for n in (2, 3, 4)),
]
each_start = pytest.mark.parametrize("start", STARTS, ids=lambda start: type(start).__name__)


def told(game, seat=None, since=0):
    names = NAMES[: game.state.num_players]
    return [event.describe(names) for event in game.events(seat, since=since)]


def marks(game, seat):
    return [event.mark for event in game.events(seat)]


@each_start
def test_the_points_add_up(start):
    for seed in range(6):
        game, side_of = played(start, seed), sides(start)
        scores = [0] * start.num_players
        for index, event in enumerate(game.events()):
            for seat, side in enumerate(side_of):
                if event.player is not None and side == side_of[event.player]:
                    scores[seat] += event.points
            assert (event.index, event.scores) == (index, tuple(scores))
            if event.kind != "muggins":
                assert event.points == (event.score.total if event.score else 0)
        assert tuple(scores) == game.state.scores
        assert [e.player for e in game.events() if e.kind == "win"] == [game.state.winner]
        assert event.kind == "win"
        moves = [(e.player, e.move) for e in game.events() if e.move is not None]
        assert moves == [(state.player, move) for state, move in game.moves()]


@pytest.mark.parametrize("kind", KINDS)
def test_a_game_has_just_its_kinds(kind):
    found = {event.kind for seed in range(4) for event in played(kind.start(), seed).events()}
    assert found == set(KINDS[kind].split())


@each_start
def test_a_move_only_appends(start):
    game, rng = Game(start, 3), Random(3)
    followed = {seat: [] for seat in ("all", 0)}
    while True:
        for seat, events in followed.items():
            events += game.events(seat, since=len(events))
            assert tuple(events) == game.events(seat)
        if game.state.is_over:
            break
        game.play(rng.choice(game.state.legal_moves()))
    assert tuple(followed["all"]) == played(start, 3).events()


@each_start
def test_since_is_the_first_index_wanted(start):
    game = played(start, 1, moves=14)
    events = game.events()
    for since in range(len(events) + 1):
        assert game.events(since=since) == events[since:]
    with pytest.raises(CribError, match=f"the story has only {len(events)} events"):
        game.events(since=len(events) + 1)


@each_start
def test_a_saved_game_tells_the_same_story(start):
    game = played(start, 2)
    events, sentences = game.events(0), told(game, 0)
    assert b"Event" not in pickle.dumps(game)
    for copy in Game.from_json(game.to_json()), pickle.loads(pickle.dumps(game)), deepcopy(game):
        assert (copy.events(0), told(copy, 0)) == (events, sentences)
    assert list(map(repr, pickle.loads(pickle.dumps(events)))) == list(map(repr, events))


@each_start
def test_the_story_follows_undo(start):
    game, rng = played(start, 4, moves=3), Random(0)
    for _ in range(25):
        if game.moves() and (game.state.is_over or rng.random() < 0.4):
            game.undo()
        else:
            game.play(rng.choice(game.state.legal_moves()))
        if rng.random() < 0.5:
            assert game.events() == deepcopy(game).events()


def test_polling_tells_and_reads_each_step_once(monkeypatch):
    classic, pages_read, steps_told = VARIANTS["classic"], [], []

    def tell(*step):
        page = classic.tell(*step)
        steps_told.append(step)
        known_to = page.known_to
        page.known_to = lambda seat: pages_read.append(page) or known_to(seat)
        return page

    monkeypatch.setitem(VARIANTS, "classic", replace(classic, tell=tell))
    game, had = Game(ClassicState.start(), 1), 0
    while not game.state.is_over:
        game.play(game.state.legal_moves()[0])
        had += len(game.events(0, since=had))
    assert len(steps_told) == len(game.history) == len(pages_read)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_exchanging_unseen_cards_leaves_a_seats_events_unchanged(players):
    start, retell = ClassicState.start(ClassicRules(players=players)), VARIANTS["classic"].retell
    differed = 0
    for seed in range(16):
        game, seat = played(start, seed, moves=seed), seed % players
        twin = Game.manual(start)
        for step in retell(game.state.seen_by(seat), game.history, Random(seed)):
            (twin.draw if isinstance(step, Card) else twin.play)(step)
        assert pickle.dumps(twin.events(seat)[:players]) == pickle.dumps(
            game.events(seat)[:players]
        )
        assert (twin.events(seat), told(twin, seat)) == (game.events(seat), told(game, seat))
        assert marks(twin, seat) == marks(game, seat)
        assert marks(twin, None) == marks(game, None)
        differed += marks(twin, "all") != marks(game, "all")
    assert differed > 8


def test_a_seat_sees_all_but_the_others_deals_and_throws():
    game = played(ClassicState.start(ClassicRules(players=4, target=31)))
    for whole, seen in zip(game.events(), game.events(2), strict=True):
        secret = whole.kind in ("deal", "throw") and whole.player != 2
        assert seen == (replace(whole, cards=(), move=None) if secret else whole)
        assert not secret or not any(str(card) in repr(seen) for card in whole.cards)


def test_with_no_seat_the_story_is_a_spectators_until_the_game_is_over():
    game = played(ClassicState.start(ClassicRules(target=31)))
    assert game.events() == game.events("all")
    game.undo()
    for whole, seen in zip(game.events("all"), game.events(), strict=True):
        secret = whole.kind in ("deal", "throw")
        assert seen == (replace(whole, cards=(), move=None) if secret else whole)
        assert whole.cards or not secret


def classic_deal(hands, steps, dealer=0, players=2, scores=None):
    """A manual game. The hands are from the dealer's left, and the starter is after the throws."""
    game = Game.manual(
        ClassicState.start(ClassicRules(players=players), dealer=dealer, scores=scores)
    )
    dealt = [card for cards in zip(*map(parse_cards, hands), strict=True) for card in cards]
    game.draw(*dealt, *["KS"] * (players == 3))
    for step in steps.split(", "):
        (game.draw if game.state.cards_due else game.play)(step)
    return game


HANDS = "8S 7C 9D KC 2H 3H", "7D 7H QC AS 4H 4D"


def test_a_classic_deal_is_told_as_at_a_table():
    game = classic_deal(HANDS, "2H 3H, 4H 4D, JD, 8S, 7D, 7C, 7H, AS, KC, QC, 9D")
    assert told(game, 0) == [
        "South is dealt six cards.",
        "North is dealt AS 4D 4H 7D 7H QC.",
        "South throws two cards to the crib.",
        "North throws 4D 4H to the crib.",
        "The starter is JD.",
        "North has two for his heels.",
        "South plays 8S, making 8.",
        "North plays 7D, making 15 for 2.",
        "South plays 7C, making 22 and a pair for 2.",
        "North plays 7H, making 29 and three of a kind for 6.",
        "South says go.",
        "North plays AS, making 30.",
        "North takes 1 for the go.",
        "The count starts again.",
        "South plays KC, making 10.",
        "North plays QC, making 20.",
        "South plays 9D, making 29.",
        "South takes 1 for the last card.",
        "South's hand, 7C 8S 9D KC with JD, scores 5.",
        "North's hand, AS 7D 7H QC with JD, scores 4.",
        "North's crib, 2H 3H 4D 4H with JD, scores 10.",
    ]
    events = game.events("all")
    assert {(event.round, event.dealer) for event in events} == {(1, 0)}
    assert [event.player for event in events[3:14]] == [0, None, 0, 1, 0, 1, 0, 1, 0, 0, None]
    cards = [" ".join(map(str, event.cards)) for event in events]
    assert cards[:7] == [
        "2H 3H 7C 8S 9D KC",
        "AS 4D 4H 7D 7H QC",
        "2H 3H",
        "4D 4H",
        "JD",
        "JD",
        "8S",
    ]
    assert (cards[12], cards[-1]) == ("AS", "2H 3H 4D 4H JD")
    assert [[c.kind.value for c in e.score.combos] for e in events[11:13]] == [[], ["last_card"]]


def test_thirty_one_has_no_go_and_no_last_card():
    game = classic_deal(
        ("TS JS 2D 3D 2H 3H", "QH AS 4C 5C 4H 4D"), "2H 3H, 4H 4D, 9D, TS, QH, JS, AS"
    )
    assert told(game)[-3:] == [
        "South plays JS, making 30 and a run of three for 3.",
        "North plays AS, making 31 for 2.",
        "The count starts again.",
    ]


def test_a_go_comes_before_the_point_for_it():
    game = classic_deal(HANDS, "2H 3H, 4H 4D, TD, KC, AS, 9D, 7D")
    assert told(game)[-4:] == [
        "North plays 7D, making 27.",
        "South says go.",
        "North takes 1 for the go.",
        "The count starts again.",
    ]


def test_the_count_does_not_restart_once_the_game_is_won():
    game = classic_deal(HANDS, "2H 3H, 4H 4D, TD, KC, AS, 9D, 7D", scores=(120, 100))
    assert told(game)[-2:] == ["North takes 1 for the go.", "North wins, 121 to 100."]


def test_a_hand_may_score_nothing():
    game = Game.manual(EliminatorState.from_rows("QD 2S / 9C 4C / 9H 6D / KD 8H"))
    game.play("1111/0")
    assert told(game)[-1] == "North's hand, 2S 4C 6D 8H with QD, scores nothing."


def test_goes_are_said_in_turn_and_only_once():
    hands = "KC AC AD 9C 2H", "QD 9D 9H 8C 3H", "5S 8D 8H 8S 4H"
    game = classic_deal(hands, "2H, 3H, 4H, 6D, KC, QD, 5S, AC, AD", players=3)
    assert told(game, 0)[3] == "South throws one card to the crib."
    assert told(game)[-7:] == [
        "North plays 5S, making 25.",
        "South plays AC, making 26.",
        "East says go.",
        "North says go.",
        "South plays AD, making 27 and a pair for 2.",
        "South takes 1 for the go.",
        "The count starts again.",
    ]


@pytest.mark.parametrize(
    ("scores", "steps", "ending"),
    [
        ((119, 91), "JD", ["North has two for his heels.", "North wins, 121 to 91."]),
        ((119, 90), "JD", ["North wins, 121 to 90; South is skunked."]),
        ((119, 60), "JD", ["North wins, 121 to 60; South is double-skunked."]),
        (
            (114, 100),
            "TD, 8S, 7D, 7C, 7H",
            ["North plays 7H, making 29 and three of a kind for 6.", "North wins, 122 to 102."],
        ),
        (
            (100, 113),
            "TD, 8S, 7D, 7C, 7H, AS, KC, QC, 9D",
            ["South's hand, 7C 8S 9D KC with TD, scores 6.", "South wins, 122 to 109."],
        ),
    ],
)
def test_a_classic_game_ends_at_once(scores, steps, ending):
    game = classic_deal(HANDS, f"2H 3H, 4H 4D, {steps}", scores=scores)
    assert told(game)[-len(ending) :] == ending


def test_partners_win_together():
    hands = "KC AC AD 9C 2H", "QD 9D 9H 8C 3H", "5S 8D 8H 8S 4H", "2C 3C 4C 5C 6C"
    game = classic_deal(hands, "2H, 3H, 4H, 6C, JD", 3, 4, (80, 120, 80, 120))
    assert told(game)[-1] == "South and West win, 122 to 80; North and East are skunked."
    assert game.events()[-1].scores == (80, 122, 80, 122)


def test_each_event_belongs_to_the_deal_that_it_happened_in():
    events = played(ClassicState.start()).events()
    cribs = [event for event in events if event.kind == "crib"]
    assert [(e.round, e.dealer, e.player) for e in cribs[:3]] == [(1, 0, 0), (2, 1, 1), (3, 0, 0)]


def test_an_eliminator_round_is_told():
    game = Game.manual(EliminatorState.from_rows("5S JS / 2C 5C / 9H 5D / KD 5H", player=1))
    game.play(game.state.move_for("5C 5D 5H JS", "5S"))
    game.play("1111")
    game.draw("AH")
    game.draw(*DECK[:51])
    assert told(game) == [
        "South takes 5C 5D 5H JS, with 5S as starter.",
        "South's hand, 5C 5D 5H JS with 5S, scores 29.",
        "North takes the last four cards, 2C 5S 9H KD.",
        "The starter, drawn from the discards, is AH.",
        "North's hand, 2C 5S 9H KD with AH, scores 4.",
    ]
    game.draw(DECK[51])
    events = game.events()
    assert told(game, since=5) == ["Round 2 is dealt, and South begins."]
    assert [(e.round, e.dealer, e.player) for e in events[2:]] == [
        (1, 0, 0),
        (1, 0, None),
        (1, 0, 0),
        (2, 1, None),
    ]
    assert [len(event.cards) for event in events] == [4, 5, 4, 1, 5, 52]
    assert (str(events[4].cards[-1]), events[5].cards) == ("AH", DECK)


@pytest.mark.parametrize(
    ("scores", "ending"),
    [([100], "North scores 129 in 1 turn."), ([100, 7, 9], "North wins, 129 to 7 and 9.")],
)
def test_an_eliminator_game_ends(scores, ending):
    rows, rules = "5S JS / 2C 5C / 9H 5D / KD 5H", EliminatorRules(players=len(scores))
    game = Game.manual(EliminatorState.from_rows(rows, scores=scores, rules=rules))
    game.play("1111/0")
    assert told(game)[-1] == ending


def test_a_boardless_game_is_scored_only_at_the_count():
    game = played(BoardlessState.start(), 1)
    events, state = game.events(), game.state
    assert told(game)[:3] == [
        "The starter is 2H.",
        "South turns up QC.",
        f"South lays QC at {game.moves()[0][1]}.",
    ]
    assert [(e.player, *map(str, e.cards)) for e in events[:3]] == [
        (None, "2H"),
        (1, "QC"),
        (1, "QC"),
    ]
    assert {(event.round, event.dealer, event.scores) for event in events[:49]} == {(1, 0, (0, 0))}
    lines = [(seat, line.cards, line.score) for seat in (1, 0) for line in state.lines(seat)]
    assert [(e.player, e.cards, e.score) for e in events[49:59]] == lines


LAST_CARD_DUE = "AC 2D 3H 4S 5C / 5D AH 2S 3C 4D / 4H 5S AD 2C 3D / 3S 4C 5H AS 2H / KC KD KH KS ."


def counted_game(card):
    game = Game.manual(BoardlessState.from_grid(LAST_CARD_DUE, starter="AC", drawn=card))
    game.play("4,4")
    return game


def settle(game, claims=(), calls=()):
    """Settle by true counts and no calls, but for these (seat, line, number)."""
    said = (
        [[line.score.total for line in game.state.lines(seat)] for seat in (0, 1)],
        [[0] * 5, [0] * 5],
    )
    for numbers, changes in zip(said, (claims, calls), strict=True):
        for seat, line, number in changes:
            numbers[seat][line] = number
    game.settle(Muggins(*said))


def test_muggins_comes_between_the_lines_and_the_win():
    game = counted_game("9C")
    unsettled = game.events()
    assert told(game)[5:7] == [
        "South's row 4, KC KD KH KS 9C, scores 12.",
        "North's column 0, AC 5D 4H 3S KC, scores 7.",
    ]
    ours, theirs = game.state.scores
    settle(game, claims=[(1, 4, 0), (1, 0, 9), (0, 0, 6)], calls=[(0, 4, 12), (0, 1, 2), (0, 0, 5)])
    assert told(game, since=11) == [
        "Muggins: four lines are in dispute.",
        "South counts 9 in row 0, which is worth 7.",
        "North gets 2 for the excess in row 0.",
        "South counts 7 in row 1, which is worth 7.",
        "North gets nothing for a call of 2 in row 1.",
        "South counts 0 in row 4, which is worth 12.",
        "North gets 12 for a call of 12 in row 4.",
        "North counts 6 in column 0, which is worth 7.",
        f"North wins, {ours + 13} to {theirs - 12}.",
    ]
    events = game.events()
    assert events[:11] == unsettled[:-1]
    assert [event.index for event in events] == list(range(20))
    assert [(e.kind, e.points) for e in events[11:19]] == [
        ("muggins", points) for points in (0, 0, 2, 0, 0, -12, 12, -1)
    ]
    assert events[-1].scores == game.state.scores
    assert events[16].cards == events[17].cards == events[5].cards
    game.undo()
    assert game.events() == unsettled


def test_muggins_says_how_many_lines_are_in_dispute():
    right, wrong = counted_game("9C"), counted_game("9C")
    settle(right)
    settle(wrong, claims=[(0, 0, 6)])
    assert told(right)[11] == "Muggins: every line was counted right."
    assert told(wrong)[11] == "Muggins: one line is in dispute."


def test_the_dealer_wins_a_tie():
    game = counted_game("9C")
    settle(game, claims=[(seat, line, 0) for seat in (0, 1) for line in range(5)])
    assert told(game)[-1] == "North wins as dealer, at 0 all."


def test_names():
    events = classic_deal(HANDS, "2H 3H, 4H 4D, JD, 8S, 7D, 7C, 7H, AS, KC, QC, 9D").events(0)
    assert events[10].describe(["Bot", "YOU"]) == "You say go."
    assert events[10].describe() == "Player 1 says go."
    assert events[10].describe(("", "{0} yourself")) == "{0} yourself says go."
    assert events[10].describe(["Ann", "young bob"]) == "young bob says go."
    assert [events[at].describe(["you", "Bot"])[:16] for at in (1, 5, 7, 20)] == [
        "You are dealt AS",
        "You have two for",
        "You play 7D, mak",
        "Your crib, 2H 3H",
    ]
    assert events[10].describe(["Ann", "\x1b[2J"]) == "\\x1b[2J says go."
    assert repr(events[10]) == "<Event 10, go: Player 1 says go.>"
    with pytest.raises(CribError, match="has 2 seats, and names has 1 name; give one for each"):
        events[0].describe(["North"])
    for names in "NS", {"North", "South"}, [1, 2]:
        with pytest.raises(TypeError, match="name"):
            events[0].describe(names)


def test_an_event_is_a_value():
    event = classic_deal(HANDS, "2H 3H, 4H 4D, TD, 8S, 7D").events()[-1]
    assert json.loads(json.dumps(event.to_dict())) == {
        "index": 6,
        "round": 1,
        "dealer": 0,
        "kind": "play",
        "player": 0,
        "cards": ["7D"],
        "move": "7D",
        "score": {"total": 2, "combos": [{"kind": "fifteen", "cards": ["8S", "7D"], "points": 2}]},
        "points": 2,
        "scores": [2, 0],
        "mark": event.mark,
    }
    assert type(event) is Event
    assert len({event, deepcopy(event)}) == 1
    with pytest.raises(FrozenInstanceError):
        event.points = 3


def test_bad_arguments():
    game = Game(ClassicState.start(), 1)
    for seat, since in (2, 0), (-1, 0), (0, -1), (0, "1"), (0, "latest"):
        with pytest.raises(CribError, match=r"seat|since"):
            game.events(seat, since=since)
    for seat, since in ("0", 0), (True, 0), (0, None), (0, 1.0):
        with pytest.raises(TypeError, match=r"seat|since"):
            game.events(seat, since=since)
    with pytest.raises(TypeError, match="ClassicState"):
        Game(GuessState.start()).events()
    assert Game.manual(ClassicState.start()).events() == ()

"""One of every public value and error, by the release that first offered it.

`python -m tests.samples 0.4.0` writes their pickles and dicts with the cribscore that is installed.
Do that once, when a version is released: tests/test_pickles.py holds every later one to the files.
"""

import json
import pickle
import sys
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import cribscore as cs
from cribscore import advice, arena, boardless, bots, classic, eliminator

FOLDER = Path(__file__).parent / "data" / "pickles"
PROTOCOLS = (0, 2, 5)  # the three ways in which pickle rebuilds an object


def played(start, moves, seed=7):
    """A seeded game after some moves, chosen by no bot, since bots may improve."""
    game = cs.Game(start, seed, {"event": "Tuesday"})
    while moves and not game.state.is_over:
        legal = game.state.legal_moves()
        game.play(legal[moves * 7 % len(legal)])
        moves -= 1
    return game


def by_hand(game, steps):
    """The first steps of a seeded game, as a manual one."""
    manual = cs.Game.manual(game.start)
    for state, step in zip(game.states(), game.history[:steps], strict=False):
        (manual.draw if state.cards_due else manual.play)(step)
    return manual


def by_name(*modules):
    """The public functions and classes, which are pickled by name."""
    found = {}
    for module in map(import_module, modules):
        for name in module.__all__:
            if hasattr(getattr(module, name), "__code__") or type(getattr(module, name)) is type:
                found[f"{module.__name__}.{name}"] = getattr(module, name)
    return found


def first_release():
    grid = boardless.BoardlessState.start(
        boardless.BoardlessRules(four_card_flush=True, dealer_lines="rows"), dealer=1
    )
    rows = eliminator.EliminatorState.start(eliminator.EliminatorRules(players=3, target=200))
    muggins = boardless.Muggins([[2, 0, 8, 4, 6], [7, 2, 2, 0, 12]], [[0, 2, 0, 0, 0], [0] * 5])
    settled, racing = played(grid, 24), played(rows, 15)
    settled.settle(muggins)
    return {
        "rank": cs.Rank.JACK,
        "suit": cs.Suit.HEARTS,
        "deck": cs.DECK,
        "hand": cs.Hand("5H 5D 5C JS | 5S"),
        "rules": cs.Rules(knobs=False),
        "kind": cs.ComboKind.RUN,
        "score": cs.explain_hand("4H 5H 6H JH | 5S"),
        "score of ranks": cs.explain_pegging("4 6 5", last_card=True),
        "discard": cs.rank_discards("5H 5D JS KC 2C 9D", own_crib=True)[0],
        "move value": cs.MoveValue(boardless.Cell(-1, 2), 1.5, None),
        "take": eliminator.Take((1, 1, 2, 0), 3),
        "last take": eliminator.Take((0, 0, 3, 1), None),
        "muggins": muggins,
        "line": settled.state.lines(0)[0],
        "turn": racing.state.last_turn,
        "boardless states": settled.states(),
        "eliminator states": racing.states()[50:70],
        "won eliminator state": played(rows, 500).state,
        "boardless game": played(grid, 9),
        "settled game": settled,
        "eliminator game": racing,
        "manual boardless game": by_hand(settled, 8),
        "manual eliminator game": by_hand(racing, 65),
        "match result": arena.run_match(grid, [bots.greedy_bot, bots.random_bot], deals=2),
        "error": cs.CribError("a bad value"),
        "notation error": cs.NotationError("'1H' is not a card", "1H"),
        "cards error": cs.CardsError("5H appears twice"),
        "illegal move error": cs.IllegalMoveError("the game is over"),
        "record error": cs.RecordError("this is not a saved game"),
        "bot error": arena.BotError("the bot raised", '{"format": 1}'),
        **by_name(*[f"cribscore{m}" for m in ("", ".boardless", ".eliminator", ".bots", ".arena")]),
        **by_name("cribscore.encoding"),
    }


def second_release():
    """It has the first release's values again, as their pickles now name public paths."""
    first = first_release()
    two, three, four = (
        classic.ClassicState.start(classic.ClassicRules(players=n, knobs=n > 2), dealer=1)
        for n in (2, 3, 4)
    )
    pair, finished = played(two, 13), played(four, 500)
    view, lay = pair.state.seen_by(pair.state.player), classic.Lay("5H 6D")
    opinion = advice.Advice(view.legal_moves()[0], 0.5, -1.25, False)
    table = classic.ClassicView.from_table(
        "5H 5D 6C 7S JH KD", own_crib=True, thrown="6C 7S", starter="2C", played="QS", scores=(9, 4)
    )
    return first | {
        "boardless state": first["boardless game"].state,
        "settled state": first["settled game"].state,
        "eliminator state": first["eliminator game"].state,
        "distribution": cs.hand_distribution("5H 5D 6C"),
        "play": cs.explain_play("K 5 5 9 4 4"),
        "lay": lay,
        "count": finished.state.counts[-1],
        "classic states": pair.states(),
        "classic views": tuple(state.seen_by(1) for state in pair.states()),
        "classic state": played(three, 15).state,
        "won classic state": finished.state,
        "classic view": view,
        "view after a show": played(two, 10).state.seen_by(0),
        "view of a real table": table,
        "classic game": pair,
        "game of partners": played(four, 25),
        "manual classic game": by_hand(pair, 18),
        "advice": opinion,
        "judgement": advice.Judgement(view, view.seat, opinion, opinion),
        "tournament": arena.round_robin(two, {"a": bots.greedy_bot, "b": bots.random_bot}, deals=1),
        "error with a cure": cs.IllegalMoveError("it is not held", cure="lay another", move=lay),
        **by_name("cribscore.classic", "cribscore.advice"),
    }


def third_release():
    """Events are pinned whole, so that the kinds and order of a game's story cannot change."""
    second = second_release()
    start, opinion = second["classic game"].start, second["advice"]
    stories = {
        "boardless": second["settled game"].events(),
        "eliminator": played(second["eliminator game"].start, 500).events(),
        "classic": played(start, 500).events(),
        "partners": second["game of partners"].events(seat=1),
    }
    one_of_each_kind = {
        f"{game} {event.kind} event": event for game in stories for event in stories[game]
    }
    test, players = arena.Sprt(0.3, 0.7, beta=0.1), [bots.greedy_bot, bots.random_bot]
    return second | {
        **{f"{game} events": events for game, events in stories.items()},
        **one_of_each_kind,
        "three-card flush": cs.Rules(three_card_flush=True),
        "eliminator from scores": played(eliminator.EliminatorState.start(scores=(9, 4)), 2),
        "reasons": advice.Reasons(opinion, (("hand", -1.25),), ("A fact.",), opinion, opinion),
        "sprt": test,
        "decided match": arena.run_match(start, players, deals=50, until=test),
        "level bots": tuple(bots.level_bot(level) for level in range(1, 6)),
    }


def fails(state, rng):
    """A bot that makes no legal move."""


def with_set_times(value):
    """A match's result with times that do not depend on the clock. Other values are unchanged."""
    if isinstance(value, arena.Tournament):
        return replace(value, matches=tuple(map(with_set_times, value.matches)))
    if isinstance(value, arena.MatchResult):
        return replace(value, seconds_per_move=(0.25, 0.5))
    return value


def fourth_release():
    third = third_release()
    start = boardless.MugginsState.start(boardless.BoardlessRules(knobs=False), dealer=1)
    claiming, calling, counted = (played(start, moves) for moves in (26, 27, 44))
    grid, players = boardless.BoardlessState.start(), [bots.greedy_bot, bots.random_bot]
    alone = eliminator.EliminatorState.start(eliminator.EliminatorRules(players=1, target=30))
    deck, error = cs.Deck(seed=7), arena.BotError("the bot raised", '{"format": 1}')
    deck.deal(5)
    error.result = third["match result"]
    values = third | {
        "part of a deck": deck,
        "muggins states": counted.states(),
        "muggins state": calling.state,
        "counted muggins state": counted.state,
        "claim asked": claiming.state.asked,
        "call asked": calling.state.asked,
        "muggins game": calling,
        "manual muggins game": by_hand(calling, 51),
        "muggins events": counted.events(),
        **{f"muggins {event.kind} event": event for event in counted.events()},
        "unpaired match": arena.run_match(grid, players, deals=2, paired=False),
        "forfeited match": arena.run_match(grid, [players[1], fails], deals=1, on_error="forfeit"),
        "match for one": arena.run_match(alone, players, deals=2),
        "bot error with a result": error,
    }
    return {name: with_set_times(value) for name, value in values.items()}


def dicts(values):
    """The `to_dict` of each value that has one."""
    has = {name: value for name, value in values.items() if hasattr(value, "to_dict")}
    return {name: value.to_dict() for name, value in has.items() if not callable(value)}


RELEASES = {
    "0.1.0": first_release,
    "0.2.0": second_release,
    "0.3.0": third_release,
    "0.4.0": fourth_release,
}

if __name__ == "__main__":
    version = sys.argv[1]
    assert version == cs.__version__
    for protocol in PROTOCOLS:
        data = pickle.dumps(RELEASES[version](), protocol)
        (FOLDER / f"{version}-protocol-{protocol}.pickle").write_bytes(data)
    lines = json.dumps(dicts(RELEASES[version]())).replace('}, "', '},\n"')
    (FOLDER / f"{version}-dicts.json").write_text(lines + "\n")

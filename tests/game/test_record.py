import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribscore import DECK, Game, RecordError
from cribscore._cards.hand import spell
from cribscore.boardless import BoardlessState
from cribscore.eliminator import EliminatorState
from tests.published import DATA

SAVED = DATA / "saved"

# These files stand for what users have saved. Add to them, and never change or remove one.
ENDINGS = {
    "1-boardless-muggins": (50, (32, 15), 0),
    "1-boardless-awaiting-muggins": (49, (30, 16), 0),
    "1-muggins-seeded": (69, (18, 14), 0),
    "1-muggins-manual": (51, (0, 21), None),
    "1-muggins-mid-count": (2, (7, 21), None),
    "1-boardless-manual": (7, (0, 2), None),
    "1-eliminator-seeded": (256, (121, 108), 0),
    "1-eliminator-manual": (55, (23, 20, 34), None),
    "1-classic-seeded": (273, (121, 86), 0),
    "1-classic-partners": (82, (34, 20, 34, 20), 0),
    "1-classic-manual": (8, (12, 4, 12), None),
    "1-classic-mid-play": (1, (28, 2), None),
}


def saved(name):
    return (SAVED / f"{name}.json").read_text(encoding="utf-8")


def changed(name, path, value):
    record = inner = json.loads(saved(name))
    *parents, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    for key in parents:
        inner = inner[key]
    inner[last] = value
    return json.dumps(record)


def test_every_saved_example_is_listed():
    assert {path.stem for path in SAVED.glob("*.json")} == set(ENDINGS)


@pytest.mark.parametrize("name", ENDINGS)
def test_saved_examples_open_whole(name):
    game = Game.from_json(saved(name))
    assert (len(game.history), game.state.scores, game.state.winner) == ENDINGS[name]
    assert json.loads(game.to_json()) == json.loads(saved(name))


def test_saved_pickles_open():
    games = pickle.loads((SAVED / "1-games.pickle").read_bytes())
    assert games
    for name, game in games.items():
        assert game.states() == Game.from_json(saved(name)).states()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_bytes_and_byte_order_marks(encoding):
    text = saved("1-boardless-muggins")
    for form in (text.replace("\n", "\r\n").encode(encoding), "\ufeff" + text):
        assert Game.from_json(form).to_json() == text


def test_tags_may_hold_any_text():
    game = Game(BoardlessState.start(), tags={"note": '[{"\\\n\ud800♥' * 200})
    assert Game.from_json(game.to_json()).tags == game.tags


def test_kind_checks_the_game():
    text = saved("1-boardless-muggins")
    assert isinstance(Game.from_json(text, BoardlessState).state, BoardlessState)
    with pytest.raises(RecordError, match="is boardless, not eliminator"):
        Game.from_json(text, kind=EliminatorState)
    for args in ((text, "boardless"), (None,)):
        with pytest.raises(TypeError):
            Game.from_json(*args)


def test_every_truncation_is_refused():
    text = saved("1-boardless-muggins").rstrip()
    for end in range(len(text)):
        with pytest.raises(RecordError):
            Game.from_json(text[:end])


@pytest.mark.parametrize(
    ("name", "path", "value", "message"),
    [
        ("boardless-muggins", "format", 2, "newer format 2"),
        ("boardless-muggins", "format", 0, "format"),
        ("boardless-muggins", "format", True, "not a saved game"),
        ("boardless-muggins", "game", "chess", "'chess' is not a game"),
        ("boardless-muggins", "seed", 2, r"history\[0\]: the seed deals"),
        ("boardless-muggins", "history", [], "cut short"),
        ("boardless-muggins", "history.2", "0,0", r"history\[2\].*already holds"),
        ("boardless-muggins", "history.2", "1120/3", "not a cell"),
        ("boardless-muggins", "rules", {}, "lacks the field"),
        ("boardless-muggins", "rules.jokers", True, "unknown field 'jokers'"),
        ("boardless-muggins", "tags", {"a": 1}, "tag"),
        ("boardless-muggins", "start.drawn", "5H", "no starter"),
        ("boardless-muggins", "start.grid", {"0,0": "5H", "0, 0": "6H"}, "twice"),
        ("eliminator-manual", "start.phase", "deal", "cannot be in the phase"),
        ("eliminator-manual", "start.phase", "cut", "cannot be in the phase"),
        ("eliminator-manual", "start.phase", "over", "winner's score"),
        ("eliminator-manual", "start.phase", "nap", "'nap'"),
        ("eliminator-manual", "start.pending", "5H", "cannot be in the phase"),
        ("eliminator-manual", "start.round", 0, "round"),
        ("eliminator-manual", "start.turns", 500, "turns"),
        ("eliminator-manual", "start.last_turn.player", 3, "player"),
        ("eliminator-manual", "start.last_turn.hand", "5H | 6H", "4 cards"),
    ],
)
def test_damage_is_named(name, path, value, message):
    with pytest.raises(RecordError, match=message):
        Game.from_json(changed(f"1-{name}", path, value))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[" * 1_000_000, "nested"),
        ('{"a":' * 500_000, "nested"),
        ('"\\' * 1_000_000, "damaged"),
        (" " * 5_000_001, "5 MB"),
        ("♥" * 2_000_000, "5 MB"),
        ('{"format": ' + "9" * 100_000 + "}", "damaged"),
        ('{"format": 1, "format": 1}', "twice"),
        (b"\xff\xff\xff", "damaged"),
        ("[]", "not a saved game"),
    ],
    ids=range(9),
)
def test_hostile_text_is_refused(text, message):
    with pytest.raises(RecordError, match=message):
        Game.from_json(text)


@pytest.mark.parametrize("depth", [50, 500, 900])
@pytest.mark.parametrize("path", ["game", "rules", "start", "seed", "tags", "history"])
def test_a_deeply_nested_field_is_a_record_error(path, depth):
    text = changed("1-eliminator-manual", path, "here").replace('"here"', "[" * depth + "]" * depth)
    with pytest.raises(RecordError):
        Game.from_json(text)


def test_the_size_limit_is_the_same_for_writing_and_reading():
    game = Game(BoardlessState.start(), 1, {"note": ""})
    game.tags["note"] = "x" * (5_000_000 - len(game.to_json()))
    assert Game.from_json(game.to_json()).tags == game.tags
    game.tags["note"] += "x"
    with pytest.raises(RecordError, match="5 MB"):
        game.to_json()


def paths(value, prefix=""):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 4)):
            yield f"{prefix}{key}"
            yield from paths(value[key], f"{prefix}{key}.")


JUNK = [None, True, -1, 0, 1, 3, 10**30, 1.5, float("nan"), "", "5H", "0,1", "over", [], [[]], {}]


@pytest.mark.parametrize("name", ENDINGS)
@given(data=st.data())
def test_any_changed_field_loads_whole_or_is_a_record_error(name, data):
    path = data.draw(st.sampled_from(list(paths(json.loads(saved(name))))))
    try:
        game = Game.from_json(changed(name, path, data.draw(st.sampled_from(JUNK))))
    except RecordError:
        return
    assert Game.from_json(game.to_json()).states() == game.states()


def test_a_finished_start_must_be_one_that_a_turn_could_reach():
    def load(rows, score, number=1):
        record = json.loads(saved("1-eliminator-seeded"))
        record["start"] |= {"phase": "over", "rows": rows, "scores": [score, 0], "round": number}
        record["start"] |= {"turns": 13, "last_turn": {"player": 0, "hand": "5C 5D 5H JS | 5S"}}
        return Game.from_json(json.dumps(record | {"history": []})).state

    empty, full = [""] * 4, [spell(DECK[at::4]) for at in range(4)]
    assert load(empty, 120 + 29).winner == 0
    for args, message in (
        ((empty, 120 + 32), "winner's score"),
        ((empty, 120 + 30), "29 points cannot have brought"),
        ((empty, 121, 10**9), "round"),
        ((full, 121), "cannot be in the phase"),
    ):
        with pytest.raises(RecordError, match=message):
            load(*args)

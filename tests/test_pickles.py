"""Each release's pickles and dicts open whole, and new pickles name only public paths."""

import json
import pickle
import re
from functools import cache

import pytest

from cribscore import Deck, Event, Game
from tests import samples

FILES = sorted(samples.FOLDER.glob("*.pickle"))
_ERROR_FIELDS = "token", "record", "cure", "move", "result"


@cache
def made_now(version):
    return samples.RELEASES[version]()


def whole(value):
    """All that a value holds, including what its equality leaves out."""
    if isinstance(value, Game):
        return value.seed, value.tags, value.history, whole(value.states())
    if isinstance(value, Exception):
        fields = [getattr(value, name, None) for name in _ERROR_FIELDS]
        return type(value), str(value), fields
    if isinstance(value, Deck):
        return tuple(value)
    if isinstance(value, tuple):
        return tuple(map(whole, value))
    if isinstance(value, Event):  # its wording may change, but it must still have some
        return value, hash(value), value.describe().endswith(".")
    if callable(value):
        return value
    return value, hash(value), repr(value), [getattr(value, n, 0) for n in ("last_turn", "counts")]


def is_kept(old, new):
    """Whether JSON values are equal, but for fields that `new` has gained, at any depth."""
    if isinstance(old, dict):
        return all(key in new and is_kept(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_kept, old, new))
    return old == new


def future(game):
    """The cards that a seeded game deals after an undo and many more moves."""
    game.undo()
    for _ in range(30):
        if game.state.player is not None:
            game.play(game.state.legal_moves()[0])
    return game.history


def test_new_pickles_name_only_public_paths():
    for version in samples.RELEASES:
        assert re.findall(rb"cribscore[\w.]*\._\w+", pickle.dumps(made_now(version), 0)) == []


def test_every_release_has_its_files():
    assert len(FILES) == len(samples.RELEASES) * len(samples.PROTOCOLS)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_release_s_pickles_open_whole(path):
    opened, fresh = pickle.loads(path.read_bytes()), made_now(path.name.split("-")[0])
    assert len(opened) > 20
    for name, value in opened.items():
        assert whole(value) == whole(fresh[name]), name
        if isinstance(value, Game):
            assert future(value) == future(Game.from_json(fresh[name].to_json())), name


@pytest.mark.parametrize("path", sorted(samples.FOLDER.glob("*.json")), ids=lambda path: path.stem)
def test_a_release_s_dicts_keep_their_fields_and_open_whole(path):
    saved, fresh = json.loads(path.read_text()), made_now(path.name.split("-")[0])
    assert len(saved) > 15
    for name, data in saved.items():
        value = fresh[name]
        assert is_kept(data, value.to_dict()), name
        if hasattr(value, "from_dict"):
            assert whole(value.from_dict(data)) == whole(value), name

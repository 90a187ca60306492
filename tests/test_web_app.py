"""The example app, run in this process."""

import ast
import json
import re
from importlib import import_module
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

from cribscore import Game
from cribscore._variants import variants_by_name

NAMES = ["North", "<b>South</b>"]


@pytest.fixture
def app(tmp_path, monkeypatch):
    pytest.importorskip("fastapi")
    monkeypatch.setenv("GAMES_DB", str(tmp_path / "games.db"))
    return import_module("examples.web_app")


@pytest.fixture
def client(app):
    pytest.importorskip("httpx")
    with import_module("fastapi.testclient").TestClient(app.app) as client:
        yield client


class Player:
    """What the page does."""

    def __init__(self, client, key):
        self.client, self.path, self.log = client, f"/seats/{key}", []

    def look(self):
        since = self.log[-1]["mark"] if self.log else ""
        seen = self.client.get(self.path, params={"since": since}).json()
        if seen["events"]:
            self.log[seen["events"][0]["index"] :] = seen["events"]
        return seen

    def ask(self, what, **body):
        return self.client.post(f"{self.path}/{what}", json=body or None)


def sit(client, game):
    keys = client.post("/tables", json={"game": game, "names": NAMES}).json()
    return [Player(client, key) for key in keys]


def kept(app):
    with app.database() as db:
        return [Game.from_json(saved) for (saved,) in db.execute("SELECT game FROM played")]


@pytest.mark.parametrize(
    "name", ["boardless", "muggins", "eliminator", pytest.param("classic", marks=pytest.mark.slow)]
)
def test_two_people_play_a_whole_game_and_begin_the_next(app, client, name):
    players, rng = sit(client, name), Random(1)
    assert players[0].ask("next").status_code == 409
    seat = 0
    while not (state := players[seat].look()["state"])["is_over"]:
        if state["player"] == seat:
            move = rng.choice(state["legal_moves"])
            assert players[seat].ask("moves", move=move).status_code == 204
            if rng.random() < 0.1:
                players[1 - seat].look()
                assert players[1 - seat].ask("undo").status_code == 422
                assert players[seat].ask("undo").status_code == 204
        seat = 1 - seat

    (game,) = kept(app)
    for seat, player in enumerate(players):
        seen = player.look()
        assert [event["text"] for event in player.log] == [
            event.describe(NAMES) for event in game.events(seat)
        ]
        assert variants_by_name()[name].view.from_dict(seen["state"]) == game.state.seen_by(seat)
        assert NAMES[1] in "".join(ElementTree.fromstring(seen["picture"]).itertext())
        assert str(game.seed) not in json.dumps([seen, player.log])
    assert [player.ask("next").status_code for player in players] == [204, 409]
    finished, following = kept(app)
    assert (finished.history, following.start) == (game.history, game.state.next_game())
    assert not players[1].look()["state"]["is_over"]
    assert [event["mark"] for event in players[1].log] == [e.mark for e in following.events(1)]


def test_a_player_gets_no_card_of_the_others_hand(app, client):
    north, south = sit(client, "classic")
    south.ask("moves", move=south.look()["state"]["legal_moves"][0])
    seen = north.look()
    del seen["picture"]  # whose curves look like cards
    cards = set(re.findall(r"\b\w[CDHS]\b", json.dumps(seen)))
    assert cards == {str(card) for card in kept(app)[0].state.hands[0]}


def test_a_bad_request_names_its_cause_and_changes_nothing(client):
    north, south = sit(client, "boardless")
    before = client.get(south.path).json()
    for player, move, cause in (
        (south, "0,0", "already holds"),
        (south, "here", "is not a cell"),
        (north, "0,1", "player 1's turn"),
    ):
        refused = player.ask("moves", move=move)
        assert (refused.status_code, cause in refused.json()["detail"]) == (422, True)
    assert client.get(south.path, params={"since": "7"}).status_code == 422
    assert client.get(south.path).json() == before
    assert client.get("/seats/other").status_code == 404
    assert "<form" in client.get("/").text


def test_it_needs_no_any_cast_or_private_name():
    source = (Path(__file__).parent.parent / "examples/web_app.py").read_text("utf-8")
    nodes = list(ast.walk(ast.parse(source)))
    fields = "id", "attr", "name", "module"
    names = {getattr(node, field, None) for node in nodes for field in fields}
    words = {word for name in names if name for word in name.split(".")}
    assert {word for word in words if word in ("Any", "cast") or word[0] == "_"} == {"__file__"}
    assert "type: ignore" not in source

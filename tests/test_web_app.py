"""The example back end, run in this process."""

import json
from importlib import import_module

import pytest

from cribscore._variants import VARIANTS


@pytest.fixture
def client(tmp_path, monkeypatch):
    pytest.importorskip("httpx")
    testclient = pytest.importorskip("fastapi.testclient")
    monkeypatch.setenv("GAMES_DB", str(tmp_path / "games.db"))
    return testclient.TestClient(import_module("examples.web_app").app)


@pytest.mark.slow
@pytest.mark.parametrize("name", VARIANTS)
def test_a_whole_game_is_played_and_kept(client, name):
    reply = client.post("/games", json={"game": name}).json()
    path, events = f"/games/{reply['key']}", reply["events"]
    while not reply["state"]["is_over"]:
        assert reply["state"]["player"] == 0
        assert "seed" not in json.dumps(reply)
        assert VARIANTS[name].view.from_dict(reply["state"]).to_dict() == reply["state"]
        move = client.get(f"{path}/advice").json()[0]["move"]
        reply = client.post(f"{path}/moves", json={"move": move}).json()
        events += reply["events"]
    assert client.get(path).json() == reply | {"events": events}
    assert client.get(path, params={"since": reply["events"][0]["index"]}).json() == reply
    assert client.post(f"{path}/moves", json={"move": move}).status_code == 422


def test_the_player_sees_every_count_and_no_hidden_card(client):
    reply = client.post("/games", json={"game": "classic"}).json()
    key, events = reply["key"], reply["events"]
    assert "margin" in client.get(f"/games/{key}/why").json()
    while not reply["state"]["is_over"]:
        move = reply["state"]["legal_moves"][0]
        reply = client.post(f"/games/{key}/moves", json={"move": move}).json()
        events += reply["events"]

    app = import_module("examples.web_app")
    with app.database() as db:
        game = app.load(db, key)
    shows = [
        (count.kind, count.player, count.score.to_dict())
        for before, move in game.moves()
        for count in before.play(move).counts
        if count.kind in ("hand", "crib")
    ]
    seen = [(e["kind"], e["player"], e["score"]) for e in events if e["kind"] in ("hand", "crib")]
    assert seen == shows != []
    for seat, score in enumerate(game.state.scores):
        assert sum(event["points"] for event in events if event["player"] == seat) == score
    secrets = [e for e in events if e["kind"] in ("deal", "throw") and e["player"] == 1]
    assert {(len(e["cards"]), e["move"], e["text"]) for e in secrets} == {
        (0, None, "Expert is dealt six cards."),
        (0, None, "Expert throws two cards to the crib."),
    }


def test_a_bad_request_names_its_cause_and_changes_nothing(client):
    before = client.post("/games", json={"game": "boardless"}).json()
    path = f"/games/{before['key']}"
    for move, cause in (("0,0", "already holds"), ("here", "is not a cell")):
        refused = client.post(f"{path}/moves", json={"move": move})
        assert (refused.status_code, cause in refused.json()["detail"]) == (422, True)
    assert client.get(path).json() == before
    assert client.get("/games/other").status_code == 404

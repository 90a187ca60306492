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
    path = f"/games/{reply['key']}"
    while not reply["state"]["is_over"]:
        assert reply["state"]["player"] == 0
        assert "seed" not in json.dumps(reply)
        assert VARIANTS[name].view.from_dict(reply["state"]).to_dict() == reply["state"]
        move = client.get(f"{path}/advice").json()[0]["move"]
        reply = client.post(f"{path}/moves", json={"move": move}).json()
    assert client.get(path).json() == reply
    assert client.post(f"{path}/moves", json={"move": move}).status_code == 422


def test_a_bad_request_names_its_cause_and_changes_nothing(client):
    before = client.post("/games", json={"game": "boardless"}).json()
    path = f"/games/{before['key']}"
    for move, cause in (("0,0", "already holds"), ("here", "is not a cell")):
        refused = client.post(f"{path}/moves", json={"move": move})
        assert (refused.status_code, cause in refused.json()["detail"]) == (422, True)
    assert client.get(path).json() == before
    assert client.get("/games/other").status_code == 404

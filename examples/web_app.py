"""A web back end that plays any game against the expert, and keeps its games in SQLite.

    pip install fastapi uvicorn
    uvicorn --app-dir examples web_app:app

Then try it at /docs. The person is always seat 0. Each reply has the table as it lies now, and
the events that led to it, such as a show that the next deal has already cleared away.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from random import Random
from typing import Annotated, Any, Literal
from uuid import uuid4

from fastapi import Body, FastAPI, HTTPException, Request
from fastapi.responses import JSONResponse

from cribscore import CribError, Game
from cribscore.advice import advise, explain_move
from cribscore.boardless import BoardlessState
from cribscore.bots import expert_bot
from cribscore.classic import ClassicState
from cribscore.eliminator import EliminatorState

STARTS: dict[str, BoardlessState | EliminatorState | ClassicState] = {
    "boardless": BoardlessState.start(),
    "eliminator": EliminatorState.start(),
    "classic": ClassicState.start(),
}
PERSON = 0
NAMES = "You", "Expert"

app = FastAPI(title="Cribbage")


@app.exception_handler(CribError)
def refuse(request: Request, error: Exception) -> JSONResponse:
    return JSONResponse({"detail": str(error)}, status_code=422)


@app.post("/games", status_code=201)
def new_game(
    game: Annotated[Literal["boardless", "eliminator", "classic"], Body(embed=True)],
) -> dict[str, Any]:
    with database() as db:
        return answer_and_keep(db, uuid4().hex, Game(STARTS[game]), since=0)


@app.get("/games/{key}")
def look(key: str, since: int = 0) -> dict[str, Any]:
    """The whole story, or with `since` only the events that a client has not had."""
    with database() as db:
        return shown(key, load(db, key), since)


@app.post("/games/{key}/moves")
def play(key: str, move: Annotated[str, Body(embed=True)]) -> dict[str, Any]:
    with database() as db:
        game = load(db, key)
        told_already = len(game.events())
        game.play(move, seat=PERSON)
        return answer_and_keep(db, key, game, since=told_already)


@app.get("/games/{key}/advice")
def hint(key: str) -> list[dict[str, Any]]:
    with database() as db:
        return [advice.to_dict() for advice in advise(load(db, key).state.seen_by(PERSON))]


@app.get("/games/{key}/why")
def why(key: str, move: str | None = None) -> str:
    with database() as db:
        return str(explain_move(load(db, key).state.seen_by(PERSON), move))


def answer_and_keep(
    db: sqlite3.Connection, key: str, game: Game[Any], since: int
) -> dict[str, Any]:
    while game.state.player not in (PERSON, None):
        game.play(expert_bot(game.state, Random()))
    db.execute("REPLACE INTO games VALUES (?, ?)", (key, game.to_json()))
    return shown(key, game, since)


def shown(key: str, game: Game[Any], since: int) -> dict[str, Any]:
    """Only what the person may know goes out: the saved game holds the seed, and so every card."""
    events = [
        event.to_dict() | {"text": event.describe(NAMES)}
        for event in game.events(PERSON, since=since)
    ]
    return {"key": key, "state": game.state.seen_by(PERSON).to_dict(), "events": events}


def load(db: sqlite3.Connection, key: str) -> Game[Any]:
    row = db.execute("SELECT game FROM games WHERE key = ?", (key,)).fetchone()
    if row is None:
        raise HTTPException(404, "there is no such game")
    return Game.from_json(row[0])


@contextmanager
def database() -> Iterator[sqlite3.Connection]:
    """One transaction, so that of two moves sent at once neither is lost."""
    with closing(sqlite3.connect(os.environ.get("GAMES_DB", "games.db"), timeout=30)) as db, db:
        db.execute("BEGIN IMMEDIATE")
        db.execute("CREATE TABLE IF NOT EXISTS games (key TEXT PRIMARY KEY, game TEXT)")
        yield db

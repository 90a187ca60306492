"""A web back end that plays any game against the expert, and keeps its games in SQLite.

    pip install fastapi uvicorn
    uvicorn --app-dir examples web_app:app

Then try it at /docs. The person is always seat 0.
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
from cribscore.advice import advise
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

app = FastAPI(title="Cribbage")


@app.exception_handler(CribError)
def refuse(request: Request, error: Exception) -> JSONResponse:
    return JSONResponse({"detail": str(error)}, status_code=422)


@app.post("/games", status_code=201)
def new_game(
    game: Annotated[Literal["boardless", "eliminator", "classic"], Body(embed=True)],
) -> dict[str, Any]:
    with database() as db:
        return answer_and_keep(db, uuid4().hex, Game(STARTS[game]))


@app.get("/games/{key}")
def look(key: str) -> dict[str, Any]:
    with database() as db:
        return shown(key, load(db, key))


@app.post("/games/{key}/moves")
def play(key: str, move: Annotated[str, Body(embed=True)]) -> dict[str, Any]:
    with database() as db:
        game = load(db, key)
        game.play(move)
        return answer_and_keep(db, key, game)


@app.get("/games/{key}/advice")
def hint(key: str) -> list[dict[str, Any]]:
    with database() as db:
        return [advice.to_dict() for advice in advise(load(db, key).state.seen_by(PERSON))]


def answer_and_keep(db: sqlite3.Connection, key: str, game: Game[Any]) -> dict[str, Any]:
    while game.state.player not in (PERSON, None):
        game.play(expert_bot(game.state, Random()))
    db.execute("REPLACE INTO games VALUES (?, ?)", (key, game.to_json()))
    return shown(key, game)


def shown(key: str, game: Game[Any]) -> dict[str, Any]:
    """Only the view goes out: the saved game holds the seed, and so every card."""
    return {"key": key, "state": game.state.seen_by(PERSON).to_dict()}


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

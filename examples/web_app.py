"""A web app in which two people play any of the games. It keeps them in SQLite.

    pip install fastapi uvicorn
    uvicorn --app-dir examples web_app:app

Each player has a secret key, which stands for their seat. The page, web_app.html, polls for the
table and the events. Nothing below knows one game from another. Games are kept in games.db, or in
the file that the environment variable GAMES_DB names.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from secrets import token_urlsafe
from typing import Annotated, Literal

from fastapi import Body, FastAPI, HTTPException, Request
from fastapi.responses import FileResponse, JSONResponse

from cribscore import BuiltInState, CribError, Game
from cribscore.boardless import BoardlessState, MugginsState
from cribscore.classic import ClassicState
from cribscore.eliminator import EliminatorState

STARTS: dict[str, BuiltInState] = {
    "boardless": BoardlessState.start(),
    "muggins": MugginsState.start(),
    "eliminator": EliminatorState.start(),
    "classic": ClassicState.start(),
}

app = FastAPI(title="Cribbage")


@app.exception_handler(CribError)
def refuse(request: Request, error: Exception) -> JSONResponse:
    return JSONResponse({"detail": str(error)}, status_code=422)


@app.get("/", include_in_schema=False)
def page() -> FileResponse:
    return FileResponse(Path(__file__).with_suffix(".html"))


@app.post("/tables", status_code=201)
def new_table(
    game: Annotated[Literal["boardless", "muggins", "eliminator", "classic"], Body()],
    names: Annotated[tuple[str, str], Body()],
) -> list[str]:
    """Starts a game, and gives a key for each seat."""
    keys = [token_urlsafe(), token_urlsafe()]
    first = Game(STARTS[game], tags={"name 0": names[0], "name 1": names[1]})
    with database() as db:
        db.execute("INSERT INTO played VALUES (?, ?, ?)", (*keys, first.to_json()))
    return keys


@app.get("/seats/{key}")
def look(key: str, since: str = "") -> dict[str, object]:
    """What this seat may know. `since` is the mark of the last event that the client has."""
    with seated(key) as at:
        names = [at.game.tags["name 0"], at.game.tags["name 1"]]
        view, events = at.game.state.seen_by(at.seat), at.game.events(at.seat, since=since)
        return {
            "seat": at.seat,
            "state": view.to_dict(),
            "picture": view.to_svg(names),
            "events": [event.to_dict() | {"text": event.describe(names)} for event in events],
        }


@app.post("/seats/{key}/moves", status_code=204)
def play(key: str, move: Annotated[str, Body(embed=True)]) -> None:
    with seated(key) as at:
        at.game.play(move, seat=at.seat)
        at.save()


@app.post("/seats/{key}/undo", status_code=204)
def undo(key: str) -> None:
    with seated(key) as at:
        at.game.undo(seat=at.seat)
        at.save()


@app.post("/seats/{key}/next", status_code=204)
def next_game(key: str) -> None:
    """The same keys go on to the next game, and the finished one is kept."""
    with seated(key) as at:
        if not at.game.state.is_over:
            raise HTTPException(409, "this game is not over")
        following = Game(at.game.state.next_game(), tags=at.game.tags)
        copy_keys = "INSERT INTO played SELECT key_0, key_1, ? FROM played WHERE rowid = ?"
        at.db.execute(copy_keys, (following.to_json(), at.row))


@dataclass
class Place:
    """A player's seat in their latest game, and where that game is kept."""

    seat: int
    game: Game[BuiltInState]
    db: sqlite3.Connection
    row: int

    def save(self) -> None:
        saved = self.game.to_json()
        self.db.execute("UPDATE played SET game = ? WHERE rowid = ?", (saved, self.row))


@contextmanager
def seated(key: str) -> Iterator[Place]:
    latest = "SELECT rowid, key_0, game FROM played WHERE ? IN (key_0, key_1) ORDER BY rowid DESC"
    with database() as db:
        if (found := db.execute(latest, (key,)).fetchone()) is None:
            raise HTTPException(404, "there is no such seat")
        row, key_0, saved = found
        yield Place(0 if key == key_0 else 1, Game.from_json(saved), db, row)


@contextmanager
def database() -> Iterator[sqlite3.Connection]:
    """One transaction, so that of two moves sent at once neither is lost."""
    with closing(sqlite3.connect(os.environ.get("GAMES_DB", "games.db"), timeout=30)) as db, db:
        db.execute("BEGIN IMMEDIATE")
        db.execute("CREATE TABLE IF NOT EXISTS played (key_0 TEXT, key_1 TEXT, game TEXT)")
        yield db

"""Cuts a game that no seal vouches for back to the turns that the rules can still follow."""

import itertools
import json
import sqlite3
from contextlib import suppress

from rules import Game
from rules.record import event_from, start_from

DAMAGED = (ValueError, TypeError)


def _start_of(connection: sqlite3.Connection, number: int) -> tuple[Game, bool] | None:
    """Return how the game began and whether it has ended, if all that is known of it apart from its turns is sound."""
    about = "SELECT header, setup, is_over FROM games WHERE id = ? AND typeof(day || sitting) = 'text'"
    seats = "SELECT seat FROM seats WHERE game = ? AND step < 0 ORDER BY seat"
    with suppress(*DAMAGED):
        [(header, setup, is_over)] = connection.execute(about, (number,))
        start = start_from(header)
        if isinstance(json.loads(setup), dict) and [s for (s,) in connection.execute(seats, (number,))] == [
            *start.seats
        ]:
            return start, bool(is_over)
    return None


def _follow(connection: sqlite3.Connection, number: int, state: Game) -> tuple[int, Game | None]:
    """Return how many steps can be followed, and the state at the end if that is all of them."""
    standing = connection.execute("SELECT step, line FROM events WHERE game = ? AND NOT undone ORDER BY id", (number,))
    followed = 0
    for step, lines in itertools.groupby(standing.fetchall(), lambda row: row[0]):
        try:
            for _step, line in lines:
                state = state.play(event_from(line, state)).state
        except DAMAGED:
            return followed, None
        if step != followed:
            return followed, None
        followed += 1
    return followed, state


def replays_whole(connection: sqlite3.Connection, number: int) -> bool:
    if (begun := _start_of(connection, number)) is None:
        return False
    _steps, end = _follow(connection, number, begun[0])
    return end is not None and end.over == begun[1]


def drop(connection: sqlite3.Connection, number: object) -> None:
    for which in ("events WHERE game", "seats WHERE game", "games WHERE id"):
        connection.execute(f"DELETE FROM {which} = ?", (number,))


def trim(connection: sqlite3.Connection, number: int) -> None:
    """The last step that can be followed goes too, since half of it may be missing."""
    begun = _start_of(connection, number)
    if begun is None or (kept := _follow(connection, number, begun[0])[0] - 1) < 1:
        drop(connection, number)
        return
    first_cut = "SELECT min(id) FROM events WHERE game = ?1 AND step = ?2 AND NOT undone"
    connection.execute(f"DELETE FROM events WHERE game = ?1 AND id >= ({first_cut})", (number, kept))
    connection.execute("DELETE FROM seats WHERE game = ? AND step >= ?", (number, kept))
    connection.execute("UPDATE seats SET won = 0 WHERE game = ?", (number,))
    connection.execute("UPDATE games SET is_over = 0 WHERE id = ?", (number,))

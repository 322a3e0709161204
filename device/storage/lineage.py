"""Tells whether one copy of the database grew out of another.

Changes are numbered, and each run of Umpire has a random number. The table `runs` has the last change of each run.
Two cards that were restored from one backup soon have different runs, though their changes are numbered alike.
"""

import secrets
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

Statement = tuple[str, Sequence[object]]
RUN_BITS = 48  # too many for two runs to get the same number by chance


class Position(NamedTuple):
    """A point in a database's history."""

    run: int
    change: int


class Change(NamedTuple):
    """One transaction."""

    before: Position
    after: Position
    statements: Sequence[Statement]


def new_run() -> int:
    return secrets.randbits(RUN_BITS)


def begin_history(connection: sqlite3.Connection) -> None:
    """Make the database one that grew out of no other."""
    connection.execute("DELETE FROM runs")
    connection.execute("INSERT INTO runs VALUES (?, 0)", (new_run(),))


def position_of(connection: sqlite3.Connection) -> Position:
    latest = connection.execute("SELECT id, last_change FROM runs ORDER BY last_change DESC").fetchone()
    return Position(*latest or (0, 0))


def has_passed(connection: sqlite3.Connection, position: Position) -> bool:
    """Say whether the database is, or once was, at the position."""
    return bool(connection.execute("SELECT 1 FROM runs WHERE id = ? AND last_change >= ?", position).fetchone())


def apply(change: Change, connection: sqlite3.Connection) -> None:
    with connection:
        for sql, values in change.statements:
            connection.execute(sql, values)
        connection.execute("INSERT OR REPLACE INTO runs VALUES (?, ?)", change.after)

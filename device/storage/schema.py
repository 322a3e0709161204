"""The tables of the saved games, and how a file of an earlier version is brought up to date."""

import sqlite3
from collections.abc import Callable

from device.problem import Problem
from device.storage.schema_2 import give_people_numbers
from device.storage.seals import connect, seal_afresh

_FIRST = """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY, table_number INTEGER NOT NULL, sitting TEXT NOT NULL,
        header TEXT NOT NULL, setup TEXT NOT NULL, winners TEXT, day TEXT NOT NULL);
    CREATE INDEX games_by_table ON games (table_number, id);
    CREATE INDEX games_by_sitting ON games (sitting);
    CREATE INDEX games_unfinished ON games (table_number, id) WHERE winners IS NULL;
    CREATE TABLE events (
        id INTEGER PRIMARY KEY, game INTEGER NOT NULL, step INTEGER NOT NULL,
        line TEXT NOT NULL, undone INTEGER NOT NULL DEFAULT 0);
    CREATE INDEX events_by_game ON events (game);
    CREATE TABLE memory (key TEXT PRIMARY KEY, value TEXT NOT NULL);
"""
_SECOND = """
    CREATE TABLE people (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL, is_member INTEGER NOT NULL,
        is_removed INTEGER NOT NULL DEFAULT 0, picture TEXT NOT NULL DEFAULT '');
    CREATE TABLE seats (
        game INTEGER NOT NULL, step INTEGER NOT NULL, seat INTEGER NOT NULL, person INTEGER NOT NULL,
        won INTEGER NOT NULL, PRIMARY KEY (game, step, seat)) WITHOUT ROWID;
    CREATE INDEX seats_by_person ON seats (person);
    CREATE TABLE afternoons (id INTEGER PRIMARY KEY, day TEXT NOT NULL);
    CREATE TABLE stickers (
        afternoon INTEGER NOT NULL, person INTEGER NOT NULL, count INTEGER NOT NULL, UNIQUE (afternoon, person));
    ALTER TABLE games ADD COLUMN kind TEXT NOT NULL DEFAULT '';
    ALTER TABLE games ADD COLUMN is_over INTEGER NOT NULL DEFAULT 0;
    DROP INDEX games_unfinished;
    CREATE INDEX games_unfinished ON games (table_number, id) WHERE NOT is_over;
    CREATE TABLE seals (
        kind TEXT NOT NULL, key NOT NULL, sum INTEGER NOT NULL, changes INTEGER NOT NULL, UNIQUE (kind, key));
    CREATE TABLE ledger (
        history INTEGER NOT NULL, changes INTEGER NOT NULL, total INTEGER NOT NULL, proof INTEGER NOT NULL);
"""
MIGRATIONS: tuple[tuple[str, Callable[[sqlite3.Connection], None] | None], ...] = (
    (_FIRST, None),
    (_SECOND, give_people_numbers),
)
"""The schema's version is the number of these that have been run. Add to the end, and never edit a released one."""
LATEST, FIRST_SEALED = len(MIGRATIONS), 2
HIGHEST_BELIEVABLE = 0xFFFF


class NewerSchema(Problem):
    pass


def version_of(connection: sqlite3.Connection) -> int:
    version = int(connection.execute("PRAGMA user_version").fetchone()[0])
    if LATEST < version <= HIGHEST_BELIEVABLE:
        raise NewerSchema(f"the saved games are from a later Umpire (schema {version}); update Umpire to open them")
    return version


def migrated(connection: sqlite3.Connection, up_to: int = LATEST) -> sqlite3.Connection:
    """This seals whatever it finds, so check an earlier version first."""
    version = version_of(connection)
    for number, (script, move_rows) in enumerate(MIGRATIONS[version:up_to], version + 1):
        with connection:
            connection.executescript(f"BEGIN; {script} PRAGMA user_version = {number};")
            if move_rows:
                move_rows(connection)
            if number >= FIRST_SEALED:
                seal_afresh(connection)
    return connection


def blank(version: int = LATEST) -> sqlite3.Connection:
    return migrated(connect(""), version)

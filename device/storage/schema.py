"""The tables of the saved games, and how a file of an earlier version is brought up to date."""

import sqlite3
from collections.abc import Callable

from device.problem import Problem
from device.storage.schema_2 import give_people_numbers
from device.storage.schema_3 import move_to_schema_3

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
_THIRD = """
    CREATE TABLE runs (id INTEGER PRIMARY KEY, last_change INTEGER NOT NULL);
    DROP TABLE seals;
    CREATE TABLE corrections (
        id INTEGER PRIMARY KEY, person INTEGER NOT NULL, amount INTEGER NOT NULL, wins TEXT NOT NULL);
    ALTER TABLE games ADD COLUMN has_result INTEGER NOT NULL DEFAULT 0;
    UPDATE games SET has_result = is_over;
    CREATE INDEX games_with_results ON games (id) WHERE has_result;
"""
MIGRATIONS: tuple[tuple[str, Callable[[sqlite3.Connection], None] | None], ...] = (
    (_FIRST, None),
    (_SECOND, give_people_numbers),
    (_THIRD, move_to_schema_3),
)
"""The schema's version is the number of these that have been run. Add to the end, and never edit a released one."""
LATEST = len(MIGRATIONS)
FIRST_WITH_JOURNAL = 3
HIGHEST_BELIEVABLE = 0xFFFF  # a higher version is damage
DAMAGE = (sqlite3.Error, UnicodeDecodeError, MemoryError)
"""A damaged file can make SQLite's own message undecodable, or claim a row of gigabytes."""


class NewerSchema(Problem):
    pass


def connect() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:")
    connection.text_factory = lambda stored: stored.decode(errors="replace")
    connection.execute("PRAGMA temp_store = MEMORY")  # the card may be full, and must keep no trace of names
    return connection


def version_of(connection: sqlite3.Connection) -> int:
    version = int(connection.execute("PRAGMA user_version").fetchone()[0])
    if LATEST < version <= HIGHEST_BELIEVABLE:
        raise NewerSchema(f"the saved games are from a later Umpire (schema {version}); update Umpire to open them")
    return version


def migrated(connection: sqlite3.Connection, up_to: int = LATEST) -> sqlite3.Connection:
    version = version_of(connection)
    for number, (script, move_rows) in enumerate(MIGRATIONS[version:up_to], version + 1):
        with connection:
            connection.executescript(f"BEGIN; {script} PRAGMA user_version = {number};")
            if move_rows:
                move_rows(connection)
            if (version, number) == (1, 2):  # so that its names.txt is carried over too
                connection.execute("INSERT INTO memory VALUES ('device from the first release', 'true')")
    return connection


def blank(version: int = LATEST) -> sqlite3.Connection:
    return migrated(connect(), version)


def tables_in(connection: sqlite3.Connection) -> dict[str, list[str]]:
    """Return each table's columns."""
    listed = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
    columns: dict[str, list[str]] = {}
    for table, column in connection.execute(f"{listed} ORDER BY t.name, cid"):
        columns.setdefault(table, []).append(column)
    return columns


def has_our_tables(connection: sqlite3.Connection) -> bool:
    version = version_of(connection)
    return 0 < version <= LATEST and tables_in(blank(version)).items() <= tables_in(connection).items()

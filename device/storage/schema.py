"""The tables of the saved games, and how a file of an earlier version is brought up to date."""

import sqlite3

from device.problem import Problem

MIGRATIONS = (
    """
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
    """,
)
"""The schema's version is the number of these that have been run. Add to the end, and never edit one."""


class NewerSchema(Problem):
    pass


def migrated(connection: sqlite3.Connection, *pragmas: str) -> sqlite3.Connection:
    try:
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise NewerSchema(f"the saved games are from a later Umpire (schema {version}); update Umpire to open them")
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            connection.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;")
    except BaseException:
        connection.close()
        raise
    return connection

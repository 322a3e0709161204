"""Carries the rows of schema 2 over to schema 3."""

import json
import sqlite3

from device.storage.lineage import begin_history


def _turn_the_ledger_into_a_run(connection: sqlite3.Connection) -> None:
    """Make schema 2's random number and count of changes the first run, so that its backups are known as ancestors."""
    if not connection.execute("INSERT INTO runs SELECT history, changes FROM ledger").rowcount:
        begin_history(connection)
    connection.execute("DROP TABLE ledger")


def _list_the_corrections(connection: sqlite3.Connection) -> None:
    """Turn each person's sum of corrections, kept as afternoon 0, into rows. None takes back more than was won."""
    won = """SELECT (SELECT max(id) FROM events WHERE game = games.id AND NOT undone)
        FROM games JOIN seats ON game = id WHERE sitting = 'afternoon' AND won AND person = ?"""
    for person, count in connection.execute("SELECT person, count FROM stickers WHERE afternoon = 0").fetchall():
        wins = [win for (win,) in connection.execute(won, (person,))]
        amounts = [count] if count > 0 else [-1] * min(-count, len(wins))
        rows = [(person, amount, json.dumps(wins)) for amount in amounts]
        connection.executemany("INSERT INTO corrections (person, amount, wins) VALUES (?, ?, ?)", rows)
    connection.execute("DELETE FROM stickers WHERE afternoon = 0")


def _date_the_open_afternoon(connection: sqlite3.Connection) -> None:
    """Date it by its latest game if nobody is ticked as here, since schema 2's date may then be an earlier one's."""
    if not connection.execute("SELECT 1 FROM memory WHERE key IN ('here', 'left early') AND value != '[]'").fetchone():
        connection.execute("DELETE FROM memory WHERE key = 'afternoon began on'")
        connection.execute("""INSERT INTO memory SELECT 'afternoon began on', json_quote(day) FROM games
            WHERE sitting = 'afternoon' AND is_over ORDER BY id DESC LIMIT 1""")


def move_to_schema_3(connection: sqlite3.Connection) -> None:
    _turn_the_ledger_into_a_run(connection)
    _list_the_corrections(connection)
    _date_the_open_afternoon(connection)

"""Carries the rows of schema 1, which knew people only by name, over to schema 2. A damaged row is passed over."""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from device.spelling import plain_spelling

TABLES = range(1, 5)  # as many as schema 1 had
CALIBRATION = ("device landmarks", "device playing area", "device marbles")
DAMAGED = (ValueError, TypeError, LookupError, AttributeError)


class _Numbering:
    """Names that differ only in how they were typed are one person, unless both sat at one game."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._by_spelling: dict[str, dict[str, int]] = defaultdict(dict)

    def of(self, name: str, but_not: Iterable[int] = (), is_member: bool = False) -> int:
        alike = self._by_spelling[plain_spelling(name)]
        if number := next((n for n in (alike.get(name), *alike.values()) if n and n not in but_not), None):
            return number
        added = self._connection.execute("INSERT INTO people (name, is_member) VALUES (?, ?)", (name, is_member))
        alike[name] = added.lastrowid or 0
        return alike[name]

    def of_each(self, names: Iterable[str]) -> list[int]:
        numbers: list[int] = []
        for name in names:
            numbers.append(self.of(name, but_not=numbers))
        return numbers


def _pop_memory(connection: sqlite3.Connection, key: str) -> Any:
    rows = connection.execute("DELETE FROM memory WHERE key = ? RETURNING CAST(value AS BLOB)", (key,)).fetchall()
    with suppress(*DAMAGED):
        return json.loads(rows[0][0])
    return None


def _seat_game(connection: sqlite3.Connection, people: _Numbering, game: int, header: Any, winners: Any) -> None:
    names = list(header["players"])
    sitters = [(-1, seat, person) for seat, person in enumerate(people.of_each(names))]
    renames = """SELECT step, CAST(line AS BLOB) FROM events WHERE game = ? AND NOT undone AND line LIKE '%"rename"%'"""
    for step, line in connection.execute(f"{renames} ORDER BY id", (game,)).fetchall():
        event, seated = json.loads(line), {seat: person for _, seat, person in sitters}
        names[event["seat"]] = event["name"]
        sitters.append((step, event["seat"], people.of(event["name"], but_not=seated.values())))
    holders = {sitter[1]: sitter for sitter in sitters}.values()
    rows = [(game, *sitter, sitter in holders and names[sitter[1]] in (winners or ())) for sitter in sitters]
    connection.executemany("INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?)", rows)
    connection.execute("UPDATE games SET kind = ? WHERE id = ?", (str(header["game"]), game))


def _seat_games(connection: sqlite3.Connection, people: _Numbering) -> None:
    connection.execute("UPDATE games SET is_over = winners IS NOT NULL")
    games = connection.execute("SELECT id, CAST(header AS BLOB), CAST(winners AS BLOB) FROM games ORDER BY id")
    for game, header, stored_winners in games.fetchall():
        winners = []
        with suppress(*DAMAGED):
            winners = list(json.loads(stored_winners))
        with suppress(*DAMAGED):
            _seat_game(connection, people, game, json.loads(header), winners)
    connection.execute("ALTER TABLE games DROP COLUMN winners")


def _count_stickers(connection: sqlite3.Connection, people: _Numbering, afternoon: int) -> None:
    """An afternoon that has ended gets its whole board. The open one, number 0, gets those given by hand."""
    sitting, board = f"afternoon {afternoon or ''}".strip(), Counter[int]()
    if afternoon:
        wins = "SELECT person FROM games JOIN seats ON game = id WHERE sitting = ? AND won"
        board.update(person for (person,) in connection.execute(wins, (sitting,)))
        day = "INSERT INTO afternoons SELECT ?, coalesce(max(day), '') FROM games WHERE sitting = ?"
        connection.execute(day, (afternoon, sitting))
    with suppress(*DAMAGED):
        board.update(map(people.of, _pop_memory(connection, f"stickers of {sitting}")))
    connection.executemany("INSERT INTO stickers VALUES (?, ?, ?)", [(afternoon, *row) for row in board.items()])


def give_people_numbers(connection: sqlite3.Connection) -> None:
    people = _Numbering(connection)
    with suppress(*DAMAGED):
        for name in _pop_memory(connection, "names"):
            people.of(name, is_member=True)
    _seat_games(connection, people)
    ended = _pop_memory(connection, "afternoons")
    for afternoon in range(1 + (ended if isinstance(ended, int) else 0)):
        _count_stickers(connection, people, afternoon)
    for table in TABLES:
        last = _pop_memory(connection, f"players at table {table}")
        coming = _pop_memory(connection, f"next seating at table {table}")
        with suppress(*DAMAGED):
            numbers = people.of_each(coming or last)
            seating = {"people": numbers, "game": None, "seats": [] if coming else numbers}
            connection.execute("INSERT INTO memory VALUES (?, ?)", (f"seating at table {table}", json.dumps(seating)))
    with suppress(*DAMAGED):
        area = dict(zip(("x", "y", "radius"), _pop_memory(connection, "device playing area"), strict=True))
        connection.execute("INSERT INTO memory VALUES ('device playing area', ?)", (json.dumps(area),))
    connection.executemany("UPDATE memory SET key = key || ' at table 1' WHERE key = ?", zip(CALIBRATION))

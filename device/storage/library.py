"""Everything that the device remembers: its games, their results, and small things by key."""

import itertools
import json
import logging
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from device.problem import Problem
from device.storage.database import Database, Statement
from device.storage.saved_game import Placing, Played, SavedGame, tried
from rules import Game
from rules.record import event_from, start_from

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Result:
    day: str
    table: int
    game: str
    players: tuple[str, ...]
    winners: tuple[str, ...]


def _remembering(key: str, value: object) -> Statement:
    return "INSERT OR REPLACE INTO memory VALUES (?, ?)", (key, json.dumps(value))


def _names(stored: str) -> tuple[str, ...]:
    with suppress(ValueError, TypeError):
        return tuple(json.loads(stored))
    return ()


class Library:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._highest = 0

    def new_game(self, start: Game, placing: Placing) -> SavedGame:
        saved = SavedGame(self.database, self.next_number(), start, placing, [])
        self._highest = saved.number
        saved.save()
        return saved

    def next_number(self) -> int:
        # Games in play keep their numbers when a damaged file is replaced by an empty one.
        stored: int = self.database.rows("SELECT coalesce(max(id), 0) FROM games")[0][0]
        return max(stored, self._highest) + 1

    def game(self, number: int) -> SavedGame:
        about = "SELECT table_number, sitting, header, setup, day FROM games WHERE id = ?"
        standing = "SELECT step, line FROM events WHERE game = ? AND NOT undone ORDER BY id"
        try:
            [(table, sitting, header, setup, day)] = self.database.rows(about, number)
            start, steps = start_from(header), list[Played]()
            for _, lines in itertools.groupby(self.database.rows(standing, number), lambda row: row[0]):
                steps.append(tried(steps[-1].after if steps else start, [event_from(line, start) for _, line in lines]))
            placing = Placing(table, sitting, json.loads(setup), day)
        except (ValueError, TypeError) as error:
            raise Problem(f"saved game {number} is damaged: {error}") from error
        self._highest = max(self._highest, number)
        return SavedGame(self.database, number, start, placing, steps)

    def _first(self, sql: str, *values: object) -> SavedGame | None:
        try:
            return next((self.game(number) for (number,) in self.database.rows(sql, *values)), None)
        except Problem as problem:
            log.warning("%s", problem)
            return None

    def latest(self, table: int, before: int | None = None) -> SavedGame | None:
        sql = "SELECT id FROM games WHERE table_number = ? AND id < ? ORDER BY id DESC LIMIT 1"
        return self._first(sql, table, before or self.next_number())

    def unfinished(self, table: int) -> SavedGame | None:
        """Return the table's newest game that was begun and not ended."""
        begun = "EXISTS (SELECT 1 FROM events WHERE game = games.id AND NOT undone)"
        sql = f"SELECT id FROM games WHERE table_number = ? AND winners IS NULL AND {begun} ORDER BY id DESC LIMIT 1"
        return self._first(sql, table)

    def at_table(self, table: int) -> SavedGame | None:
        return self._first("SELECT id FROM games WHERE id = ?", self.recall(f"game at table {table}"))

    def put_at_table(self, table: int, saved: SavedGame | None) -> None:
        self.remember(f"game at table {table}", saved and saved.number)

    def discard(self, saved: SavedGame) -> None:
        """Drop a game in which nothing stands."""
        assert not saved.steps
        number = (saved.number,)
        self.database.write(("DELETE FROM events WHERE game = ?", number), ("DELETE FROM games WHERE id = ?", number))

    def numbers(self) -> list[int]:
        return [number for (number,) in self.database.rows("SELECT id FROM games ORDER BY id")]

    def wins(self, sitting: str) -> Counter[str]:
        rows = self.database.rows("SELECT winners FROM games WHERE sitting = ? AND winners IS NOT NULL", sitting)
        return Counter(name for (winners,) in rows for name in _names(winners))

    def close_sitting(self, sitting: str, closed: str, memories: Mapping[str, object]) -> None:
        """Move a sitting's finished games to another, and remember some things, all in one transaction."""
        moved = "UPDATE games SET sitting = ? WHERE sitting = ? AND winners IS NOT NULL", (closed, sitting)
        self.database.write(moved, *(_remembering(key, value) for key, value in memories.items()))

    def results(self, most: int = -1) -> list[Result]:
        """Return the finished games, newest first."""
        sql = "SELECT day, table_number, header, winners FROM games WHERE winners IS NOT NULL ORDER BY id DESC LIMIT ?"
        results, start_of = [], cache(start_from)  # the same players play many games
        for day, table, header, winners in self.database.rows(sql, most):
            with suppress(ValueError):  # one damaged game must not hide the others
                start = start_of(header)
                results.append(Result(day, table, start.NAME, start.players, _names(winners)))
        return results

    def recall(self, key: str, otherwise: Any = None) -> Any:
        for (value,) in self.database.rows("SELECT value FROM memory WHERE key = ?", key):
            with suppress(ValueError):
                return json.loads(value)
        return otherwise

    def remember(self, key: str, value: object) -> None:
        if self.recall(key) != value:
            self.database.write(_remembering(key, value))

    def erase(self) -> None:
        """Forget all games, results and names. What is kept under "device ..." is about the machine, and stays."""
        self.database.write(
            ("DELETE FROM events", ()),
            ("DELETE FROM games", ()),
            ("DELETE FROM memory WHERE key NOT LIKE 'device %'", ()),
        )
        self.database.scrub()

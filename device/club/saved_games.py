"""All the games that the device has played, and their results."""

import itertools
import json
import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple
from weakref import WeakValueDictionary

from device.club.people import People, Person
from device.club.saved_game import FROM_THE_START, Occasion, SavedGame, Sitter, replayed
from device.problem import Problem
from device.storage.database import Database
from device.storage.lineage import Statement
from rules import GAMES, Game
from rules.events import Event
from rules.record import event_from, start_from

_SAT_IN = "id IN (SELECT game FROM seats WHERE person = ?)"
log = logging.getLogger(__name__)


class Result(NamedTuple):
    number: int
    day: str
    table: int
    game: str
    players: tuple[Person, ...]
    """Everyone who had a seat, for all of the game or for part."""
    winners: tuple[Person, ...]


class SavedGames:
    def __init__(self, database: Database, people: People) -> None:
        self._database, self._people = database, people
        self._in_use: WeakValueDictionary[int, SavedGame] = WeakValueDictionary()
        self.is_one_unplayable = False
        """A table wanted a game that the rules cannot follow, after a salvage or an edit by hand."""

    def new_game(self, start: Game, people: Sequence[Person], occasion: Occasion) -> SavedGame:
        sitters = [Sitter(FROM_THE_START, seat, person.number) for seat, person in enumerate(people)]
        saved = SavedGame(self._database, self.next_number(), occasion, start, sitters, [])
        self._in_use[saved.number] = saved
        saved.store()
        return saved

    def next_number(self) -> int:
        return self._database.number("SELECT coalesce(max(id), 0) + 1 FROM games")

    def game(self, number: int) -> SavedGame:
        """Everyone who asks for a game gets the same object."""
        saved = self._in_use[number] = self._in_use.get(number) or self._load(number)
        return saved

    def _load(self, number: int) -> SavedGame:
        about = "SELECT table_number, sitting, header, setup, day FROM games WHERE id = ?"
        standing = "SELECT step, line FROM events WHERE game = ? AND NOT undone ORDER BY id"
        seats = "SELECT step, seat, person FROM seats WHERE game = ? ORDER BY step, seat"
        try:
            [(table, sitting, header, setup, day)] = self._database.rows(about, number)
            start = start_from(header)
            by_step = itertools.groupby(self._database.rows(standing, number), lambda row: row[0])
            steps = replayed(start, ([event_from(line, start) for _step, line in rows] for _step, rows in by_step))
            sitters = [Sitter(*row) for row in self._database.rows(seats, number)]
            if {sitter.seat for sitter in sitters} != set(start.seats):
                raise ValueError("it does not say who had each seat")
            occasion = Occasion(table, sitting, dict(json.loads(setup)), day)
        except (ValueError, TypeError) as error:
            raise Problem(f"saved game {number} is damaged: {error}") from error
        return SavedGame(self._database, number, occasion, start, sitters, steps)

    def stages_of(self, saved: SavedGame) -> Iterator[list[Event]]:
        """Yield the events that have stood at each moment of a game, also before any undoing."""
        yield []
        standing: list[list[Event]] = []
        rows = self._database.rows("SELECT step, undone, line FROM events WHERE game = ? ORDER BY id", saved.number)
        for (step, _undone), lines in itertools.groupby(rows, lambda row: row[:2]):
            standing[step:] = [[event_from(line, saved.start) for *_, line in lines]]
            yield [event for events in standing for event in events]

    def _first(self, sql: str, *values: object) -> SavedGame | None:
        try:
            return next((self.game(number) for (number,) in self._database.rows(sql, *values)), None)
        except Problem as problem:
            log.warning("%s", problem)
            self.is_one_unplayable = True
            return None

    def find(self, number: int | None) -> SavedGame | None:
        return self._in_use.get(number or 0) or self._first("SELECT id FROM games WHERE id = ?", number)

    def latest(self, table: int, before: int | None = None) -> SavedGame | None:
        sql = "SELECT id FROM games WHERE table_number = ? AND id < ? ORDER BY id DESC LIMIT 1"
        return self._first(sql, table, before or self.next_number())

    def unfinished(self, table: int, in_mid_turn: Sequence[int]) -> list[int]:
        """Return the numbers of the table's games that were begun and not ended, newest first."""
        has_a_step = "EXISTS (SELECT 1 FROM events WHERE game = games.id AND NOT undone)"
        begun = f"({has_a_step} OR id IN ({', '.join('?' * len(in_mid_turn))}))"
        sql = f"SELECT id FROM games WHERE table_number = ? AND NOT is_over AND {begun} ORDER BY id DESC"
        return [number for (number,) in self._database.rows(sql, table, *in_mid_turn)]

    def discard(self, saved: SavedGame) -> None:
        """Drop a game in which nothing stands."""
        assert not saved.steps
        del self._in_use[saved.number]
        rows = ("events WHERE game", "seats WHERE game", "games WHERE id")
        self._database.write(*((f"DELETE FROM {which} = ?", (saved.number,)) for which in rows))

    def numbers(self) -> list[int]:
        return [number for (number,) in self._database.rows("SELECT id FROM games ORDER BY id")]

    def wins(self, sitting: str) -> Counter[Person]:
        """A sitting is an afternoon or a match: the games whose wins count together."""
        sql = "SELECT person FROM games JOIN seats ON game = id WHERE sitting = ? AND won ORDER BY id, seat"
        return Counter(self._people[person] for (person,) in self._database.rows(sql, sitting))

    def close_sitting(self, sitting: str, closed: str, before_game: int) -> Statement:
        """Move a sitting's finished games to another."""
        for saved in self._in_use.values():
            if saved.occasion.sitting == sitting and saved.state.over and saved.number < before_game:
                saved.occasion = replace(saved.occasion, sitting=closed)
        return "UPDATE games SET sitting = ? WHERE sitting = ? AND is_over AND id < ?", (closed, sitting, before_game)

    def sitters(self, sitting: str, games: range) -> list[Person]:
        """Return everyone who had a seat in those of a sitting's finished games that have these numbers."""
        sql = "SELECT person FROM games JOIN seats ON game = id WHERE sitting = ? AND is_over AND id >= ? AND id < ?"
        return [self._people[person] for (person,) in self._database.rows(sql, sitting, games.start, games.stop)]

    def redate(self, first: int, days: int) -> Statement:
        """Move the games from a number on by so many days."""
        for saved in self._in_use.values():
            if saved.number >= first:
                day = date.fromisoformat(saved.occasion.day) + timedelta(days)
                saved.occasion = replace(saved.occasion, day=str(day))
        return "UPDATE games SET day = date(day, ?) WHERE id >= ?", (f"{days} days", first)

    def count_results(self, of: Person | None = None) -> int:
        which, values = (f"has_result AND {_SAT_IN}", [of.number]) if of else ("has_result", [])
        return self._database.number(f"SELECT count(*) FROM games WHERE {which}", *values)

    def results(self, most: int = -1, of: Person | None = None) -> list[Result]:
        """Return the finished games, newest first."""
        which, values = (f"has_result AND {_SAT_IN}", (of.number, most)) if of else ("has_result", (most,))
        finished = f"SELECT id, day, table_number, kind FROM games WHERE {which} ORDER BY id DESC LIMIT ?"
        sql = f"SELECT finished.*, person, won FROM ({finished}) AS finished JOIN seats ON game = id"
        rows = self._database.rows(f"{sql} ORDER BY id DESC, step, seat", *values)
        results = []
        for (number, day, table, kind), seats in itertools.groupby(rows, lambda row: row[:4]):
            won = {self._people[person]: has_won for *_, person, has_won in seats}
            results.append(Result(number, day, table, kind, tuple(won), tuple(filter(won.get, won))))
        return [result for result in results if result.game in GAMES]

    def respell(self, person: Person) -> list[Statement]:
        """Put a corrected name in the record of each game that the person has played."""
        for saved in self._in_use.values():
            saved.respell(person)
        header = """UPDATE games SET header = json_set(header, '$.players[' || seat || ']', ?) FROM seats
            WHERE game = id AND person = ? AND step = ? AND json_valid(header)"""
        hand_over = """UPDATE events SET line = json_set(line, '$.name', ?) FROM seats
            WHERE seats.game = events.game AND seats.step = events.step AND person = ? AND json_valid(line)"""
        return [
            ("""DELETE FROM events WHERE undone AND line LIKE '%"rename"%'""", ()),
            (header, (person.name, person.number, FROM_THE_START)),
            (f"{hand_over} AND NOT undone", (person.name, person.number)),
        ]

    def erase(self) -> list[Statement]:
        self._in_use.clear()
        return [(f"DELETE FROM {rows}", ()) for rows in ("events", "seats", "games")]

"""A game in play, as a log of steps. Undo, resume and export all follow from that log."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from device.storage.database import Database, Statement
from rules import Game, Record
from rules.events import Event
from rules.game import Happening
from rules.record import event_line, header_line


@dataclass(frozen=True)
class Played:
    """One press's worth of events: a whole turn, or a correction."""

    before: Game
    events: tuple[Event, ...]
    after: Game
    happenings: tuple[Happening, ...]


def tried(before: Game, events: Sequence[Event]) -> Played:
    """Return what the events would lead to, or raise Illegal."""
    state, happenings = before, list[Happening]()
    for event in events:
        step = state.play(event)
        state = step.state
        happenings += step.happenings
    return Played(before, tuple(events), state, tuple(happenings))


@dataclass(frozen=True)
class Placing:
    """Where and how a game is played: what the device needs beyond the record."""

    table: int
    sitting: str
    """The afternoon or match in which a win counts."""
    setup: dict[str, Any]
    day: str


class SavedGame:
    def __init__(self, database: Database, number: int, start: Game, placing: Placing, steps: list[Played]) -> None:
        self.number, self.start, self.placing, self.steps = number, start, placing, steps
        self._database, self._generation = database, database.generation

    @property
    def state(self) -> Game:
        return self.steps[-1].after if self.steps else self.start

    @property
    def record(self) -> Record:
        return Record(self.start, tuple(event for step in self.steps for event in step.events))

    def play(self, *events: Event) -> Played:
        """Play the events as one step, which is on disk before this returns."""
        self.steps.append(tried(self.state, events))
        self.save(*self._inserts(len(self.steps) - 1))
        return self.steps[-1]

    def undo(self) -> Played:
        undone = self.steps.pop()
        self.save(("UPDATE events SET undone = 1 WHERE game = ? AND step = ?", (self.number, len(self.steps))))
        return undone

    def save(self, *changes: Statement) -> None:
        state, placing = self.state, self.placing
        winners = json.dumps([state.players[seat] for seat in state.winners]) if state.over else None
        header, setup = header_line(self.start), json.dumps(placing.setup)
        row = self.number, placing.table, placing.sitting, header, setup, winners, placing.day
        game: Statement = ("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?)", row)
        self._database.write(game, *changes)
        if self._generation != self._database.generation:
            self._generation = self._database.generation
            whole = [insert for step in range(len(self.steps)) for insert in self._inserts(step)]
            self._database.write(game, ("DELETE FROM events WHERE game = ?", (self.number,)), *whole)

    def _inserts(self, step: int) -> list[Statement]:
        sql = "INSERT INTO events (game, step, line) VALUES (?, ?, ?)"
        return [(sql, (self.number, step, event_line(event))) for event in self.steps[step].events]

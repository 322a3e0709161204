"""A game in play, as a log of steps. Undo, resume and export all follow from that log."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from device.club.people import Person
from device.storage.database import Database
from device.storage.lineage import Statement
from rules import Game, Record, Rename
from rules.events import Event
from rules.game import Happening
from rules.record import event_line, header_line

FROM_THE_START = -1  # the step of a `Sitter` who was there when the game began


class Played(NamedTuple):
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


def replayed(start: Game, steps: Iterable[Sequence[Event]]) -> list[Played]:
    played: list[Played] = []
    for events in steps:
        played.append(tried(played[-1].after if played else start, events))
    return played


@dataclass(frozen=True)
class Occasion:
    """Where and how a game is played: what the device needs beyond the record."""

    table: int
    sitting: str
    """The afternoon or match in which a win counts."""
    setup: dict[str, Any]
    day: str


class Sitter(NamedTuple):
    """Somebody took a seat, from the start or at a step."""

    step: int
    seat: int
    person: int


@dataclass(eq=False)
class SavedGame:
    _database: Database
    number: int
    occasion: Occasion
    start: Game
    sitters: list[Sitter]
    steps: list[Played]

    @property
    def state(self) -> Game:
        return self.steps[-1].after if self.steps else self.start

    @property
    def has_result(self) -> bool:
        """A game that is finished before anything has moved is nobody's win."""
        return self.state.over and any(step.after.heaps != self.start.heaps for step in self.steps)

    @property
    def record(self) -> Record:
        return Record(self.start, tuple(event for step in self.steps for event in step.events))

    @property
    def people(self) -> tuple[int, ...]:
        """The number of the person who has each seat now."""
        return tuple({sitter.seat: sitter.person for sitter in self.sitters}.values())

    def store(self) -> None:
        """Write a game that has just been made."""
        at, header = self.occasion, header_line(self.start)
        row = self.number, at.table, at.sitting, header, json.dumps(at.setup), at.day, self.start.NAME
        columns = "id, table_number, sitting, header, setup, day, kind"
        self._database.write(
            (f"INSERT INTO games ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?)", row),
            ("DELETE FROM events WHERE game = ?", (self.number,)),  # which a salvage may have left without their game
            *self._outcome(),
        )

    def play(self, *events: Event, newcomer: Sitter | None = None) -> Played:
        """Play the events as one step, which is on disk before this returns."""
        before, step = self._outcome(), len(self.steps)
        self.steps.append(tried(self.state, events))
        if newcomer:
            self.sitters.append(newcomer)
        insert = "INSERT INTO events (game, step, line) VALUES (?, ?, ?)"
        self._write(before, *((insert, (self.number, step, event_line(event))) for event in events))
        return self.steps[-1]

    def hand_over(self, seat: int, person: Person) -> None:
        self.play(Rename(seat, person.name), newcomer=Sitter(len(self.steps), seat, person.number))

    def undo(self) -> Played:
        before, undone = self._outcome(), self.steps.pop()
        step = len(self.steps)
        self.sitters = [sitter for sitter in self.sitters if sitter.step < step]
        self._write(before, ("UPDATE events SET undone = 1 WHERE game = ? AND step = ?", (self.number, step)))
        return undone

    def respell(self, person: Person) -> None:
        """Follow a corrected name, which is already stored."""
        players, steps = list(self.start.players), [step.events for step in self.steps]
        for sitter in self.sitters:
            if sitter.person == person.number and sitter.step == FROM_THE_START:
                players[sitter.seat] = person.name
            elif sitter.person == person.number:
                steps[sitter.step] = (Rename(sitter.seat, person.name),)
        self.start = replace(self.start, players=tuple(players))
        self.steps = replayed(self.start, steps)

    def _outcome(self) -> list[Statement]:
        """Who sat and who won follow from the log. They are stored too, so that results need no replay."""
        state, holders = self.state, {sitter.seat: sitter for sitter in self.sitters}
        winners = [holders[seat] for seat in state.winners] if self.has_result else []
        seats = ((self.number, *sitter, sitter in winners) for sitter in self.sitters)
        return [
            ("UPDATE games SET is_over = ?, has_result = ? WHERE id = ?", (state.over, self.has_result, self.number)),
            ("DELETE FROM seats WHERE game = ?", (self.number,)),
            *(("INSERT INTO seats VALUES (?, ?, ?, ?, ?)", row) for row in seats),
        ]

    def _write(self, outcome_before: list[Statement], *changes: Statement) -> None:
        outcome = self._outcome()
        self._database.write(*changes, *(outcome if outcome != outcome_before else []))

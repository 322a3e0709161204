"""The open afternoon's stickers: one for each win, and those that were given or taken back by hand."""

import json
from collections import Counter
from typing import NamedTuple

from device.club.people import People, Person
from device.storage.database import Database

THIS_AFTERNOON = "afternoon"
"""A game's `sitting` while its win counts on the open board. Only a person ends that, since the date may be wrong."""
EVERY_GAME = 2**31  # higher than any game's number
Board = Counter[Person]


class _Correction(NamedTuple):
    """Stickers that were given by hand or, with a negative amount, taken back."""

    row: int
    person: int
    amount: int
    wins: set[int]
    """The ids of the wins that the person had at the time."""


class Stickers:
    def __init__(self, database: Database, people: People) -> None:
        self._database, self._people = database, people

    def _wins(self, before_game: int = EVERY_GAME) -> list[tuple[int, int]]:
        """Return each win's id and winner. The id is the game's last event, so a replayed win gets a new one."""
        last_event = "SELECT max(id) FROM events WHERE game = games.id AND NOT undone"
        won = "games JOIN seats ON game = id WHERE sitting = ? AND won AND id < ?"
        sql = f"SELECT ({last_event}), person FROM {won} ORDER BY id, seat"
        return self._database.rows(sql, THIS_AFTERNOON, before_game)

    def _corrections(self) -> list[_Correction]:
        rows = self._database.rows("SELECT id, person, amount, wins FROM corrections ORDER BY id")
        return [_Correction(row, person, amount, set(json.loads(wins))) for row, person, amount, wins in rows]

    def board(self, before_game: int = EVERY_GAME) -> Board:
        """Return how many stickers each person has, from the games before this number and from the corrections."""
        wins = self._wins(before_game)
        counts = Counter(person for _win, person in wins)
        accounted_for = set(wins)  # those that stand, and those undone that a correction has been matched with
        for _row, person, amount, wins_then in self._corrections():
            undone = {(win, person) for win in wins_then} - accounted_for
            if amount < 0 and undone:  # taking a sticker back and then undoing a win mend one mistake, so count it once
                accounted_for.add(min(undone))
            else:
                counts[person] += amount
        people = ((self._people[number], count) for number, count in counts.items())
        return Counter({person: count for person, count in people if count > 0 and not person.is_removed})

    def change(self, person: Person, by: int) -> None:
        """Give stickers, or take one back. A change that reverses the person's last correction deletes that instead."""
        if self.board()[person] + by < 0 or not by:
            return
        wins = {win for win, winner in self._wins() if winner == person.number}
        last = next((each for each in reversed(self._corrections()) if each.person == person.number), None)
        if last and (last.amount, last.wins) == (-by, wins):
            self._database.write(("DELETE FROM corrections WHERE id = ?", (last.row,)))
        else:
            row = person.number, by, json.dumps(list(wins))
            self._database.write(("INSERT INTO corrections (person, amount, wins) VALUES (?, ?, ?)", row))

    def are_any_from(self, first_game: int) -> bool:
        """Say whether any sticker was changed by hand, or was won in this game or a later one."""
        won = """SELECT 1 FROM games JOIN seats ON game = games.id JOIN people ON person = people.id
            WHERE sitting = ? AND won AND games.id >= ? AND NOT is_removed"""
        sql = f"SELECT EXISTS (SELECT 1 FROM corrections) OR EXISTS ({won})"
        return bool(self._database.number(sql, THIS_AFTERNOON, first_game))

"""The open afternoon's stickers: one for each win, and those that were given or taken back by hand."""

import json
from collections import Counter
from typing import NamedTuple

from device.club.people import People, Person
from device.storage.database import Database

THIS_AFTERNOON = "afternoon"
"""The sitting of the games now played. The date may be wrong, so it ends only when somebody says so."""
EVERY_GAME = 2**31  # higher than any game's number
Board = Counter[Person]


class _Correction(NamedTuple):
    row: int
    person: int
    by: int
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
        return [_Correction(row, person, by, set(json.loads(wins))) for row, person, by, wins in rows]

    def board(self, before_game: int = EVERY_GAME) -> Board:
        """If a sticker is taken back by hand and a win is then undone, both mend one mistake, so only one counts."""
        wins = self._wins(before_game)
        counts = Counter(person for _win, person in wins)
        accounted_for = set(wins)  # those that stand, and those undone that a correction has been matched with
        for _row, person, by, wins_then in self._corrections():
            undone = {(win, person) for win in wins_then} - accounted_for
            if by < 0 and undone:
                accounted_for.add(min(undone))
            else:
                counts[person] += by
        people = ((self._people[number], count) for number, count in counts.items())
        return Counter({person: count for person, count in people if count > 0 and not person.is_removed})

    def change(self, person: Person, by: int) -> None:
        """Give some, or take one back. A change that reverses the person's last one only deletes that."""
        if self.board()[person] + by < 0 or not by:
            return
        wins = {win for win, winner in self._wins() if winner == person.number}
        last = next((each for each in reversed(self._corrections()) if each.person == person.number), None)
        if last and (last.by, last.wins) == (-by, wins):
            self._database.write(("DELETE FROM corrections WHERE id = ?", (last.row,)))
        else:
            row = person.number, by, json.dumps(list(wins))
            self._database.write(("INSERT INTO corrections (person, amount, wins) VALUES (?, ?, ?)", row))

    def are_any_from(self, first_game: int) -> bool:
        """Say whether any was changed by hand, or was won in a game from this number on."""
        won = """SELECT 1 FROM games JOIN seats ON game = games.id JOIN people ON person = people.id
            WHERE sitting = ? AND won AND games.id >= ? AND NOT is_removed"""
        sql = f"SELECT EXISTS (SELECT 1 FROM corrections) OR EXISTS ({won})"
        return bool(self._database.number(sql, THIS_AFTERNOON, first_game))

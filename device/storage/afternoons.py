"""Afternoons of Give and Take: one count of stickers for all tables, which stands once the afternoon has ended."""

from collections import Counter
from dataclasses import dataclass

from device.storage.database import Database, Statement
from device.storage.people import People, Person
from device.storage.saved_games import SavedGames
from rules.game import leaders

THIS_AFTERNOON = "afternoon"
"""The sitting of the games now played. The date may be wrong, so it ends only when somebody says so."""
NOT_ENDED = 0  # under this number, the stickers table holds what was added or taken back by hand
Board = Counter[Person]


@dataclass(frozen=True)
class Afternoon:
    number: int
    day: str
    board: Board

    @property
    def champions(self) -> tuple[Person, ...]:
        return leaders(self.board)


def _setting(afternoon: int, person: Person, count: int) -> Statement:
    return "INSERT OR REPLACE INTO stickers VALUES (?, ?, ?)", (afternoon, person.number, count)


class Afternoons:
    def __init__(self, database: Database, people: People, games: SavedGames) -> None:
        self._database, self._people, self._games = database, people, games

    def _stickers(self, afternoon: int) -> Board:
        rows = self._database.rows("SELECT person, count FROM stickers WHERE afternoon = ? ORDER BY rowid", afternoon)
        return Counter({self._people[person]: count for person, count in rows})

    def board(self) -> Board:
        board = self._games.wins(THIS_AFTERNOON) + self._stickers(NOT_ENDED)
        return Counter({person: count for person, count in board.items() if not person.is_removed})

    def change_stickers(self, person: Person, by: int) -> None:
        count = max(self.board()[person] + by, 0)
        self._database.write(_setting(NOT_ENDED, person, count - self._games.wins(THIS_AFTERNOON)[person]))

    def end(self, day: str) -> Afternoon:
        """Games that are still being played count for the next afternoon."""
        last = self.last()
        ended = Afternoon(last.number + 1 if last else 1, day, self.board())
        self._database.write(
            ("INSERT INTO afternoons VALUES (?, ?)", (ended.number, day)),
            ("DELETE FROM stickers WHERE afternoon = ?", (NOT_ENDED,)),
            *(_setting(ended.number, person, count) for person, count in ended.board.items()),
            self._games.close_sitting(THIS_AFTERNOON, f"{THIS_AFTERNOON} {ended.number}"),
        )
        return ended

    def ended(self, most: int = -1) -> list[Afternoon]:
        """Return the afternoons that have ended, newest first."""
        rows = self._database.rows("SELECT id, day FROM afternoons ORDER BY id DESC LIMIT ?", most)
        return [Afternoon(number, day, self._stickers(number)) for number, day in rows]

    def last(self) -> Afternoon | None:
        return next(iter(self.ended(1)), None)

    @staticmethod
    def has_ended(sitting: str) -> bool:
        return sitting.startswith(f"{THIS_AFTERNOON} ")

    @staticmethod
    def erase() -> list[Statement]:
        return [("DELETE FROM stickers", ()), ("DELETE FROM afternoons", ())]

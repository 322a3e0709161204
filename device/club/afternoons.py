"""Afternoons of Give and Take: one count of stickers for all tables, which stands once the afternoon has ended."""

from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from device.club.people import People, Person
from device.club.saved_games import SavedGames
from device.club.stickers import THIS_AFTERNOON, Board, Stickers
from device.spelling import alphabetical
from device.storage.database import Database
from device.storage.lineage import Statement
from device.storage.memory import Memory, Stored
from rules.game import leaders

HERE = Stored("here", list[int](), lambda stored: list(map(int, stored)))  # people's numbers
LEFT_EARLY = Stored("left early", list[int](), lambda stored: list(map(int, stored)))
BEGAN_ON = Stored("afternoon began on", "", str)
ENDED_BEFORE_GAME = Stored("afternoon ended before game", 0, int)


class Afternoon(NamedTuple):
    number: int
    day: str
    board: Board
    present: tuple[Person, ...] = ()
    """Everyone who came, with or without a sticker."""

    @property
    def champions(self) -> tuple[Person, ...]:
        return leaders(self.board)

    @property
    def season(self) -> str:
        return self.day[:4]


def ranked(board: Board) -> list[tuple[Person, int]]:
    return sorted(board.items(), key=lambda line: (-line[1], alphabetical(line[0].name)))


class Afternoons:
    def __init__(self, database: Database, memory: Memory, people: People, games: SavedGames) -> None:
        self._database, self._memory, self._people, self._games = database, memory, people, games
        self._open_stickers = Stickers(database, people)
        self._last_event_at_the_end = 0
        self.in_doubt_from: int | None = None
        """Set after a restart or a long gap, until somebody says whether it is still the same afternoon.

        It is the number of the first game since."""

    def _stored(self, number: int, day: str) -> Afternoon:
        """Whoever came has a row, with or without stickers."""
        rows = self._database.rows("SELECT person, count FROM stickers WHERE afternoon = ? ORDER BY rowid", number)
        counts = Counter({self._people[person]: count for person, count in rows})
        return Afternoon(number, day, board=+counts, present=tuple(counts))

    def board(self) -> Board:
        return self._open_stickers.board()

    def change_stickers(self, person: Person, by: int) -> None:
        self._open_stickers.change(person, by)

    @property
    def is_open(self) -> bool:
        """A game that outlasted the last afternoon counts for the next, but does not begin it."""
        return bool(self._came()) or self._open_stickers.are_any_from(self._memory.get(ENDED_BEFORE_GAME))

    @property
    def day(self) -> str:
        """The day on which the open afternoon began, if one has."""
        return self._memory.get(BEGAN_ON)

    def note_day(self, today: str) -> None:
        """Date the afternoon if it has just opened, and forget the date if it is open no longer."""
        self._memory.set(BEGAN_ON, (self.day or today) if self.is_open else "")

    def doubt(self) -> None:
        """Note that the open afternoon may have ended meanwhile."""
        if self.in_doubt_from is None and self.is_open:
            self.in_doubt_from = self._games.next_number()

    def here(self) -> list[Person]:
        """Return those who have been ticked as here today, in the order in which they came."""
        return [person for number in self._memory.get(HERE) if not (person := self._people[number]).is_removed]

    def tick(self, people: Iterable[Person], day: str) -> None:
        self._memory.set(HERE, [person.number for person in dict.fromkeys([*self.here(), *people])])
        self.note_day(day)

    def untick(self, person: Person, did_come: bool) -> None:
        if did_come and person in self.here():
            self._memory.set(LEFT_EARLY, [*self._memory.get(LEFT_EARLY), person.number])
        self._memory.set(HERE, [other.number for other in self.here() if other != person])

    def _came(self) -> list[Person]:
        left = (self._people[number] for number in self._memory.get(LEFT_EARLY))
        return [*self.here(), *(person for person in left if not person.is_removed)]

    def began_on(self) -> str:
        """Return the afternoon's day, if anybody has been ticked."""
        return self._memory.get(BEGAN_ON) if self._came() else ""

    def is_from_an_earlier_one(self, game: int) -> bool:
        return game < self._memory.get(ENDED_BEFORE_GAME)

    def next_number(self) -> int:
        return self._database.number("SELECT coalesce(max(id), 0) + 1 FROM afternoons")

    def end(self, today: str) -> Afternoon:
        """Games that are still being played count for the next afternoon, and so do those since it was in doubt."""
        games = range(self._memory.get(ENDED_BEFORE_GAME), self.in_doubt_from or self._games.next_number())
        board, day = self._open_stickers.board(before_game=games.stop), self.day or today
        present = tuple(dict.fromkeys([*board, *self._came(), *self._games.sitters(THIS_AFTERNOON, games)]))
        ended = Afternoon(self.next_number(), day, board, present)
        add_stickers = "INSERT OR REPLACE INTO stickers VALUES (?, ?, ?)"
        self._database.write(
            ("INSERT INTO afternoons VALUES (?, ?)", (ended.number, day)),
            ("DELETE FROM corrections", ()),
            *((add_stickers, (ended.number, person.number, board[person])) for person in present),
            self._games.close_sitting(THIS_AFTERNOON, f"{THIS_AFTERNOON} {ended.number}", games.stop),
            self._memory.setting(HERE, []),
            self._memory.setting(LEFT_EARLY, []),
            self._memory.setting(BEGAN_ON, ""),
            self._memory.setting(ENDED_BEFORE_GAME, games.stop),
        )
        self.in_doubt_from = None
        self._last_event_at_the_end = self._last_event()
        return ended

    def _last_event(self) -> int:
        return self._database.number("SELECT coalesce(max(id), 0) FROM events")

    def has_play_followed_the_end(self) -> bool:
        return self._last_event() != self._last_event_at_the_end

    def _ended(self, which: str, *values: object) -> list[Afternoon]:
        rows = self._database.rows(f"SELECT id, day FROM afternoons {which}", *values)
        return [self._stored(number, day) for number, day in rows]

    def ended(self, most: int = -1) -> list[Afternoon]:
        """Return the afternoons that have ended, newest first."""
        return self._ended("ORDER BY id DESC LIMIT ?", most)

    def find(self, number: int) -> Afternoon | None:
        return next(iter(self._ended("WHERE id = ?", number)), None)

    def last(self) -> Afternoon | None:
        return next(iter(self.ended(1)), None)

    def just_ended(self) -> Afternoon | None:
        """Return the last afternoon until the next begins, with a tick, a game or a sticker."""
        has_played = self._memory.get(ENDED_BEFORE_GAME) != self._games.next_number()
        return None if has_played or self.is_open else self.last()

    def seasons(self) -> list[str]:
        """Return the years in which afternoons were held, the last afternoon's first."""
        sql = "SELECT substr(day, 1, 4) AS year FROM afternoons GROUP BY year ORDER BY max(id) DESC"
        return [year for (year,) in self._database.rows(sql)]

    def of_season(self, season: str) -> list[Afternoon]:
        return self._ended("WHERE substr(day, 1, 4) = ? ORDER BY id DESC", season)

    def attended_by(self, person: Person) -> list[Afternoon]:
        theirs = "SELECT afternoon FROM stickers WHERE person = ?"
        return self._ended(f"WHERE id IN ({theirs}) ORDER BY id DESC", person.number)

    def redate(self, first: int, days: int) -> list[Statement]:
        """Move the afternoons from a number on, the open one too, by so many days."""
        moves: list[Statement] = [("UPDATE afternoons SET day = date(day, ?) WHERE id >= ?", (f"{days} days", first))]
        if self.day and self.next_number() >= first:
            moves.append(self._memory.setting(BEGAN_ON, str(date.fromisoformat(self.day) + timedelta(days))))
        return moves

    @staticmethod
    def has_ended(sitting: str) -> bool:
        return sitting.startswith(f"{THIS_AFTERNOON} ")

    def erase(self) -> list[Statement]:
        self.in_doubt_from = None
        return [(f"DELETE FROM {rows}", ()) for rows in ("stickers", "corrections", "afternoons")]

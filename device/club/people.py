"""Everyone who has played or is expected. Seating, games and stickers refer to a person by number, not by name."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, field, replace

from device.spelling import alphabetical, plain_spelling
from device.storage.database import Database
from device.storage.lineage import Statement
from device.storage.memory import Stored
from device.wording import _, symbol_of
from rules import values

MOST_MEMBERS = 200
NAMES_FILE = "names.txt"  # the owner's own list of members, in the data folder
NAME_WAS_CHANGED = Stored("name was changed", False, bool)
"""So records that were exported earlier may have this person under another name."""


@dataclass(frozen=True)
class Person:
    number: int
    name: str = field(compare=False)
    is_member: bool = field(default=False, compare=False)
    """Their name is offered when players are chosen."""
    is_removed: bool = field(default=False, compare=False)
    picture: str = field(default="", compare=False)

    @property
    def portrait(self) -> str:
        """The picture that they chose, or else the symbol that they are named after, if any."""
        return self.picture or symbol_of(self.name) or ""


def no_room() -> str:
    return _("There is room for only {most} members", most=MOST_MEMBERS)


def _storing(person: Person) -> Statement:
    return "INSERT OR REPLACE INTO people VALUES (?, ?, ?, ?, ?)", astuple(person)


class People:
    def __init__(self, database: Database) -> None:
        self._database = database
        rows = database.rows("SELECT id, name, is_member, is_removed, picture FROM people")
        self._by_number = {n: Person(n, name, bool(member), bool(gone), art) for n, name, member, gone, art in rows}

    def __getitem__(self, number: int) -> Person:
        return self._by_number.get(number) or Person(number, "?", is_removed=True)

    @property
    def members(self) -> list[Person]:
        return sorted((p for p in self._by_number.values() if p.is_member), key=lambda p: alphabetical(p.name))

    def find(self, name: str, but_not: Iterable[Person] = ()) -> Person | None:
        """Return whoever has this name, however it is typed."""
        spelling, others = plain_spelling(name), set(but_not)
        here = (p for p in self._by_number.values() if not p.is_removed and p not in others)
        return max((p for p in here if plain_spelling(p.name) == spelling), key=lambda p: p.name == name, default=None)

    def is_member(self, name: str) -> bool:
        return bool((person := self.find(name)) and person.is_member)

    def named(self, name: str) -> Person:
        """Return whoever has this name, who is added if nobody has."""
        return self.find(name) or self._add(name)

    def each_named(self, names: Sequence[str]) -> list[Person]:
        """Return a different person for each name, with the name as it is spelt here."""
        people: list[Person] = []
        for name in names:
            people.append(replace(self.find(name, but_not=people) or self._add(name), name=name))
        return people

    def add_namesake(self, name: str) -> Person:
        """Add a second Margaret. The voice must tell them apart, so she is "Margaret 2" until that is corrected."""
        numbered = (f"{name[: values.LONGEST_NAME - 4]} {number}" for number in itertools.count(2))
        return self._add(next(other for other in numbered if not self.find(other)))

    def enrol(self, person: Person) -> Person:
        """Make somebody a member, if there is room."""
        person = self._by_number.get(person.number, person)
        is_full = sum(other.is_member for other in self._by_number.values()) >= MOST_MEMBERS
        return person if person.is_member else self.change(replace(person, is_member=not is_full))

    def member_named(self, name: str) -> Person:
        return self.enrol(self.find(name) or self._newcomer(name))

    def enrol_all(self, names: Iterable[str]) -> list[Person]:
        """Make members of them in one write. The caller has seen that there is room."""
        people = []
        for name in names:
            people.append(person := replace(self.find(name) or self._newcomer(name), is_member=True))
            self._by_number[person.number] = person
        self._database.write(*map(_storing, people))
        return people

    def change(self, person: Person) -> Person:
        self._database.write(self.changing(person))
        return person

    def changing(self, person: Person) -> Statement:
        """Take the change in, and leave it to the caller to write."""
        self._by_number[person.number] = person
        return _storing(person)

    def _newcomer(self, name: str) -> Person:
        return Person(max(self._by_number, default=0) + 1, name)

    def _add(self, name: str) -> Person:
        return self.change(self._newcomer(name))

    def erase(self) -> Statement:
        self._by_number.clear()
        return "DELETE FROM people", ()

"""Who is to play a table's next game."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from device.club.people import People, Person
from device.club.saved_game import SavedGame
from device.storage.memory import Stored

Seats = tuple[int | None, ...]
"""The number of the person in each seat of a game, or None while they rest."""


def seats_in(saved: SavedGame) -> Seats:
    return tuple(None if seat in saved.state.resting else person for seat, person in enumerate(saved.people))


def _present(seats: Iterable[int | None]) -> tuple[int, ...]:
    return tuple(person for person in seats if person is not None)


def players_of(saved: SavedGame, people: People) -> list[Person]:
    """Return those who are in a game, and are not resting."""
    return [people[number] for number in _present(seats_in(saved))]


@dataclass(frozen=True)
class Seating:
    people: tuple[int, ...] = ()
    game: int | None = None
    seats: Seats = ()
    """How that game's seats were filled when the people were chosen."""

    @property
    def was_chosen(self) -> bool:
        """They are not simply those who were playing."""
        return self.people != _present(self.seats)

    def following(self, seats: Seats) -> tuple[int, ...]:
        """Return the people, without those who have left the game since and with those who have come."""
        gone = set(self.seats) - set(seats)
        come = [person for person in _present(seats) if person not in (*self.seats, *self.people)]
        handed_to = {was: now for was, now in zip(self.seats, seats, strict=False) if now in come}
        people = list(_present(handed_to.get(person) if person in gone else person for person in self.people))
        for person in come:
            if person not in people:
                people.insert(seats.index(person), person)
        return tuple(people)


def _read(stored: Any) -> Seating:
    seats = tuple(None if person is None else int(person) for person in stored["seats"])
    return Seating(tuple(map(int, stored["people"])), stored["game"] and int(stored["game"]), seats)


SEATING = Stored("seating", Seating(), _read)

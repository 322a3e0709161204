"""Who is here this afternoon, and at which table. Seating is always for a table's next game."""

import math
from typing import NamedTuple

from device.flows.room import MOST_TABLES, Room
from device.flows.table import Table
from device.storage.people import Person
from device.wording import _
from rules import Game, Illegal, Rejoin, Rest

COMFORTABLE = 5  # at one table


class Place(NamedTuple):
    """A seat in a game that has not ended."""

    table: Table
    seat: int
    is_resting: bool

    @property
    def ends_without_them(self) -> bool:
        assert self.table.saved is not None
        return self.table.saved.state.play(Rest(self.seat)).state.over


def places_in_play(room: Room) -> dict[Person, Place]:
    return {
        room.people[number]: Place(table, seat, seat in table.saved.state.resting)
        for table in room.tables.values()
        if table.saved and not table.saved.state.over
        for seat, number in enumerate(table.saved.people)
    }


def _unseat(room: Room, person: Person) -> None:
    for table in room.tables.values():
        if person in (seated := table.next_players):
            table.seat([other for other in seated if other != person])


def arrive(room: Room, person: Person) -> None:
    """Somebody who left a game that is still going on has their place back."""
    room.afternoons.set_here([*room.afternoons.here(), person])
    if (place := places_in_play(room).get(person)) and place.is_resting:
        place.table.correct(Rejoin(place.seat), _("Welcome back, {name}", name=person.name))


def leave(room: Room, person: Person, at_once: bool) -> None:
    """They keep their stickers. A game that they are in goes on without them, or is their last."""
    room.afternoons.set_here(other for other in room.afternoons.here() if other != person)
    if at_once and (place := places_in_play(room).get(person)) and not place.is_resting:
        place.table.correct(Rest(place.seat), _("{name} has left", name=person.name))
    _unseat(room, person)


def seat(room: Room, person: Person, table: Table | None) -> None:
    """Give them the last chair at a table, going clockwise, or none."""
    others = [other for other in table.next_players if other != person] if table else []
    if table and len(others) >= Game.MOST_PLAYERS:
        raise Illegal(_("Table {number} is full", number=table.number))
    _unseat(room, person)
    if table:
        room.afternoons.set_here([*room.afternoons.here(), person])
        table.seat([*others, person])


def tables_needed(room: Room) -> int:
    here = set(room.afternoons.here())
    in_use = max((number for number, table in room.tables.items() if here & set(table.next_players)), default=0)
    needed = math.ceil(len(here) / (Game.MOST_PLAYERS if in_use else COMFORTABLE))
    return min(max(in_use, needed, 1), MOST_TABLES)


def seat_everyone(room: Room, tables: int) -> list[Person]:
    """Share those who are here among so many tables, and return any for whom there is no chair.

    Whoever has a chair keeps it, unless that leaves somebody alone. The rest are shuffled, so that company changes.
    """
    here, playing = room.afternoons.here(), places_in_play(room)
    used = list(room.tables.values())[: max(min(tables, len(here) // Game.FEWEST_PLAYERS), 1)]
    waiting, seating = list(here), dict[Table, list[Person]]()
    for table in room.tables.values():
        mid_game = [person for person in table.next_players if person in playing and playing[person].table is table]
        staying = [p for p in table.next_players if p in waiting and (table in used or p in mid_game)]
        seating[table] = staying if table in used else mid_game
        waiting = [person for person in waiting if person not in staying]
    room.chance.shuffle(waiting)
    chairs = [seating[table] for table in used]
    while waiting and len(emptiest := min(chairs, key=len)) < Game.MOST_PLAYERS:
        emptiest.append(waiting.pop())
    while len(emptiest := min(chairs, key=len)) < Game.FEWEST_PLAYERS < len(fullest := max(chairs, key=len)):
        emptiest.append(fullest.pop())
    for table, people in seating.items():
        table.seat(people)
    return waiting

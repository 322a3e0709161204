"""Who is here this afternoon, and at which table. Seating is always for a table's next game."""

import math
from typing import NamedTuple

from device.club.afternoons import Afternoon
from device.club.people import Person
from device.flows.room import MOST_TABLES, Room
from device.flows.table import Table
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


def places_of(room: Room, person: Person) -> list[Place]:
    return [
        Place(table, seat, seat in table.saved.state.resting)
        for table in room.tables.values()
        if table.saved and not table.saved.state.over
        for seat, number in enumerate(table.saved.people)
        if number == person.number
    ]


def _is_seated(room: Room, person: Person) -> bool:
    return any(person in table.next_players for table in room.tables.values())


def _unseat(room: Room, person: Person) -> None:
    for table in room.tables.values():
        if person in (seated := table.next_players):
            table.seat([other for other in seated if other != person])


def arrive(room: Room, person: Person) -> None:
    """Somebody who left a game that is still going on has their place back."""
    room.afternoons.tick([person], room.today())
    for table, seat, is_resting in places_of(room, person)[:1]:
        if is_resting:
            table.correct(Rejoin(seat), _("Welcome back, {name}", name=person.name))
        elif not _is_seated(room, person) and len(others := table.next_players) < Game.MOST_PLAYERS:
            table.seat([*others[:seat], person, *others[seat:]])


def leave(room: Room, person: Person, at_once: bool) -> None:
    """They keep their stickers. A game that they are in goes on without them, or is their last."""
    places = places_of(room, person)
    room.afternoons.untick(person, did_come=bool(places) or _is_seated(room, person))  # or the tick was a slip
    for place in (place for place in places if at_once and not place.is_resting):
        place.table.correct(Rest(place.seat), _("{name} has left", name=person.name))
    _unseat(room, person)


def seat(room: Room, person: Person, table: Table | None) -> None:
    """Give them the last chair at a table, going clockwise, or none."""
    others = [other for other in table.next_players if other != person] if table else []
    if table and len(others) >= Game.MOST_PLAYERS:
        raise Illegal(_("Table {number} is full", number=table.number))
    _unseat(room, person)
    if table:
        room.afternoons.tick([person], room.today())
        table.seat([*others, person])


def end_afternoon(room: Room) -> Afternoon:
    """A club that ticks who has come seats them afresh each time. A family keeps its seats."""
    for table in room.tables.values() if room.afternoons.began_on() else ():
        table.seat([])
    return room.afternoons.end(room.today())


def tables_needed(room: Room) -> int:
    here = set(room.afternoons.here())
    in_use = max((number for number, table in room.tables.items() if here & set(table.next_players)), default=0)
    needed = math.ceil(len(here) / (Game.MOST_PLAYERS if in_use else COMFORTABLE))
    return min(max(in_use, needed, 1), MOST_TABLES)


def seat_everyone(room: Room, tables: int) -> list[Person]:
    """Share those who are here among so many tables, and return any for whom there is no chair.

    Whoever has a chair keeps it, unless that leaves somebody alone. The rest are shuffled, so that company changes.
    """
    here = room.afternoons.here()
    used = list(room.tables.values())[: max(min(tables, len(here) // Game.FEWEST_PLAYERS), 1)]
    waiting, seating = list(here), dict[Table, list[Person]]()
    for table in room.tables.values():
        mid_game = [p for p in table.next_players if any(place.table is table for place in places_of(room, p))]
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

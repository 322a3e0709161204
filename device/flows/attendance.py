"""Who is here this afternoon, and at which table. Seating is always for a table's next game."""

import math
from operator import attrgetter
from typing import NamedTuple

from device.club.afternoons import Afternoon
from device.club.people import Person
from device.flows.room import Room
from device.flows.table import Table
from device.limits import MOST_TABLES
from device.wording import _
from rules import Game, Illegal, Rejoin, Rest

COMFORTABLE_TABLE = 5  # with no more people than this at a table, nobody waits long for a turn


class Place(NamedTuple):
    """A seat in a game that has not ended."""

    table: Table
    seat: int
    is_resting: bool

    def question(self, person: Person) -> tuple[str, str]:
        """Return what to say before somebody is taken out of this game, and a note to go with it."""
        assert self.table.saved is not None
        ends_without_them = self.table.saved.state.play(Rest(self.seat)).state.over
        text = _("{name} is playing at Table {number}", name=person.name, number=self.table.number)
        return text, _("Leaving now ends that game") if ends_without_them else _("The others can play on")


def places_of(room: Room, person: Person) -> list[Place]:
    return [
        Place(table, seat, seat in table.saved.state.resting)
        for table in room.tables.values()
        if table.saved and not table.saved.state.over
        for seat, number in enumerate(table.saved.people)
        if number == person.number
    ]


def _playing_at(room: Room, person: Person) -> list[Place]:
    """Return the seats in which somebody plays. A game left untouched since an earlier afternoon does not count."""

    def is_left_over(table: Table) -> bool:
        assert table.saved is not None
        return not table.is_in_use_today and room.afternoons.is_from_an_earlier_one(table.saved.number)

    return [place for place in places_of(room, person) if not (place.is_resting or is_left_over(place.table))]


def is_one_person(room: Room, person: Person) -> bool:
    """Say whether a name means one real person: a member, or a guest who is ticked as here. Star may be anybody."""
    return room.people[person.number].is_member or person in room.afternoons.here()


def game_elsewhere(room: Room, person: Person, table: Table) -> Place | None:
    """Return a member's seat in a game at another table."""
    places = (place for place in _playing_at(room, person) if place.table is not table)
    return next(places, None) if is_one_person(room, person) else None


def bring_to(room: Room, table: Table, person: Person) -> None:
    """Free somebody to play at this table, by taking them out of any other table's game and seating."""
    while place := game_elsewhere(room, person, table):
        place.table.correct(Rest(place.seat), _("{name} has left", name=person.name))
        place.table.seat(place.table.next_players)  # or Play again would seat them there once more
    if room.people[person.number].is_member:
        _unseat(room, person, but_for=table)


def bring_unasked(room: Room, table: Table, person: Person) -> None:
    """Do as `bring_to` does where nobody can be asked: their other game is put away whole, to be carried on."""
    while place := game_elsewhere(room, person, table):
        place.table.put_game_away()
    bring_to(room, table, person)


def _is_seated(room: Room, person: Person) -> bool:
    return any(person in table.next_players for table in room.tables.values())


def _unseat(room: Room, person: Person, but_for: Table | None = None) -> None:
    for table in room.tables.values():
        if table is not but_for and person in (seated := table.next_players):
            table.seat([other for other in seated if other != person])


def arrive(room: Room, person: Person) -> None:
    """Tick somebody as here. If they left a game that is still going on, they have their place back."""
    room.afternoons.tick([person], room.today())
    if not (places := places_of(room, person)):
        return
    table, seat, is_resting = min(places, key=attrgetter("is_resting"))
    if is_resting:
        table.correct(Rejoin(seat), _("Welcome back, {name}", name=person.name))
    elif not _is_seated(room, person) and len(others := table.next_players) < Game.MOST_PLAYERS:
        table.seat([*others[:seat], person, *others[seat:]])


def leave(room: Room, person: Person, at_once: bool) -> None:
    """Untick somebody, who keeps their stickers. They leave any game at once, or else when it ends."""
    places = places_of(room, person)
    room.afternoons.untick(person, did_come=bool(places) or _is_seated(room, person))  # if not, the tick was a slip
    for place in places:
        if at_once and not place.is_resting:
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
        bring_to(room, table, person)
        table.seat([*others, person])


def end_afternoon(room: Room) -> Afternoon:
    """End the afternoon. A club that ticks who has come is unseated for next time, and a family is not."""
    if room.afternoons.began_on():
        for table in room.tables.values():
            table.seat([])
    was_in_doubt = room.afternoons.in_doubt_from is not None
    ended = room.afternoons.end(room.today())
    if was_in_doubt:
        room.show_afresh()
    return ended


def settle_the_afternoon(room: Room, is_the_same: bool) -> Afternoon | None:
    """Take the answer to whether it is still the same afternoon. If it is not, return the one that has ended."""
    ended = None if is_the_same or room.afternoons.in_doubt_from is None else end_afternoon(room)
    room.afternoons.in_doubt_from = None
    room.show_afresh()
    return ended


def tables_needed(room: Room) -> int:
    here = set(room.afternoons.here())
    in_use = max((number for number, table in room.tables.items() if here & set(table.next_players)), default=0)
    needed = math.ceil(len(here) / (Game.MOST_PLAYERS if in_use else COMFORTABLE_TABLE))
    return min(max(in_use, needed, 1), MOST_TABLES)


def seat_everyone(room: Room, tables: int) -> list[Person]:
    """Share those who are here among so many tables, and return any for whom there is no chair.

    Whoever has a chair keeps it, unless that leaves somebody alone. The rest are shuffled, so that company changes.
    Whoever is in mid-game stays at that table.
    """
    here = room.afternoons.here()
    used = list(room.tables.values())[: max(min(tables, len(here) // Game.FEWEST_PLAYERS), 1)]
    playing_at = {person: place.table for person in here for place in _playing_at(room, person)}
    waiting = list(here)
    seating: dict[Table, list[Person]] = {}
    for table in room.tables.values():
        playing = [person for person in playing_at if playing_at[person] is table]
        idle = [person for person in table.next_players if person not in playing_at and table in used]
        clockwise = dict.fromkeys([*table.next_players, *playing])
        staying = [person for person in clockwise if person in waiting and person in playing + idle]
        seating[table] = staying[: Game.MOST_PLAYERS]
        waiting = [person for person in waiting if person not in (*seating[table], *playing)]
    room.chance.shuffle(waiting)
    chairs = [seating[table] for table in used]
    while waiting and len(emptiest := min(chairs, key=len)) < Game.MOST_PLAYERS:
        emptiest.append(waiting.pop())
    # Somebody who is alone gets company from the fullest table.
    while len(emptiest := min(chairs, key=len)) < Game.FEWEST_PLAYERS < len(fullest := max(chairs, key=len)):
        if not (free := [person for person in fullest if person not in playing_at]):
            break
        fullest.remove(free[-1])
        emptiest.append(free[-1])
    for table, people in seating.items():
        table.seat(people)
    return waiting

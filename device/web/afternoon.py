"""The organiser's afternoon: who is here, the seating, the stickers, and its end.

Each request changes one thing and never replaces a list, so two browsers cannot undo each other's work.
"""

from collections.abc import Callable, Iterable
from datetime import datetime

from device.club.people import Person
from device.club.stickers import THIS_AFTERNOON
from device.flows import attendance
from device.flows.menus.sticker_board import announce_champion, champion_line
from device.flows.room import Room
from device.flows.screens import seats_on
from device.flows.table import Table
from device.flows.view import View
from device.limits import MOST_TABLES
from device.spelling import alphabetical
from device.web.answers import confirmation, number_in, person_in, question, saved
from device.web.results import afternoon_json, person_json
from device.wording import _, joined, ngettext, sentences, standings
from rules import Illegal, values
from rules.game import leaders
from rules.values import Json

YEARS = range(2024, 2200)  # a browser that gives any other has lost its own date


def _in_order(people: Iterable[Person]) -> list[Person]:
    return sorted(set(people), key=lambda person: alphabetical(person.name))


def _table_json(table: Table, view_of: Callable[[Table], View]) -> Json:
    view = view_of(table) if table.flow else None
    return {
        "number": table.number,
        "game": table.flow.title() if table.flow else _("No game"),
        "instruction": view.instruction if view else "",
        "standings": standings((seat.name, seat.total) for seat in seats_on(view)) if view else "",
        "seated": [person_json(person) for person in table.next_players],
    }


def feed(room: Room, view_of: Callable[[Table], View]) -> Json:
    here, board, ended = room.afternoons.here(), room.afternoons.board(), room.afternoons.just_ended()
    seated, present = {person for table in room.tables.values() for person in table.next_players}, set(here)
    best = leaders(board)
    return {
        "day": room.today(),
        "began_on": room.afternoons.day,
        "is_in_doubt": room.afternoons.in_doubt_from is not None,
        "afternoon": room.afternoons.next_number(),
        "register": [{**person_json(p), "here": p in present} for p in _in_order([*room.people.members, *here])],
        "count": ngettext("{count} person is here", "{count} people are here", len(here)),
        "waiting": [person_json(person) for person in _in_order(present - seated)],
        "tables": [_table_json(table, view_of) for table in room.tables.values()],
        "tables_needed": attendance.tables_needed(room),
        # In the order of the alphabet, so that no row moves under a finger when a game is won.
        "stickers": [{**person_json(p), "count": board[p], "leads": p in best} for p in _in_order([*board, *here])],
        "ended": ended and afternoon_json(ended),
    }


def tell_time(room: Room, request: Json) -> Json:
    try:
        now = datetime.fromisoformat(str(request.get("now")))
    except ValueError:
        raise Illegal("now must be a date and time, such as 2026-03-09T14:30") from None
    if room.calendar.is_sure or now.year not in YEARS:
        return {"outcome": "noted"}
    if str(now.date()) != room.today() and not request.get("sure"):
        note = _("Umpire's own clock says {day}. If this browser is wrong, cancel", day=room.today())
        return confirmation(request, _("Is today {day}?", day=now.date()), note, _("Yes, it is"))
    room.learn_time(now.replace(tzinfo=None))
    return {"outcome": "noted"}


def ask_if_the_same(room: Room) -> Json | None:
    """Return the question that must come before any change to an afternoon that is in doubt."""
    if room.afternoons.in_doubt_from is None:
        return None
    same, new = ({"action": "same afternoon", "is_the_same": answer} for answer in (True, False))
    answers: dict[str, Json] = {_("Yes, carry on"): same, _("No, a new one"): new}
    return question(_("Is it still the same afternoon?"), _("If not, the last one ends"), answers)


def same_afternoon(room: Room, request: Json) -> Json:
    if ended := attendance.settle_the_afternoon(room, request.get("is_the_same") is not False):
        return saved(sentences(_("The afternoon has ended"), champion_line(ended)))
    return saved(_("The stickers stay"))


def arrive(room: Room, request: Json) -> Json:
    attendance.arrive(room, person := person_in(request, room))
    return saved(_("{name} is here", name=person.name))


def leave(room: Room, request: Json) -> Json:
    person = person_in(request, room)
    place = next((place for place in attendance.places_of(room, person) if not place.is_resting), None)
    if place and "at_once" not in request:
        now, later = ({**request, "at_once": at_once} for at_once in (True, False))
        return question(*place.question(person), {_("Leaves now"): now, _("Leaves after this game"): later})
    attendance.leave(room, person, request.get("at_once") is True)
    return saved(_("{name} is no longer here", name=person.name))


def _table_in(request: Json, room: Room) -> Table:
    return room.tables[values.whole(request.get("table"), "table", 1, MOST_TABLES)]


def seat(room: Room, request: Json) -> Json:
    person, table = person_in(request, room), None if request.get("table") is None else _table_in(request, room)
    if table and (place := attendance.game_elsewhere(room, person, table)) and not request.get("sure"):
        return confirmation(request, *place.question(person), _("Leaves now"))
    attendance.seat(room, person, table)
    if table is None:
        return saved(_("{name} has no seat", name=person.name))
    if table.saved and not table.saved.state.over:
        return saved(_("{name} joins the next game at Table {number}", name=person.name, number=table.number))
    return saved(_("{name} sits at Table {number}", name=person.name, number=table.number))


def seat_everyone(room: Room, request: Json) -> Json:
    if not room.afternoons.here():
        raise Illegal(_("First tick who is here"))
    tables = values.whole(request.get("tables", attendance.tables_needed(room)), "tables", 1, MOST_TABLES)
    if left := attendance.seat_everyone(room, tables):
        return saved(_("The tables are full, with no seat for {names}", names=joined([person.name for person in left])))
    return saved(_("Everyone has a seat"))


def empty(room: Room, request: Json) -> Json:
    (table := _table_in(request, room)).seat([])
    return saved(_("Nobody is seated at Table {number}", number=table.number))


def _check_it_is_open(room: Room, request: Json) -> None:
    if number_in(request, "afternoon") != room.afternoons.next_number():
        raise Illegal(_("That afternoon has already been ended"))


def sticker(room: Room, request: Json) -> Json:
    """Add or take a sticker. The request has the count on show, so that two people cannot mend one slip twice."""
    _check_it_is_open(room, request)
    person, by = person_in(request, room), values.whole(request.get("by"), "by", -1, 1)
    if room.afternoons.board()[person] != number_in(request, "was"):
        raise Illegal(_("The stickers of {name} have just changed. Please look again", name=person.name))
    room.afternoons.change_stickers(person, by)
    count = room.afternoons.board()[person]
    return saved(ngettext("{name} has {count} sticker", "{name} has {count} stickers", count, name=person.name))


def end(room: Room, request: Json) -> Json:
    _check_it_is_open(room, request)
    if not room.afternoons.board() and not room.afternoons.here():
        raise Illegal(_("Nobody is here and nobody has a sticker, so there is no afternoon to end"))
    if not request.get("sure"):
        games = (table.saved for table in room.tables.values() if table.saved and not table.saved.state.over)
        are_playing = any(game.occasion.sitting == THIS_AFTERNOON for game in games)
        if are_playing:
            note = _("Games still being played count for the next afternoon")
        else:
            note = _("Its stickers cannot be changed afterwards")
        return confirmation(request, _("End the afternoon?"), note, _("Yes, end it"))
    ended = attendance.end_afternoon(room)
    if ended.champions:
        announce_champion(room, ended)
    return saved(champion_line(ended) or _("The afternoon has ended"))

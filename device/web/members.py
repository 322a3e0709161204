"""Adding, correcting and removing members from the organiser's page."""

import base64
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from device.club.name_lists import Listed, checked, namesake_advice, within_room
from device.club.people import MOST_MEMBERS
from device.files.names import Ambiguous, Layout, names_by, written_names
from device.files.sheets import Row, rows_in
from device.files.text import decoded
from device.flows import attendance
from device.flows.menus.members import erasing_note
from device.flows.room import Room
from device.problem import Problem
from device.spelling import plain_spelling, typed_name
from device.web.answers import LARGEST_NUMBER, confirmation, person_in, saved
from device.wording import _, ngettext, sentences
from rules import Illegal, values
from rules.values import Json

ROWS_SHOWN = 12  # of a sheet: enough to pass its title and reach some names
COLUMNS_SHOWN = 30
LETTERS_SHOWN = 40  # of a cell


def _places_left(room: Room) -> int:
    return max(MOST_MEMBERS - len(room.people.members), 0)


def _line(listed: Listed, room: Room) -> Json:
    remark, hint = listed.fault, ""
    if not remark and room.people.is_member(listed.name):
        remark = sentences(_("Already a member"), namesake_advice())
    elif room.people.find(listed.name):
        hint = sentences(_("Has been here before, and keeps those results"), namesake_advice())
    return {"name": listed.name, "remark": remark, "hint": hint, "needs_mending": bool(listed.fault)}


def _layout_in(picked: Json) -> Layout:
    def columns(key: str) -> list[int]:
        return [values.whole(at, key, 0, COLUMNS_SHOWN) for at in values.listed(picked.get(key, []), key)]

    first_line = values.whole(picked.get("first_line", 1), "first_line", 1, LARGEST_NUMBER)
    return Layout(first_line, columns("names"), columns("surnames"), columns("turned"))


def _sheet_json(rows: list[Row], why: Ambiguous) -> Json:
    columns = range(min(max(len(row.cells) for row in rows), COLUMNS_SHOWN))
    shown = [{"line": row.line, "cells": [row.cell(at)[:LETTERS_SHOWN] for at in columns]} for row in rows[:ROWS_SHOWN]]
    return {"rows": shown, "why": _("This list is not clear: {why}", why=why)}


@contextmanager
def _reading_a_list() -> Iterator[None]:
    try:
        yield
    except Problem as why:
        raise Problem(_("That list cannot be used: {why}", why=why)) from why


def open_file(room: Room, request: Json) -> Json:
    """Turn a file that the organiser chose into text, as names.txt would be."""
    try:
        content = base64.b64decode(str(request.get("content")))
    except ValueError:
        raise Illegal("content must be in base 64") from None
    if content.startswith(b"PK\3\4"):  # as Excel's, Numbers' and LibreOffice's own files do
        raise Illegal(_("That is not a text file. Save the spreadsheet as CSV, and choose that"))
    with _reading_a_list():
        return {"outcome": "noted", "list": decoded(content)}


def preview(room: Room, request: Json) -> Json:
    """Say who would be added from some text, and why any others would not. An unclear sheet is shown, to pick from."""
    with _reading_a_list():
        rows = rows_in(decoded(str(request.get("text", "")).encode(errors="replace"), "utf-8"))
    try:
        written, sheet = written_names(rows, room.people.find), None
    except Ambiguous as why:
        layout = _layout_in(values.fields(request.get("layout", {}), "layout"))
        written, sheet = list(names_by(layout, rows)), _sheet_json(rows, why)
    lines = [_line(listed, room) for listed in within_room(checked(written), _places_left(room), room.people.is_member)]
    add = ngettext("Add {count} person", "Add {count} people", sum(not line["remark"] for line in lines))
    return {"outcome": "noted", "sheet": sheet, "lines": lines, "add": add}


def add(room: Room, request: Json) -> Json:
    names = {plain_spelling(name): name for name in map(typed_name, values.listed(request.get("names"), "names"))}
    members = {plain_spelling(person.name) for person in room.people.members}
    count = len(names.keys() - members)
    if count > _places_left(room):
        numbers = {"new": count, "most": MOST_MEMBERS, "free": _places_left(room)}
        raise Illegal(_("Nobody was added. New names: {new}. Places left, of {most}: {free}", **numbers))
    people = room.people.enrol_all(names.values())
    if request.get("here"):
        room.afternoons.tick(people, room.today())
    return saved(ngettext("{count} member was added", "{count} members were added", count))


def rename(room: Room, request: Json) -> Json:
    if (person := person_in(request, room)).name != request.get("was"):
        raise Illegal(_("Somebody has just changed that name to {name}", name=person.name))
    room.correct_name(person, request.get("name"))
    return saved(_("The name is now {name}", name=room.people[person.number].name))


def retire(room: Room, request: Json) -> Json:
    attendance.leave(room, person := person_in(request, room), at_once=False)
    room.people.change(replace(person, is_member=False))
    return saved(_("{name} is no longer a member, and keeps their results", name=person.name))


def remove(room: Room, request: Json) -> Json:
    person = person_in(request, room)
    if not request.get("sure"):
        return confirmation(request, _("Remove {name}?", name=person.name), erasing_note(), _("Remove"))
    attendance.leave(room, person, at_once=True)
    return saved(room.remove_person(person))

"""Adding, correcting and removing members from the organiser's page."""

from dataclasses import replace

from device.club.name_lists import Listed, listed_names
from device.club.people import MOST_MEMBERS
from device.flows import attendance
from device.flows.menus.members import erasing_note
from device.flows.room import Room
from device.spelling import plain_spelling, typed_name
from device.web.answers import person_in, question, saved
from device.wording import _, ngettext
from rules import Illegal, values
from rules.values import Json

MOST_LISTED = 1000  # a longer list is the wrong file


def _check_room_for(count: int, room: Room) -> None:
    if count > (free := max(MOST_MEMBERS - len(room.people.members), 0)):
        raise Illegal(
            _(
                "Nobody was added. New names: {new}. Places left, of {most}: {free}",
                new=count,
                most=MOST_MEMBERS,
                free=free,
            )
        )


def _line(listed: Listed, room: Room) -> Json:
    namesake = room.people.find(listed.name)
    known = _("Already a member") if namesake and namesake.is_member else ""
    hint = (
        _("Has been here before, and keeps those results. If this is somebody else, add a surname") if namesake else ""
    )
    remark = listed.fault or (_("Listed twice. If they are two people, add a surname") if listed.is_repeat else known)
    return {
        "name": listed.name,
        "remark": remark,
        "hint": hint,
        "needs_mending": bool(listed.fault or listed.is_repeat),
    }


def preview(room: Room, request: Json) -> Json:
    """Say who would be added from some text, and why any others would not."""
    text = str(request.get("text", "")).replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        raise Illegal(_("That is not a text file. Save the spreadsheet as CSV, and choose that"))
    if text.count("\n") > MOST_LISTED:
        raise Illegal(_("That list is far too long. Umpire keeps {most} members", most=MOST_MEMBERS))
    lines = [_line(listed, room) for listed in listed_names(text, room.people.find)]
    count = sum(not line["remark"] for line in lines)
    return {"outcome": "noted", "lines": lines, "add": ngettext("Add {count} person", "Add {count} people", count)}


def add(room: Room, request: Json) -> Json:
    names = {plain_spelling(name): name for name in map(typed_name, values.listed(request.get("names"), "names"))}
    members = {plain_spelling(person.name) for person in room.people.members}
    _check_room_for(count := len(names.keys() - members), room)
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
        note = erasing_note()
        return question(_("Remove {name}?", name=person.name), note, {_("Remove"): {**request, "sure": True}})
    attendance.leave(room, person, at_once=True)
    return saved(room.remove_person(person))

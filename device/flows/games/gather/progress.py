"""Which numbers a child gets right first time. It is kept across evenings, and erased with their name."""

from collections.abc import Sequence
from functools import partial

from device.club.people import Person
from device.flows.choices import Choice, Option, confirm
from device.flows.console import Console
from device.flows.shared import Shared
from device.flows.view import Die, Emblem
from device.storage.memory import Stored
from device.wording import _
from rules.events import DIE_FACES

TRIES_KEPT = 10  # of each number
IMPROVING_AFTER = 3  # right first time in a row, after which the child counts that number unaided
KNOWN_AFTER = 6  # in a row, after which that number is checked only now and then
RECORD = Stored("counting record", dict[str, list[bool]](), lambda stored: {n: [*map(bool, stored[n])] for n in stored})
"""Whether each try was right first time, oldest first, by the number that was to be counted."""


def tries_at(room: Shared, person: int, number: int) -> list[bool]:
    return room.memory.get(RECORD.of(person)).get(str(number), [])


def note_try(room: Shared, person: int, number: int, was_right: bool) -> None:
    tries = [*tries_at(room, person, number), was_right][-TRIES_KEPT:]
    room.memory.set(RECORD.of(person), {**room.memory.get(RECORD.of(person)), str(number): tries})


def right_in_a_row(tries: Sequence[bool]) -> int:
    return next((count for count, was_right in enumerate(reversed(tries)) if not was_right), len(tries))


def _line(console: Console, number: int, tries: list[bool]) -> Option:
    streak = right_in_a_row(tries)
    if streak >= KNOWN_AFTER:
        note = _("Known. I check it now and then")
    elif streak >= IMPROVING_AFTER:
        note = _("Going well. I check, but do not count aloud")
    else:
        note = _("Still learning")
    value = _("{right} of {tries}", right=sum(tries), tries=len(tries)) if tries else _("None yet")
    return Option(str(number), console.close, note=note, picture=Die(number), value=value)


def open_progress(console: Console, person: Person) -> None:
    room, title = console.room, _("Counting")

    def options() -> list[Option]:
        lines = [_line(console, n, tries_at(room, person.number, n)) for n in range(1, DIE_FACES + 1)]
        forget = partial(room.memory.set, RECORD.of(person.number), {})
        sure = partial(confirm, console, title, _("Start afresh?"), forget, _("All the help comes back"))
        return [*lines, Option(_("Start afresh"), sure, picture=Emblem("undo"))]

    console.open(Choice(console, title, _("{name}: right first time", name=person.name), options))

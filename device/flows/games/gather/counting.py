"""Counting as a lesson: each child's record and kind of help, and counting the markers aloud as they move."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial

from device.club.people import Person
from device.club.saved_game import Played
from device.flows.choices import Choice, Option, ask, confirm, notice
from device.flows.console import Console
from device.flows.menus.names import picture_of
from device.flows.screens import TurnView
from device.flows.shared import Shared
from device.flows.view import Die, Emblem, Numeral
from device.storage.memory import Stored
from device.wording import _, sentences
from rules.events import DIE_FACES

TRIES_KEPT = 10  # a child's record keeps the latest so many tries at each number
IMPROVING_AFTER = 3  # after so many right tries in a row, that number is no longer counted aloud
KNOWN_AFTER = 6  # after so many right tries in a row, that number is checked only now and then
RECORD = Stored("counting record", dict[str, list[bool]](), lambda stored: {n: [*map(bool, stored[n])] for n in stored})
"""Whether each try was right first time, oldest first, by the number to be counted. It is erased with the name."""
SECONDS_A_MARKER = 1.5  # time for a small hand to move one
PAUSE_SECONDS = 1.5  # the silence between the instruction and "one"


def tries_at(room: Shared, person: int, number: int) -> list[bool]:
    return room.memory.get(RECORD.of(person)).get(str(number), [])


def _set_tries(room: Shared, person: int, number: int, tries: list[bool]) -> None:
    room.memory.set(RECORD.of(person), {**room.memory.get(RECORD.of(person)), str(number): tries[-TRIES_KEPT:]})


def note_try(room: Shared, person: int, number: int, was_right: bool) -> None:
    _set_tries(room, person, number, [*tries_at(room, person, number), was_right])


def forget_try(room: Shared, person: int, number: int) -> None:
    if tries := tries_at(room, person, number):
        _set_tries(room, person, number, tries[:-1])


def right_in_a_row(tries: Sequence[bool]) -> int:
    return next((count for count, was_right in enumerate(reversed(tries)) if not was_right), len(tries))


def _record_line(console: Console, number: int, tries: list[bool]) -> Option:
    streak = right_in_a_row(tries)
    if streak >= KNOWN_AFTER:
        note = _("Known. I check it now and then")
    elif streak >= IMPROVING_AFTER:
        note = _("Going well. I check, but do not count aloud")
    else:
        note = _("Still learning")
    value = _("{right} of {tries}", right=sum(tries), tries=len(tries)) if tries else _("None yet")
    return Option(str(number), console.close, note=note, picture=Die(number), value=value)


def _open_record(console: Console, person: Person) -> None:
    room, title = console.room, _("Counting")

    def options() -> list[Option]:
        lines = [_record_line(console, n, tries_at(room, person.number, n)) for n in range(1, DIE_FACES + 1)]
        forget = partial(room.memory.set, RECORD.of(person.number), {})
        sure = partial(confirm, console, title, _("Start afresh?"), forget, _("All the help comes back"))
        return [*lines, Option(_("Start afresh"), sure, picture=Emblem("undo"))]

    console.open(Choice(console, title, _("{name}: right first time", name=person.name), options))


class Help(StrEnum):
    TRAY = "tray"
    TELL = "tell"
    COUNT = "count"
    ASK = "ask"


HELP = Stored("counting help", dict[str, Help](), lambda stored: {key: Help(how) for key, how in stored.items()})
"""The kind of help that each child has chosen, by the person's number."""


def help_for(room: Shared, person: int) -> Help:
    return room.memory.get(HELP).get(str(person), Help.ASK if room.settings.now.count_first else Help.TELL)


def _ways() -> dict[Help, Option]:
    return {
        Help.TRAY: notice(_("Show me in the tray"), _("I watch the markers being counted out"), Emblem("eye")),
        Help.TELL: notice(_("Just tell me"), _("I say the number"), Emblem("speaker")),
        Help.COUNT: notice(_("Count with me"), _("We count the markers aloud, one by one"), Numeral("3")),
        Help.ASK: notice(_("Ask me first"), _("I ask how many dots, and take an answer"), Die(5)),
    }


def counting_option(console: Console, people: Sequence[Person]) -> Option:
    room, title = console.room, _("Counting")

    def chosen(person: Person, how: Help) -> None:
        room.memory.set(HELP, {**room.memory.get(HELP), str(person.number): how})

    def ask_how(person: Person) -> None:
        now = help_for(room, person.number)
        offered = [how for how in Help if how is not Help.TRAY or console.table.camera.works or how is now]
        ways = [replace(_ways()[how], action=partial(chosen, person, how)) for how in offered]
        record = Option(_("How it is going"), partial(_open_record, console, person), picture=Emblem("book"))
        has_chosen = str(person.number) in room.memory.get(HELP)
        question = _("How shall I help {name}?", name=person.name)
        ask(console, title, question, [*ways, record], offered.index(now) if has_chosen else 0)

    def child(person: Person) -> Option:
        how = _ways()[help_for(room, person.number)].label
        return Option(person.name, partial(ask_how, person), picture=picture_of(person), value=how)

    def options() -> list[Option]:
        return [*map(child, people), Option(_("Done"), console.close, picture=Emblem("tick"))]

    page = partial(Choice, console, title, _("Who is learning to count?"), options)
    return Option(title, lambda: console.open(page()), picture=Die(3))


@dataclass(frozen=True)
class CountingAloud:
    """Counts a move's markers aloud at a steady pace. It only keeps the child company, and NEXT never waits for it."""

    move: Played
    begins_at: float

    @classmethod
    def after(cls, instruction: str, move: Played, room: Shared) -> "CountingAloud":
        words = len(sentences(instruction, _("Count with me")).split())
        return cls(move, room.clock() + words * 60 / room.settings.now.speed + PAUSE_SECONDS)

    def shown(self, view: TurnView, now: float, total: str) -> TurnView:
        markers = sum(transfer.count for transfer in view.transfers)
        reached = int((now - self.begins_at) // SECONDS_A_MARKER) + 1
        if reached < 1:
            return replace(view, counted=0, said=sentences(view.spoken, _("Count with me")))
        if reached <= markers:
            return replace(view, counted=reached, said=str(reached))
        return replace(view, counted=markers, said=sentences(total))

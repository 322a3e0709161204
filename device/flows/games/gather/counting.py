"""Counting as a lesson: how each child is helped, and counting the markers aloud as they move."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial

from device.club.people import Person
from device.flows.choices import Choice, Option, ask
from device.flows.console import Console
from device.flows.games.gather.progress import open_progress
from device.flows.menus.names import picture_of
from device.flows.screens import TurnView
from device.flows.shared import Shared
from device.flows.view import Die, Emblem, Numeral
from device.storage.memory import Stored
from device.wording import _, sentences

SECONDS_A_MARKER = 1.5  # time for a small hand to move one
PAUSE_SECONDS = 1.5  # between the instruction and "one"


class Help(StrEnum):
    TRAY = "tray"
    TELL = "tell"
    COUNT = "count"
    ASK = "ask"


HELP = Stored("counting help", dict[str, Help](), lambda stored: {key: Help(how) for key, how in stored.items()})
"""By the person's number."""


def help_for(room: Shared, person: int) -> Help:
    return room.memory.get(HELP).get(str(person), Help.ASK if room.settings.now.count_first else Help.TELL)


def _ways() -> dict[Help, Option]:
    def way(label: str, note: str, picture: Emblem | Numeral | Die) -> Option:
        return Option(label, lambda: None, note=note, picture=picture)

    return {
        Help.TRAY: way(_("Show me in the tray"), _("I watch the markers being counted out"), Emblem("eye")),
        Help.TELL: way(_("Just tell me"), _("I say the number"), Emblem("speaker")),
        Help.COUNT: way(_("Count with me"), _("We count the markers aloud, one by one"), Numeral("3")),
        Help.ASK: way(_("Ask me first"), _("I ask how many dots, and take an answer"), Die(5)),
    }


def counting_option(console: Console, people: Sequence[Person]) -> Option:
    room, title = console.room, _("Counting")

    def chosen(person: Person, how: Help) -> None:
        room.memory.set(HELP, {**room.memory.get(HELP), str(person.number): how})

    def ask_how(person: Person) -> None:
        now = help_for(room, person.number)
        offered = [how for how in Help if how is not Help.TRAY or console.table.camera.works or how is now]
        ways = [replace(_ways()[how], action=partial(chosen, person, how)) for how in offered]
        record = Option(_("How it is going"), partial(open_progress, console, person), picture=Emblem("book"))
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
    """It only keeps the child company: NEXT ends the turn whenever it comes."""

    of: object
    """The move that is being counted."""
    begins_at: float

    @classmethod
    def after(cls, instruction: str, of: object, room: Shared) -> "CountingAloud":
        words = len(sentences(instruction, _("Count with me")).split())
        return cls(of, room.clock() + words * 60 / room.settings.now.speed + PAUSE_SECONDS)

    def shown(self, view: TurnView, now: float, total: str) -> TurnView:
        markers = sum(move.count for move in view.transfers)
        reached = int((now - self.begins_at) // SECONDS_A_MARKER) + 1
        if reached < 1:
            return replace(view, counted=0, said=sentences(view.spoken, _("Count with me")))
        if reached <= markers:
            return replace(view, counted=reached, said=str(reached))
        return replace(view, counted=markers, said=sentences(total))

"""Correcting and removing names."""

from functools import partial

from device.flows.choices import Option, ask, confirm, notice
from device.flows.console import Console
from device.flows.menus.names import LetterWheel
from device.storage.people import Person
from device.wording import _
from rules import Illegal


def _correct(console: Console, person: Person, name: str) -> None:
    try:
        console.room.correct_name(person, name)
        console.table.tell(_("The name is now {name}", name=name))
    except Illegal as refusal:
        console.table.tell(str(refusal))
        _spell(console, person, name)


def _spell(console: Console, person: Person, name: str) -> None:
    console.open(LetterWheel(console, partial(_correct, console, person), name))


def _ask_about(console: Console, person: Person) -> None:
    question, note = _("Remove {name}?", name=person.name), _("The name goes from the seating, stickers and results")
    remove = partial(confirm, console, _("Names"), question, partial(console.room.remove_person, person), note)
    options = [
        Option(_("Correct the name"), partial(_spell, console, person, person.name)),
        Option(_("Remove"), remove),
    ]
    ask(console, _("Names"), person.name, options)


def open_members(console: Console) -> None:
    options = [Option(person.name, partial(_ask_about, console, person)) for person in console.room.people.members]
    ask(console, _("Names"), _("Whose name?"), options or [notice(_("None yet"))])

"""Correcting and removing names, and choosing pictures."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from device.club.people import Person
from device.flows.choices import Option, ask, confirm, notice, pick
from device.flows.console import Console
from device.flows.menus.names import ask_among, person_option
from device.flows.menus.speller import Speller
from device.flows.view import Emblem
from device.problem import Problem
from device.wording import _, symbol_names
from rules import Illegal


def _correct(console: Console, person: Person, name: str) -> None:
    try:
        console.room.correct_name(person, name)
        console.table.tell(_("The name is now {name}", name=name))
    except Illegal as refusal:
        console.table.tell(str(refusal))
        _spell(console, person, name)


def _spell(console: Console, person: Person, name: str) -> None:
    console.open(Speller(console, partial(_correct, console, person), name))


def picture_option(console: Console, person: Person) -> Option:
    def chosen(picture: str) -> None:
        people = console.room.people
        people.change(replace(people[person.number], picture=picture))
        console.table.tell(_("{name} has a new picture", name=person.name))

    names, question = symbol_names(), _("Which picture for {name}?", name=person.name)
    pictures = {name: Emblem(name) for name in names}
    choose = partial(pick, console, _("Names"), question, names, person.picture, chosen, pictures=pictures)
    return Option(_("Choose a picture"), choose, picture=Emblem(person.picture or "star"))


def erasing_note() -> str:
    return _("The name goes from the seating, stickers and results. Old copies on the card go too")


def erase_and_tell(console: Console, erase: Callable[[], str]) -> None:
    try:
        console.table.tell(erase())
    except Problem as problem:
        console.table.tell(str(problem))


def _ask_about(console: Console, person: Person) -> None:
    erase = partial(erase_and_tell, console, partial(console.room.remove_person, person))
    remove = partial(confirm, console, _("Names"), _("Remove {name}?", name=person.name), erase, erasing_note())
    options = [
        Option(_("Correct the name"), partial(_spell, console, person, person.name), picture=Emblem("pencil")),
        picture_option(console, person),
        Option(_("Remove"), remove, picture=Emblem("cross-out")),
    ]
    ask(console, _("Names"), person.name, options)


def open_members(console: Console) -> None:
    options = [person_option(person, partial(_ask_about, console)) for person in console.room.people.members]
    ask_among(console, _("Whose name?"), options or [notice(_("None yet"))])

"""Checks the names in a list, whether it is a file or was pasted into the organiser's page."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from device.club.people import MOST_MEMBERS
from device.files.names import Ambiguous, Written, could_be_a_name, written_names
from device.files.sheets import rows_in
from device.files.text import read_text
from device.problem import Problem
from device.spelling import plain_spelling, typed_name
from device.wording import _, sentences
from rules import Illegal

NAMES_FILE = "names.txt"


class Listed(NamedTuple):
    line: int
    name: str
    fault: str = ""
    """Why this person is left out."""


def namesake_advice() -> str:
    return _("If they are two people, add a surname")


def no_room() -> str:
    return _("There is room for only {most} members", most=MOST_MEMBERS)


def checked(written: Iterable[Written]) -> Iterator[Listed]:
    spellings = set()
    for line, text in written:
        try:
            name = typed_name(text)
        except Illegal as fault:
            yield Listed(line, text, str(fault))
            continue
        if not could_be_a_name(text):
            yield Listed(line, name, _("That does not look like a name"))
        elif plain_spelling(name) in spellings:
            yield Listed(line, name, sentences(_("Listed twice"), namesake_advice()))
        else:
            yield Listed(line, name)
        spellings.add(plain_spelling(name))


def within_room(people: Iterable[Listed], places: int, is_member: Callable[[str], bool]) -> Iterator[Listed]:
    for listed in people:
        needs_a_place = not listed.fault and not is_member(listed.name)
        places -= needs_a_place
        yield listed._replace(fault=no_room()) if needs_a_place and places < 0 else listed


def listed_in(path: Path, is_known: Callable[[str], object] = lambda name: False) -> list[Listed]:
    """Raise a Problem if the file cannot be read, or can be read in more ways than one."""
    try:
        return list(checked(written_names(rows_in(read_text(path)), is_known)))
    except Ambiguous as cause:
        remedy = _("put one name on each line, or head the columns First name and Surname")
        raise Problem(f"{cause}; {remedy}") from cause

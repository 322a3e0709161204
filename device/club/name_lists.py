"""Checks the names in a list, whether it is a file or was pasted into the organiser's page."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from device.club.people import MOST_MEMBERS, People, no_room
from device.files.names import Ambiguous, Written, could_be_a_name, written_names
from device.files.sheets import rows_in
from device.files.text import MOST_MISTAKES, read_text
from device.problem import Problem
from device.spelling import plain_spelling, typed_name
from device.storage.memory import Memory, Stored
from device.wording import _, joined, sentences
from rules import Illegal

NAMES_TAKEN_IN = Stored("device names file", list[str](), lambda stored: list(map(str, stored)))
"""A hash of each name in names.txt, so that one that has been corrected, removed or erased does not come back."""


class Listed(NamedTuple):
    line: int
    name: str
    fault: str = ""
    """Why this person is left out."""


def namesake_advice() -> str:
    return _("If they are two people, add a surname")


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
    """Give a fault to each newcomer for whom no place is left."""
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


def _digest(name: str) -> str:
    return hashlib.sha256(plain_spelling(name).encode()).hexdigest()[:16]


def take_in_names(path: Path, people: People, memory: Memory) -> list[str]:
    """Make members of those who are new in the list, and return what is wrong with it."""
    taken_in = set(memory.get(NAMES_TAKEN_IN))
    try:
        listed = listed_in(path, people.find)
    except Problem as problem:
        return [f"{path.name}: {problem}"]
    faulty = [each for each in listed if each.fault]
    new = [each for each in listed if not each.fault and _digest(each.name) not in taken_in]
    new = list(within_room(new, MOST_MEMBERS - len(people.members), people.is_member))
    if joining := [each.name for each in new if not each.fault]:
        people.enrol_all(joining)
    # A name that has left the list is forgotten, so that it can be added again. A faulty line may still be that name.
    still_listed = taken_in if faulty else taken_in & {_digest(each.name) for each in listed}
    memory.set(NAMES_TAKEN_IN, sorted({*still_listed, *map(_digest, joining)}))
    mistakes = [_("{file}, line {line}: {why}", file=path.name, line=each.line, why=each.fault) for each in faulty]
    if left_over := [each.name for each in new if each.fault]:
        mistakes.insert(0, f"{path.name}: " + sentences(no_room(), _("Left out: {names}", names=joined(left_over))))
    return mistakes[:MOST_MISTAKES]

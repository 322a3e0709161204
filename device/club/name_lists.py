"""Checks the names in a list, whether it is a file or was pasted into the organiser's page."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from device.files.names import written_names
from device.files.text import MOST_MISTAKES, read_text
from device.problem import Problem
from device.spelling import plain_spelling, typed_name
from device.wording import _
from rules import Illegal

NAMES_FILE = "names.txt"
IsKnown = Callable[[str], object]


class Listed(NamedTuple):
    line: int
    name: str
    fault: str = ""
    is_repeat: bool = False


def listed_names(text: str, is_known: IsKnown) -> Iterator[Listed]:
    spellings = set()
    for line, written in written_names(text, is_known):
        try:
            name = typed_name(written)
        except Illegal as fault:
            yield Listed(line, written, str(fault))
        else:
            yield Listed(line, name, is_repeat=plain_spelling(name) in spellings)
            spellings.add(plain_spelling(name))


def names_in(path: Path, most: int, is_known: IsKnown = lambda line: False) -> tuple[list[str], list[str]]:
    """Return the names that can be used, and what is wrong with the rest."""
    try:
        text = read_text(path)
    except Problem as problem:
        return [], [f"{path.name}: {problem}"]
    if text.startswith("{\\rtf"):
        return [], [f"{path.name}: " + _("it is not a text file; save it as plain text in UTF-8")]
    names: list[str] = []
    faults: list[tuple[int, str]] = []
    for listed in (listed for listed in listed_names(text, is_known) if not listed.is_repeat):
        if listed.fault:
            faults.append((listed.line, listed.fault))
        elif len(names) < most:
            names.append(listed.name)
        else:
            faults.append((listed.line, _("Only {most} names are kept, so the rest are left out", most=most)))
            break
    mistakes = [_("{file}, line {line}: {why}", file=path.name, line=line, why=why) for line, why in faults]
    return names, mistakes[:MOST_MISTAKES]

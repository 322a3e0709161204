"""A lost magnet can kill a child, so every table is told of it until somebody says that it is found."""

from collections.abc import Callable, Iterable
from functools import partial

from device.flows.choices import Option, ask, notice
from device.flows.console import Console
from device.flows.shared import Shared
from device.flows.view import Emblem
from device.storage.memory import Stored
from device.wording import _, colour_word, joined, sentences
from rules.shower import COLOURS

MISSING = Stored(
    "device missing magnets", list[str](), lambda stored: [colour for colour in COLOURS if colour in stored]
)
"""The colours of which a marble is lost."""


def note_missing(room: Shared, colours: Iterable[str]) -> None:
    room.memory.set(MISSING, [*room.memory.get(MISSING), *colours])


def _doctor() -> str:
    return _("If anyone may have swallowed one, call a doctor now")


def _plea(room: Shared) -> str:
    colours = [colour_word(colour) for colour in room.memory.get(MISSING)]
    return _("Please look for these: {colours}", colours=joined(colours))


def still_missing(room: Shared) -> str:
    """Return the warning, or nothing if no magnet is lost."""
    return sentences(_plea(room), _doctor()) if room.memory.get(MISSING) else ""


def ask_if_found(console: Console, then: Callable[[], object] = lambda: None) -> None:
    def found() -> None:
        console.room.memory.set(MISSING, [])
        then()

    answers = [notice(_("Still missing"), _doctor()), Option(_("Found them"), found, note=_doctor())]
    ask(console, _("The missing magnets"), _plea(console.room), answers)


def found_option(console: Console) -> list[Option]:
    if not (warning := still_missing(console.room)):
        return []
    return [Option(_("The missing magnets"), partial(ask_if_found, console), note=warning, picture=Emblem("magnet"))]

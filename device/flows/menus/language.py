"""Choosing the language, by someone who may not read the present one."""

from collections.abc import Callable

from device import languages
from device.flows.choices import pick
from device.flows.console import Console
from device.wording import _


def other_languages(console: Console) -> str:
    """Return the shipped languages but the present one, each by its own name."""
    present = console.room.settings.now.language.partition("_")[0]
    return " · ".join(name for code, name in languages.SHIPPED.items() if code != present)


def choose_language(console: Console, then: Callable[[], object] = lambda: None) -> None:
    room = console.room
    names = languages.choices(room.settings.path.parent)

    def take(code: str) -> None:
        room.change_setting("language", code)
        then()

    notes = {code: _("Machine-translated") for code in languages.SHIPPED if code != "en"}
    pick(console, _("Settings"), _("Language"), names, room.settings.now.language, take, notes)

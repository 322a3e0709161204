"""Choosing the language, by someone who may not read the present one."""

from collections.abc import Callable
from functools import partial

from device import languages
from device.flows.choices import Option, ask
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

    def option(code: str) -> Option:
        note = _("Machine-translated") if code in languages.SHIPPED and code != "en" else ""
        return Option(names[code], partial(take, code), note=note)

    present = room.settings.now.language
    ask(console, _("Settings"), _("Language"), map(option, names), [*names].index(present) if present in names else 0)

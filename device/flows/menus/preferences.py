"""The settings that can be changed with the buttons."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from device.flows.choices import Choice, Option, confirm
from device.flows.console import Console
from device.flows.menus.cameras import open_camera_search
from device.flows.menus.first_start import check_camera
from device.flows.menus.members import open_members
from device.flows.menus.phone_codes import open_codes
from device.flows.room import Room
from device.wording import _


@dataclass(frozen=True)
class Preference:
    key: str
    name: str
    labels: dict[Any, str]
    note: str = ""

    def label(self, room: Room) -> str:
        value = getattr(room.settings.now, self.key)
        return self.labels.get(value, str(value))


def preferences() -> list[Preference]:
    off_or_on = {False: _("Off"), True: _("On")}
    delays = {seconds: _("{seconds} seconds", seconds=seconds) for seconds in (0.2, 0.5, 0.75, 1.0, 1.5, 2.0)}
    which_pictures = _("Only of readings that you correct, to help mend faults")
    return [
        Preference("volume", _("Volume"), {percent: f"{percent}%" for percent in range(0, 101, 10)}),
        Preference("speed", _("Voice speed"), {words: str(words) for words in range(90, 211, 20)}, _("Words a minute")),
        Preference("repeat_delay", _("Button delay"), delays, _("A longer delay helps a shaky hand")),
        Preference("count_first", _("Count first"), off_or_on, _("The child counts the spots before I say the number")),
        Preference("keep_pictures", _("Keep pictures"), off_or_on, which_pictures),
        Preference("web", _("Phone page"), off_or_on, _("Phones and TVs on your network can join in")),
    ]


class _Adjust(Choice):
    """The voice follows the arrows at once, so that it can be set by ear. FIX puts the old value back."""

    def __init__(self, console: Console, preference: Preference) -> None:
        self._key, self._before = preference.key, getattr(console.room.settings.now, preference.key)
        self._values = sorted({*preference.labels, self._before})
        options = [
            Option(preference.labels.get(v, str(v)), partial(self._set, v), note=preference.note) for v in self._values
        ]
        super().__init__(console, _("Settings"), preference.name, lambda: options, self._values.index(self._before))

    def _try(self, value: Any) -> None:
        if self._key in ("volume", "speed"):
            self.room.settings.now = replace(self.room.settings.now, **{self._key: value})

    def choose(self, index: int) -> None:
        super().choose(index)
        self._try(self._values[index])

    def on_fix(self) -> None:
        self._try(self._before)
        super().on_fix()

    def _set(self, value: object) -> None:
        self.room.change_setting(self._key, value)
        self.console.close()
        if self._key == "web" and value:
            open_codes(self.console)


def open_settings_menu(console: Console) -> None:
    room, title = console.room, _("Settings")

    def adjust(preference: Preference) -> None:
        console.open(_Adjust(console, preference))

    def erase() -> None:
        room.erase()
        console.table.tell(_("Everything is erased"))

    def options() -> list[Option]:
        listed = [Option(f"{p.name}: {p.label(room)}", partial(adjust, p), note=p.note) for p in preferences()]
        if room.web_addresses():
            listed.append(Option(_("Show the phone code"), partial(open_codes, console)))
        if console.table.camera.works:
            privacy = _("It looks at the table only, and films nobody")
            listed.append(Option(_("Aim the camera"), partial(check_camera, console), note=privacy))
        if room.camera_finder:
            listed.append(Option(_("Find the cameras"), partial(open_camera_search, console, room.camera_finder)))
        note = _("All names, games, results and pictures go")
        return [
            *listed,
            Option(_("Names"), partial(open_members, console)),
            Option(_("Erase names and games"), partial(confirm, console, title, _("Erase everything?"), erase, note)),
        ]

    console.open(Choice(console, title, _("What shall I change?"), options))

"""The settings that can be changed with the buttons."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from device import languages
from device.flows.choices import Choice, Option, confirm
from device.flows.console import Console
from device.flows.menus.camera_choice import choose_camera
from device.flows.menus.cameras import open_camera_search
from device.flows.menus.first_start import check_buttons, check_camera
from device.flows.menus.language import choose_language
from device.flows.menus.members import erase_and_tell, open_members
from device.flows.menus.phone_codes import open_codes
from device.flows.menus.upkeep import ask_to_leave_for_login, open_report
from device.flows.menus.wifi import open_wifi
from device.flows.room import Room
from device.flows.view import Emblem
from device.system import board
from device.system.sound_cards import sound_cards
from device.wording import _

TRIED_AT_ONCE = ("volume", "speed", "theme")


@dataclass(frozen=True)
class Preference:
    key: str
    name: str
    labels: dict[Any, str]
    note: str = ""
    heading: str = ""
    sign: str = "settings"

    def label(self, room: Room) -> str:
        value = getattr(room.settings.now, self.key)
        return self.labels.get(value, str(value))


def headings() -> tuple[str, str, str, str, str, str]:
    """Return the groups of the menu, the most used first."""
    return _("Sound"), _("Screen"), _("Playing"), _("Phones"), _("Names and privacy"), _("Camera and buttons")


def _of_the_hardware() -> list[Preference]:
    """A laptop turns its own screen and chooses its own speaker."""
    sound, screen, *_others, machine = headings()
    hertz = {50: "50 Hz", 60: "60 Hz"}
    mains = Preference("mains_hertz", _("Mains"), hertz, _("60 Hz in most of the Americas"), machine, "bell")
    if not board.is_appliance():
        return [mains]
    speakers = {"auto": _("Automatic")} | {card.name: card.name for card in sound_cards()}
    turns = {degrees: f"{degrees}°" for degrees in (0, 90, 180, 270)}
    off_or_on, for_marbles = {False: _("Off"), True: _("On")}, _("Only the 120 cm marble circle needs it")
    return [
        Preference("speaker", _("Speaker"), speakers, "", sound, "speaker"),
        Preference("rotation", _("Turn the screen"), turns, _("Clockwise"), screen, "undo"),
        mains,
        Preference("full_resolution", _("Full resolution"), off_or_on, for_marbles, machine, "camera"),
    ]


def preferences(room: Room) -> list[Preference]:
    off_or_on = {False: _("Off"), True: _("On")}
    delays = {seconds: _("{seconds} seconds", seconds=seconds) for seconds in (0.2, 0.5, 0.75, 1.0, 1.5, 2.0)}
    which_pictures = _("Only of readings that you correct, to help mend faults")
    speeds = {words: str(words) for words in range(90, 211, 20)}
    themes = {"light": _("Light"), "dark": _("Dark"), "large": _("Very large")}
    asking = _("I ask how many dots, unless a child has chosen other help")
    sound, screen, play, phones, privacy, _machine = headings()
    return [
        Preference("volume", _("Volume"), {n: f"{n}%" for n in range(0, 101, 10)}, "", sound, "speaker"),
        Preference("speed", _("Voice speed"), speeds, _("Words a minute"), sound, "clock"),
        Preference("sounds", _("Sounds"), off_or_on, "", sound, "bell"),
        Preference("language", _("Language"), languages.choices(room.settings.path.parent), "", screen, "globe"),
        Preference("theme", _("Look"), themes, "", screen, "eye"),
        Preference("drawings", _("Drawings"), off_or_on, "", screen, "pencil"),
        Preference("animations", _("Animations"), off_or_on, "", screen, "play"),
        Preference("repeat_delay", _("Button delay"), delays, _("A longer delay helps a shaky hand"), play, "clock"),
        Preference("count_first", _("Count first"), off_or_on, asking, play, "book"),
        Preference("web", _("Phone page"), off_or_on, _("Phones and TVs on your network can join in"), phones, "phone"),
        Preference("keep_pictures", _("Keep pictures"), off_or_on, which_pictures, privacy, "camera"),
        *_of_the_hardware(),
    ]


class _Adjust(Choice):
    """The voice and the look follow the arrows at once, to be set by ear and eye. FIX puts the old value back."""

    def __init__(self, console: Console, preference: Preference) -> None:
        self._key, self._before = preference.key, getattr(console.room.settings.now, preference.key)
        self._values = sorted({*preference.labels, self._before})
        options = [
            Option(preference.labels.get(v, str(v)), partial(self._set, v), note=preference.note) for v in self._values
        ]
        super().__init__(console, _("Settings"), preference.name, lambda: options, self._values.index(self._before))

    def _try(self, value: Any) -> None:
        if self._key in TRIED_AT_ONCE:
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
        if preference.key == "language":
            choose_language(console, then=reopen)
        else:
            console.open(_Adjust(console, preference))

    def reopen() -> None:
        console.close_all()  # the open menus have their titles in the old language
        open_settings_menu(console)

    def entry(heading: str, sign: str, label: str, action: Callable[[], object], note: str = "") -> Option:
        return Option(label, action, note=note, picture=Emblem(sign), heading=heading)

    def options() -> list[Option]:
        *_others, phones, privacy, machine = order = headings()
        listed = [entry(privacy, "people", _("Names"), partial(open_members, console))]
        for p in preferences(room):
            listed.append(replace(entry(p.heading, p.sign, p.name, partial(adjust, p), p.note), value=p.label(room)))
        if room.web_addresses():
            listed.append(entry(phones, "globe", _("Show the phone code"), partial(open_codes, console)))
        if room.wifi:
            listed.append(entry(phones, "wifi", _("Wi-Fi"), partial(open_wifi, console, room.wifi)))
        if console.table.camera.works:
            films_nobody = _("It looks at the table only, and films nobody")
            listed.append(entry(machine, "camera", _("Aim the camera"), partial(check_camera, console), films_nobody))
        if room.camera_finder:
            choose = partial(choose_camera, console, room.camera_finder)
            listed.append(entry(machine, "camera", _("Choose the camera"), choose))
            find = partial(open_camera_search, console, room.camera_finder)
            listed.append(entry(machine, "table", _("Find the cameras"), find))
        listed.append(entry(machine, "tick", _("Test the buttons"), partial(check_buttons, console)))
        listed.append(entry(machine, "tick", _("Check everything"), partial(open_report, console, room.check_up)))
        if room.has_login:
            listed.append(entry(machine, "power", _("Leave for a login"), partial(ask_to_leave_for_login, console)))
        note = _("All names, games, results and pictures go")
        sure = partial(
            confirm, console, title, _("Erase everything?"), partial(erase_and_tell, console, room.erase), note
        )
        listed.append(entry(privacy, "cross-out", _("Erase names and games"), sure))
        return sorted(listed, key=lambda option: order.index(option.heading or order[-1]))

    console.open(Choice(console, title, _("What shall I change?"), options))

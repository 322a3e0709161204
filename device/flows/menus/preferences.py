"""The settings that can be changed with the buttons."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from device import languages
from device.flows.choices import Choice, Option, confirm, numerals, off_and_on
from device.flows.console import Console
from device.flows.menus.camera_choice import choose_camera
from device.flows.menus.cameras import open_camera_search
from device.flows.menus.first_start import check_buttons, check_camera
from device.flows.menus.language import choose_language
from device.flows.menus.members import erase_and_tell, open_members
from device.flows.menus.phone_codes import open_codes
from device.flows.menus.upkeep import ask_to_leave_for_login, open_report
from device.flows.menus.wifi import WifiPage
from device.flows.room import Room
from device.flows.view import Emblem
from device.system import board
from device.system.sound_cards import sound_cards
from device.wording import _

TRIED_AT_ONCE = ("volume", "speed", "theme")  # these follow the arrows, to be set by ear and eye


@dataclass(frozen=True)
class Preference:
    key: str
    name: str
    labels: dict[Any, str]
    emblem: str
    note: str = ""

    def label(self, room: Room) -> str:
        value = getattr(room.settings.now, self.key)
        return self.labels.get(value, str(value))


def _by_heading(room: Room) -> dict[str, list[Preference]]:
    """Return the settings in their groups, the most used first."""
    switch = off_and_on()
    volumes = {percent: f"{percent}%" for percent in range(0, 101, 10)}
    themes = {"light": _("Light"), "dark": _("Dark"), "large": _("Very large")}
    delays = {seconds: _("{seconds} seconds", seconds=seconds) for seconds in (0.2, 0.5, 0.75, 1.0, 1.5, 2.0)}
    asking = _("I ask how many dots, unless a child has chosen other help")
    which_pictures = _("Only of readings that you correct, to help mend faults")
    sound = [
        Preference("volume", _("Volume"), volumes, "speaker"),
        Preference("speed", _("Voice speed"), numerals(range(90, 211, 20)), "clock", _("Words a minute")),
        Preference("sounds", _("Sounds"), switch, "bell"),
    ]
    screen = [
        Preference("language", _("Language"), languages.choices(room.settings.path.parent), "globe"),
        Preference("theme", _("Look"), themes, "eye"),
        Preference("drawings", _("Drawings"), switch, "pencil"),
        Preference("animations", _("Animations"), switch, "play"),
    ]
    playing = [
        Preference("repeat_delay", _("Button delay"), delays, "clock", _("A longer delay helps a shaky hand")),
        Preference("count_first", _("Count first"), switch, "book", asking),
    ]
    phones = [Preference("web", _("Phone page"), switch, "phone", _("Phones and TVs on your network can join in"))]
    privacy = [Preference("keep_pictures", _("Keep pictures"), switch, "camera", which_pictures)]
    hertz = {50: "50 Hz", 60: "60 Hz"}
    hardware = [Preference("mains_hertz", _("Mains"), hertz, "bell", _("60 Hz in most of the Americas"))]
    if board.is_appliance():  # a laptop turns its own screen and chooses its own speaker
        speakers = {"auto": _("Automatic")} | {card.name: card.name for card in sound_cards()}
        turns = {degrees: f"{degrees}°" for degrees in (0, 90, 180, 270)}
        for_marbles = _("Only the 120 cm marble circle needs it")
        sound.append(Preference("speaker", _("Speaker"), speakers, "speaker"))
        screen.append(Preference("rotation", _("Turn the screen"), turns, "undo", _("Clockwise")))
        hardware.append(Preference("full_resolution", _("Full resolution"), switch, "camera", for_marbles))
    return {
        _("Sound"): sound,
        _("Screen"): screen,
        _("Playing"): playing,
        _("Phones"): phones,
        _("Names and privacy"): privacy,
        _("Camera and buttons"): hardware,
    }


def preferences(room: Room) -> list[Preference]:
    return [preference for group in _by_heading(room).values() for preference in group]


class _Adjust(Choice):
    """Changes one setting. Unless NEXT takes the new value, the old one is put back."""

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

    def on_close(self) -> None:
        if getattr(self.room.settings.now, self._key) == self._values[self.index]:  # else the organiser has set it
            self._try(self._before)

    def _set(self, value: object) -> None:
        self.console.close()
        self.room.change_setting(self._key, value)
        if self._key == "web" and value:
            open_codes(self.console)


def _entry(label: str, emblem: str, action: Callable[[], object], note: str = "") -> Option:
    return Option(label, action, note=note, picture=Emblem(emblem))


def _phone_entries(console: Console) -> Iterator[Option]:
    if console.room.web_addresses():
        yield _entry(_("Show the phone code"), "globe", partial(open_codes, console))
    if wifi := console.room.wifi:
        yield _entry(_("Wi-Fi"), "wifi", lambda: console.open(WifiPage(console, wifi)))


def _hardware_entries(console: Console) -> Iterator[Option]:
    room = console.room
    if console.table.camera.works:
        films_nobody = _("It looks at the table only, and films nobody")
        yield _entry(_("Aim the camera"), "camera", partial(check_camera, console), films_nobody)
    if finder := room.camera_finder:
        yield _entry(_("Choose the camera"), "camera", partial(choose_camera, console, finder))
        yield _entry(_("Find the cameras"), "table", partial(open_camera_search, console, finder))
    yield _entry(_("Test the buttons"), "tick", partial(check_buttons, console))
    yield _entry(_("Check everything"), "tick", partial(open_report, console, room.check_up))
    if room.has_login:
        yield _entry(_("Leave for a login"), "power", partial(ask_to_leave_for_login, console))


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

    def setting(preference: Preference) -> Option:
        entry = _entry(preference.name, preference.emblem, partial(adjust, preference), preference.note)
        return replace(entry, value=preference.label(room))

    def erase() -> None:
        note = _("All names, games, results and pictures go")
        confirm(console, title, _("Erase everything?"), partial(erase_and_tell, console, room.erase), note)

    def options() -> list[Option]:
        groups = {heading: [*map(setting, group)] for heading, group in _by_heading(room).items()}
        groups[_("Phones")] += _phone_entries(console)
        groups[_("Names and privacy")].insert(0, _entry(_("Names"), "people", partial(open_members, console)))
        groups[_("Names and privacy")].append(_entry(_("Erase names and games"), "cross-out", erase))
        groups[_("Camera and buttons")] += _hardware_entries(console)
        return [replace(option, heading=heading) for heading, group in groups.items() for option in group]

    console.open(Choice(console, title, _("What shall I change?"), options))

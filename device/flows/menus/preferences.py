"""The settings that can be changed with the buttons."""

import secrets
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from device.flows.choices import Choice, Option, confirm
from device.flows.console import Console
from device.flows.household import Household
from device.flows.menus.first_start import check_camera
from device.flows.view import Code
from device.wording import _

WEB_KEYS = "device web keys"


@dataclass(frozen=True)
class Preference:
    key: str
    name: str
    labels: dict[Any, str]
    note: str = ""

    def label(self, home: Household) -> str:
        value = getattr(home.settings.now, self.key)
        return self.labels.get(value, str(value))


def preferences() -> list[Preference]:
    off_or_on = {False: _("Off"), True: _("On")}
    delays = {seconds: _("{seconds} seconds", seconds=seconds) for seconds in (0.2, 0.5, 0.75, 1.0, 1.5, 2.0)}
    return [
        Preference("volume", _("Volume"), {percent: f"{percent}%" for percent in range(0, 101, 10)}),
        Preference("speed", _("Voice speed"), {words: str(words) for words in range(90, 211, 20)}, _("Words a minute")),
        Preference("repeat_delay", _("Button delay"), delays, _("A longer delay helps a shaky hand")),
        Preference("count_first", _("Count first"), off_or_on, _("The child counts the spots before I say the number")),
        Preference(
            "keep_pictures", _("Keep pictures"), off_or_on, _("Only of readings that you correct, to help mend faults")
        ),
        Preference("web", _("Phone page"), off_or_on, _("Phones and TVs on your network can join in")),
    ]


def web_keys(home: Household, renew: bool = False) -> dict[str, str]:
    if renew or not home.library.recall(WEB_KEYS):
        home.library.remember(WEB_KEYS, {role: secrets.token_urlsafe(16) for role in ("play", "watch")})
    return dict(home.library.recall(WEB_KEYS))


def open_codes(console: Console) -> None:
    home, title = console.home, _("Phone page")

    def options() -> list[Option]:
        if (addresses := home.web_addresses()) is None:
            return [Option(_("Back"), console.close, note=_("The phone page is not running"))]
        renew = partial(
            confirm, console, title, _("Make new codes?"), partial(web_keys, home, True), _("The old ones stop working")
        )
        return [
            Option(_("To play"), console.close, feature=Code(addresses[0])),
            Option(_("To watch"), console.close, feature=Code(addresses[1]), note=addresses[1]),
            Option(_("Make new codes"), renew),
        ]

    console.open(Choice(console, title, _("Scan the code"), options))


class _Adjust(Choice):
    """The voice follows the arrows at once, so that it can be set by ear. FIX puts the old value back."""

    def __init__(self, console: Console, preference: Preference) -> None:
        self._key, self._before = preference.key, getattr(console.home.settings.now, preference.key)
        self._values = sorted({*preference.labels, self._before})
        options = [
            Option(preference.labels.get(v, str(v)), partial(self._set, v), note=preference.note) for v in self._values
        ]
        super().__init__(console, _("Settings"), preference.name, lambda: options, self._values.index(self._before))

    def _try(self, value: Any) -> None:
        if self._key in ("volume", "speed"):
            self.home.settings.now = replace(self.home.settings.now, **{self._key: value})

    def choose(self, index: int) -> None:
        super().choose(index)
        self._try(self._values[index])

    def on_fix(self) -> None:
        self._try(self._before)
        super().on_fix()

    def _set(self, value: object) -> None:
        self.home.change_setting(self._key, value)
        self.console.close()
        if self._key == "web" and value:
            open_codes(self.console)


def open_settings(console: Console) -> None:
    home, title = console.home, _("Settings")

    def adjust(preference: Preference) -> None:
        console.open(_Adjust(console, preference))

    def erase() -> None:
        home.erase()
        console.go_home()
        console.tell(_("Everything is erased"))

    def options() -> list[Option]:
        listed = [Option(f"{p.name}: {p.label(home)}", partial(adjust, p), note=p.note) for p in preferences()]
        if home.web_addresses():
            listed.append(Option(_("Show the phone code"), partial(open_codes, console)))
        if console.camera_works:
            listed.append(
                Option(
                    _("Aim the camera"),
                    partial(check_camera, console),
                    note=_("It looks at the table only, and films nobody"),
                )
            )
        note = _("All names, games, results and pictures go")
        return [
            *listed,
            Option(_("Erase names and games"), partial(confirm, console, title, _("Erase everything?"), erase, note)),
        ]

    console.open(Choice(console, title, _("What shall I change?"), options))

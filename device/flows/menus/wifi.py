"""Switches the device's own network on and off, and shows the code that joins it. No phone can switch it on."""

from dataclasses import replace
from functools import partial

from device.flows.choices import Choice, Option, ask, confirm, notice, pick
from device.flows.console import Console
from device.flows.menus.phone_codes import open_codes
from device.flows.view import Code, Emblem
from device.system.addresses import local_name
from device.system.wifi.countries import countries
from device.system.wifi.state import Mode, Network, Obstacle, Radio, in_words
from device.wording import _


def _choose_country(console: Console, wifi: Radio) -> None:
    """Ask for the country, by its first letter first, since there are too many for the arrows."""
    names, title, question = countries(), _("Wi-Fi"), _("Which country is this?")

    def among(letter: str) -> None:
        beginning_so = {code: name for code, name in names.items() if name.startswith(letter)}
        pick(console, title, question, beginning_so, None, wifi.set_country)

    if letters := {name[0]: name[0] for name in sorted(names.values())}:
        pick(console, title, _("Your country's first letter, in English"), letters, None, among)
    else:
        ask(console, title, question, [notice(_("Back"), _("The list of countries is missing"))])


class WifiPage(Choice):
    def __init__(self, console: Console, wifi: Radio) -> None:
        super().__init__(console, _("Wi-Fi"), "", self._options)
        self._wifi, self._shown = wifi, wifi.state
        self.question = in_words(self._shown)

    def tick(self) -> None:
        """Follow the radio, which changes on another thread. Doing so only here keeps a press to what was on show."""
        if self._shown != self._wifi.state:
            self._shown, self.index, self.has_stepped = self._wifi.state, 0, False
            self.question = in_words(self._shown)

    def _use_own(self) -> None:
        self.room.change_setting("web", True)  # the network is for nothing else
        self._wifi.set_mode(Mode.OWN)

    def _joining(self, own: Network) -> Option:
        note = _("Password: {password}", password=own.password)
        go_on = partial(open_codes, self.console)
        return Option(_("Scan to join"), go_on, note=note, feature=Code(own.joining_code), picture=Emblem("wifi"))

    def _options(self) -> list[Option]:
        state, set_mode = self._shown, self._wifi.set_mode
        leaves = _("For a room with no Wi-Fi. I leave any other, and switch the phone page on")
        use_own = Option(_("Use my own network"), self._use_own, note=leaves, picture=Emblem("wifi"))
        choose_country = partial(_choose_country, self.console, self._wifi)
        country = Option(_("Set the country"), choose_country, picture=Emblem("flag"))
        if state.obstacle is Obstacle.RADIO_OFF:
            return [country]
        if state.mode is Mode.OFF:
            return [replace(use_own, label=_("Try again"), note="") if state.obstacle else use_own, country]
        if state.own:
            tries = _("I come back to my own if I find none that I know")
            house = partial(set_mode, Mode.HOUSE_FIRST)
            listed = [
                self._joining(state.own),
                Option(_("Try the house network"), house, note=tries, picture=Emblem("globe")),
            ]
        elif state.house:
            name = _("Phones there find me at {name}", name=local_name())
            listed = [
                Option(_("Show the phone code"), partial(open_codes, self.console), note=name, picture=Emblem("phone")),
                use_own,
            ]
        else:
            listed = [Option(_("Back"), self.console.close, picture=Emblem("undo"))]
        question, forgets = _("Switch my own network off?"), _("Next time it has a new name and password")
        off = partial(confirm, self.console, self.title, question, partial(set_mode, Mode.OFF), forgets)
        return [*listed, Option(_("Switch my network off"), off, picture=Emblem("power"))]

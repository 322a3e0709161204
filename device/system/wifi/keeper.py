"""Decides which network the radio should be on.

All that lasts is kept by NetworkManager: the device's own network is switched on while its profile exists. So no backup
holds a password, and none can switch the network on.
"""

import secrets
import uuid
from typing import NamedTuple

from device.clocks import Clock
from device.system.wifi.network_manager import NetworkManager, Profile, Sections, access_point, client
from device.system.wifi.state import Mode, Network, Obstacle, WifiState
from device.wording import _

OWN_TITLE = "Umpire's own network"
OWN_UUID = "6f1d3c52-8a47-4b0e-9d35-2c7e5a90b1f4"
HOUSE_TITLE = "Umpire's house network"
PATIENCE_SECONDS = 45  # with no network, before the device starts its own
ASK_AGAIN_SECONDS = 15  # between requests for the house network meanwhile
# None of these can be taken for another on a small screen, and all are on a TV's first keyboard.
PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz"
PASSWORD_LENGTH = 12  # letters, which give 54 bits


def _new_network() -> Network:
    """The name changes with the password, or phones would keep trying the old one."""
    password = "".join(secrets.choice(PASSWORD_LETTERS) for _ in range(PASSWORD_LENGTH))
    return Network(f"Umpire {secrets.randbelow(9000) + 1000}", password)


def _own_profile(network: Network, mode: Mode) -> Sections:
    return access_point(OWN_TITLE, OWN_UUID, network.name, network.password, at_boot=mode is Mode.OWN)


class _Attempt(NamedTuple):
    """At joining a house network that the organiser has just given."""

    name: str
    profile: str
    link: str


class Keeper:
    def __init__(self, manager: NetworkManager, clock: Clock) -> None:
        self._manager, self._clock = manager, clock
        self._waiting_since = self._asked_at = clock()
        self._attempt: _Attempt | None = None
        self._not_joined = ""

    def _own(self) -> Profile | None:
        return next((profile for profile in self._manager.profiles() if profile.title == OWN_TITLE), None)

    def _house(self) -> Profile | None:
        """Return the network that the organiser gave, or else one that was set up when the card was written."""
        known = (profile for profile in self._manager.profiles() if profile.title != OWN_TITLE and profile.at_boot)
        return min(known, key=lambda profile: profile.title != HOUSE_TITLE, default=None)

    def _ask_for_house(self, radio: str) -> None:
        """After one broken handshake NetworkManager never joins a network again by itself, so it must be told."""
        house = self._house()
        self._asked_at = self._clock()
        self._not_joined = house.name if house else _("The house network")
        if house:
            self._manager.activate(house.path, radio)

    def _network(self, own: Profile) -> Network:
        return Network(own.name, self._manager.password(own.path))

    def _working_radio(self) -> str | None:
        return self._manager.radio() if self._manager.radio_is_on() else None

    def _activate(self, profile: str, radio: str) -> str:
        self._waiting_since = self._clock()
        return self._manager.activate(profile, radio)

    def _give_up_attempt(self) -> None:
        attempt, self._attempt = self._attempt, None
        if attempt:
            self._manager.delete(attempt.profile)

    def set_mode(self, mode: Mode) -> None:
        self._give_up_attempt()
        self._not_joined = ""
        own, radio = self._own(), self._working_radio()
        if mode is Mode.OFF:
            if own:
                self._manager.delete(own.path)
            return
        if radio is None:
            return
        if own:
            self._manager.update(own.path, _own_profile(self._network(own), mode))
        profile = own.path if own else self._manager.add(_own_profile(_new_network(), mode))
        self._waiting_since = self._clock()
        is_on_own = (link := self._manager.link_of(radio)) and link.profile == profile
        if mode is Mode.HOUSE_FIRST and is_on_own:
            self._ask_for_house(radio)
        elif mode is Mode.OWN and not is_on_own:
            self._activate(profile, radio)

    def join(self, house: Network) -> None:
        """Try a house network. Only with its own to fall back on, or a slip would cut the device off."""
        self._give_up_attempt()
        if self._own() and (radio := self._working_radio()):
            profile = self._manager.add(client(HOUSE_TITLE, str(uuid.uuid4()), house.name, house.password))
            self._attempt = _Attempt(house.name, profile, self._activate(profile, radio))
            self._not_joined = ""

    def _out_of_patience(self) -> bool:
        return self._clock() - self._waiting_since > PATIENCE_SECONDS

    def _follow(self, attempt: _Attempt, own: Profile, radio: str) -> None:
        link = self._manager.link(attempt.link)
        if link and link.is_up:
            self._attempt = None
            self._manager.update(own.path, _own_profile(self._network(own), Mode.HOUSE_FIRST))
            for profile in self._manager.profiles():
                if profile.title == HOUSE_TITLE and profile.path != attempt.profile:
                    self._manager.delete(profile.path)
        elif link is None or self._out_of_patience():
            self._not_joined = attempt.name
            self._give_up_attempt()
            self._activate(own.path, radio)

    def _fall_back_if_lost(self, own: Profile, radio: str) -> None:
        if (link := self._manager.link_of(radio)) and link.is_up:
            self._waiting_since = self._asked_at = self._clock()
        elif self._out_of_patience():
            self._activate(own.path, radio)
        elif link is None and not own.at_boot and self._clock() - self._asked_at > ASK_AGAIN_SECONDS:
            self._ask_for_house(radio)

    def look(self) -> WifiState:
        """Do whatever has become due, and say how things stand."""
        if (own := self._own()) and (radio := self._working_radio()):
            if self._attempt:
                self._follow(self._attempt, own, radio)
            else:
                self._fall_back_if_lost(own, radio)
        return self.state()

    def state(self) -> WifiState:
        own, radio = self._own(), self._manager.radio()
        mode = Mode.OFF if own is None else Mode.OWN if own.at_boot else Mode.HOUSE_FIRST
        if radio is None or not self._manager.radio_is_on():
            return WifiState(mode, obstacle=Obstacle.RADIO_OFF if radio else Obstacle.NO_RADIO)
        if self._attempt:
            return WifiState(mode, joining=self._attempt.name)
        link = self._manager.link_of(radio)
        up = next((p for p in self._manager.profiles() if link and link.is_up and p.path == link.profile), None)
        if own and up == own:
            return WifiState(mode, own=self._network(own), not_joined=self._not_joined)
        return WifiState(mode, house=up.name if up else "")

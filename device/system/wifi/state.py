"""How the Wi-Fi stands, as plain data."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, Protocol

from device.problem import Problem
from device.wording import _

OWN_ADDRESS = "10.42.0.1"
LONGEST_NAME = 32  # bytes of an SSID


class Mode(Enum):
    OFF = auto()
    """Umpire leaves the Wi-Fi alone."""
    OWN = auto()
    HOUSE_FIRST = auto()


class Obstacle(Enum):
    NO_MANAGER = auto()
    NO_RADIO = auto()
    RADIO_OFF = auto()
    REFUSED = auto()


class Network(NamedTuple):
    name: str
    password: str

    @property
    def joining_code(self) -> str:
        """The text of a QR code that a phone's camera offers to join."""
        name, password = (re.sub(r'([\\;,:"])', r"\\\1", text) for text in (self.name, self.password))
        return f"WIFI:T:WPA;S:{name};P:{password};;"


@dataclass(frozen=True)
class WifiState:
    mode: Mode = Mode.OFF
    own: Network | None = None
    """Its own network, while that is up."""
    house: str = ""
    """The name of another network, while that is up."""
    joining: str = ""
    not_joined: str = ""
    """The network that the last attempt failed to join."""
    obstacle: Obstacle | None = None


class Radio(Protocol):
    """No call waits. What comes of it shows in `state`, which any thread may read."""

    state: WifiState

    def set_mode(self, mode: Mode) -> None: ...

    def join(self, house: Network) -> None: ...

    def set_country(self, code: str) -> None: ...


def house_network(name: str, password: str) -> Network:
    """Refuse what no Wi-Fi network can have, while the organiser is still connected to hear why."""
    if not name.isprintable() or not 0 < len(name.encode()) <= LONGEST_NAME:
        raise Problem(_("A network's name has 1 to 32 letters"))
    if not password.isprintable() or not re.fullmatch(rb"|.{8,63}|[0-9a-fA-F]{64}", password.encode()):
        raise Problem(_("A Wi-Fi password has 8 to 63 letters. Leave it empty for an open network"))
    return Network(name, password)


def in_words(state: WifiState) -> str:
    if state.obstacle:
        return {
            Obstacle.NO_MANAGER: _("NetworkManager does not answer"),
            Obstacle.NO_RADIO: _("This device has no Wi-Fi"),
            Obstacle.RADIO_OFF: _("Wi-Fi is blocked until its country is set"),
            Obstacle.REFUSED: _("Umpire may not change the Wi-Fi: install it again"),
        }[state.obstacle]
    if state.joining:
        return _("Joining {network}", network=state.joining)
    if state.own and state.not_joined:
        return _("{house} could not be joined, so I am on {network}", house=state.not_joined, network=state.own.name)
    if state.own or state.house:
        return _("I am on {network}", network=state.own.name if state.own else state.house)
    return _("I am on no Wi-Fi network") if state.mode is Mode.OFF else _("The network is starting")

"""The few things that Umpire asks of NetworkManager, over D-Bus."""

from contextlib import suppress
from typing import Any, NamedTuple

from device.system.wifi.state import OWN_ADDRESS

NAME = "org.freedesktop.NetworkManager"
ROOT = "/org/freedesktop/NetworkManager"
SETTINGS = f"{NAME}.Settings"
PROFILE = f"{NAME}.Settings.Connection"
DEVICE = f"{NAME}.Device"
WIRELESS = "802-11-wireless"
SECURITY = "802-11-wireless-security"
NOTHING = "/"  # the path that stands for no object
WIFI_DEVICE = 2  # NM_DEVICE_TYPE_WIFI
ACTIVATED = 2  # NM_ACTIVE_CONNECTION_STATE_ACTIVATED
NO_PROTECTED_FRAMES = 1  # NM_SETTING_WIRELESS_SECURITY_PMF_DISABLE
HIGHEST_PRIORITY = 999  # that a profile can have
ANSWER_SECONDS = 10  # the longest wait for the bus

Sections = dict[str, dict[str, tuple[str, Any]]]
"""A profile as D-Bus carries it: each value goes with the signature of its type."""


def _wireless(title: str, uuid: str, name: str) -> Sections:
    return {
        "connection": {"id": ("s", title), "uuid": ("s", uuid), "type": ("s", WIRELESS)},
        WIRELESS: {"ssid": ("ay", name.encode())},
    }


def access_point(title: str, uuid: str, name: str, password: str, at_boot: bool) -> Sections:
    sections = _wireless(title, uuid, name)
    sections["connection"] |= {"autoconnect": ("b", at_boot), "autoconnect-priority": ("i", HIGHEST_PRIORITY)}
    # Plain WPA2 on 2.4 GHz is what every Pi's radio offers and every old tablet or TV can join.
    sections[WIRELESS] |= {"mode": ("s", "ap"), "band": ("s", "bg")}
    sections[SECURITY] = {
        "key-mgmt": ("s", "wpa-psk"),
        "psk": ("s", password),
        "proto": ("as", ["rsn"]),
        "pairwise": ("as", ["ccmp"]),
        "group": ("as", ["ccmp"]),
        "pmf": ("i", NO_PROTECTED_FRAMES),
    }
    address = {"address": ("s", OWN_ADDRESS), "prefix": ("u", 24)}
    sections["ipv4"] = {"method": ("s", "shared"), "address-data": ("aa{sv}", [address])}
    sections["ipv6"] = {"method": ("s", "ignore")}
    return sections


def client(title: str, uuid: str, name: str, password: str) -> Sections:
    sections = _wireless(title, uuid, name)
    # A radio that is an access point cannot scan, so it must ask for the network by name.
    sections[WIRELESS] |= {"mode": ("s", "infrastructure"), "hidden": ("b", True)}
    if password:
        sections[SECURITY] = {"key-mgmt": ("s", "wpa-psk"), "psk": ("s", password)}
    return sections


class Profile(NamedTuple):
    path: str
    title: str  # in NetworkManager's own list
    name: str  # of the network: its SSID
    at_boot: bool


class Link(NamedTuple):
    """What the radio is connected, or connecting, to."""

    path: str
    profile: str
    is_up: bool


class BusError(Exception):
    """The bus answered with an error, whose name is the first argument."""

    @property
    def is_refusal(self) -> bool:
        return str(self.args[0]).endswith(("PermissionDenied", "AccessDenied"))


FAILURES = (BusError, OSError, ImportError)
"""Any call may raise these. The bus may be gone or silent, and an upgrade with no network goes without jeepney."""


class NetworkManager:
    """It connects to the system bus at the first call, and again after the connection has failed."""

    def __init__(self) -> None:
        self._bus: Any = None

    def close(self) -> None:
        if self._bus:
            self._bus.close()
        self._bus = None

    def _call(self, path: str, interface: str, method: str, signature: str | None = None, *values: object) -> Any:
        from jeepney import DBusAddress, DBusErrorResponse, new_method_call
        from jeepney.io.blocking import open_dbus_connection
        from jeepney.wrappers import unwrap_msg

        message = new_method_call(DBusAddress(path, NAME, interface), method, signature, values)
        try:
            self._bus = self._bus or open_dbus_connection("SYSTEM")
            answer = unwrap_msg(self._bus.send_and_get_reply(message, timeout=ANSWER_SECONDS))
        except DBusErrorResponse as error:
            raise BusError(error.name, *error.data) from error
        except OSError:
            self.close()
            raise
        return answer[0] if answer else None

    def _properties(self, path: str, interface: str) -> dict[str, Any]:
        found = self._call(path, "org.freedesktop.DBus.Properties", "GetAll", "s", interface)
        return {name: value for name, (_signature, value) in found.items()}

    def radio(self) -> str | None:
        devices = self._call(ROOT, NAME, "GetDevices")
        return next((path for path in devices if self._properties(path, DEVICE)["DeviceType"] == WIFI_DEVICE), None)

    def radio_is_on(self) -> bool:
        manager = self._properties(ROOT, NAME)
        return bool(manager["WirelessEnabled"] and manager["WirelessHardwareEnabled"])

    def link_of(self, radio: str) -> Link | None:
        path = self._properties(radio, DEVICE)["ActiveConnection"]
        return None if path == NOTHING else self.link(path)

    def link(self, path: str) -> Link | None:
        """Return nothing once it has ended, when NetworkManager soon forgets its path."""
        with suppress(BusError):
            active = self._properties(path, f"{NAME}.Connection.Active")
            if active["State"] <= ACTIVATED:
                return Link(path, active["Connection"], active["State"] == ACTIVATED)
        return None

    def profiles(self) -> list[Profile]:
        """Return the Wi-Fi profiles, but for those that belong to another user."""
        found = []
        for path in self._call(f"{ROOT}/Settings", SETTINGS, "ListConnections"):
            with suppress(BusError, KeyError):
                sections = self._call(path, PROFILE, "GetSettings")
                about, name = sections["connection"], bytes(sections[WIRELESS]["ssid"][1]).decode(errors="replace")
                found.append(Profile(path, about["id"][1], name, about.get("autoconnect", ("b", True))[1]))
        return found

    def password(self, profile: str) -> str:
        return str(self._call(profile, PROFILE, "GetSecrets", "s", SECURITY)[SECURITY]["psk"][1])

    def add(self, sections: Sections) -> str:
        return str(self._call(f"{ROOT}/Settings", SETTINGS, "AddConnection", "a{sa{sv}}", sections))

    def update(self, profile: str, sections: Sections) -> None:
        self._call(profile, PROFILE, "Update", "a{sa{sv}}", sections)

    def delete(self, profile: str) -> None:
        self._call(profile, PROFILE, "Delete")

    def activate(self, profile: str, radio: str) -> str:
        """Return the path of the link, which is not up yet."""
        return str(self._call(ROOT, NAME, "ActivateConnection", "ooo", profile, radio, NOTHING))

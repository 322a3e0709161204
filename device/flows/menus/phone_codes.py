"""The codes that let phones in."""

import secrets
from functools import partial

from device.flows.choices import Choice, Option, confirm
from device.flows.console import Console
from device.flows.room import Room
from device.flows.view import Code
from device.storage.memory import Stored
from device.wording import _

KEY_BYTES = 16
ROLES = ("play", "watch")
WEB_KEYS = Stored("device web keys", dict[str, str](), lambda stored: {role: str(stored[role]) for role in ROLES})
CAMERA_KEY = Stored("device web keys of camera", "", str)


def web_keys(room: Room, renew: bool = False) -> dict[str, str]:
    if renew or not room.memory.get(WEB_KEYS):
        room.memory.set(WEB_KEYS, {role: secrets.token_urlsafe(KEY_BYTES) for role in ROLES})
    return room.memory.get(WEB_KEYS)


def camera_role(table: int) -> str:
    return f"camera {table}"


def camera_key(room: Room, table: int, renew: bool = False) -> str:
    """Return the key that lets a phone send a table's pictures. Only the device's own screen ever shows it."""
    if renew or not room.memory.get(CAMERA_KEY.at(table)):
        room.memory.set(CAMERA_KEY.at(table), secrets.token_urlsafe(KEY_BYTES))
    return room.memory.get(CAMERA_KEY.at(table))


def joining_advice(room: Room) -> str:
    """Say how a phone reaches Umpire. On its own network, which has no internet, Android would use mobile data."""
    is_on_its_own = room.wifi and room.wifi.state.own
    return _("Switch the phone's mobile data off") if is_on_its_own else _("The phone must be on the same Wi-Fi")


def _renew_keys(room: Room) -> None:
    web_keys(room, renew=True)
    for table in room.tables:
        camera_key(room, table, renew=True)


def open_codes(console: Console) -> None:
    room, title = console.room, _("Phone page")

    def options() -> list[Option]:
        if (addresses := room.web_addresses()) is None:
            return [Option(_("Back"), console.close, note=_("The phone page is not running"))]
        make_new = partial(_renew_keys, room)
        renew = partial(confirm, console, title, _("Make new codes?"), make_new, _("The old ones stop working"))
        return [
            Option(_("To play"), console.close, feature=Code(addresses[0]), note=joining_advice(room)),
            Option(_("To watch"), console.close, feature=Code(addresses[1]), note=addresses[1]),
            Option(_("Make new codes"), renew),
        ]

    console.open(Choice(console, title, _("Scan the code"), options))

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


def web_keys(room: Room, renew: bool = False) -> dict[str, str]:
    if renew or not room.memory.get(WEB_KEYS):
        room.memory.set(WEB_KEYS, {role: secrets.token_urlsafe(KEY_BYTES) for role in ROLES})
    return room.memory.get(WEB_KEYS)


def open_codes(console: Console) -> None:
    room, title = console.room, _("Phone page")

    def options() -> list[Option]:
        if (addresses := room.web_addresses()) is None:
            return [Option(_("Back"), console.close, note=_("The phone page is not running"))]
        make_new = partial(web_keys, room, renew=True)
        renew = partial(confirm, console, title, _("Make new codes?"), make_new, _("The old ones stop working"))
        return [
            Option(_("To play"), console.close, feature=Code(addresses[0])),
            Option(_("To watch"), console.close, feature=Code(addresses[1]), note=addresses[1]),
            Option(_("Make new codes"), renew),
        ]

    console.open(Choice(console, title, _("Scan the code"), options))

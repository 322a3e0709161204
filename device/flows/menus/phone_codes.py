"""The codes that let phones in."""

import secrets
from functools import partial

from device.flows.choices import Choice, Option, confirm
from device.flows.console import Console
from device.flows.household import Household
from device.flows.view import Code
from device.wording import _

KEY_BYTES = 16
WEB_KEYS = "device web keys"


def web_keys(home: Household, renew: bool = False) -> dict[str, str]:
    if renew or not home.library.recall(WEB_KEYS):
        home.library.remember(WEB_KEYS, {role: secrets.token_urlsafe(KEY_BYTES) for role in ("play", "watch")})
    return dict(home.library.recall(WEB_KEYS))


def open_codes(console: Console) -> None:
    home, title = console.home, _("Phone page")

    def options() -> list[Option]:
        if (addresses := home.web_addresses()) is None:
            return [Option(_("Back"), console.close, note=_("The phone page is not running"))]
        make_new = partial(web_keys, home, renew=True)
        renew = partial(confirm, console, title, _("Make new codes?"), make_new, _("The old ones stop working"))
        return [
            Option(_("To play"), console.close, feature=Code(addresses[0])),
            Option(_("To watch"), console.close, feature=Code(addresses[1]), note=addresses[1]),
            Option(_("Make new codes"), renew),
        ]

    console.open(Choice(console, title, _("Scan the code"), options))

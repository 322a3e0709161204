"""Decides who may ask for what. A key in the address gives a role: to play, or only to watch."""

import secrets

from aiohttp import web

from device.web.phones import ROOM
from device.wording import _

PLAYERS_FILES = ("/results.csv", "/kit.pdf")


def role_of(request: web.Request, keys: dict[str, str]) -> str | None:
    offered = request.query.get("key", "").encode(errors="replace")
    return next((role for role, key in keys.items() if secrets.compare_digest(offered, key.encode())), None)


def _is_from_another_site(request: web.Request) -> bool:
    """A link from anywhere may open the page itself, but nothing else."""
    own = f"http://{request.host}"
    is_foreign = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    return (is_foreign and request.path != "/") or request.headers.get("Origin", own) != own


def _is_for_players(request: web.Request) -> bool:
    return request.method != "GET" or request.path in PLAYERS_FILES or request.query.get("feed", ROOM) != ROOM


def admit(request: web.Request, keys: dict[str, str]) -> None:
    if (role := role_of(request, keys)) is None:
        advice = _("Scan the code on Umpire's screen. It is in FIX, Settings, Show the phone code.")
        raise web.HTTPForbidden(text=advice)
    if _is_from_another_site(request):
        raise web.HTTPForbidden(text="Requests from other sites are refused.")
    if _is_for_players(request) and role != "play":
        raise web.HTTPForbidden(text=_("This code is only for watching."))

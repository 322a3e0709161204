"""Decides who may ask for what. A key in the address gives a role: to play, or only to watch."""

import secrets

from aiohttp import web

from device.web.phones import ROOM
from device.wording import _

FOR_WATCHERS = ("/", "/events", "/picture")
FOR_ANYONE = "/page/"
"""Scripts, styles and the font hold nothing of the users', and the page that refuses a stranger needs them."""


def role_of(request: web.Request, keys: dict[str, str]) -> str | None:
    offered = request.query.get("key", "").encode(errors="replace")
    return next((role for role, key in keys.items() if secrets.compare_digest(offered, key.encode())), None)


def _is_from_another_site(request: web.Request) -> bool:
    """A link from anywhere may open the page itself, but nothing else."""
    own = f"http://{request.host}"
    is_foreign = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    return (is_foreign and request.path != "/") or request.headers.get("Origin", own) != own


def _is_for_players(request: web.Request) -> bool:
    return request.path not in FOR_WATCHERS or request.query.get("feed", ROOM) != ROOM


def refusal(request: web.Request, keys: dict[str, str]) -> str:
    """Return why the request is refused, or nothing."""
    if request.path.startswith(FOR_ANYONE):
        return ""
    if (role := role_of(request, keys)) is None:
        return _("Scan the code on Umpire's screen")
    if _is_from_another_site(request):
        return _("Requests from other sites are refused")
    return _("This code is only for watching") if _is_for_players(request) and role != "play" else ""

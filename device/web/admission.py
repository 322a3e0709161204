"""Decides who may ask for what. A key in the address gives a role: to play, to watch, or to be a table's camera."""

import secrets

from aiohttp import web

from device.web.phones import CAMERAS, ROOM
from device.wording import _

FOR_WATCHERS = ("/", "/events", "/picture")
FOR_CAMERAS = (*FOR_WATCHERS, "/tap", "/frame")
FOR_ANYONE = "/page/"
"""Scripts, styles and the font hold nothing of the users', and the page that refuses a stranger needs them."""


def role_of(request: web.Request, keys: dict[str, str]) -> str | None:
    offered = request.query.get("key", "").encode(errors="replace")
    return next((role for role, key in keys.items() if secrets.compare_digest(offered, key.encode())), None)


def _is_from_another_site(request: web.Request) -> bool:
    """A link from anywhere may open the page itself, but nothing else."""
    own = f"{request.scheme}://{request.host}"
    is_foreign = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    return (is_foreign and request.path != "/") or request.headers.get("Origin", own) != own


def _beyond_its_role(request: web.Request, role: str) -> str:
    feed = request.query.get("feed", ROOM) if request.path == "/events" else None
    if role in CAMERAS:  # a camera's feed has the name of its role
        return "" if request.path in FOR_CAMERAS and feed in (None, role) else _("This code is only for a camera")
    if request.path == "/frame" or feed in CAMERAS:
        return _("Scan the code on Umpire's screen")
    if role == "play" or (request.path in FOR_WATCHERS and feed in (None, ROOM)):
        return ""
    return _("This code is only for watching")


def refusal(request: web.Request, keys: dict[str, str]) -> str:
    """Return why the request is refused, or nothing."""
    if request.path.startswith(FOR_ANYONE):
        return ""
    if (role := role_of(request, keys)) is None:
        return _("Scan the code on Umpire's screen")
    if _is_from_another_site(request):
        return _("Requests from other sites are refused")
    return _beyond_its_role(request, role)

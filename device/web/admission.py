"""Decides who may ask for what. A key in the address gives a role: to play, to watch, or to be a table's camera."""

import secrets

from aiohttp import web

from device.web.phones import CAMERAS, ROOM
from device.wording import _

FOR_WATCHERS = ("/", "/events", "/picture")
FOR_CAMERAS = (*FOR_WATCHERS, "/tap", "/frame")
FOR_ANYONE = "/page/"
"""Scripts, styles and the font hold nothing of the users', and the page that refuses a stranger needs them."""


def _is_from_another_site(request: web.Request) -> bool:
    """A link from anywhere may open the page itself, but nothing else."""
    own = f"{request.scheme}://{request.host}"
    is_foreign = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    return (is_foreign and request.path != "/") or request.headers.get("Origin", own) != own


class Admission:
    def __init__(self, keys: dict[str, str]) -> None:
        self.keys = keys
        """By role. The app's thread replaces this whole."""

    def role_of(self, request: web.Request) -> str:
        offered = request.query.get("key", "").encode(errors="replace")
        return next((role for role, key in self.keys.items() if secrets.compare_digest(offered, key.encode())), "")

    def table_filmed(self, request: web.Request) -> int | None:
        return CAMERAS.get(self.role_of(request))

    def refusal(self, request: web.Request) -> str:
        """Return why the request is refused, or nothing."""
        role, path = self.role_of(request), request.path
        feed = request.query.get("feed", ROOM) if path == "/events" else None
        if path.startswith(FOR_ANYONE):
            return ""
        if role and _is_from_another_site(request):
            return _("Requests from other sites are refused")
        if role in CAMERAS:  # a camera's feed has the name of its role
            return "" if path in FOR_CAMERAS and feed in (None, role) else _("This code is only for a camera")
        if not role or path == "/frame" or feed in CAMERAS:
            return _("Scan the code on Umpire's screen")
        if role == "play" or (path in FOR_WATCHERS and feed in (None, ROOM)):
            return ""
        return _("This code is only for watching")

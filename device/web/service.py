"""Switches the phone page on and off, and keeps it fed. All of this runs on the app's own thread."""

import math
import socket
import sys
from typing import TYPE_CHECKING

from device.app import App
from device.flows.menus.phone_codes import web_keys
from device.problem import Problem, reason
from device.storage.database import Trouble
from device.system.addresses import local_host
from device.web.phones import Phones
from device.wording import _

if TYPE_CHECKING:
    from device.web.server import Server

Address = tuple[str, int]
EVERY_NETWORK = "0.0.0.0"
REFRESH_SECONDS, RETRY_SECONDS = 0.2, 10.0
SAVE_AGAIN_SECONDS = 3.0


class WebService:
    def __init__(self, app: App, fixed: Address | None) -> None:
        """A fixed address, from --web, is served whatever the settings say."""
        self._app, self._fixed, self._phones = app, fixed, Phones(app.room)
        self._server: Server | None = None
        self._address: Address = ("", 0)
        self._tried_at = self._fed_at = self._saved_at = -math.inf
        self._inputs_fed = 0
        app.room.web_addresses = self.addresses
        if fixed:
            self._start(fixed)

    def addresses(self) -> tuple[str, str] | None:
        self._follow_settings()
        if self._server is None:
            return None
        host, port = self._address
        if host in (EVERY_NETWORK, "::"):
            host = local_host()
        elif ":" in host:
            host = f"[{host}]"
        play, watch = (f"http://{host}:{port}/?key={web_keys(self._app.room)[role]}" for role in ("play", "watch"))
        return play, watch

    def _start(self, address: Address) -> None:
        from device.web.server import Server

        try:
            listener = socket.create_server(address, family=socket.AF_INET6 if ":" in address[0] else socket.AF_INET)
        except OSError as error:
            raise Problem(
                _("the phone page cannot use {host}:{port}: {why}", host=address[0], port=address[1], why=reason(error))
            ) from error
        self._address = address[0], listener.getsockname()[1]
        self._server = Server(listener, self._phones, self._app.inputs.put, web_keys(self._app.room))
        if self._fixed and (addresses := self.addresses()):  # a service's log is no place for keys
            print(f"Play at {addresses[0]}\nWatch at {addresses[1]}", file=sys.stderr, flush=True)

    def _follow_settings(self) -> None:
        room, now = self._app.room, self._app.room.clock()
        if not self._fixed and not room.settings.now.web:
            self.close()
            self._tried_at = -math.inf
            room.faults.pop("web", None)
        elif self._server is None and now - self._tried_at > RETRY_SECONDS:
            self._tried_at = now
            try:
                self._start((EVERY_NETWORK, room.settings.now.web_port))
                room.faults.pop("web", None)
            except Problem as problem:
                room.faults["web"] = _("No phone page: {why}", why=problem)

    def _save_again(self) -> None:
        """What the organiser was told is not saved must not wait for a turn to be played."""
        database, now = self._app.room.database, self._app.room.clock()
        if self._server and database.trouble is Trouble.CANNOT_WRITE and now - self._saved_at > SAVE_AGAIN_SECONDS:
            self._saved_at = now
            database.save()

    def update(self) -> None:
        self._follow_settings()
        self._save_again()
        app, now = self._app, self._app.room.clock()
        if self._server and (app.inputs_taken != self._inputs_fed or now - self._fed_at > REFRESH_SECONDS):
            self._inputs_fed, self._fed_at = app.inputs_taken, now
            self._server.publish(web_keys(app.room), self._phones.feeds(self._server.wanted_feeds()))

    def close(self) -> None:
        if self._server:
            self._server.close()
            self._server = None

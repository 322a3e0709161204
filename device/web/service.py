"""Switches the phone page on and off, and keeps it fed. All of this runs on the app's own thread.

The page and its server are imported only when they are first wanted, so that they do not slow the start.
"""

import math
import socket
import sys
from functools import cached_property
from typing import TYPE_CHECKING

from device.app import App
from device.flows.menus.phone_codes import camera_key, camera_role, web_keys
from device.open_cameras import OpenCameras
from device.problem import Problem, reason
from device.storage.database import Trouble
from device.system import board
from device.system.addresses import local_host
from device.wording import _

if TYPE_CHECKING:
    from device.cameras.phone import PhoneCamera
    from device.web.phones import Phones
    from device.web.server import Server

Address = tuple[str, int]
EVERY_NETWORK = "0.0.0.0"
REFRESH_SECONDS = 0.2  # the feeds are made this often while no input comes
RETRY_SECONDS = 10.0  # a port that is taken is tried again this often
SAVE_AGAIN_SECONDS = 3.0  # a memory card that cannot be written is tried again this often


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        why = reason(error)
        raise Problem(_("the phone page cannot use {host}:{port}: {why}", host=host, port=port, why=why)) from error


class WebService:
    def __init__(self, app: App, fixed: Address | None, cameras: OpenCameras | None = None) -> None:
        """A fixed address, from --web, is served whatever the settings say."""
        self._app, self._fixed, self._cameras = app, fixed, cameras
        self._server: Server | None = None
        self._address: Address = ("", 0)
        self._tried_at = self._fed_at = self._saved_at = -math.inf
        self._inputs_fed = 0
        self._announced: set[int] = set()
        app.room.web_addresses = self.addresses
        app.room.camera_address = self.camera_address
        if fixed:
            self._start(*fixed)
            print(f"Play at {self._url('play')}\nWatch at {self._url('watch')}", file=sys.stderr, flush=True)

    @cached_property
    def _phones(self) -> "Phones":
        from device.web.phones import Phones

        return Phones(self._app.room)

    @property
    def _is_for_players(self) -> bool:
        """The phone page is switched on. While it is not, only the phones that are cameras are served."""
        return bool(self._fixed or self._app.room.settings.now.web)

    def _phone_cameras(self) -> "dict[int, PhoneCamera]":
        return self._cameras.phones() if self._cameras else {}

    def _keys(self) -> dict[str, str]:
        room = self._app.room
        cameras = {camera_role(table): camera_key(room, table) for table in self._phone_cameras()}
        return {**web_keys(room), **cameras} if self._is_for_players else cameras

    def _url(self, role: str, secure_port: int = 0) -> str:
        host, port = self._address
        if host in (EVERY_NETWORK, "::"):
            host = local_host()
        elif ":" in host:
            host = f"[{host}]"
        return f"{'https' if secure_port else 'http'}://{host}:{secure_port or port}/?key={self._keys()[role]}"

    def addresses(self) -> tuple[str, str] | None:
        self._start_or_stop()
        return (self._url("play"), self._url("watch")) if self._server and self._is_for_players else None

    def camera_address(self, table: int) -> str | None:
        """Return the address for a phone to be the camera. It is plain HTTP, and leads past the browser's warning."""
        self._start_or_stop()
        is_served = self._server and self._server.secure_port and table in self._phone_cameras()
        return self._url(camera_role(table)) if is_served else None

    def _start(self, host: str, port: int) -> "Server":
        from device.web.server import Server

        listener = _listen(host, port)
        self._address = host, listener.getsockname()[1]
        self._server = Server(listener, self._phones, self._app.inputs.put, self._keys())
        return self._server

    def _start_secure(self, server: "Server") -> None:
        """Serve HTTPS too, on the next port up if that is free, so that a phone finds it again after a restart."""
        try:
            from device.web.certificate import tls_context

            context = tls_context(self._app.room.settings.path.parent)
        except ImportError as error:
            raise Problem(_("a phone as camera needs python3-cryptography; install Umpire again")) from error
        except OSError as error:
            raise Problem(_("its certificate cannot be saved: {why}", why=reason(error))) from error
        host, port = self._address
        try:
            server.listen_securely(_listen(host, port + 1), context)
        except (Problem, OverflowError):
            server.listen_securely(_listen(host, 0), context)

    def _start_or_stop(self) -> None:
        """Run the server while the settings or a phone that is a camera need it."""
        room, now, is_filming = self._app.room, self._app.room.clock(), bool(self._phone_cameras())
        if not (self._is_for_players or is_filming):
            self.close()
            self._tried_at = -math.inf
            room.faults.pop("web", None)
            return
        is_running = self._server and (self._server.secure_port or not is_filming)
        if not is_running and now - self._tried_at > RETRY_SECONDS:
            try:
                server = self._server or self._start(EVERY_NETWORK, room.settings.now.web_port)
                if is_filming:
                    self._start_secure(server)
                room.faults.pop("web", None)
            except Problem as problem:
                self._tried_at = now
                room.faults["web"] = _("No phone page: {why}", why=problem)

    def _announce_cameras(self, server: "Server") -> None:
        if server.secure_port and not board.is_service():  # a service's log is no place for keys
            for table in sorted(self._phone_cameras().keys() - self._announced):
                self._announced.add(table)
                address = self._url(camera_role(table), server.secure_port)
                print(f"Camera for Table {table} at {address}", file=sys.stderr, flush=True)

    def _save_again(self) -> None:
        """Keep trying to write what is unsaved, so that the organiser's changes need not wait for a turn."""
        database, now = self._app.room.database, self._app.room.clock()
        if self._server and database.trouble is Trouble.CANNOT_WRITE and now - self._saved_at > SAVE_AGAIN_SECONDS:
            self._saved_at = now
            database.save()

    def update(self) -> None:
        self._start_or_stop()
        self._save_again()
        app, now = self._app, self._app.room.clock()
        if self._server and (app.inputs_taken != self._inputs_fed or now - self._fed_at > REFRESH_SECONDS):
            self._inputs_fed, self._fed_at = app.inputs_taken, now
            feeds = self._phones.feeds(self._server.streams.wanted_feeds())
            self._server.publish(self._keys(), self._phone_cameras(), feeds)
            self._announce_cameras(self._server)

    def close(self) -> None:
        if self._server:
            self._server.close()
            self._server = None

"""The HTTP server, on a thread of its own."""

import asyncio
import logging
import socket
import ssl
import threading
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from device.app import Task
from device.cameras.phone import PhoneCamera
from device.problem import Problem
from device.web.admission import Admission
from device.web.answers import refused
from device.web.filming import Filming
from device.web.page_files import front_page, refusal_page
from device.web.phones import Phones
from device.web.routes import LARGEST_BODY, Routes
from device.web.streams import Streams
from rules import Illegal

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; connect-src 'self' ws:; frame-ancestors 'none'; base-uri 'none'"
    ),  # older Safari does not count the page's own WebSocket as 'self'
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
IDLE_SECONDS = 30  # a connection with no request for so long is closed
CLOSING_SECONDS = 0.5  # requests that are being answered get so long to finish


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Leave malformed requests out of the log, so that a stranger cannot fill it. They are still answered."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


async def _add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)


class Server:
    def __init__(self, listener: socket.socket, phones: Phones, post: Callable[[Task], None], keys: dict[str, str]):
        """`post` hands work to the app's thread."""
        self.secure_port = 0
        self._settings, self._admission = phones.room.settings, Admission(keys)
        self._routes = Routes(phones, post, self._admission)
        self._filming = Filming(self._admission)
        self.streams = Streams(self._admission, wake_app=lambda: post(lambda: None))
        self._loop = asyncio.new_event_loop()
        self._listeners: asyncio.Queue[tuple[socket.socket, ssl.SSLContext | None] | None] = asyncio.Queue()
        """Sockets to begin serving. None ends the server."""
        self._listeners.put_nowait((listener, None))
        self._thread = threading.Thread(None, self._loop.run_until_complete, "web", [self._serve()], daemon=True)
        self._thread.start()

    def listen_securely(self, listener: socket.socket, context: ssl.SSLContext) -> None:
        self.secure_port = listener.getsockname()[1]
        self._loop.call_soon_threadsafe(self._listeners.put_nowait, (listener, context))

    def publish(self, keys: dict[str, str], cameras: dict[int, PhoneCamera], feeds: dict[str, str]) -> None:
        self._filming.cameras = cameras
        if (keys, feeds) != (self._admission.keys, self.streams.feeds):
            self._admission.keys, self.streams.feeds = keys, feeds
            self._loop.call_soon_threadsafe(self.streams.wake)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._listeners.put_nowait, None)
        self._thread.join(4 * CLOSING_SECONDS)
        if not self._thread.is_alive():
            self._loop.close()

    async def _front_page(self, request: web.Request) -> web.Response:
        page = front_page(self._admission.role_of(request), self._settings.now, self.secure_port)
        return web.Response(text=page, content_type="text/html")

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if why := self._admission.refusal(request):
            if request.method == "GET":
                return web.Response(text=refusal_page(why, self._settings.now), content_type="text/html", status=403)
            return web.json_response(refused(why), status=403)
        try:
            return await handler(request)
        except (Illegal, Problem) as error:
            return web.json_response(refused(str(error)), status=400)
        except web.HTTPRequestEntityTooLarge as error:
            return web.json_response(refused(error.text or ""), status=error.status)

    async def _serve(self) -> None:
        site = web.Application(middlewares=[self._guard], client_max_size=LARGEST_BODY)
        site.on_response_prepare.append(_add_headers)
        site.router.add_get("/", self._front_page)
        site.router.add_get("/events", self.streams.follow, allow_head=False)
        site.router.add_post("/frame", self._filming.receive)
        site.add_routes(self._routes.all())
        logging.getLogger("aiohttp.server").addFilter(_is_worth_logging)
        runner = web.AppRunner(site, access_log=None, keepalive_timeout=IDLE_SECONDS)
        await runner.setup()
        while listener := await self._listeners.get():
            await web.SockSite(runner, listener[0], ssl_context=listener[1]).start()
        self.streams.end_all()
        with suppress(TimeoutError):
            await asyncio.wait_for(runner.cleanup(), CLOSING_SECONDS)

"""The HTTP server, on a thread of its own."""

import asyncio
import logging
import socket
import ssl
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from device.app import Task
from device.cameras.phone import PhoneCamera
from device.problem import Problem
from device.web.admission import refusal, role_of
from device.web.answers import refused
from device.web.filming import Filming
from device.web.page_files import front_page, refusal_page
from device.web.phones import CAMERAS, Phones
from device.web.routes import LARGEST_BODY, Routes
from device.web.streams import Streams
from rules import Illegal

Listener = tuple[socket.socket, ssl.SSLContext | None]
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; connect-src 'self' ws:; frame-ancestors 'none'; base-uri 'none'"
    ),  # older Safari does not count the page's own WebSocket as 'self'
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


async def _add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)


class Server:
    def __init__(
        self, listener: socket.socket, phones: Phones, post: Callable[[Task], None], keys: dict[str, str]
    ) -> None:
        self.secure_port = 0
        self.cameras: dict[int, PhoneCamera] = {}
        """By table. The app's thread replaces this whole."""
        self._settings, self._keys = phones.room.settings, keys
        self._routes = Routes(phones, post, self._table_filmed)
        self._streams = Streams(self._may_go_on, partial(post, lambda: None))
        self._loop, self._is_closed = asyncio.new_event_loop(), False
        self._new_listeners: asyncio.Queue[Listener | None] = asyncio.Queue()
        self._new_listeners.put_nowait((listener, None))
        serve = partial(self._loop.run_until_complete, self._serve())
        self._thread = threading.Thread(target=serve, name="web", daemon=True)
        self._thread.start()

    def listen_securely(self, listener: socket.socket, context: ssl.SSLContext) -> None:
        self.secure_port = listener.getsockname()[1]
        self._loop.call_soon_threadsafe(self._new_listeners.put_nowait, (listener, context))

    def wanted_feeds(self) -> set[str]:
        return self._streams.wanted_feeds()

    def publish(self, keys: dict[str, str], feeds: dict[str, str]) -> None:
        if (keys, feeds) != (self._keys, self._streams.feeds):
            self._keys, self._streams.feeds = keys, feeds
            self._loop.call_soon_threadsafe(self._streams.wake)

    def close(self) -> None:
        self._is_closed = True
        self._loop.call_soon_threadsafe(self._new_listeners.put_nowait, None)
        self._thread.join(2)
        if not self._thread.is_alive():
            self._loop.close()

    def _may_go_on(self, request: web.Request) -> bool:
        return bool(role_of(request, self._keys)) and not self._is_closed

    def _table_filmed(self, request: web.Request) -> int | None:
        return CAMERAS.get(role_of(request, self._keys) or "")

    def _camera_of(self, request: web.Request) -> PhoneCamera | None:
        return self.cameras.get(self._table_filmed(request) or 0)

    @property
    def _language(self) -> str:
        return self._settings.now.language.replace("_", "-")

    async def _front_page(self, request: web.Request) -> web.Response:
        role = role_of(request, self._keys) or ""
        page = front_page(role, self._language, self._settings.now.theme, self.secure_port)
        return web.Response(text=page, content_type="text/html")

    async def _guarded(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if why := refusal(request, self._keys):
            if request.method == "GET":
                return web.Response(text=refusal_page(why, self._language), content_type="text/html", status=403)
            return web.json_response(refused(why), status=403)
        try:
            return await handler(request)
        except (Illegal, Problem) as error:
            return web.json_response(refused(str(error)), status=400)
        except web.HTTPRequestEntityTooLarge as error:
            return web.json_response(refused(error.text or ""), status=error.status)

    async def _serve(self) -> None:
        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
            return await self._guarded(request, handler)

        site = web.Application(middlewares=[guard], client_max_size=LARGEST_BODY)
        site.on_response_prepare.append(_add_headers)
        site.add_routes([web.get("/", self._front_page), web.get("/events", self._streams.follow, allow_head=False)])
        site.add_routes([web.post("/frame", Filming(self._camera_of).receive), *self._routes.all()])
        # Malformed requests are answered, but a stranger must not be able to fill the log.
        logging.getLogger("aiohttp.server").addFilter(lambda record: "http_exceptions" not in str(record.exc_info))
        runner = web.AppRunner(site, access_log=None, keepalive_timeout=30)
        await runner.setup()
        while listener := await self._new_listeners.get():
            await web.SockSite(runner, listener[0], ssl_context=listener[1]).start()
        self._streams.wake()
        with suppress(TimeoutError):
            await asyncio.wait_for(runner.cleanup(), 0.5)

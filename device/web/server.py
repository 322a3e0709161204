"""The HTTP server, on a thread of its own. It checks each request, and hands all real work to the app's thread."""

import asyncio
import json
import logging
import socket
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from importlib import resources
from typing import TypeVar

from aiohttp import web

from device.app import Task
from device.screen.lettering import BUNDLED, font_file
from device.web.admission import admit, role_of
from device.web.art import art
from device.web.phones import FEEDS, ROOM, Phones
from rules import Illegal, values
from rules.values import Json

LARGEST_BODY, BODY_SECONDS = 16_384, 5
MOST_STREAMS, HEARTBEAT_SECONDS, SLOW_CLIENT_SECONDS = 64, 4, 10
FILES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
T = TypeVar("T")
Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


def _download(name: str, kind: str, body: bytes) -> web.Response:
    headers = {"Content-Type": kind, "Content-Disposition": f'attachment; filename="{name}"'}
    return web.Response(body=body, headers=headers)


class Server:
    def __init__(
        self, listener: socket.socket, phones: Phones, post: Callable[[Task], None], keys: dict[str, str]
    ) -> None:
        self._phones, self._post, self._keys = phones, post, keys
        self._feeds: dict[str, str] = {}
        self._streams: dict[asyncio.Event, web.Request] = {}
        self._kits: dict[str, asyncio.Future[bytes]] = {}
        self._loop, self._stop = asyncio.new_event_loop(), asyncio.Event()
        serve = partial(self._loop.run_until_complete, self._serve(listener))
        self._thread = threading.Thread(target=serve, name="web", daemon=True)
        self._thread.start()

    def wanted_feeds(self) -> set[str]:
        return {request.query.get("feed", ROOM) for request in self._streams.copy().values()}

    def publish(self, keys: dict[str, str], feeds: dict[str, str]) -> None:
        if (keys, feeds) != (self._keys, self._feeds):
            self._keys, self._feeds = keys, feeds
            self._loop.call_soon_threadsafe(self._wake_streams)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join(2)
        if not self._thread.is_alive():
            self._loop.close()

    def _wake_streams(self) -> None:
        for stream in self._streams:
            stream.set()

    def _routes(self) -> list[web.RouteDef]:
        pages = {
            "/": self._file,
            "/page/{name}": self._file,
            "/font.ttf": self._font,
            "/art": self._art,
            "/events": self._events,
            "/picture": self._picture,
            "/results.csv": self._csv,
            "/kit.pdf": self._kit,
        }
        changes = {"/tap": self._phones.tap, "/organise": self._phones.organiser.change}
        return [
            *(web.get(path, handler, allow_head=False) for path, handler in pages.items()),
            *(web.post(path, partial(self._change, change)) for path, change in changes.items()),
        ]

    async def _serve(self, listener: socket.socket) -> None:
        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
            admit(request, self._keys)
            return await handler(request)

        async def add_headers(_request: web.Request, response: web.StreamResponse) -> None:
            response.headers.update(HEADERS)

        site = web.Application(middlewares=[guard], client_max_size=LARGEST_BODY)
        site.on_response_prepare.append(add_headers)
        site.add_routes(self._routes())
        # Malformed requests are answered, but a stranger must not be able to fill the log.
        logging.getLogger("aiohttp.server").addFilter(lambda record: "http_exceptions" not in str(record.exc_info))
        runner = web.AppRunner(site, access_log=None, keepalive_timeout=30)
        await runner.setup()
        await web.SockSite(runner, listener).start()
        await self._stop.wait()
        self._wake_streams()
        with suppress(TimeoutError):
            await asyncio.wait_for(runner.cleanup(), 0.5)

    async def _on_app_thread(self, work: Callable[[], T]) -> T:
        done: Future[T] = Future()

        def task() -> None:
            if done.set_running_or_notify_cancel():
                try:
                    done.set_result(work())
                except Exception as error:
                    done.set_exception(error)

        self._post(task)
        return await asyncio.wrap_future(done)

    async def _file(self, request: web.Request) -> web.Response:
        name = request.match_info.get("name", "index.html")
        file = next((file for file in (resources.files("device.web") / "page").iterdir() if file.name == name), None)
        if file is None:
            raise web.HTTPNotFound
        key, role = request.query["key"], role_of(request, self._keys) or ""
        text = file.read_text("utf-8").replace("%KEY%", key).replace("%ROLE%", role)
        return web.Response(text=text, content_type=FILES[name[name.rindex(".") :]])

    async def _font(self, _request: web.Request) -> web.Response:
        return web.Response(body=font_file(BUNDLED[0]), content_type="font/ttf")

    async def _art(self, _request: web.Request) -> web.Response:
        return web.json_response(art())

    async def _picture(self, request: web.Request) -> web.Response:
        if jpeg := await self._on_app_thread(partial(self._phones.picture, request.query.get("name", ""))):
            return web.Response(body=jpeg, content_type="image/jpeg")
        raise web.HTTPNotFound

    async def _csv(self, _request: web.Request) -> web.Response:
        table = await self._on_app_thread(self._phones.organiser.results_csv)
        return _download("umpire-results.csv", "text/csv; charset=utf-8", table)

    async def _kit(self, request: web.Request) -> web.Response:
        from device.kit.pages import kit_pdf
        from device.kit.sheet import PAPERS

        if (paper := request.query.get("paper", "a4")) not in PAPERS:
            raise web.HTTPBadRequest(text=f"paper must be one of {', '.join(PAPERS)}")
        if paper not in self._kits:
            self._kits[paper] = self._loop.run_in_executor(None, kit_pdf, paper)
        return _download("umpire-kit.pdf", "application/pdf", await asyncio.shield(self._kits[paper]))

    async def _change(self, change: Callable[[Json], bool], request: web.Request) -> web.Response:
        if (request.content_length or 0) > LARGEST_BODY:
            raise web.HTTPRequestEntityTooLarge(LARGEST_BODY, request.content_length or 0)
        try:
            body = values.fields(json.loads(await asyncio.wait_for(request.read(), BODY_SECONDS)), "the request")
            taken = await self._on_app_thread(partial(change, body))
        except Illegal as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        except (ValueError, RecursionError, TimeoutError, ConnectionError):
            raise web.HTTPBadRequest(text="the request must be one whole JSON object") from None
        return web.Response(status=204 if taken else 409)

    async def _messages(self, request: web.Request, feed: str, changed: asyncio.Event) -> AsyncIterator[str]:
        sent = None
        while request.transport and role_of(request, self._keys) and not self._stop.is_set():
            changed.clear()
            if (latest := self._feeds.get(feed)) not in (sent, None):
                sent = latest
                yield f"data: {latest}\n\n"
            try:
                await asyncio.wait_for(changed.wait(), HEARTBEAT_SECONDS)
            except TimeoutError:
                yield "event: beat\ndata:\n\n"

    async def _events(self, request: web.Request) -> web.StreamResponse:
        """Push a feed. Each message is the whole state, so a client that missed some needs only the last."""
        if (feed := request.query.get("feed", ROOM)) not in FEEDS:
            raise web.HTTPBadRequest(text=f"feed must be one of {', '.join(FEEDS)}")
        if sum(other.transport is not None for other in self._streams.values()) >= MOST_STREAMS:
            raise web.HTTPServiceUnavailable(text=f"{MOST_STREAMS} screens are connected already")
        response, changed = web.StreamResponse(headers={"Content-Type": "text/event-stream"}), asyncio.Event()
        self._streams[changed] = request
        try:
            await response.prepare(request)
            self._post(lambda: None)  # wakes the app, which then publishes this feed
            async for message in self._messages(request, feed, changed):
                await asyncio.wait_for(response.write(message.encode()), SLOW_CLIENT_SECONDS)
        except (ConnectionError, TimeoutError):
            if request.transport:
                request.transport.abort()
        finally:
            del self._streams[changed]
        return response

"""Pushes the feeds to the screens that follow them. Each message is the whole state, so only the last one matters.

They are WebSockets because a browser allows only six plain connections to one host, over all its tabs. Over HTTPS
they are server-sent events, since iOS has refused a WebSocket whose certificate it does not know.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass, field

from aiohttp import web

from device.web.admission import Admission
from device.web.phones import FEEDS, ROOM
from rules import values

MOST_STREAMS = 64
HEARTBEAT_SECONDS = 4  # so that a screen can tell a quiet table from a lost link
SLOW_CLIENT_SECONDS = 10  # a screen that takes no data for so long is dropped
SILENT_CLIENT_SECONDS = 60  # a screen is pinged this often, to find out if it has gone
BEAT = "beat"
FULL = "full"
LARGEST_MESSAGE = 128  # bytes from a screen, which sends nothing but its closing frame


@dataclass(eq=False)
class _Stream:
    request: web.Request
    feed: str
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    has_a_place: bool = True


class Streams:
    def __init__(self, admission: Admission, wake_app: Callable[[], None]) -> None:
        self._admission, self._wake_app = admission, wake_app
        self._streams: list[_Stream] = []
        self._are_ended = False
        self.feeds: dict[str, str] = {}
        """The latest JSON of each. The app's thread replaces this whole."""

    def wanted_feeds(self) -> set[str]:
        """Return the feeds that some screen follows. Any thread may ask."""
        return {stream.feed for stream in self._streams.copy()}

    def wake(self) -> None:
        for stream in self._streams:
            stream.changed.set()

    def end_all(self) -> None:
        self._are_ended = True
        self.wake()

    def _find_a_place(self, feed: str) -> bool:
        """Say whether there is room for a new stream. If there is none, the newest watcher gives way to a player."""
        placed = [stream for stream in self._streams if stream.has_a_place]
        watchers = [stream for stream in placed if stream.feed == ROOM]
        if len(placed) >= MOST_STREAMS and feed != ROOM and watchers:
            watchers[-1].has_a_place = False
            watchers[-1].changed.set()
            return True
        return len(placed) < MOST_STREAMS

    async def _messages(self, stream: _Stream) -> AsyncIterator[str]:
        sent = None
        while stream.has_a_place and self._admission.role_of(stream.request) and not self._are_ended:
            stream.changed.clear()
            if (latest := self.feeds.get(stream.feed)) not in (sent, None):
                sent = latest
                yield latest
            try:
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await stream.changed.wait()
            except TimeoutError:
                yield BEAT
        if not stream.has_a_place:
            yield FULL

    async def _send(self, stream: _Stream, send: Callable[[str], Awaitable[None]]) -> None:
        try:
            async for message in self._messages(stream):
                async with asyncio.timeout(SLOW_CLIENT_SECONDS):
                    await send(message)
        except (ConnectionError, TimeoutError):
            if stream.request.transport:
                stream.request.transport.abort()

    async def _as_events(self, stream: _Stream) -> web.StreamResponse:
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(stream.request)
        await self._send(stream, lambda message: response.write(f"data: {message}\n\n".encode()))
        return response

    async def _as_websocket(self, stream: _Stream) -> web.StreamResponse:
        socket = web.WebSocketResponse(heartbeat=SILENT_CLIENT_SECONDS, compress=False, max_msg_size=LARGEST_MESSAGE)
        await socket.prepare(stream.request)

        async def send_and_close() -> None:
            await self._send(stream, socket.send_str)
            await socket.close()

        sending = asyncio.create_task(send_and_close())
        try:
            await socket.receive()
        finally:
            sending.cancel()
        return socket

    async def follow(self, request: web.Request) -> web.StreamResponse:
        feed = values.one_of(request.query.get("feed", ROOM), "feed", FEEDS)
        self._streams.append(stream := _Stream(request, feed, has_a_place=self._find_a_place(feed)))
        self._wake_app()  # which then publishes this feed
        try:
            return await (self._as_events if request.secure else self._as_websocket)(stream)
        finally:
            self._streams.remove(stream)

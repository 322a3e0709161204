"""Pushes the feeds to the screens that follow them. Each message is the whole state, so only the last one matters.

They are WebSockets because a browser allows only six plain connections to one host, over all its tabs.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field

from aiohttp import web

from device.web.phones import FEEDS, ROOM
from rules import values

MOST_STREAMS, HEARTBEAT_SECONDS = 64, 4
SLOW_CLIENT_SECONDS, SILENT_CLIENT_SECONDS = 10, 60
BEAT, FULL = "beat", "full"
LARGEST_HEARD = 128  # a screen has nothing to say but goodbye


@dataclass(eq=False)
class _Stream:
    request: web.Request
    feed: str
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    has_a_place: bool = True


class Streams:
    def __init__(self, may_go_on: Callable[[web.Request], bool], wake_app: Callable[[], None]) -> None:
        self._may_go_on, self._wake_app = may_go_on, wake_app
        self._streams: list[_Stream] = []
        self.feeds: dict[str, str] = {}

    def wanted_feeds(self) -> set[str]:
        """Any thread may ask."""
        return {stream.feed for stream in self._streams.copy()}

    def wake(self) -> None:
        for stream in self._streams:
            stream.changed.set()

    def _find_a_place(self, feed: str) -> bool:
        """Players come first: when all places are taken, the watcher who came last gives one up."""
        placed = [stream for stream in self._streams if stream.has_a_place]
        watchers = [stream for stream in placed if stream.feed == ROOM]
        if len(placed) >= MOST_STREAMS and feed != ROOM and watchers:
            watchers[-1].has_a_place = False
            watchers[-1].changed.set()
            return True
        return len(placed) < MOST_STREAMS

    async def _messages(self, stream: _Stream) -> AsyncIterator[str]:
        sent = None
        while stream.has_a_place and self._may_go_on(stream.request):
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

    async def _send(self, stream: _Stream, socket: web.WebSocketResponse) -> None:
        try:
            async for message in self._messages(stream):
                async with asyncio.timeout(SLOW_CLIENT_SECONDS):
                    await socket.send_str(message)
            await socket.close()
        except (ConnectionError, TimeoutError):
            if stream.request.transport:
                stream.request.transport.abort()

    async def follow(self, request: web.Request) -> web.StreamResponse:
        feed = values.one_of(request.query.get("feed", ROOM), "feed", FEEDS)
        socket = web.WebSocketResponse(heartbeat=SILENT_CLIENT_SECONDS, compress=False, max_msg_size=LARGEST_HEARD)
        await socket.prepare(request)
        self._streams.append(stream := _Stream(request, feed, has_a_place=self._find_a_place(feed)))
        self._wake_app()  # which then publishes this feed
        sending = asyncio.create_task(self._send(stream, socket))
        try:
            await socket.receive()
        finally:
            sending.cancel()
            self._streams.remove(stream)
        return socket

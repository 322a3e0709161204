"""Takes in the pictures of the phones that are cameras. They come by POST, since iOS has refused secure WebSockets."""

import asyncio
import io
import math
import time

from aiohttp import web
from PIL.JpegImagePlugin import JpegImageFile

from device.cameras.phone import PhoneCamera
from device.web.admission import Admission
from rules import Illegal

LARGEST_FRAME = 1_000_000  # bytes
LONGEST_SIDE = 1920  # pixels
MOST_FRAMES_A_SECOND = 30  # twice what the page sends
LARGEST_BURST = 60  # frames that may come at once, as they do after a stall
FRAME_SECONDS = 10  # a frame that takes longer to arrive is refused


class _RateLimit:
    """A token bucket."""

    def __init__(self) -> None:
        self._tokens, self._filled_at = float(LARGEST_BURST), time.monotonic()

    def allows_one(self) -> bool:
        now = time.monotonic()
        self._tokens = min(self._tokens + (now - self._filled_at) * MOST_FRAMES_A_SECOND, LARGEST_BURST)
        self._filled_at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True


def _seconds(request: web.Request, name: str) -> float:
    try:
        milliseconds = float(request.query.get(name, ""))
    except ValueError:
        milliseconds = math.nan
    if not math.isfinite(milliseconds):
        raise Illegal(f"{name} must be a number of milliseconds")
    return milliseconds / 1000


async def _jpeg(request: web.Request) -> bytes:
    """Return the request's frame. Its size is checked before it is read, and its sides before it is decoded."""
    if (length := request.content_length) is None:
        raise web.HTTPLengthRequired
    if length > LARGEST_FRAME:
        raise web.HTTPRequestEntityTooLarge(LARGEST_FRAME, length, text=f"a frame has up to {LARGEST_FRAME} bytes")
    if not length:
        return b""
    try:
        jpeg = await asyncio.wait_for(request.content.readexactly(length), FRAME_SECONDS)
        size = JpegImageFile(io.BytesIO(jpeg)).size
    except (OSError, EOFError, SyntaxError):  # the last is Pillow's word for a file of another kind
        raise Illegal("a frame must be one whole JPEG") from None
    if max(size) > LONGEST_SIDE:
        raise web.HTTPRequestEntityTooLarge(LONGEST_SIDE, max(size), text=f"a frame has up to {LONGEST_SIDE} px a side")
    return jpeg


class Filming:
    def __init__(self, admission: Admission) -> None:
        self._admission = admission
        self.cameras: dict[int, PhoneCamera] = {}
        """By table. The app's thread replaces this whole."""
        self._limits: dict[str, _RateLimit] = {}

    async def receive(self, request: web.Request) -> web.Response:
        """Pass a frame to its table's camera. The answer tells the phone whether to hold its exposure and focus."""
        if (camera := self.cameras.get(self._admission.table_filmed(request) or 0)) is None:
            raise web.HTTPForbidden
        if not self._limits.setdefault(request.query["key"], _RateLimit()).allows_one():
            raise web.HTTPTooManyRequests
        taken, sent = _seconds(request, "taken"), _seconds(request, "sent")
        if not camera.receive(request.query.get("sender", ""), await _jpeg(request), min(taken, sent), sent):
            raise web.HTTPConflict
        return web.json_response({"hold": camera.automatics.are_held})

"""Sends a backup to the organiser, and takes one back. It may be large, so it passes through a file."""

import asyncio
import tempfile
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO

from aiohttp import web

from device.flows.room import Room
from device.problem import Problem, reason
from device.storage.backup import write_backup
from device.storage.restoring import stage_restore
from device.web.answers import attachment, working
from device.wording import _, ngettext

CHUNK, LARGEST_BACKUP, STALLED_SECONDS = 65_536, 2_000_000_000, 30


async def download(room: Room, request: web.Request) -> web.StreamResponse:
    response = web.StreamResponse(headers=attachment(f"umpire-backup-{room.today()}.zip", "application/zip"))
    with tempfile.TemporaryFile() as file:
        await asyncio.to_thread(write_backup, room.database.path.parent, file)
        response.content_length = file.tell()
        file.seek(0)
        with suppress(ConnectionError):
            await response.prepare(request)
            while chunk := file.read(CHUNK):
                await response.write(chunk)
    return response


async def _receive(request: web.Request, file: BinaryIO) -> None:
    if not 0 < (request.content_length or 0) <= LARGEST_BACKUP:
        raise Problem(_("That file is empty, or too large to be a backup"))
    try:
        while chunk := await asyncio.wait_for(request.content.read(CHUNK), STALLED_SECONDS):
            file.write(chunk)
        file.seek(0)
    except OSError as error:
        raise Problem(_("The backup did not arrive whole: {why}", why=reason(error))) from error


async def restore(room: Room, restart: Callable[[], None], request: web.Request) -> web.StreamResponse:
    """The restart closes the server, so the answer is sent first."""
    with tempfile.TemporaryFile() as file:
        await _receive(request, file)
        games = await asyncio.to_thread(stage_restore, room.database.path.parent, file)
    text = ngettext(
        "Umpire is starting again with the backup's {count} game. If this page stays away, scan the code again",
        "Umpire is starting again with the backup's {count} games. If this page stays away, scan the code again",
        games,
    )
    response = web.json_response(working(text))
    with suppress(ConnectionError):
        await response.prepare(request)
        await response.write_eof()
    restart()
    return response

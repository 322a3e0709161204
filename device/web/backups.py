"""Sends a backup to the organiser, and takes one back."""

import asyncio
import io
import logging
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from aiohttp import web

from device.data_folder import SETTINGS
from device.flows.room import Room
from device.problem import Problem, reason
from device.settings.file import SettingsFile
from device.storage.backup import write_backup
from device.storage.restoring import check_backup, stage_restore
from device.web.answers import attachment, working
from device.wording import _, ngettext

CHUNK_BYTES = 65_536
LARGEST_BACKUP_BYTES = 2_000_000_000
STALLED_SECONDS = 30
ENDING = ".umpire"  # it is a zip file, but Safari would unpack one that was called so
KEPT_IN_A_RESTORE = ("web", "web_port")  # these settings stay, so that the page that asked for it does not go away
log = logging.getLogger(__name__)


class _ToBrowser(io.RawIOBase):
    """A file that another thread writes straight to the browser, since the card may have no room for it."""

    def __init__(self, response: web.StreamResponse) -> None:
        self._response, self._loop = response, asyncio.get_running_loop()

    def writable(self) -> bool:
        return True

    def write(self, content: Any) -> int:
        sending = asyncio.run_coroutine_threadsafe(self._response.write(bytes(content)), self._loop)
        sending.result(STALLED_SECONDS)
        return len(content)


def _pack(data: Path, database: bytes, browser: _ToBrowser) -> None:
    with io.BufferedWriter(browser, CHUNK_BYTES) as file:
        write_backup(data, database, file)


async def download(room: Room, database: bytes, request: web.Request) -> web.StreamResponse:
    name = f"umpire-backup-{room.today()}{ENDING}"
    response = web.StreamResponse(headers=attachment(name, "application/octet-stream"))
    try:
        await response.prepare(request)
        await asyncio.to_thread(_pack, room.database.folder, database, _ToBrowser(response))
    except (Problem, OSError) as error:
        log.warning("%s", error)
        if request.transport:
            request.transport.abort()  # so that the browser calls the download failed, and keeps no half of it
    return response


async def _receive(request: web.Request, file: IO[bytes]) -> None:
    if not 0 < (request.content_length or 0) <= LARGEST_BACKUP_BYTES:
        raise Problem(_("That file is empty, or too large to be a backup"))
    while chunk := await asyncio.wait_for(request.content.read(CHUNK_BYTES), STALLED_SECONDS):
        file.write(chunk)
    file.seek(0)


def _stage(room: Room, file: IO[bytes]) -> int:
    def keep_the_page(folder: Path) -> None:
        restored = SettingsFile(folder / SETTINGS)
        for key in KEPT_IN_A_RESTORE:
            if getattr(restored.now, key) != (value := getattr(room.settings.now, key)):
                with suppress(Problem):  # a mistake in the backup's settings is shown after the restart
                    restored.change(key, value)

    return stage_restore(room.database.folder, check_backup(room.database.folder, file), keep_the_page)


async def restore(room: Room, restart: Callable[[], None], request: web.Request) -> web.StreamResponse:
    """Stage an uploaded backup, and restart. That closes the server, so the answer is sent first."""
    try:
        with tempfile.TemporaryFile() as file:
            await _receive(request, file)
            games = await asyncio.to_thread(_stage, room, file)
    except OSError as error:
        raise Problem(_("The backup did not arrive whole: {why}", why=reason(error))) from error
    text = ngettext(
        "Umpire is starting again with the backup's {count} game",
        "Umpire is starting again with the backup's {count} games",
        games,
    )
    response = web.json_response({**working(text), "ends_run": room.database.run})
    with suppress(ConnectionError):
        await response.prepare(request)
        await response.write_eof()
    restart()
    return response

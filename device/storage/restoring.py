"""Brings a backup back in two stages: it is checked and unpacked beside the data, and then changes places with it.

Each step is a renaming, so after a power cut the next start finds either the old data or a restore to finish.
"""

import json
import lzma
import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Container
from contextlib import closing, suppress
from pathlib import Path, PurePath
from typing import BinaryIO

from device.files.writing import drafting, first_free, sync_folder
from device.problem import Problem, reason
from device.storage import snapshots
from device.storage.backup import FORMAT, MANIFEST, PROGRAM, is_copied_as_it_is, is_kept_apart
from device.storage.damage import READING_FAULTS, check_fully, check_header
from device.storage.database_file import FILE_NAME, UNCHANGING
from device.storage.mending import has_been_used
from device.storage.schema import LATEST, NewerSchema, version_of
from device.storage.seals import connect
from device.storage.upkeep import REPLACED
from device.wording import _

UNPACKING, READY, ARRIVING, LEAVING = ".unpacking-", ".restore-ready", ".restore-arriving", ".restore-leaving"
LARGEST_MANIFEST = 16_000_000
_NOT_A_SOUND_ZIP = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError, RuntimeError, OSError)


def _damaged() -> Problem:
    return Problem(_("This backup is damaged, so nothing was changed"))


def _from_later() -> Problem:
    return Problem(_("This backup is from a later Umpire. Update Umpire first"))


def _stays_inside(name: str) -> bool:
    path = PurePath(name)
    is_plain = bool(path.parts) and path.as_posix() == name and not path.anchor
    return is_plain and (name == FILE_NAME or is_copied_as_it_is(path))


def _listed(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """A zip file has no checksum for its own list of files, so the manifest has that list again."""
    if MANIFEST not in archive.namelist():
        raise Problem(_("This is not a backup of Umpire, or it is damaged"))
    with archive.open(MANIFEST) as file:
        manifest = json.loads(file.read(LARGEST_MANIFEST))
    match manifest:
        case {"format": int(stated)} if stated > FORMAT:
            raise _from_later()
        case {"format": 1, "files": dict(files)}:
            entries = [entry for entry in archive.infolist() if entry.filename in files]
            if {entry.filename: entry.CRC for entry in entries} == files and all(map(_stays_inside, files)):
                return entries
    raise _damaged()


def _opened(data: Path, backup: BinaryIO) -> tuple[zipfile.ZipFile, list[zipfile.ZipInfo]]:
    room = shutil.disk_usage(next(folder for folder in (data, *data.absolute().parents) if folder.is_dir())).free
    try:
        archive = zipfile.ZipFile(backup)
    except _NOT_A_SOUND_ZIP as error:
        raise Problem(_("This is not a backup of Umpire, or it is damaged")) from error
    try:
        entries = _listed(archive)
        if (needed := sum(entry.file_size for entry in entries)) > room:
            raise Problem(_("This backup needs {count} MB, and there is not so much room", count=needed // 1_000_000))
        if archive.testzip():
            raise _damaged()
    except _NOT_A_SOUND_ZIP as error:
        raise _damaged() from error
    return archive, entries


def _check_games(folder: Path) -> int:
    if not (folder / FILE_NAME).exists():
        return 0
    try:
        check_header(folder / FILE_NAME)
        with closing(connect(folder / FILE_NAME, UNCHANGING)) as database:
            check_fully(database)
            if version_of(database) == LATEST:
                snapshots.keep_snapshot(database, folder)
            return int(database.execute("SELECT count(*) FROM games").fetchone()[0])
    except NewerSchema as error:
        raise _from_later() from error
    except READING_FAULTS as error:
        raise _damaged() from error


def _give_to_owner_of(data: Path, folder: Path) -> None:
    """After `sudo umpire restore`, the service must still be able to write."""
    if os.name == "posix" and os.geteuid() == 0:
        owner = data.stat()
        for path in (folder, *folder.rglob("*")):
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def check_backup(data: Path, backup: BinaryIO) -> int:
    """Refuse what `stage_restore` would, without writing in the data folder. Return how many games it has."""
    archive, entries = _opened(data, backup)
    with archive, tempfile.TemporaryDirectory() as scratch:
        archive.extractall(scratch, [entry for entry in entries if entry.filename == FILE_NAME])
        return _check_games(Path(scratch))


def stage_restore(data: Path, backup: BinaryIO) -> int:
    """Unpack a backup for `finish_restore`, and return how many games it has. This may run on any thread."""
    try:
        archive, entries = _opened(data, backup)
        data.mkdir(parents=True, exist_ok=True)
        with archive, tempfile.TemporaryDirectory(prefix=UNPACKING, dir=data) as scratch:
            (folder := Path(scratch, "data")).mkdir()
            for entry in entries:
                with (
                    drafting(folder / entry.filename) as draft,
                    archive.open(entry) as packed,
                    draft.open("wb") as file,
                ):
                    shutil.copyfileobj(packed, file)
            games = _check_games(folder)
            _give_to_owner_of(data, folder)
            sync_folder(folder)
            with suppress(FileNotFoundError):
                (data / READY).rename(Path(scratch, "earlier"))
            folder.rename(data / READY)
        sync_folder(data)
    except OSError as error:
        raise Problem(_("The backup could not be unpacked: {why}", why=reason(error))) from error
    return games


def _move_all(source: Path, target: Path, only: Container[str] | None = None) -> None:
    paths = (path for path in source.iterdir() if only is None or path.name in only)
    for path in [path for path in paths if not is_kept_apart(path.name)]:
        target.mkdir(exist_ok=True)
        path.rename(target / path.name)
    sync_folder(source)


def finish_restore(data: Path) -> Path | None:
    """Put a staged restore in place, if there is one, and return where what it replaced now is.

    Nothing may have the data open.
    """
    kept = None
    try:
        for abandoned in data.glob(f"{UNPACKING}*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        with snapshots.ONE_AT_A_TIME:
            if os.path.isdir(data / READY) and not os.path.isdir(data / ARRIVING):
                # A folder in which Umpire has never played may be anybody's, so only what is in the way is moved.
                is_ours = has_been_used(data) or has_been_used(data / LEAVING)
                _move_all(data, data / LEAVING, None if is_ours else os.listdir(data / READY))
                (data / READY).rename(data / ARRIVING)
                sync_folder(data)
            if os.path.isdir(data / ARRIVING):
                _move_all(data / ARRIVING, data)
                if (data / LEAVING / PROGRAM).is_dir():
                    (data / PROGRAM).parent.mkdir(exist_ok=True)
                    (data / LEAVING / PROGRAM).rename(data / PROGRAM)
                    _give_to_owner_of(data, (data / PROGRAM).parent)
                if (data / LEAVING).is_dir():
                    _give_to_owner_of(data, data / LEAVING)
                    kept = (data / LEAVING).rename(first_free(data, REPLACED))
                shutil.rmtree(data / ARRIVING)
                sync_folder(data)
    except OSError as error:
        raise Problem(f"the backup could not be put in place in {data}: {reason(error)}") from error
    return kept

"""Opens a backup, which anybody may have made, and refuses one that is damaged."""

import json
import lzma
import sqlite3
import zipfile
import zlib
from pathlib import PurePath
from typing import IO, Any, NamedTuple

from device.problem import Problem
from device.storage import snapshot
from device.storage.backup import FORMAT, MANIFEST, is_copied_as_it_is
from device.storage.folder import SNAPSHOT
from device.storage.schema import DAMAGE, NewerSchema, blank, migrated
from device.wording import _

LARGEST_MANIFEST_BYTES = 16_000_000
LARGEST_DATABASE_BYTES = 250_000_000  # some 50,000 games, which is as much as a small Pi's memory holds
_NOT_A_SOUND_ZIP = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError, RuntimeError, OSError)


class Backup(NamedTuple):
    archive: zipfile.ZipFile
    files: dict[str, zipfile.ZipInfo]
    """All but the database, by their places in the data folder."""
    database: sqlite3.Connection


def _damaged() -> Problem:
    return Problem(_("This backup is damaged, so nothing was changed"))


def _from_later() -> Problem:
    return Problem(_("This backup is from a later Umpire. Update Umpire first"))


def _stays_inside(name: str) -> bool:
    path = PurePath(name)
    is_plain = bool(path.parts) and path.as_posix() == name and not path.anchor
    return is_plain and (name == SNAPSHOT or is_copied_as_it_is(path))


def _listed(archive: zipfile.ZipFile, manifest: Any) -> dict[str, zipfile.ZipInfo]:
    """Find each file by its CRC. Unpacked and zipped again, it is in a folder, and its name may be spelt otherwise."""
    match manifest:
        case {"format": int(stated)} if stated > FORMAT:
            raise _from_later()
        case {"format": 1, "files": dict(crcs)} if all(map(_stays_inside, crcs)):
            found = {}
            for name, crc in crcs.items():
                if not (alike := [entry for entry in archive.infolist() if crc == entry.CRC]):
                    raise _damaged()
                found[name] = max(alike, key=lambda entry: entry.filename.endswith(name))
            return found
    raise _damaged()


def _database(archive: zipfile.ZipFile, entry: zipfile.ZipInfo | None) -> sqlite3.Connection:
    if entry is None:  # an earlier release's backup of a folder in which nobody had played
        return blank()
    if entry.file_size > LARGEST_DATABASE_BYTES or not (database := snapshot.opened(archive.read(entry))):
        raise _damaged()
    return migrated(database)


def open_backup(file: IO[bytes]) -> Backup:
    try:
        archive = zipfile.ZipFile(file)
        [manifest] = [name for name in archive.namelist() if PurePath(name).name == MANIFEST]
    except _NOT_A_SOUND_ZIP as error:
        raise Problem(_("This is not a backup of Umpire, or it is damaged")) from error
    try:
        with archive.open(manifest) as listing:
            files = _listed(archive, json.loads(listing.read(LARGEST_MANIFEST_BYTES)))
        database = _database(archive, files.pop(SNAPSHOT, None))
    except NewerSchema as error:
        raise _from_later() from error
    except (*_NOT_A_SOUND_ZIP, *DAMAGE) as error:
        raise _damaged() from error
    return Backup(archive, files, database)


def check_files(backup: Backup) -> None:
    """This unpacks every file, so see first that they are not too large."""
    try:
        if backup.archive.testzip():
            raise _damaged()
    except _NOT_A_SOUND_ZIP as error:
        raise _damaged() from error

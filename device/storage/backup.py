"""Packs a data folder as one zip file. It only reads the folder, and may run on any thread while a game is on."""

import json
import zipfile
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path, PurePath
from typing import IO

from device import __version__
from device.problem import Problem, reason
from device.settings.copy import SPARE, soundest
from device.storage.folder import JOURNAL, LEFTOVERS, OLD_SNAPSHOTS, REPLACED, SNAPSHOT
from device.storage.memory import SECRET
from device.storage.snapshot import image_of, in_memory
from device.wording import _

MANIFEST = "umpire-backup.json"
FORMAT = 1
PROGRAM = Path("voices/piper")
"""Piper is built for this machine, and a backup that anyone may have made must bring nothing that is run."""
_MADE_AGAIN = {SNAPSHOT, JOURNAL, SPARE, OLD_SNAPSHOTS, MANIFEST, *LEFTOVERS}  # by a restore, so they are not copied


def is_kept_apart(name: str) -> bool:
    """Say whether a name in the data folder is the lock, a draft, the disk's own, or what a restore replaced."""
    return name.startswith(".") or name == "lost+found" or name.removeprefix(REPLACED.format("")).isdecimal()


def is_copied_as_it_is(path: PurePath) -> bool:
    """The path is within the data folder."""
    top = path.parts[0]
    is_hidden = any(part.startswith(".") for part in path.parts)
    is_program = PurePath(str(path).lower()).is_relative_to(PROGRAM)
    return not (top in _MADE_AGAIN or is_kept_apart(top) or is_hidden or is_program)


def zip_holds(path: Path, name: str) -> bool:
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return name in archive.namelist()
    return False


def is_a_backup(path: Path) -> bool:
    return path.is_file() and zip_holds(path, MANIFEST)


def _files(data: Path, folder: Path) -> Iterator[Path]:
    """An earlier backup in the data folder is left out. A link to a folder is followed only at the top."""
    for path in sorted(path for path in folder.iterdir() if is_copied_as_it_is(path.relative_to(data))):
        if path.is_file() and not (folder == data and is_a_backup(path)):
            yield path
        elif path.is_dir() and (folder == data or not path.is_symlink()):
            yield from _files(data, path)


def _without_secrets(database: bytes) -> bytearray:
    with closing(in_memory(database)) as copy:
        with copy:
            copy.execute("DELETE FROM memory WHERE key LIKE ?", (f"{SECRET}%",))
        copy.execute("VACUUM")
        return image_of(copy)


def write_backup(data: Path, database: bytes, out: IO[bytes]) -> None:
    """The database is given, since the one in play may have games that the card could not take."""
    try:
        with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.writestr(SNAPSHOT, _without_secrets(database))
            for path in _files(data, data) if data.is_dir() else ():
                with suppress(FileNotFoundError):  # the log is renamed when it is full
                    archive.write(soundest(path), path.relative_to(data))
            files = {entry.filename: entry.CRC for entry in archive.infolist()}
            archive.writestr(MANIFEST, json.dumps({"format": FORMAT, "umpire": __version__, "files": files}, indent=1))
    except OSError as error:
        why = f"{error.filename}: {reason(error)}" if error.filename else reason(error)
        raise Problem(_("The backup could not be made: {why}", why=why)) from error
    except UnicodeEncodeError as error:
        raise Problem(_("A file's name is not in UTF-8. Rename {name}", name=ascii(error.object))) from error

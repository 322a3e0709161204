"""Packs a data folder as one zip file. It only reads the folder, and may run on any thread while a game is on."""

import json
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path, PurePath
from typing import BinaryIO, NamedTuple

from device import __version__
from device.problem import Problem, reason
from device.settings.copy import soundest
from device.storage import snapshots, tally
from device.storage.database_file import FILE_NAME, PARTS, read_untouched, store
from device.storage.mending import Loss, has_been_used, sound_copy
from device.storage.schema import NewerSchema
from device.storage.upkeep import REPLACED
from device.wording import _

MANIFEST, FORMAT = "umpire-backup.json", 1
_MADE_AGAIN = {*(FILE_NAME + part for part in PARTS), snapshots.FOLDER, tally.FILE_NAME, MANIFEST}
PROGRAM = Path("voices/piper")
"""Piper is built for this machine, and a backup that anyone may have made must bring nothing that is run."""


class Packed(NamedTuple):
    games: int
    loss: Loss | None
    """The database was damaged, and the backup has a mended one."""


def is_kept_apart(name: str) -> bool:
    """Say whether a name in the data folder is the lock, a draft, the disk's own, or what a restore replaced."""
    return name.startswith(".") or name == "lost+found" or name.removeprefix(REPLACED.format("")).isdecimal()


def is_copied_as_it_is(path: PurePath) -> bool:
    """The path is within the data folder."""
    is_hidden = any(part.startswith(".") for part in path.parts)
    top, is_program = path.parts[0], PurePath(str(path).lower()).is_relative_to(PROGRAM)
    return not (top in _MADE_AGAIN or is_kept_apart(top) or is_hidden or is_program)


def _files(data: Path, folder: Path) -> Iterator[Path]:
    for path in sorted(path for path in folder.iterdir() if is_copied_as_it_is(path.relative_to(data))):
        if path.is_file():
            yield path
        elif path.is_dir() and (folder == data or not path.is_symlink()):
            yield from _files(data, path)


def _pack_database(data: Path, archive: zipfile.ZipFile) -> Packed:
    """It keeps its version, so that the Umpire which wrote it can still open it."""
    try:
        copy, loss = sound_copy(data)
    except NewerSchema:
        copy, loss = read_untouched(data / FILE_NAME), None
    with closing(copy), tempfile.TemporaryDirectory() as scratch:
        store(copy, Path(scratch, FILE_NAME))
        archive.write(Path(scratch, FILE_NAME), FILE_NAME)
        has_games = copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'games'").fetchone()
        return Packed(copy.execute("SELECT count(*) FROM games").fetchone()[0] if has_games else 0, loss)


def write_backup(data: Path, out: BinaryIO, leave_out: Path | None = None) -> Packed:
    try:
        with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            packed = _pack_database(data, archive) if has_been_used(data) else Packed(0, None)
            for path in _files(data, data):
                if not (leave_out and path.resolve() == leave_out.resolve()):
                    with suppress(FileNotFoundError):  # the log is renamed when it is full
                        archive.write(soundest(path), path.relative_to(data))
            files = {entry.filename: entry.CRC for entry in archive.infolist()}
            archive.writestr(MANIFEST, json.dumps({"format": FORMAT, "umpire": __version__, "files": files}, indent=1))
    except OSError as error:
        why = f"{error.filename}: {reason(error)}" if error.filename else reason(error)
        raise Problem(_("The backup could not be made: {why}", why=why)) from error
    except UnicodeEncodeError as error:
        raise Problem(_("A file's name is not in UTF-8. Rename {name}", name=ascii(error.object))) from error
    return packed

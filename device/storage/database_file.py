"""Where the database lies, and copies of it. Reading it here changes nothing in its folder."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from device.files.writing import drafting, first_free
from device.storage.damage import check_header, check_size, is_damage
from device.storage.seals import connect

FILE_NAME = "umpire.sqlite"
PARTS = ("", "-wal", "-shm")
SET_ASIDE = "damaged-{}.sqlite"
BLOCK = 4096
UNCHANGING = "immutable=1"


def _copy_what_reads(path: str, target: str) -> None:
    """A worn card refuses single blocks. They are left as zeros."""
    with open(path, "rb", buffering=0) as source, open(target, "wb") as copy:
        for start in range(0, os.fstat(source.fileno()).st_size, BLOCK):
            try:
                source.seek(start)
                block = source.read(BLOCK)
            except OSError:
                block = bytes(BLOCK)
            copy.write(block)


@contextmanager
def scratch_copy(path: Path) -> Iterator[Path]:
    """SQLite writes beside a file even to read it, so it is given a copy."""
    with tempfile.TemporaryDirectory() as scratch:
        for part in PARTS[:2]:
            with suppress(FileNotFoundError, NotADirectoryError):
                _copy_what_reads(f"{path}{part}", f"{scratch}/copy{part}")
        yield Path(scratch, "copy")


def private_copy(source: sqlite3.Connection, place: str = "") -> sqlite3.Connection:
    source.execute("PRAGMA user_version")  # raises on a lock, for which the backup would wait for ever
    source.backup(copy := connect(place))
    return copy


def read_untouched(path: Path) -> sqlite3.Connection:
    """Return a private copy of the database as of one moment, though a game may be on."""
    check_size(path)
    if all(os.path.exists(f"{path}{part}") for part in PARTS):
        try:
            with closing(connect(path, "mode=ro&readonly_shm=1")) as live:
                return private_copy(live)
        except sqlite3.OperationalError as error:  # what a power cut leaves may need writing to before it is read
            if is_damage(error):
                raise
    with scratch_copy(path) as copy:
        check_header(copy)
        with closing(connect(copy)) as source:
            return private_copy(source)


def _store(source: sqlite3.Connection, path: Path) -> None:
    with closing(connect(path)) as copy:
        copy.execute("PRAGMA synchronous = OFF")  # the whole file is synced afterwards
        copy.execute("PRAGMA journal_mode = OFF")
        source.backup(copy)


@contextmanager
def storing(source: sqlite3.Connection, path: Path) -> Iterator[Path]:
    """Give a draft of the database as one file, and put it at the path unless it is then found wanting."""
    with drafting(path) as draft:
        _store(source, draft)
        yield draft


def store(source: sqlite3.Connection, path: Path) -> None:
    with drafting(path) as draft:
        _store(source, draft)


def set_aside(path: Path) -> None:
    aside = first_free(path.parent, SET_ASIDE)
    for part in PARTS[:2]:
        with suppress(FileNotFoundError):
            os.rename(f"{path}{part}", f"{aside}{part}")
    Path(f"{path}{PARTS[2]}").unlink(missing_ok=True)


def erase_set_aside(folder: Path) -> None:
    for path in folder.glob(f"{SET_ASIDE.format('*')}*"):
        path.unlink()

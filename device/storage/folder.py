"""Where the database lies in a data folder. Its snapshot and its journal are each kept twice."""

import os
import shutil
import sqlite3
from collections.abc import Collection
from pathlib import Path

from device.files.writing import drafting, first_free
from device.settings.copy import SPARE
from device.storage.journal import first_line
from device.storage.lineage import position_of
from device.storage.snapshot import image_of

SNAPSHOT = "umpire.sqlite"
JOURNAL = "umpire.journal"
SET_ASIDE = "damaged-{}"
REPLACED = "replaced-{}"
OLD_SNAPSHOTS = "snapshots"
OLD_TALLY = "umpire.tally"
LEFTOVERS = (f"{SNAPSHOT}-wal", f"{SNAPSHOT}-shm", f"{SNAPSHOT}-journal", OLD_TALLY, ".scrub", ".untold-loss")
"""What SQLite's own programs or an earlier release kept beside the database."""


def both(data: Path, name: str) -> tuple[Path, Path]:
    return data / name, data / SPARE / name


def old_snapshots(data: Path) -> list[Path]:
    """Return those that an earlier release took, newest first."""
    return sorted((data / OLD_SNAPSHOTS).glob("[0-9]*.sqlite"), reverse=True)


def has_been_used(data: Path) -> bool:
    return any(map(os.path.exists, (*both(data, SNAPSHOT), *both(data, JOURNAL), *old_snapshots(data))))


def _set_aside(path: Path, data: Path) -> None:
    aside = first_free(data, SET_ASIDE + path.suffix)
    for part in ("", "-wal"):
        if os.path.exists(f"{path}{part}"):
            os.rename(f"{path}{part}", f"{aside}{part}")


def take_snapshot(connection: sqlite3.Connection, data: Path, damaged: Collection[Path] = ()) -> None:
    """Store the whole database, and begin the journals afresh. Damaged files are set aside, never overwritten.

    The journals go last, so that after a power cut at any point they still lead on from both snapshots.
    """
    for name, content in ((SNAPSHOT, image_of(connection)), (JOURNAL, first_line(position_of(connection)))):
        for path in reversed(both(data, name)):
            with drafting(path) as draft:
                draft.write_bytes(content)
                if path in damaged:
                    _set_aside(path, data)
    for name in LEFTOVERS:
        (data / name).unlink(missing_ok=True)
    shutil.rmtree(data / OLD_SNAPSHOTS, ignore_errors=True)

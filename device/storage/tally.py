"""A copy of the ledger outside the database.

SQLite takes a damaged write-ahead log for a short one, and an emptied file for a new one. Only this shows the loss.
"""

import os
from contextlib import suppress
from pathlib import Path

from device.storage.seals import Ledger

FILE_NAME = "umpire.tally"
FORMAT, WIDTH = b"1", 80


def read_tally(folder: Path) -> Ledger | None:
    with suppress(OSError, ValueError), (folder / FILE_NAME).open("rb") as file:
        stated, *numbers = file.read(WIDTH).split()
        return Ledger.proven(*map(int, numbers)) if stated == FORMAT else None
    return None


def write_tally(folder: Path, ledger: Ledger) -> None:
    """It follows a synced commit, so it may lag after a power cut but never leads, and needs no sync of its own."""
    with suppress(OSError), open(os.open(folder / FILE_NAME, os.O_WRONLY | os.O_CREAT, 0o666), "wb") as file:
        file.write((b"%s %d %d %d %d" % (FORMAT, *ledger, sum(ledger))).ljust(WIDTH))

"""The newest few checked copies of the database."""

import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

from device.storage import seals
from device.storage.damage import READING_FAULTS, check_fully, check_size
from device.storage.database_file import FILE_NAME, UNCHANGING, storing
from device.storage.schema import NewerSchema
from device.storage.seals import Ledger, connect

FOLDER = "snapshots"
KEPT = 3
ONE_AT_A_TIME = threading.RLock()
"""A snapshot of a large database may still be under way when play has closed it and opens it again."""


def snapshots_in(data: Path) -> list[Path]:
    """Newest first. They are numbered, since a Pi with no network does not know the date."""
    found = (path for path in (data / FOLDER).glob("*.sqlite") if path.stem.isdecimal())
    return sorted(found, key=lambda path: int(path.stem), reverse=True)


def check_snapshot(path: Path) -> None:
    with closing(connect(path, UNCHANGING)) as snapshot:
        check_fully(snapshot)


def ledger_of(path: Path) -> Ledger | None:
    with suppress(*READING_FAULTS), closing(connect(path, UNCHANGING)) as snapshot:
        return seals.ledger(snapshot)
    return None


def keep_snapshot(source: sqlite3.Connection, data: Path) -> None:
    """A copy that fails its check is not kept, and displaces none."""
    with ONE_AT_A_TIME:
        earlier = snapshots_in(data)
        with storing(source, data / FOLDER / f"{int(earlier[0].stem) + 1 if earlier else 1:06}.sqlite") as draft:
            check_snapshot(draft)
        for path in earlier[KEPT - 1 :]:
            path.unlink(missing_ok=True)


def is_sound(path: Path) -> bool:
    with suppress(NewerSchema, *READING_FAULTS):
        check_snapshot(path)
        return True
    return False


def bring_up_to_date(data: Path) -> None:
    """Check the database, and take a snapshot unless there is one just like it. This may run on any thread."""
    check_size(data / FILE_NAME)
    with ONE_AT_A_TIME, closing(connect(data / FILE_NAME, "mode=ro")) as live:
        live.execute("BEGIN")  # so that all that follows sees one moment
        ledger = seals.ledger(live)
        if any(ledger_of(newest) == ledger and is_sound(newest) for newest in snapshots_in(data)[:1]):
            check_fully(live)
        else:
            keep_snapshot(live, data)

"""What the database needs between presses: checks and snapshots, on a thread of their own, and scrubbing."""

import logging
import shutil
import sqlite3
import threading
from contextlib import suppress
from pathlib import Path

from device.storage.damage import READING_FAULTS, is_damage
from device.storage.database_file import FILE_NAME, erase_set_aside
from device.storage.schema import NewerSchema
from device.storage.snapshots import bring_up_to_date, snapshots_in

SCRUB_IS_DUE = ".scrub"
"""A file, so that a power cut does not cancel it."""
REPLACED = "replaced-{}"
QUICK_BYTES = 10_000_000  # a larger database is not copied on the way out, unless a game has just ended
log = logging.getLogger(__name__)


class Upkeep:
    """`tend` and `finish` raise any damage that has been found."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self.is_snapshot_due = False
        self._is_check_due = True
        self._is_scrub_due = self._is_log_due = False
        self._thread: threading.Thread | None = None
        self._is_wanted = False
        self._found: BaseException | None = None
        with suppress(OSError):
            self._is_scrub_due = self._is_log_due = (data / SCRUB_IS_DUE).exists()

    def _work(self) -> None:
        try:
            bring_up_to_date(self._data)
        except (OSError, NewerSchema, *READING_FAULTS) as error:
            if is_damage(error):
                self._found = error
            else:
                log.warning("no snapshot was taken: %s", error)

    def _raise_what_was_found(self) -> None:
        found, self._found = self._found, None
        if found:
            raise found

    def _join(self) -> None:
        if self._thread:
            self._thread.join()
        self._thread = None

    def wait(self) -> None:
        """Let the thread end, and forget what it found, for the file is about to be replaced."""
        self._join()
        self._found = None

    def ask_for_scrub(self, copies_too: bool) -> None:
        self._is_scrub_due = True
        with suppress(OSError):
            (self._data / SCRUB_IS_DUE).touch()
        if copies_too:
            with suppress(OSError):
                erase_set_aside(self._data)
            for folder in self._data.glob(REPLACED.format("[0-9]*")):
                shutil.rmtree(folder, ignore_errors=True)

    def _replace_snapshots(self) -> None:
        self._join()
        earlier = snapshots_in(self._data)
        self._work()
        self._raise_what_was_found()
        with suppress(OSError):
            for path in earlier:
                path.unlink(missing_ok=True)
        self.is_snapshot_due = not snapshots_in(self._data)

    def _empty_the_log(self, disk: sqlite3.Connection) -> bool:
        """SQLite raises nothing when another reader is in the way, and only says so in its answer."""
        (patience,) = disk.execute("PRAGMA busy_timeout").fetchone()
        disk.execute("PRAGMA busy_timeout = 0")
        try:
            return not disk.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        finally:
            disk.execute(f"PRAGMA busy_timeout = {patience}")

    def _scrub(self, disk: sqlite3.Connection) -> None:
        if self._is_scrub_due:
            self._replace_snapshots()
            self._is_scrub_due, self._is_log_due = False, True
        if self._is_log_due and self._empty_the_log(disk):
            self._is_log_due = False
            with suppress(OSError):
                (self._data / SCRUB_IS_DUE).unlink()

    def tend(self, disk: sqlite3.Connection) -> None:
        self._scrub(disk)
        if self._thread and self._thread.is_alive():
            return
        self._raise_what_was_found()
        if self.is_snapshot_due or self._is_check_due:
            self._is_wanted, self.is_snapshot_due, self._is_check_due = self.is_snapshot_due, False, False
            self._thread = threading.Thread(target=self._work, name="snapshot", daemon=True)
            self._thread.start()

    def finish(self, disk: sqlite3.Connection) -> None:
        is_quick = True
        with suppress(OSError):
            is_quick = (self._data / FILE_NAME).stat().st_size < QUICK_BYTES
        if is_quick or self._is_wanted or self.is_snapshot_due:
            self._join()
        self._raise_what_was_found()
        if is_quick or self.is_snapshot_due:
            self._work()
            self._raise_what_was_found()
        self._scrub(disk)

"""The database in play. It is held in memory, so play goes on whatever happens to the card."""

import logging
import os
from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path
from typing import Any

from device.problem import Problem
from device.storage import journal
from device.storage.folder import JOURNAL, both, take_snapshot
from device.storage.lineage import Change, Position, Statement, apply, new_run, position_of
from device.storage.recovery import Found, read_folder
from device.storage.schema import NewerSchema, blank

LONG_JOURNAL_BYTES = 500_000  # some 40 games; more would take long enough to replay for a start to be slower
SMALL_SNAPSHOT_BYTES = 5_000_000  # some 1,000 games; up to this, a card writes a snapshot in about a second
log = logging.getLogger(__name__)


class Trouble(Enum):
    """Why changes are not reaching the card."""

    CANNOT_WRITE = auto()
    NEWER = auto()  # the stored games need a later Umpire
    UNREADABLE = auto()


class Database:
    def __init__(self, folder: Path, read_only: bool = False) -> None:
        """Read-only, it is a private copy, and the folder stays exactly as it is."""
        self.folder = folder
        self.trouble: Trouble | None = None
        self.has_no_room_for_snapshot = False
        try:
            found = read_folder(folder)
        except Problem as problem:
            if read_only:
                raise
            log.warning("%s", problem)
            found = Found(blank())
            self.trouble = Trouble.NEWER if isinstance(problem, NewerSchema) else Trouble.UNREADABLE
        self.loss = found.loss
        self._connection, self._damaged = found.connection, found.damaged
        self.run = new_run()
        self._may_write = not (read_only or self.trouble)
        self._is_snapshot_due = not found.is_in_order
        if self.loss and self._may_write:
            log.warning("%s", self.loss.in_full)
        self.save()
        self._shorten_journal(to_bytes=LONG_JOURNAL_BYTES)

    @property
    def position(self) -> Position:
        return position_of(self._connection)

    def rows(self, sql: str, *values: object) -> list[Any]:
        return self._connection.execute(sql, values).fetchall()

    def number(self, sql: str, *values: object) -> int:
        """Answer a query that gives one number."""
        return int(self.rows(sql, *values)[0][0])

    def image(self) -> bytes:
        """Return all of it as it is now, whether or not that has reached the card."""
        return self._connection.serialize()

    def write(self, *statements: Statement, synced_copies: int = 2) -> None:
        """Run the statements as one transaction, and add it to both journals. A failure shows in `trouble`.

        What is no finished turn may be synced in one journal or in none, which spares the card.
        """
        change = self._apply(statements)
        if self._may_write and not self._is_snapshot_due:
            try:
                for index, path in enumerate(both(self.folder, JOURNAL)):
                    journal.append(change, path, sync=index < synced_copies)
            except OSError:
                self._is_snapshot_due = True  # for a journal may now end in half a line
        self.save()

    def purge(self, *statements: Statement) -> None:
        """Write, and leave no trace of the earlier rows in the snapshots or the journals."""
        self._apply(statements)
        self._connection.execute("VACUUM")
        self._is_snapshot_due = True
        self.save()

    def _apply(self, statements: Sequence[Statement]) -> Change:
        before = self.position
        change = Change(before, Position(self.run, before.change + 1), statements)
        apply(change, self._connection)
        return change

    def save(self) -> None:
        """Put on the card whatever it has missed."""
        if not (self._may_write and self._is_snapshot_due):
            return
        try:
            take_snapshot(self._connection, self.folder, self._damaged)
        except OSError as error:
            if not self.trouble:
                log.warning("the games are not being saved: %s", error)
            self.trouble = Trouble.CANNOT_WRITE
        else:
            self.trouble, self._damaged = None, ()
            self._is_snapshot_due = self.has_no_room_for_snapshot = False

    def _shorten_journal(self, to_bytes: int) -> None:
        """If this fails, the journals still have every change."""
        if not self._may_write or self.trouble:
            return
        try:
            if os.path.getsize(self.folder / JOURNAL) > to_bytes:
                take_snapshot(self._connection, self.folder)
        except OSError as error:
            log.warning("no snapshot was taken: %s", error)
            self.has_no_room_for_snapshot = True

    def close(self) -> None:
        """A small database is left whole in its snapshot, for any SQLite program to read."""
        self.save()
        size = self.number("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        no_changes = len(journal.first_line(self.position))
        self._shorten_journal(to_bytes=no_changes if size < SMALL_SNAPSHOT_BYTES else LONG_JOURNAL_BYTES)
        self._may_write = False

"""The SQLite file. Whatever happens to the disk, play goes on and nothing that was stored is overwritten."""

import logging
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path
from typing import Any, TypeVar

from device.problem import Problem
from device.storage import damage, seals
from device.storage.damage import READING_FAULTS, is_damage
from device.storage.database_file import FILE_NAME, private_copy, set_aside, store
from device.storage.mending import Loss, has_been_used, mended_copy, sound_copy
from device.storage.schema import LATEST, NewerSchema, blank, migrated, version_of
from device.storage.snapshots import keep_snapshot
from device.storage.tally import read_tally, write_tally
from device.storage.untold_loss import keep_untold, mark_told, untold_loss
from device.storage.upkeep import Upkeep

T = TypeVar("T")
Statement = tuple[str, Sequence[object]]
LOCK_SECONDS = 0.2  # a press must not wait longer; the stand-in takes over
FAULTS = (OSError, *READING_FAULTS)
log = logging.getLogger(__name__)


class Trouble(Enum):
    CANNOT_WRITE = auto()
    NEWER = auto()


def _in_memory(source: sqlite3.Connection) -> sqlite3.Connection:
    return seals.keep_sealed(migrated(private_copy(source, ":memory:")))


def _empty() -> sqlite3.Connection:
    return seals.keep_sealed(migrated(seals.connect(":memory:")))


def _commit(connection: sqlite3.Connection, statements: Sequence[Statement]) -> None:
    with connection:
        for sql, values in statements:
            connection.execute(sql, values)


class Database:
    """While the disk fails, a copy in memory stands in, and what the disk missed is written once it recovers."""

    def __init__(self, folder: Path, read_only: bool = False) -> None:
        """Read-only, it is a private copy, and the folder stays exactly as it is."""
        self.folder, self.path = folder, folder / FILE_NAME
        self.trouble: Trouble | None = None
        self.loss: Loss | None = None
        """What damage has cost, if any has been found."""
        self.restorers: list[Callable[[], Iterable[Statement]]] = []
        """Each writes again what it holds in memory, when a damaged file has been replaced."""
        self._told: Loss | None = None
        self._is_replaced = False
        self._disk: sqlite3.Connection | None = None
        self._stand_in: sqlite3.Connection | None = None
        self._backlog: list[Statement] = []
        self._may_catch_up = not read_only
        self._upkeep = Upkeep(folder)
        if read_only:
            copy, self.loss = sound_copy(folder)
            self._stand_in = migrated(copy)
        else:
            self.loss = untold_loss(folder)
            self._open()
        self._is_replaced = False

    def _connect(self) -> sqlite3.Connection:
        if not has_been_used(self.folder):
            with closing(blank()) as new:
                store(new, self.path)  # all at once, so that an empty file always means damage
        damage.check_header(self.path)
        with ExitStack() as unless_sound:
            disk = unless_sound.enter_context(closing(seals.connect(self.path, timeout=LOCK_SECONDS)))
            damage.check_briefly(disk, read_tally(self.folder))
            if version_of(disk) < LATEST:
                damage.check_fully(disk)
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "secure_delete = ON"):
                disk.execute(f"PRAGMA {pragma}")
            self._note_tally(seals.keep_sealed(migrated(disk)))
            unless_sound.pop_all()
        return disk

    def _note_tally(self, disk: sqlite3.Connection) -> None:
        if ledger := seals.ledger(disk):
            write_tally(self.folder, ledger)

    def _open(self) -> None:
        try:
            self._disk = self._connect()
        except NewerSchema as problem:
            log.warning("%s", problem)
            self.trouble, self._stand_in, self._may_catch_up = Trouble.NEWER, _empty(), False
        except FAULTS as error:
            self._recover(error)

    def _is_damaged(self, error: BaseException) -> bool:
        """Damage can also show as a broken constraint or a missing column."""
        if self._disk and getattr(error, "sqlite_errorcode", 0) & 0xFF in (
            sqlite3.SQLITE_ERROR,
            sqlite3.SQLITE_CONSTRAINT,
        ):
            try:
                damage.check_fully(self._disk)
            except FAULTS as found:
                error = found
        return is_damage(error)

    def _recover(self, error: BaseException) -> None:
        log.warning("%s: %s", self.path, error)
        try:
            if self._is_damaged(error):
                self._mend()
                return
            if self._stand_in is None:
                self._stand_in = _in_memory(self._disk) if self._disk else self._copy_of_the_folder()
        except (Problem, *FAULTS) as worse:
            log.warning("%s: %s", self.path, worse)
            # This stand-in is not what the disk holds, and would hand out stored games' numbers, so it stays apart.
            self._stand_in, self._disk, self._may_catch_up = self._stand_in or _empty(), None, False
            self._is_replaced = True
        self.trouble = Trouble.CANNOT_WRITE

    def _copy_of_the_folder(self) -> sqlite3.Connection:
        if not has_been_used(self.folder):
            return _empty()
        copy, self.loss = sound_copy(self.folder)
        with closing(copy):
            return _in_memory(copy)

    def _mend(self) -> None:
        """The mended copy is a snapshot before anything is moved, so that a power cut at any point loses none of it."""
        self._upkeep.wait()
        mended, self.loss = mended_copy(self.folder)
        log.warning("%s", self.loss.in_full)
        keep_untold(self.folder, self.loss)
        with closing(mended):
            if self._disk:
                self._disk.close()
            self._disk, self._stand_in, self._backlog, self._is_replaced = None, None, [], True
            try:
                keep_snapshot(mended, self.folder)
                self._note_tally(mended)
                set_aside(self.path)
                store(mended, self.path)
                self._disk, self.trouble = self._connect(), None
            except FAULTS:
                self._stand_in = _in_memory(mended)
                raise

    @property
    def _current(self) -> sqlite3.Connection:
        connection = self._stand_in or self._disk
        assert connection is not None
        return connection

    def _read(self, reading: Callable[[sqlite3.Connection], T]) -> T:
        try:
            return reading(self._current)
        except READING_FAULTS as error:
            self._recover(error)
            self._restore()
            return reading(self._current)

    def rows(self, sql: str, *values: object) -> list[Any]:
        return self._read(lambda connection: connection.execute(sql, values).fetchall())

    def check_game(self, number: int) -> None:
        """Mend the database now if this game is not as it was written. The check of the whole may come too late."""
        if self._stand_in is None:
            self._read(lambda connection: damage.check_part(connection, seals.GAME, number))

    def write(self, *statements: Statement) -> None:
        """Run the statements as one transaction. Unless `trouble` is then set, they are on the disk."""
        if self._disk is None and self._may_catch_up:
            with suppress(NewerSchema, *FAULTS):
                self._disk = self._connect()
        if self._disk is not None:
            try:
                _commit(self._disk, [*self._backlog, *statements])
            except READING_FAULTS as error:
                self._recover(error)
            else:
                self._backlog, self._stand_in, self.trouble = [], None, None
                with suppress(*READING_FAULTS):
                    self._note_tally(self._disk)
                return
        _commit(self._current, statements)
        if self._stand_in is not None and self._may_catch_up:
            self._backlog += statements
        self._restore()

    def _restore(self) -> None:
        if not self._is_replaced:
            return
        self._is_replaced = False
        self.write(*(statement for restorer in self.restorers for statement in restorer()))
        self.snapshot_soon()
        if self.loss:
            written = {key for (key,) in self.rows("SELECT key FROM seals WHERE kind = ? AND changes", seals.GAME)}
            self.loss = replace(self.loss, games=tuple(game for game in self.loss.games if game not in written))

    def snapshot_soon(self) -> None:
        self._upkeep.is_snapshot_due = True

    def scrub(self, copies_too: bool = False) -> None:
        """Leave no trace of deleted rows in the log or the snapshots; if asked, delete what was set aside too."""
        if self.trouble is not Trouble.NEWER:
            self._upkeep.ask_for_scrub(copies_too)
            self.tend()

    def tend(self, is_closing: bool = False) -> None:
        """Call this after drawing. It starts the checks and snapshots that are due, and acts on what they found."""
        if self._disk is None or self._stand_in is not None:
            return
        if self.loss is not self._told and not is_closing:
            self._told = self.loss
            mark_told(self.folder)
        try:
            self._upkeep.finish(self._disk) if is_closing else self._upkeep.tend(self._disk)
        except READING_FAULTS as error:
            self._recover(error)
            self._restore()

    def close(self) -> None:
        if self._backlog:
            self.write()
        self.tend(is_closing=True)
        for connection in (self._disk, self._stand_in):
            if connection is not None:
                connection.close()
        self._disk = None

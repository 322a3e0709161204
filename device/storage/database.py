"""The SQLite file. Whatever happens to the disk, play goes on and nothing that was stored is overwritten."""

import itertools
import logging
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from enum import Enum, auto
from pathlib import Path
from typing import Any

from device.problem import Problem
from device.storage.schema import NewerSchema, migrated

Statement = tuple[str, Sequence[object]]
FILE_NAME = "umpire.sqlite"
LOCK_SECONDS = 0.2  # a press must not wait longer; the stand-in takes over
PARTS = ("", "-wal", "-shm")
log = logging.getLogger(__name__)


class Trouble(Enum):
    CANNOT_WRITE = auto()
    NEWER = auto()
    SET_ASIDE = auto()


def _is_damage(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _in_memory(source: sqlite3.Connection | None) -> sqlite3.Connection:
    memory = sqlite3.connect(":memory:")
    if source is not None:
        source.backup(memory)
    return migrated(memory)


def _copy_in_memory(path: Path) -> sqlite3.Connection:
    """Read a database without writing beside it, which SQLite's own reader must do in WAL mode."""
    with tempfile.TemporaryDirectory() as scratch:
        for part in PARTS[:2]:
            with suppress(FileNotFoundError, NotADirectoryError):
                shutil.copyfile(f"{path}{part}", Path(scratch, f"copy{part}"))
        with closing(sqlite3.connect(Path(scratch, "copy"))) as copy:
            return _in_memory(copy)


def _commit(connection: sqlite3.Connection, statements: Sequence[Statement]) -> None:
    with connection:
        for sql, values in statements:
            connection.execute(sql, values)


class Database:
    """While the disk fails, a copy in memory stands in, and what the disk missed is written once it recovers."""

    def __init__(self, folder: Path, read_only: bool = False) -> None:
        self.path = folder / FILE_NAME
        self.trouble: Trouble | None = None
        self.restorers: list[Callable[[], Iterable[Statement]]] = []
        """Each writes again what it holds in memory, when a damaged file has been replaced."""
        self._is_replaced = False
        self._disk: sqlite3.Connection | None = None
        self._stand_in: sqlite3.Connection | None = None
        self._backlog: list[Statement] = []
        self._may_catch_up = not read_only
        if read_only:
            self._open_to_read()
        else:
            self._open()
        self._is_replaced = False

    def _open_to_read(self) -> None:
        try:
            try:
                with closing(sqlite3.connect(f"{self.path.absolute().as_uri()}?mode=ro", uri=True)) as source:
                    self._stand_in = _in_memory(source)
            except sqlite3.OperationalError:
                self._stand_in = _copy_in_memory(self.path)
        except (OSError, sqlite3.Error) as error:
            raise Problem(f"the saved games in {self.path} cannot be read: {error}") from error

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        pragmas = "journal_mode = WAL", "synchronous = FULL", "secure_delete = ON"
        return migrated(sqlite3.connect(self.path, timeout=LOCK_SECONDS), *pragmas)

    def _open(self) -> None:
        try:
            self._disk = self._connect()
        except NewerSchema as problem:
            log.warning("%s", problem)
            self.trouble, self._stand_in, self._may_catch_up = Trouble.NEWER, _in_memory(None), False
        except (OSError, sqlite3.Error) as error:
            self._recover(error)

    def _recover(self, error: Exception) -> None:
        log.warning("%s: %s", self.path, error)
        if _is_damage(error) and self._set_aside():
            self.trouble, self._stand_in, self._backlog = Trouble.SET_ASIDE, None, []
            self._is_replaced = True
            self._open()
            return
        self.trouble = Trouble.CANNOT_WRITE
        if self._stand_in is None:
            try:
                self._stand_in = _in_memory(self._disk) if self._disk else _copy_in_memory(self.path)
            except (OSError, sqlite3.Error, NewerSchema):
                # An empty stand-in would hand out the numbers of stored games, so it must never reach the disk.
                self._stand_in, self._disk, self._may_catch_up = _in_memory(None), None, False
                self._is_replaced = True

    def _set_aside(self) -> bool:
        names = (self.path.with_name(f"damaged-{number}.sqlite") for number in itertools.count(1))
        aside = next(name for name in names if not name.exists())
        if self._disk is not None:
            self._disk.close()
            self._disk = None
        try:
            for part in reversed(PARTS):
                with suppress(FileNotFoundError):
                    Path(f"{self.path}{part}").rename(f"{aside}{part}")
        except OSError:
            return False
        return True

    @property
    def _current(self) -> sqlite3.Connection:
        connection = self._stand_in or self._disk
        assert connection is not None
        return connection

    def rows(self, sql: str, *values: object) -> list[Any]:
        try:
            return self._current.execute(sql, values).fetchall()
        except sqlite3.DatabaseError as error:
            self._recover(error)
            self._restore()
            return self._current.execute(sql, values).fetchall()

    def write(self, *statements: Statement) -> None:
        """Run the statements as one transaction. Unless `trouble` is then set, they are on the disk."""
        if self._disk is None and self._may_catch_up:
            with suppress(OSError, sqlite3.Error, NewerSchema):
                self._disk = self._connect()
        if self._disk is not None:
            try:
                _commit(self._disk, [*self._backlog, *statements])
            except sqlite3.DatabaseError as error:
                self._recover(error)
            else:
                self._backlog, self._stand_in = [], None
                self.trouble = None if self.trouble is Trouble.CANNOT_WRITE else self.trouble
                return
        _commit(self._current, statements)
        if self._stand_in is not None and self._may_catch_up:
            self._backlog += statements
        self._restore()

    def _restore(self) -> None:
        if self._is_replaced:
            self._is_replaced = False
            self.write(*(statement for restorer in self.restorers for statement in restorer()))

    def scrub(self) -> None:
        """Leave no trace of deleted rows in the write-ahead log."""
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        if self._backlog:
            self.write()
        for connection in (self._disk, self._stand_in):
            if connection is not None:
                connection.close()

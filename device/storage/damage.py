"""Tells a damaged database from a sound one, and from a disk that is only full or locked."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from device.storage import seals
from device.storage.schema import FIRST_SEALED, LATEST, blank, version_of
from device.storage.seals import Ledger

READING_FAULTS = (sqlite3.Error, UnicodeDecodeError, MemoryError)
"""A damaged file can make SQLite's own message undecodable, or claim a row of gigabytes."""
HEADER_BYTES = 100
_SIGNS = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_TOOBIG)


class Damage(sqlite3.DatabaseError):
    pass


def is_damage(error: BaseException) -> bool:
    code = getattr(error, "sqlite_errorcode", 0)
    is_unreadable = code in (sqlite3.SQLITE_IOERR_READ, sqlite3.SQLITE_IOERR_CORRUPTFS)
    return isinstance(error, Damage | UnicodeDecodeError | MemoryError) or is_unreadable or code & 0xFF in _SIGNS


@contextmanager
def _any_error_is_damage() -> Iterator[None]:
    """The checks' own SQL is right, so a complaint about it is one about the file."""
    try:
        yield
    except sqlite3.OperationalError as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) == sqlite3.SQLITE_ERROR:
            raise Damage(str(error)) from error
        raise


def check_size(path: Path) -> None:
    """SQLite would take such a file for a new one, and delete its write-ahead log."""
    if not path.exists():
        raise Damage("the file is missing")
    if path.stat().st_size < HEADER_BYTES:
        raise Damage("the file has been emptied")


def check_header(path: Path) -> None:
    """Call this only before connecting: closing a file gives up all of this process's locks on it."""
    check_size(path)
    with path.open("rb") as file:
        if file.read(HEADER_BYTES)[18:20] not in (b"\1\1", b"\2\2"):  # to SQLite, anything else is merely read-only
            raise Damage("the file's header is damaged")


@cache
def _layout(version: int) -> dict[str, list[str]]:
    with closing(blank(version)) as model:
        return seals.tables(model)


def check_part(connection: sqlite3.Connection, kind: str = "", key: object = None) -> None:
    with _any_error_is_damage():
        found, sealed = seals.sums(connection, kind, key), seals.seals(connection, kind, key)
    if differing := found.items() ^ sealed.items():
        (kind, key), _sum = differing.pop()
        raise Damage(f"{kind} {key!r} is not as it was written")


def check_briefly(connection: sqlite3.Connection, tally: Ledger | None) -> Ledger | None:
    """Check what is read at every start, in a time that does not grow with the games. Raises NewerSchema too."""
    with _any_error_is_damage():
        version = version_of(connection)
        if not 0 < version <= LATEST or not _layout(version).items() <= seals.tables(connection).items():
            raise Damage("its tables are not those of Umpire")
        if version < FIRST_SEALED:
            return None
        ledger = seals.ledger(connection)
    if ledger is None:
        raise Damage("its ledger is damaged")
    if tally and tally.history == ledger.history and tally.changes > ledger.changes:
        raise Damage("its latest changes are missing")
    for kind in (seals.PERSON, seals.MEMORY):
        check_part(connection, kind)
    return ledger


def check_fully(connection: sqlite3.Connection, tally: Ledger | None = None) -> None:
    ledger = check_briefly(connection, tally)
    with _any_error_is_damage():
        if (verdict := connection.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise Damage(verdict.splitlines()[-1])
        if ledger:
            check_part(connection)
            if sum(seals.seals(connection).values()) != ledger.total:
                raise Damage("something is missing from it")

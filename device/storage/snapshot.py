"""A snapshot is the whole database as one SQLite file.

SQLite keeps no checksum, so Umpire stores a CRC in the header's application id. It also sets the header's two change
counters to zero. SQLite raises both whenever it writes, and damage does not, which tells an owner's edit from damage.
The header is described at https://www.sqlite.org/fileformat.html#the_database_header
"""

import shutil
import sqlite3
import tempfile
import zlib
from contextlib import closing, suppress
from pathlib import Path

from device.storage.schema import DAMAGE, LATEST, blank, connect, has_our_tables, tables_in, version_of

JOURNAL_MODE = slice(18, 20)
CHANGE_COUNTER = slice(24, 28)
SCHEMA_VERSION = slice(60, 64)
APPLICATION_ID = slice(68, 72)
CHANGE_COUNTER_AGAIN = slice(92, 96)
NO_WAL = b"\1\1"  # a database in memory cannot have a write-ahead log
ZERO = bytes(4)


def _crc(image: bytes | bytearray) -> bytes:
    view = memoryview(image)
    before_the_id = zlib.crc32(view[: APPLICATION_ID.start])
    return zlib.crc32(view[APPLICATION_ID.stop :], before_the_id).to_bytes(4)


def image_of(connection: sqlite3.Connection) -> bytearray:
    """Return the bytes of a snapshot."""
    image = bytearray(connection.serialize())
    image[CHANGE_COUNTER] = image[CHANGE_COUNTER_AGAIN] = ZERO
    image[APPLICATION_ID] = _crc(image)
    return image


def is_as_umpire_wrote_it(image: bytes) -> bool:
    return image[CHANGE_COUNTER] == ZERO and image[APPLICATION_ID] == _crc(image)


def is_current(image: bytes | None) -> bool:
    """Say whether a sound snapshot needs no rewriting: it is in the latest schema, and has not been edited."""
    return image is not None and image[CHANGE_COUNTER] == ZERO and int.from_bytes(image[SCHEMA_VERSION]) == LATEST


def _was_written_by_sqlite(image: bytes) -> bool:
    """That is so after an owner's edit, and of the releases that kept a write-ahead log."""
    return image[CHANGE_COUNTER] == image[CHANGE_COUNTER_AGAIN] and any(image[CHANGE_COUNTER])


def with_its_wal(path: Path) -> bytes:
    """Return a database's bytes as SQLite sees them. It writes beside a file even to read it, so it gets a copy."""
    with tempfile.TemporaryDirectory() as scratch:
        for part in ("", "-wal"):
            shutil.copyfile(f"{path}{part}", f"{scratch}/copy{part}")
        with suppress(*DAMAGE), closing(sqlite3.connect(f"{scratch}/copy")) as copy:
            copy.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return Path(scratch, "copy").read_bytes()


def in_memory(image: bytes | bytearray) -> sqlite3.Connection:
    if image[JOURNAL_MODE] != NO_WAL:
        image = bytearray(image)
        image[JOURNAL_MODE] = NO_WAL
    connection = connect()
    connection.deserialize(image)
    return connection


def opened(image: bytes) -> sqlite3.Connection | None:
    """Return the database in memory, or None if it is damaged. Raises NewerSchema."""
    if is_as_umpire_wrote_it(image):
        version_of(connection := in_memory(image))
        return connection
    with suppress(*DAMAGE):
        if _was_written_by_sqlite(image) and has_our_tables(connection := in_memory(image)):
            verdict = connection.execute("PRAGMA integrity_check(1)").fetchone()[0]
            return connection if verdict == "ok" else None
    return None


def salvaged(image: bytes) -> sqlite3.Connection | None:
    """Return the rows of a damaged database, as far as each table can be read. This is the last resort."""
    with suppress(*DAMAGE), closing(in_memory(image)) as damaged:
        damaged.execute("PRAGMA writable_schema = ON")  # or SQLite refuses a file that is cut short
        rescued = blank(damaged.execute("PRAGMA user_version").fetchone()[0])
        for table, columns in tables_in(rescued).items():
            insert = f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(columns))})"
            with rescued, suppress(*DAMAGE):
                rescued.executemany(insert, damaged.execute(f"SELECT * FROM {table}"))
        return rescued if has_our_tables(rescued) else None
    return None

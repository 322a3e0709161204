"""Gets out of a damaged database every row that SQLite can still reach, and says which parts can be trusted."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from device.storage import seals
from device.storage.damage import READING_FAULTS
from device.storage.database_file import scratch_copy
from device.storage.schema import FIRST_SEALED, LATEST, blank, migrated
from device.storage.seals import Ledger, Part, connect

MOST_MISSES = 3000
MISSES_A_STRIDE = 64  # after so many the search for the next readable row takes longer strides
ORDERED_BY = {"seats": "game"}
"""For a table that has no rowid."""


@dataclass
class Salvage:
    rows: sqlite3.Connection
    """A sound database of today's version, with whatever could be read."""
    is_sealed: bool = True
    has_gaps: bool = False
    ledger: Ledger | None = None
    sums: dict[Part, int] = field(default_factory=dict)
    sealed: dict[Part, tuple[int, int]] = field(default_factory=dict)
    """How often each part had changed, and what it then added up to."""

    def vouches_for(self, part: Part) -> bool:
        return part in self.sealed and self.sealed[part][1] == self.sums.get(part, 0)

    def _reachable(self, source: sqlite3.Connection, table: str, columns: list[str]) -> Iterator[list[Any]]:
        order = ORDERED_BY.get(table, "rowid")
        select, at, misses = f"SELECT {order}, {', '.join(columns)} FROM {table} WHERE {order}", 0, 0
        while misses < MOST_MISSES:
            try:
                for place, *row in source.execute(f"{select} >= ? ORDER BY {order}", (at,)):
                    at = max(place, at) + 1 if isinstance(place, int) else at
                    yield row
                return
            except (*READING_FAULTS, OverflowError):
                self.has_gaps = True
            # Python reads one row ahead, so the last before the damage must be asked for by itself.
            with suppress(*READING_FAULTS, OverflowError):
                yield from (row for _place, *row in source.execute(f"{select} = ?", (at,)).fetchall())
            at, misses = at + 1 + misses // MISSES_A_STRIDE, misses + 1

    def take_from(self, source: sqlite3.Connection) -> None:
        with self.rows:
            for table, columns in seals.tables(self.rows).items():
                insert = (
                    f"INSERT OR IGNORE INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
                )
                self.rows.execute(f"DELETE FROM {table}")
                self.rows.executemany(insert, self._reachable(source, table, columns))

    def weigh(self) -> None:
        self.sums = seals.sums(self.rows)
        if self.is_sealed:
            self.ledger = seals.ledger(self.rows)
            whole = "SELECT kind, key, changes, sum FROM seals WHERE typeof(changes) = 'integer'"
            self.sealed = {(kind, key): (changes, total) for kind, key, changes, total in self.rows.execute(whole)}


def salvaged(path: Path) -> Salvage | None:
    """Return nothing if not even the list of its tables can be read."""
    with suppress(OSError, *READING_FAULTS), scratch_copy(path) as copy, closing(connect(copy)) as source:
        source.execute("PRAGMA writable_schema = ON")  # with which SQLite also reads a file that is cut short
        source.execute("PRAGMA cell_size_check = ON")
        names = {name for (name,) in source.execute("SELECT name FROM sqlite_master").fetchall()}
        if not names:
            return None
        is_sealed = bool(names & set(seals.BOOKKEEPING))
        stated = source.execute("PRAGMA user_version").fetchone()[0]
        version = 1 if not is_sealed else stated if FIRST_SEALED <= stated <= LATEST else LATEST
        salvage = Salvage(blank(version), is_sealed=version == LATEST)
        salvage.take_from(source)
        migrated(salvage.rows)
        salvage.weigh()
        return salvage
    return None

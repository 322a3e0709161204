"""Checksums, which SQLite does not keep: a changed byte would otherwise be read as another throw or another name.

Each part (a game, a person, an afternoon, a remembered thing) has a seal: the sum of its rows' CRCs. The ledger's one
row holds the sum of all seals. Triggers keep both, in the transaction that changes the rows.
"""

import secrets
import sqlite3
import zlib
from pathlib import Path
from typing import Any, NamedTuple

Part = tuple[str, Any]
"""A kind, and the number or key of one of that kind."""
GAME, PERSON, AFTERNOON, MEMORY = "game", "person", "afternoon", "memory"
OWNERS = {
    "games": (GAME, "id"),
    "events": (GAME, "game"),
    "seats": (GAME, "game"),
    "people": (PERSON, "id"),
    "afternoons": (AFTERNOON, "id"),
    "stickers": (AFTERNOON, "afternoon"),
    "memory": (MEMORY, "key"),
}
"""The kind of part to which each table's rows belong, and the column that says which. Any other table is one part."""
BOOKKEEPING = ("seals", "ledger")


class Ledger(NamedTuple):
    history: int
    """A random number that a database shares with its snapshots."""
    changes: int
    total: int

    @classmethod
    def proven(cls, *numbers: object) -> "Ledger | None":
        """Take the three numbers if the fourth is their sum."""
        match numbers:
            case int(history), int(changes), int(total), proof if proof == history + changes + total:
                return cls(history, changes, total)
        return None


def connect(target: Path | str, options: str = "", timeout: float = 5) -> sqlite3.Connection:
    """With no name, it is a database of its own that goes when it is closed."""
    address = f"{Path(target).absolute().as_uri()}?{options}" if options else target
    connection = sqlite3.connect(address, timeout=timeout, uri=bool(options))
    connection.text_factory = lambda stored: stored.decode(errors="replace")
    connection.create_function("crc32", 1, zlib.crc32, deterministic=True)
    return connection


def tables(connection: sqlite3.Connection) -> dict[str, list[str]]:
    """Return each table's columns. An event's id is left out: it only keeps the order, and changes in a copy."""
    listed = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
    columns: dict[str, list[str]] = {}
    for table, column in connection.execute(f"{listed} AND t.name NOT LIKE 'sqlite%' ORDER BY t.name, cid"):
        if (table, column) != ("events", "id"):
            columns.setdefault(table, []).append(column)
    return columns


class SealedTable(NamedTuple):
    name: str
    columns: list[str]
    kind: str

    def key(self, row: str) -> str:
        return f"{row}.{OWNERS[self.name][1]}" if self.name in OWNERS else "''"

    def crc(self, row: str) -> str:
        quoted = " || ',' || ".join(f'quote({row}."{column}")' for column in self.columns)
        return f"crc32(CAST({quoted} AS BLOB))"


def sealed_tables(connection: sqlite3.Connection) -> list[SealedTable]:
    found = (item for item in tables(connection).items() if item[0] not in BOOKKEEPING)
    return [SealedTable(name, columns, OWNERS[name][0] if name in OWNERS else name) for name, columns in found]


def sums(connection: sqlite3.Connection, kind: str = "", key: object = None) -> dict[Part, int]:
    """Add up the rows as they are now: all of them, those of one kind, or those of one part."""
    found: dict[Part, int] = {}
    for table in (table for table in sealed_tables(connection) if kind in ("", table.kind)):
        only, values = ("", ()) if key is None else (f"WHERE {table.key('t')} = ?", (key,))
        sql = f"SELECT {table.key('t')}, sum({table.crc('t')}) FROM {table.name} t {only} GROUP BY 1"
        for owner, total in connection.execute(sql, values):
            found[table.kind, owner] = found.get((table.kind, owner), 0) + total
    return found


def seals(connection: sqlite3.Connection, kind: str = "", key: object = None) -> dict[Part, int]:
    """Return what the same rows added up to when they were written."""
    only = {column: value for column, value in (("kind", kind), ("key", key)) if value not in ("", None)}
    sql = " AND ".join(["SELECT kind, key, sum FROM seals WHERE sum != 0", *(f"{column} = ?" for column in only)])
    return {(kind, key): total for kind, key, total in connection.execute(sql, list(only.values()))}


def ledger(connection: sqlite3.Connection) -> Ledger | None:
    return Ledger.proven(*connection.execute("SELECT * FROM ledger").fetchone() or ())


def seal_afresh(connection: sqlite3.Connection) -> None:
    """Vouch for the rows as they are, and begin a new history."""
    found, history = sums(connection), secrets.randbits(48)
    for table in BOOKKEEPING:
        connection.execute(f"DELETE FROM {table}")
    connection.executemany("INSERT INTO seals VALUES (?, ?, ?, 0)", ((*part, total) for part, total in found.items()))
    total = sum(found.values())
    connection.execute("INSERT INTO ledger VALUES (?, 0, ?, ?)", (history, total, history + total))


def _entering(table: SealedTable, row: str, sign: str) -> str:
    crc = f"{sign}{table.crc(row)}"
    return f"""
        INSERT INTO seals VALUES ('{table.kind}', {table.key(row)}, {crc}, 1)
            ON CONFLICT (kind, key) DO UPDATE SET sum = sum + excluded.sum, changes = changes + 1;
        UPDATE ledger SET changes = changes + 1, total = total {crc}, proof = proof + 1 {crc};"""


def keep_sealed(connection: sqlite3.Connection) -> sqlite3.Connection:
    """The triggers are the connection's own, so that the file stays one that any SQLite program reads."""
    connection.execute("PRAGMA temp_store = MEMORY")
    connection.execute("PRAGMA recursive_triggers = ON")  # or a row that is replaced would not count as deleted
    for table in sealed_tables(connection):
        gone, come = _entering(table, "old", "-"), _entering(table, "new", "+")
        for change, body in (("INSERT", come), ("DELETE", gone), ("UPDATE", gone + come)):
            name = f"{change}_{table.name}"
            connection.execute(f"CREATE TEMP TRIGGER {name} AFTER {change} ON {table.name} BEGIN {body} END")
    return connection

"""Carries the rows of schema 2 over to schema 3."""

import sqlite3

from device.storage.lineage import begin_history


def follow_the_ledger(connection: sqlite3.Connection) -> None:
    """Schema 2 had a random number and a count of changes too, so its snapshots and backups are known as ancestors."""
    if not connection.execute("INSERT INTO runs SELECT history, changes FROM ledger").rowcount:
        begin_history(connection)
    connection.execute("DROP TABLE ledger")

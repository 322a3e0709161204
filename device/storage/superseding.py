"""Decides whether a new backup may take the place of an older one."""

import sqlite3
from collections import defaultdict

from device.spelling import plain_spelling
from device.storage.lineage import has_passed, position_of

Games = dict[tuple[object, ...], list[str]]


def _games(database: sqlite3.Connection) -> Games:
    """Return every event of each game, with those that were undone, since a game only ever adds to them."""
    games: Games = defaultdict(list)
    for *game, line in database.execute(
        "SELECT game, header, setup, line FROM games JOIN events ON game = games.id ORDER BY events.id"
    ):
        games[tuple(game)].append(line)
    return games


def _names(database: sqlite3.Connection, which: str) -> set[str]:
    return {plain_spelling(name) for (name,) in database.execute(f"SELECT name FROM people WHERE {which}")}


def _boards(database: sqlite3.Connection) -> set[tuple[int, int, int]]:
    return set(database.execute("SELECT afternoon, person, count FROM stickers"))


def only_in(older: sqlite3.Connection, newer: sqlite3.Connection) -> tuple[int, int, int]:
    """Return how many games, members and ended afternoons would be lost with the older database."""
    if has_passed(newer, position_of(older)):
        return 0, 0, 0  # whatever has gone since was erased on purpose
    kept = _games(newer)
    games = sum(kept[game][: len(events)] != events for game, events in _games(older).items())
    members = _names(older, "is_member") - _names(newer, "NOT is_removed")
    afternoons = {afternoon for afternoon, _person, _count in _boards(older) - _boards(newer)}
    return games, len(members), len(afternoons)

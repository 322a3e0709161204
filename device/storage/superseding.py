"""Decides whether a new backup may take the place of an older one."""

import sqlite3
from collections import defaultdict

from device.spelling import plain_spelling
from device.storage.lineage import has_passed, position_of

Games = dict[tuple[object, ...], list[str]]
"""The lines of each game's record, by its number, header and set-up."""


def _events_by_game(database: sqlite3.Connection) -> Games:
    """Return each game's events. Undone ones are included, so that a later copy of a game only ever has more."""
    games: Games = defaultdict(list)
    for *game, line in database.execute(
        "SELECT game, header, setup, line FROM games JOIN events ON game = games.id ORDER BY events.id"
    ):
        games[tuple(game)].append(line)
    return games


def _names(database: sqlite3.Connection, condition: str) -> set[str]:
    return {plain_spelling(name) for (name,) in database.execute(f"SELECT name FROM people WHERE {condition}")}


def _sticker_rows(database: sqlite3.Connection) -> set[tuple[int, int, int]]:
    return set(database.execute("SELECT afternoon, person, count FROM stickers"))


def count_losses(older: sqlite3.Connection, newer: sqlite3.Connection) -> tuple[int, int, int]:
    """Return how many games, members and ended afternoons would be lost with the older database."""
    if has_passed(newer, position_of(older)):
        return 0, 0, 0  # the newer grew out of the older, so whatever it lacks was erased on purpose
    newer_games = _events_by_game(newer)
    games = sum(newer_games[game][: len(events)] != events for game, events in _events_by_game(older).items())
    members = _names(older, "is_member") - _names(newer, "NOT is_removed")
    afternoons = {afternoon for afternoon, _person, _count in _sticker_rows(older) - _sticker_rows(newer)}
    return games, len(members), len(afternoons)

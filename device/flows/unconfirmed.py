"""What a table remembers of its games beyond their records, so that a restart or a pause changes nothing on show."""

from dataclasses import dataclass, field
from typing import Any

from device.storage.memory import Memory, Stored
from rules.values import Json

GAMES_KEPT = 30  # each table remembers so many games


@dataclass(frozen=True)
class Unconfirmed:
    game: int
    steps: int = 0
    entries: Json = field(default_factory=dict)
    """What has been read or entered for the step that follows so many steps."""
    notes: Json = field(default_factory=dict)
    """What holds for the whole game, such as the time played."""


def _read(stored: Any) -> list[Unconfirmed]:
    games = [stored] if isinstance(stored, dict) else stored  # release 7ec01e2 kept only the game on the table
    return [Unconfirmed(int(g["game"]), g["steps"], dict(g["entries"]), dict(g.get("notes", {}))) for g in games]


UNCONFIRMED = Stored("unconfirmed", list[Unconfirmed](), _read)


def kept_for(memory: Memory, table: int, game: int) -> Unconfirmed:
    return next((kept for kept in memory.get(UNCONFIRMED.at(table)) if kept.game == game), Unconfirmed(game))


def in_mid_turn(memory: Memory, table: int) -> list[int]:
    """Return the numbers of the games that were left with something read or entered."""
    return [kept.game for kept in memory.get(UNCONFIRMED.at(table)) if kept.entries]


def keep(memory: Memory, table: int, kept: Unconfirmed) -> None:
    games = [other for other in memory.get(UNCONFIRMED.at(table)) if other.game != kept.game]
    if kept.entries or kept.notes:
        games.append(kept)
    # Entries that a power cut leaves behind are for an earlier step, so clearing them is not worth a sync.
    memory.set(UNCONFIRMED.at(table), games[-GAMES_KEPT:], is_synced=bool(kept.entries))

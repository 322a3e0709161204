"""What all the tables of one device share."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from device.clocks import Clock
from device.problem import Problem
from device.storage.database import Trouble
from device.storage.kept_pictures import KeptPictures
from device.storage.library import Library
from device.storage.saved_game import SavedGame
from device.storage.settings_file import SettingsFile
from device.wording import _

MOST_TABLES = 4
TABLES = range(1, MOST_TABLES + 1)
MOST_NAMES = 200


@dataclass
class Household:
    library: Library
    settings: SettingsFile
    pictures: KeptPictures
    chance: random.Random
    clock: Clock
    today: Callable[[], str]
    """The date, which may be wrong and is only ever shown."""
    web_addresses: Callable[[], tuple[str, str] | None] = lambda: None
    """The phone page's addresses for playing and for watching, while it is served."""
    faults: dict[str, str] = field(default_factory=dict)
    switching_off: bool = False
    erasures: int = 0
    _at_table: dict[int, SavedGame | None] = field(default_factory=dict)

    def game_at(self, table: int) -> SavedGame | None:
        """Return the game on a table. Every console at that table gets the same one."""
        if table not in self._at_table:
            self._at_table[table] = self.library.at_table(table)
        return self._at_table[table]

    def put_at(self, table: int, saved: SavedGame | None) -> None:
        self._at_table[table] = saved
        self.library.put_at_table(table, saved)

    def next_seating(self, table: int) -> list[str]:
        """Return who is to play the table's next game, if that differs from the present one."""
        return list(self.library.recall(f"next seating at table {table}") or [])

    def seat_next(self, table: int, players: list[str]) -> None:
        self.library.remember(f"next seating at table {table}", players)

    def usual_players(self, table: int) -> list[str]:
        return self.next_seating(table) or list(self.library.recall(f"players at table {table}", []))

    def seated(self, table: int, players: list[str]) -> None:
        self.library.remember(f"players at table {table}", players)
        self.library.remember(f"next seating at table {table}", None)

    @property
    def names(self) -> list[str]:
        return list(self.library.recall("names", []))

    def learn_names(self, names: Sequence[str]) -> None:
        if not set(names) <= set(self.names):
            self.set_names([*names, *self.names])

    def set_names(self, names: Sequence[str]) -> None:
        self.library.remember("names", sorted(list(dict.fromkeys(names))[:MOST_NAMES], key=str.casefold))

    def change_setting(self, key: str, value: object) -> None:
        try:
            self.settings.change(key, value)
            self.faults.pop("settings", None)
        except Problem as problem:
            self.faults["settings"] = _("That setting will be forgotten: {why}", why=problem)

    def switch_off(self) -> None:
        self.switching_off = True

    def erase(self) -> None:
        self.library.erase()
        self.pictures.erase()
        self._at_table.clear()
        self.erasures += 1

    @property
    def warnings(self) -> list[str]:
        saving = {
            None: [],
            Trouble.CANNOT_WRITE: [_("Not saving: the memory card is full or locked")],
            Trouble.NEWER: [_("Not saving: the saved games need a later Umpire")],
            Trouble.SET_ASIDE: [_("The saved games were damaged, and are set aside")],
        }
        return [*saving[self.library.database.trouble], *self.faults.values(), *self.settings.mistakes]

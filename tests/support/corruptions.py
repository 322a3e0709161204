"""Kills the device in mid-game, damages one stored file in seeded ways, and checks that nothing is lost."""

import io
import logging
import random
import shutil
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from device.clocks import SetClock
from device.club.name_lists import NAMES_TAKEN_IN
from device.data_folder import open_room
from device.gallery.player import Player
from device.problem import Problem
from device.settings.file import SettingsFile
from device.storage.backup import write_backup
from device.storage.database import Database
from device.storage.restoring import check_backup, finish_restore, stage_restore

GAMES = 30
PAGE = 4096  # bytes, in SQLite and on a card
NAMES = ["Ada", "Ben", "Zoë", "Margaret"]
UNHARMED = "nothing lost"
MENDED = "nothing lost, and damage told"
REFUSED = "refused"
TAKEN_FOR_AN_EDIT = "a setting changed, and was shown or logged"
Contents = dict[object, list[Any]]


def damaged(content: bytes, chance: random.Random) -> bytes:
    """Do one of the things that cards and power cuts do."""
    # Half of the damage is aimed at bytes that are not zero, since much of a page is unused.
    places = [chance.randrange(len(content)) for _ in range(chance.choice((1, 50)))]
    at = next((place for place in places if content[place]), places[0])
    page, other = at // PAGE * PAGE, chance.randrange(len(content)) // PAGE * PAGE

    def over(start: int, new: bytes) -> bytes:
        return (content[:start] + new + content[start + len(new) :])[: len(content)]

    ways: list[Callable[[], bytes]] = [
        lambda: over(at, bytes([content[at] ^ 1 << chance.randrange(8)])),
        lambda: over(at, bytes([content[at] ^ 1 << chance.randrange(3)])),
        lambda: over(at, b"\xff"),
        lambda: over(at % 100, chance.randbytes(1)),
        lambda: over(at, chance.randbytes(chance.randint(2, 600))),
        lambda: over(page, bytes(PAGE)),
        lambda: over(page, b"\xff" * PAGE * chance.choice((1, 4))),
        lambda: over(page, content[other : other + PAGE]),
        lambda: content[:at],
        lambda: content[: chance.choice((0, -PAGE))],
    ]
    return chance.choice(ways)()


def files_in(folder: Path) -> dict[str, bytes]:
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def contents(database: Database) -> Contents:
    """Return each game's header and standing events, and the other tables that hold what players would miss."""
    found: Contents = {number: [header] for number, header in database.rows("SELECT id, header FROM games")}
    for game, line in database.rows("SELECT game, line FROM events WHERE NOT undone ORDER BY id"):
        found.setdefault(game, []).append(line)
    for table in ("games", "seats", "people", "afternoons", "stickers", "memory"):
        found[table] = sorted(database.rows(f"SELECT * FROM {table}"), key=repr)
    return found


def read(data: Path) -> Contents:
    return contents(Database(data, read_only=True))


def play_games(player: Player, count: int, chance: random.Random) -> None:
    for _ in range(count):
        saved = player.app.table.start("give-and-take", chance.sample(NAMES, 3), counters=5)
        while not saved.state.over:
            throw = saved.state.random_event(chance.randrange)
            saved.play(throw, saved.state.play(throw).state.random_event(chance.randrange))


def club_after_a_power_cut(data: Path) -> Path:
    """Make a folder as a pulled plug leaves it: two games and one in play are only in the journals."""
    chance, live = random.Random(0), data.with_name("live")
    live.mkdir(parents=True)
    (live / "names.txt").write_text("\n".join(NAMES), "utf-8")
    with closing(Player(live)) as player:
        player.room.change_setting("volume", 30)
        play_games(player, GAMES - 3, chance)
        player.room.afternoons.end("2026-01-01")
    with closing(Player(live)) as player:
        play_games(player, 2, chance)
        player.start("give-and-take", NAMES, counters=50)
        player.press(*["right", "next"] * 8)
        shutil.copytree(live, data)
    shutil.rmtree(live)
    return data


class _Log(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.said = ""

    def emit(self, record: logging.LogRecord) -> None:
        self.said += record.getMessage()


def _switch_on(data: Path) -> tuple[list[str], str]:
    """Return the warnings that were shown, and the log."""
    logging.getLogger().addHandler(log := _Log())
    try:
        room = open_room(data, SetClock())
        room.database.close()
        return room.warnings, log.said
    finally:
        logging.getLogger().removeHandler(log)


class Trials:
    """Each trial takes a seed, and raises if Umpire fails it."""

    def __init__(self, scratch: Path) -> None:
        self.folder, self._data = club_after_a_power_cut(scratch / "club"), scratch / "data"
        self._whole, self._settings = read(self.folder), SettingsFile(self.folder / "settings.toml").now
        write_backup(self.folder, Database(self.folder, read_only=True).image(), backup := io.BytesIO())
        self._backup = backup.getvalue()

    def all(self) -> dict[str, Callable[[int], str]]:
        return {name: partial(self._of_file, name) for name in sorted(files_in(self.folder))} | {
            "backup": self._of_backup
        }

    def _fresh(self) -> Path:
        shutil.rmtree(self._data, ignore_errors=True)
        return Path(shutil.copytree(self.folder, self._data))

    def _check(self, data: Path) -> bool:
        """Return whether damage was found."""
        database = Database(data, read_only=True)
        found = contents(database)
        assert not database.loss or database.loss.is_nothing, "it was said that something is lost"
        assert all(found[key] == self._whole[key] for key in self._whole.keys() - {"people", "memory"})
        assert {row for row in self._whole["memory"] if row[0] != NAMES_TAKEN_IN.key} <= set(found["memory"])
        assert set(found["people"]) >= set(self._whole["people"])  # damage to names.txt can add a name
        return bool(database.loss)

    def _of_file(self, name: str, seed: int) -> str:
        data = self._fresh()
        (data / name).write_bytes(damaged((data / name).read_bytes(), random.Random(seed)))
        before = files_in(data)
        is_found = self._check(data)
        assert files_in(data) == before, "reading changed the folder"
        warnings, log = _switch_on(data)
        assert warnings or not is_found, "play said nothing of the damage"
        assert not self._check(data), "it is still damaged"
        if SettingsFile(data / "settings.toml").now != self._settings:
            assert name == "settings.toml"
            assert warnings or "has changed" in log, "a setting changed in silence"
            return TAKEN_FOR_AN_EDIT
        return MENDED if warnings else UNHARMED

    def _of_backup(self, seed: int) -> str:
        before = files_in(data := self._fresh())
        try:
            stage_restore(data, check_backup(data, io.BytesIO(damaged(self._backup, random.Random(seed)))))
        except Problem:
            assert files_in(data) == before, "a damaged backup changed the folder"
            return REFUSED
        finish_restore(data)
        assert read(data) == self._whole
        assert all((data / name).read_bytes() == before[name] for name in ("settings.toml", "names.txt"))
        return UNHARMED

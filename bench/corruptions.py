"""Damages each stored file in seeded ways, and checks that nothing crashes and that no loss goes unmentioned.

python -m bench.corruptions [TRIALS [FILE...]]
"""

import io
import logging
import random
import shutil
import sqlite3
import sys
import tempfile
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from device.gallery.player import Player
from device.problem import Problem
from device.screen.displays import Display
from device.settings.file import SettingsFile
from device.storage.backup import write_backup
from device.storage.database import Database
from device.storage.restoring import finish_restore, stage_restore
from device.storage.snapshots import ONE_AT_A_TIME, bring_up_to_date, snapshots_in

TRIALS, GAMES, PAGE = 1000, 30, 4096
RELEASED = Path(__file__).parents[1] / "tests/device/released/2136a76/data"
NAMES = ["Ada", "Ben", "Zoë", "Margaret"]
UNHARMED, MENDED, REPORTED, REFUSED = "no effect", "mended whole", "loss reported", "refused"
UNNOTICED = "changed unnoticed"
"""Only the first release's database, which has no seals, may end so."""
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
    with closing(Database(data, read_only=True)) as database:
        return contents(database)


def play_games(player: Player, count: int, chance: random.Random) -> None:
    for _ in range(count):
        saved = player.app.table.start("give-and-take", chance.sample(NAMES, 3), counters=5)
        while not saved.state.over:
            throw = saved.state.random_event(chance.randrange)
            saved.play(throw, saved.state.play(throw).state.random_event(chance.randrange))


def club_after_a_power_cut(data: Path, games: int = GAMES) -> Path:
    """Make a folder as a pulled plug leaves it: some games only in the log, and one in play since the last snapshot."""
    chance, live = random.Random(0), data.with_name("live")
    live.mkdir(parents=True)
    (live / "names.txt").write_text("\n".join(NAMES), "utf-8")
    with closing(Player(live)) as player:
        player.room.change_setting("volume", 30)
        play_games(player, games - 3, chance)
        player.room.afternoons.end("2026-01-01")
    with ONE_AT_A_TIME:  # which holds back the device's own snapshots, so that these come at the same moments each run
        player = Player(live)
        for _ in range(2):
            play_games(player, 1, chance)
            bring_up_to_date(live)
        player.start("give-and-take", NAMES, counters=50)
        player.press(*["right", "next"] * 8)
        shutil.copytree(live, data)
    player.close()
    shutil.rmtree(live)
    return data


def with_the_log_emptied(folder: Path, copy: Path) -> Path:
    """SQLite does this from time to time. Until then, the log hides damage to the pages that it holds."""
    shutil.copytree(folder, copy)
    with closing(sqlite3.connect(copy / "umpire.sqlite")) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return copy


class _Log(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.said = ""

    def emit(self, record: logging.LogRecord) -> None:
        self.said += record.getMessage()


def _started(data: Path) -> tuple[list[str], str]:
    """Switch on, press a button and switch off. Return the warnings that were shown, and the log."""
    logging.getLogger().addHandler(log := _Log())
    try:
        with closing(Player(data, display=Display((320, 240)))) as player:
            player.press("fix")
    finally:
        logging.getLogger().removeHandler(log)
    return player.room.warnings, log.said


class Trials:
    def __init__(self, folder: Path, scratch: Path) -> None:
        self.folder, self._data = folder, scratch / "data"
        self._whole, self._settings = read(folder), SettingsFile(folder / "settings.toml").now
        self._snapshot: Contents = {}
        for newest in snapshots_in(folder)[:1]:
            (scratch / "snapshot").mkdir()
            shutil.copy(newest, scratch / "snapshot/umpire.sqlite")
            self._snapshot = read(scratch / "snapshot")
        write_backup(folder, backup := io.BytesIO())
        self._backup = backup.getvalue()

    def _fresh(self) -> Path:
        shutil.rmtree(self._data, ignore_errors=True)
        return Path(shutil.copytree(self.folder, self._data))

    def _judged(self, found: Contents, is_told: bool, is_said_whole: bool) -> str:
        if found == self._whole:
            return MENDED if is_said_whole else REPORTED if is_told else UNHARMED
        if not self._snapshot:
            return REPORTED if is_told else UNNOTICED
        assert is_told, "the loss was silent"
        assert not is_said_whole, "nothing was said to be lost"
        for game in (key for key in {*found, *self._whole} if isinstance(key, int)):
            lines, whole = found.get(game, []), self._whole[game]
            assert lines == whole[: len(lines)], f"game {game} was altered"
            assert len(lines) >= len(self._snapshot.get(game, [])), f"game {game} was in the snapshot"
        return REPORTED

    def _read_without_change(self, data: Path) -> tuple[str, Contents]:
        before = files_in(data)
        try:
            with closing(Database(data, read_only=True)) as database:
                found, loss = contents(database), database.loss
                return self._judged(found, bool(loss), bool(loss and loss.is_nothing)), found
        except Problem:
            return REFUSED, {}
        finally:
            assert files_in(data) == before, "reading changed the folder"

    def of_file(self, name: str, seed: int) -> str:
        data = self._fresh()
        (data / name).write_bytes(damaged((data / name).read_bytes(), random.Random(seed)))
        outcome, as_read = self._read_without_change(data)
        warnings, log = _started(data)
        if outcome == REFUSED:
            assert warnings, "play said nothing of a database that it cannot use"
            return outcome
        assert warnings or outcome != REPORTED, "play said nothing of the loss"
        with closing(Database(data, read_only=True)) as database:
            assert not database.loss, "it is still damaged"
            after = contents(database)
        for game in (key for key in as_read if isinstance(key, int)):  # it can keep more, from the game on its table
            assert after.get(game) in (as_read[game], self._whole.get(game)), "play kept less"
        if name == "settings.toml" and SettingsFile(data / name).now != self._settings:
            assert warnings or "has changed" in log, "a setting changed in silence"
            return REPORTED
        return MENDED if name == "settings.toml" and "put back" in log else outcome

    def of_backup(self, seed: int) -> str:
        before = files_in(data := self._fresh())
        try:
            stage_restore(data, io.BytesIO(damaged(self._backup, random.Random(seed))))
        except Problem:
            assert files_in(data) == before, "a damaged backup changed the folder"
            return REFUSED
        finish_restore(data)
        assert read(data) == self._whole
        assert all((data / name).read_bytes() == before[name] for name in ("settings.toml", "names.txt"))
        return UNHARMED


def targets(scratch: Path) -> dict[str, Callable[[int], str]]:
    """Return a trial for each kind of stored file. It takes a seed, and raises if Umpire fails it."""
    club = Trials(club_after_a_power_cut(scratch / "club/folder"), scratch / "club")
    released, newest = Trials(RELEASED, scratch / "released"), snapshots_in(club.folder)[0].relative_to(club.folder)
    quiet = Trials(with_the_log_emptied(club.folder, scratch / "quiet/folder"), scratch / "quiet")
    names = "umpire.sqlite-wal", "umpire.sqlite-shm", "umpire.tally", "settings.toml", "names.txt"
    return {
        "umpire.sqlite": lambda seed: (quiet if seed % 4 else club).of_file("umpire.sqlite", seed),
        **{name: partial(club.of_file, name) for name in (*names, "snapshots/settings.toml")},
        "snapshot": partial(club.of_file, str(newest)),
        "backup": club.of_backup,
        "released": partial(released.of_file, "umpire.sqlite"),
    }


def main() -> int:
    count, failures = int(sys.argv[1]) if sys.argv[1:] else TRIALS, 0
    logging.getLogger().addHandler(logging.NullHandler())
    with tempfile.TemporaryDirectory() as scratch:
        trials = targets(Path(scratch))
        for name in sys.argv[2:] or trials:
            outcomes = Counter[str]()
            for seed in range(count):
                try:
                    outcomes[trials[name](seed)] += 1
                except Exception:
                    print(f"{name}, seed {seed}: {traceback.format_exc(-4)}")
                    outcomes["FAILED"] += 1
            failures += outcomes["FAILED"]
            print(f"{name}: {', '.join(f'{outcome} {n}' for outcome, n in outcomes.most_common())}", flush=True)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())

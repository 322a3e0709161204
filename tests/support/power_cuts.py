"""Kills the device at random moments in play, and checks that it resumes with every turn that it showed as done.

Each short game is followed by a snapshot, as switching off or erasing would take, so that many kills land in one.
"""

import multiprocessing
import random
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from device.clocks import SetClock
from device.data_folder import open_room
from device.gallery.player import Player
from device.screen.displays import Display

SIZE = 320, 240


class _Witness(Display):
    """Reports the game and the number of its steps whenever the screen changes."""

    player: Player | None = None

    def __init__(self, pipe: Connection) -> None:
        super().__init__(SIZE)
        self._pipe = pipe

    def show(self) -> None:
        if self.player and (saved := self.player.app.table.saved):
            self._pipe.send((saved.number, len(saved.steps)))


def _play_for_ever(data: Path, pipe: Connection) -> None:
    witness = _Witness(pipe)
    player = witness.player = Player(data, display=witness)
    while True:
        if player.app.table.saved is None or player.saved.state.over:
            player.room.database.purge()
            player.start("give-and-take", ["Star", "Moon", "Sun"], counters=5)
        player.press("left", "next")


def kill_in_play(data: Path, seed: int) -> tuple[int, int]:
    """Return the last game and step that were shown."""
    # A fresh server process forks each victim, so that none inherits this one's threads or pays for its imports.
    context, chance = multiprocessing.get_context("forkserver"), random.Random(seed)
    context.set_forkserver_preload([Player.__module__])
    ours, theirs = context.Pipe(duplex=False)
    device = context.Process(target=_play_for_ever, args=(data, theirs))
    device.start()
    theirs.close()
    for _ in range(chance.randint(1, 8)):
        shown: tuple[int, int] = ours.recv()
    time.sleep(chance.uniform(0, 0.02))
    device.kill()
    device.join()
    with suppress(EOFError, OSError):
        while True:
            shown = ours.recv()
    return shown


def resumes_with(data: Path, shown: tuple[int, int]) -> bool:
    room = open_room(data, SetClock())
    saved = room.tables[1].saved
    room.database.close()
    return saved is not None and (saved.number, len(saved.steps)) >= shown and not room.warnings

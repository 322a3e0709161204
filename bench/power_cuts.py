"""Kills the device at random moments in play, and checks that it resumes with every turn that it showed as done."""

import multiprocessing
import random
import sys
import tempfile
import time
from contextlib import closing
from multiprocessing.connection import Connection
from pathlib import Path

from device.gallery.player import Player
from device.screen.displays import Display

KILLS = 200


class _Witness(Display):
    """Reports the game and the number of its steps whenever the screen changes."""

    player: Player | None = None

    def __init__(self, pipe: Connection) -> None:
        super().__init__((320, 240))
        self._pipe = pipe

    def show(self) -> None:
        if self.player and (saved := self.player.app.table.saved):
            self._pipe.send((saved.number, len(saved.steps)))


def _play_for_ever(data: Path, pipe: Connection) -> None:
    witness = _Witness(pipe)
    player = witness.player = Player(data, display=witness)
    if player.app.table.saved is None:
        player.start("give-and-take", ["Star", "Moon", "Sun"])
    while True:
        player.press(*(["next"] if player.saved.state.over else ["left", "next"]))


def survives_a_kill(data: Path, seed: int) -> bool:
    # A fresh server process forks each victim, so that none inherits this one's threads or pays for its imports.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["device.gallery.player"])
    ours, theirs = context.Pipe(duplex=False)
    device = context.Process(target=_play_for_ever, args=(data, theirs))
    device.start()
    theirs.close()
    shown = ours.recv()
    time.sleep(random.Random(seed).uniform(0.02, 0.25))
    device.kill()
    device.join()
    try:
        while True:
            shown = ours.recv()
    except (EOFError, OSError):
        pass
    with closing(Player(data)) as player:
        return bool((player.saved.number, len(player.saved.steps)) >= shown and not player.room.warnings)


def main() -> int:
    with tempfile.TemporaryDirectory() as data:
        survived = sum(survives_a_kill(Path(data), seed) for seed in range(KILLS))
    print(f"It resumed with every finished turn after {survived} of {KILLS} kills.")
    return int(survived < KILLS)


if __name__ == "__main__":
    sys.exit(main())

"""How soon a score appears after the last marble of a shower has stopped, on the virtual table."""

import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from device.flows.screens import PhotoView
from device.gallery.player import Player
from device.gallery.tours import FOUR

SHOWERS = 12


def _delay(player: Player) -> float:
    """Return the seconds that the device waits, and all the processor time that it spends meanwhile."""
    player.start("shower", FOUR)
    player.press("next")
    player.wait(3)
    player.table.throw()
    moved_at = 0.0
    while not isinstance(player.view, PhotoView):
        before = player.table.picture
        player.wait(0)
        if player.table.picture is not before:
            moved_at = player.clock() + time.process_time()
    return player.clock() + time.process_time() - moved_at


def main() -> None:
    delays: dict[str, list[float]] = {}
    for seed in range(SHOWERS):
        with tempfile.TemporaryDirectory() as data, closing(Player(Path(data), True, seed)) as player:
            delay = _delay(player)
            delays.setdefault("some rolled out" if "rolled out" in player.view.note else "all there", []).append(delay)
    for kind, each in delays.items():
        print(f"{len(each)} showers, {kind}: median {statistics.median(each):.2f} s, at worst {max(each):.2f} s")


if __name__ == "__main__":
    main()

"""Estimates what play costs on each Pi: this machine's processor time, multiplied by how much slower that board is."""

import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import cv2

from bench.labels import OWN_SAMPLES
from bench.timing import seconds
from device.cameras.video import Video
from device.gallery.player import Player
from device.gallery.tours import FOUR
from device.sight.messages import LookForThrow
from device.sight.watchers import TableWatcher
from device.virtual.drawing import MARBLE_PX, cloth, photograph
from device.virtual.marbles import Marbles
from vision.marbles.reader import read_marbles
from vision.sightings import Wanted

SLOWER = {"Here": 1, "Pi 5": 2, "Pi 4": 11, "Zero 2 W": 30}
COLOURS = ["red", "blue", "yellow", "green", "purple"]


def _watching() -> tuple[float, float]:
    """Return the share of a core that looking at every frame takes, and the seconds of the slowest frame."""
    watcher, costs, lasted = TableWatcher(), [], 0.0
    for frame in Video(OWN_SAMPLES / "clips/busy-table.mp4").frames():
        started = time.thread_time()
        list(watcher.see(frame, LookForThrow(Wanted.NUMBER)))
        costs.append(time.thread_time() - started)
        lasted = frame.time
    return sum(costs) / lasted, max(costs)


def _shower() -> float:
    (marbles := Marbles(random.Random(0))).scatter(COLOURS * 10)
    return seconds(partial(read_marbles, photograph(cloth(), marbles.balls), colours=COLOURS, diameter=MARBLE_PX), 5)


def _press(data: Path) -> float:
    with closing(Player(data)) as player:
        player.start("give-and-take", FOUR, counters=50)
        return statistics.median(seconds(partial(player.press, button)) for button in ["right", "next"] * 10)


def _start(data: Path) -> float:
    (presses := data / "presses").write_text("1 right\n")
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    flags = "--headless", "--camera", "none", "--presses", str(presses), "--data", str(data)
    subprocess.run([sys.executable, "-m", "device", *flags], check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    cv2.setNumThreads(1)
    _watching()  # loads the networks
    share, slowest = _watching()
    with tempfile.TemporaryDirectory() as data:
        rows = {
            "Watching every frame of a busy table": (100 * share, "%"),
            "Its slowest frame, in which a throw is read": (1000 * slowest, " ms"),
            "Reading 50 marbles once": (1000 * _shower(), " ms"),
            "A press, drawn at 800x480": (1000 * _press(Path(data)), " ms"),
            "Starting, one press and stopping": (_start(Path(data)), " s"),
        }
    print(f"| Work | {' | '.join(SLOWER)} |\n|---|{'---|' * len(SLOWER)}")
    for work, (cost, unit) in rows.items():
        rounded = (float(f"{cost * times:.2g}") for times in SLOWER.values())
        print(f"| {work} | {' | '.join(f'{figure:g}{unit}' for figure in rounded)} |")


if __name__ == "__main__":
    main()

"""How long the device takes to show its first screen, with few saved games and with many. Linux only."""

import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from bench.timing import report
from device.gallery.player import Player
from device.gallery.tours import FOUR

LIBRARIES = "import cv2, gpiozero, pygame"


def _first_screen(data: Path) -> float:
    """Return the seconds from starting the program to its telling systemd that it has drawn a screen."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(f"\0umpire-bench-{os.getpid()}")
        environment = {
            **os.environ,
            "NOTIFY_SOCKET": f"@umpire-bench-{os.getpid()}",
            "SDL_VIDEODRIVER": "dummy",
            "SDL_AUDIODRIVER": "dummy",
        }
        started = time.perf_counter()
        command = [sys.executable, "-m", "device", "--camera", "none", "--data", str(data)]
        with subprocess.Popen(command, env=environment) as umpire:
            manager.recv(99)
            taken = time.perf_counter() - started
            umpire.terminate()
    return taken


def _with_games(data: Path, count: int) -> Path:
    """They are all in an afternoon that was never ended, which is the slowest case."""
    with closing(Player(data)) as player:
        player.start("give-and-take", FOUR, counters=50)
        player.press(*["right", "next"] * 24)
        game = (
            "INSERT INTO games SELECT ?, table_number, sitting, header, setup, day, kind, 1, 1 FROM games WHERE id = 1"
        )
        seats = "INSERT INTO seats SELECT ?, step, seat, person, seat = 0 FROM seats WHERE game = 1"
        events = "INSERT INTO events (game, step, line) SELECT ?, step, line FROM events WHERE game = 1"
        copies = [(sql, (number,)) for number in range(2, count + 1) for sql in (game, seats, events)]
        player.room.database.purge(*copies)
    return data


def starting(scratch: Path) -> None:
    def imports() -> float:
        started = time.perf_counter()
        subprocess.run([sys.executable, "-c", LIBRARIES], capture_output=True, check=True)
        return time.perf_counter() - started

    few, many = _with_games(scratch / "few", 10), _with_games(scratch / "many", 5000)
    runs = [(imports(), _first_screen(few), _first_screen(many)) for _ in range(11)]
    bare, ten, thousands = map(statistics.median, zip(*runs, strict=True))
    report("Start and resume with 10 saved games", ten, bare, "importing the libraries alone")
    report("Start and resume with 5,000", thousands, ten, "with 10")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        starting(Path(folder))

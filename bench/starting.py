"""How long the device takes to show its first screen: with few saved games, with many, and beside the first release.

Linux only. The last comparison needs the repository's history.
"""

import compileall
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from bench.timing import report
from device.gallery.player import Player
from device.gallery.tours import FOUR

CHECKOUT = Path(__file__).parents[1]
FIRST_RELEASE = "2136a76"
RUNS = 15
UMPIRE = [sys.executable, "-m", "device", "--camera", "none"]  # which runs the checkout that it is started in
LIBRARIES = "import cv2, gpiozero, pygame"


class Start(NamedTuple):
    seconds: float
    processor_seconds: float


def _first_screen(data: Path, checkout: Path = CHECKOUT) -> Start:
    """Time the program from its start until it tells systemd that it has drawn a screen."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(f"\0umpire-bench-{os.getpid()}")
        environment = {
            **os.environ,
            "NOTIFY_SOCKET": f"@umpire-bench-{os.getpid()}",
            "SDL_VIDEODRIVER": "dummy",
            "SDL_AUDIODRIVER": "dummy",
        }
        started = time.perf_counter()
        with subprocess.Popen([*UMPIRE, "--data", str(data)], env=environment, cwd=checkout) as umpire:
            manager.recv(99)
            taken = time.perf_counter() - started
            threads = Path(f"/proc/{umpire.pid}/task").glob("*/schedstat")
            nanoseconds = sum(int(thread.read_text().split()[0]) for thread in threads)
            umpire.terminate()
    return Start(taken, nanoseconds / 1e9)


def _in_mid_game(data: Path, checkout: Path) -> Path:
    """Compile a checkout, as installing does, and have it play some turns."""
    for package in ("device", "rules", "vision"):
        compileall.compile_dir(checkout / package, quiet=1)
    presses = data.with_suffix(".txt")
    presses.write_text("".join(f"{2 * turn + 1} right\n{2 * turn + 2} next\n" for turn in range(4)))
    game = ["--game", "give-and-take", "--players", ",".join(FOUR), "--seed", "1"]
    subprocess.run([*UMPIRE, *game, "--headless", "--presses", presses, "--data", data], cwd=checkout, check=True)
    return data


def _beside_the_first_release(scratch: Path) -> None:
    archive = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=CHECKOUT, capture_output=True, check=False)
    if archive.returncode:
        return
    (release := scratch / "release").mkdir()
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=release, check=True)
    ours, theirs = _in_mid_game(scratch / "ours", CHECKOUT), _in_mid_game(scratch / "theirs", release)
    runs = [(_first_screen(ours), _first_screen(theirs, release)) for _ in range(RUNS)]
    now, then = (statistics.median(start.processor_seconds for start in starts) for starts in zip(*runs, strict=True))
    report("Start and resume, in processor time", now, then, FIRST_RELEASE)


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

    _beside_the_first_release(scratch)
    few, many = _with_games(scratch / "few", 10), _with_games(scratch / "many", 5000)
    runs = [(imports(), _first_screen(few).seconds, _first_screen(many).seconds) for _ in range(RUNS)]
    bare, ten, thousands = map(statistics.median, zip(*runs, strict=True))
    report("Start and resume with 10 saved games", ten, bare, "importing the libraries alone")
    report("Start and resume with 5,000", thousands, ten, "with 10")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        starting(Path(folder))

"""The device's own costs: waiting, answering a press, memory, and a long life. Linux only."""

import multiprocessing
import queue
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import closing
from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np

from bench.presses import TimedDisplay, press_delays
from bench.timing import percentile_95
from device import assembly, data_folder
from device.app import App
from device.cameras.camera import Camera, Frames
from device.flows.game_flow import GameFlow
from device.flows.games.shower.flow import ShowerFlow
from device.flows.games.shower.memory import MARBLES, Learnt
from device.flows.menus.tally import CountMine
from device.gallery.player import Player
from device.gallery.tours import FOUR
from device.running import RunningClock, run_live
from device.screen.displays import Display
from device.virtual.drawing import Ball, Cube, cloth, photograph
from vision.frames import Frame
from vision.pictures import Picture

BINNED = (2304, 1296)  # pixels: a Camera Module 3's usual frame
SCENE_SECONDS = 0.4  # just long enough for a change to come to rest and be read
WHOLE = (4608, 2592)  # pixels: with `full_resolution`


def _megabytes(field: str) -> float:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) * 1024 / 1e6


class _Module3(Camera):
    """Gives 15 frames a second in a Module 3's sizes. Like the real one, it makes a full frame once, if asked."""

    def __init__(self, scenes: list[Picture], size: tuple[int, int], clock: Callable[[], float]) -> None:
        """It shows each of the scenes in turn."""
        self._scenes, self._size, self._clock = scenes, size, clock
        preview_size = size[0] * 5 // 18, size[1] * 5 // 18
        self._previews = [np.asarray(cv2.resize(scene, preview_size), np.uint8) for scene in scenes]

    def _full(self, scene: Picture) -> Picture:
        picture = np.full((self._size[1], self._size[0], 3), 128, np.uint8)
        picture[300:1020, 600:1560] = scene
        return picture

    def frames(self) -> Frames:
        while True:
            time.sleep(1 / 15)
            showing = int(self._clock() / SCENE_SECONDS) % len(self._scenes)
            yield Frame(self._clock(), self._previews[showing], cache(partial(self._full, self._scenes[showing])))


def _scene(marbles: int) -> Picture:
    """It is drawn before the measured process starts, since drawing takes memory that a camera does not."""
    balls = [Ball(30 + 60 * (n % 15), 150 + 60 * (n // 15), "red") for n in range(marbles)]
    return photograph(cloth(), [Cube(480, 500, 10, 3), *balls])


def _live(
    game: str, scenes: list[Picture], size: tuple[int, int], measure: Callable[[App, TimedDisplay], None]
) -> None:
    clock, display, started = RunningClock(), TimedDisplay(), queue.SimpleQueue[App]()
    cv2.setNumThreads(2)

    def run() -> None:
        with tempfile.TemporaryDirectory() as data:
            app = App(data_folder.open_room(Path(data), clock), display, lambda *_: None)
            app.room.memory.set(MARBLES.at(1), Learnt(diameter=30))
            app.table.start(game, FOUR, counters=50)
            with closing(assembly.open_cameras(app)) as cameras:
                cameras.open(_Module3(scenes, size, clock), app.table)
                started.put(app)
                run_live(app, cameras)

    (thread := threading.Thread(target=run)).start()
    app = started.get()
    time.sleep(2)
    measure(app, display)
    app.stop()
    thread.join()


def _waiting(app: App, display: TimedDisplay) -> None:
    started = time.process_time()
    time.sleep(10)
    print(f"Waiting for a throw: {(time.process_time() - started) * 10:.1f}% of a core")
    calm = percentile_95(press_delays(app, display, 60))
    print(f"A press shows in {calm * 1000:.1f} ms at the 95th percentile while the table is still")


def _reading(app: App, display: TimedDisplay) -> None:
    delays = press_delays(app, display, 120)
    print(f"During readings: {percentile_95(delays) * 1000:.1f} ms, and {max(delays) * 1000:.1f} ms at worst")
    print(f"Peak memory with {BINNED} frames: {_megabytes('VmHWM'):.0f} MB")


def _counting(app: App, _display: TimedDisplay) -> None:
    flow = app.table.flow
    assert isinstance(flow, GameFlow)
    app.inputs.put(lambda: app.console.open(CountMine(app.console, flow, seat=0)))
    time.sleep(12)
    print(f"Peak memory counting counters in {BINNED} frames: {_megabytes('VmHWM'):.0f} MB")


def _showers(app: App, _display: TimedDisplay) -> None:
    """Score the floor six times over, and keep each picture, as a round does."""
    kept = []

    def score() -> None:
        flow = app.table.flow
        assert isinstance(flow, ShowerFlow)
        kept.append(flow.round.landing.shower)
        flow.look_again(app.console)

    for _ in range(6):
        app.inputs.put(score)
        time.sleep(3.2)
    print(f"Peak memory scoring showers in {WHOLE} frames: {_megabytes('VmHWM'):.0f} MB")


def _watching_the_floor(_app: App, _display: TimedDisplay) -> None:
    time.sleep(2)
    started = time.process_time()
    time.sleep(10)
    print(f"Watching a still floor: {(time.process_time() - started) * 10:.1f}% of a core")


def long_life(scratch: Path) -> None:
    with closing(Player(scratch / "long", display=Display((320, 240)))) as player:
        player.start("give-and-take", FOUR)
        sizes = []
        for turn in range(1, 11_001):
            player.press(*["next"] * player.saved.state.over, "left", "next")
            player.heard.clear()
            sizes += [_megabytes("VmRSS")] if turn in (1000, 11_000) else []
    print(f"Memory after 1,000 turns and 10,000 more: {sizes[0]:.1f} MB and {sizes[1]:.1f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        die, marbles = _scene(0), _scene(50)
        parts: list[Callable[[], None]] = [
            partial(_live, "give-and-take", [die], BINNED, _waiting),
            partial(_live, "give-and-take", [die, np.asarray(die[::-1, ::-1] ^ 64, np.uint8)], BINNED, _reading),
            partial(_live, "give-and-take", [die, _scene(6), _scene(20)], BINNED, _counting),
            partial(_live, "shower", [marbles], WHOLE, _showers),
            partial(_live, "shower", [marbles], BINNED, _watching_the_floor),
            partial(long_life, Path(folder)),
        ]
        for index in map(int, sys.argv[1:] or range(len(parts))):  # each in a process of its own, for its memory's sake
            (process := multiprocessing.get_context("spawn").Process(target=parts[index])).start()
            process.join()

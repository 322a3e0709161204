"""Runs the app: live, or in step with videos so that a run gives the same games every time."""

import heapq
import logging
import math
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import repeat
from operator import itemgetter

from device.app import App
from device.clocks import SetClock
from device.flows.table import Table
from device.open_cameras import OpenCameras
from device.problem import Problem
from device.sight.messages import CameraHealth
from device.system import board
from vision.frames import Frame

TICK_SECONDS = 0.025  # the longest that the loop waits for an input
WATCHDOG_SECONDS = 5.0  # between signs of life to systemd
CAMERA_HUNG_SECONDS = 60.0  # after which only a restart frees the driver
FAULTS_IN_A_ROW = 3  # so many mean that showing the saved game again does not help
Press = tuple[float, Callable[[], None]]
"""When a scripted press is due, and how to make it."""
log = logging.getLogger(__name__)


class RunningClock:
    """Seconds since it was started."""

    def __init__(self, running: bool = True) -> None:
        self._started = time.monotonic() if running else None

    def start(self) -> None:
        self._started = time.monotonic()

    def __call__(self) -> float:
        return 0 if self._started is None else time.monotonic() - self._started


def _is_done(app: App) -> bool:
    return app.stopping or app.room.switching_off or app.room.logging_in or app.room.restarting


def _in_order(presses: Iterable[Press]) -> deque[Press]:
    return deque(sorted(presses, key=itemgetter(0)))


def _due(presses: deque[Press], now: float) -> Iterator[Press]:
    while presses and presses[0][0] <= now:
        yield presses.popleft()


def run_in_step(app: App, clock: SetClock, videos: Mapping[Table, Iterable[Frame]], script: Iterable[Press]) -> None:
    """Run as fast as the frames can be read. With no videos, run until the presses are used up."""
    from device.sight.watchers import TableWatcher  # live, the readers are loaded on the camera's thread

    presses = _in_order(script)
    watchers = {app.add_camera(table): TableWatcher() for table in videos}

    def press_until(now: float) -> None:
        for due_at, press in _due(presses, now):
            clock.now = due_at
            app.step()
            if not _is_done(app):
                press()
                app.step()

    for camera in watchers:
        app.post_sighting(camera, CameraHealth(""))
    app.step()
    films = (zip(frames, repeat(table.camera)) for table, frames in videos.items())
    for frame, camera in heapq.merge(*films, key=lambda filmed: filmed[0].time):
        press_until(frame.time)
        clock.now = frame.time
        for sighting in watchers[camera].see(frame, camera.look):
            app.post_sighting(camera, sighting)
        app.step()
        if _is_done(app):
            return
    if not videos:
        press_until(math.inf)


def _step_or_recover(app: App, faults: int) -> int:
    """Take a step, and return how many in a row have now failed."""
    try:
        app.step(TICK_SECONDS)
    except Problem:
        raise
    except Exception:
        if faults + 1 >= FAULTS_IN_A_ROW:
            raise
        log.exception("a page failed")
        app.recover()
        return faults + 1
    return 0


def run_live(app: App, cameras: OpenCameras | None = None, script: Iterable[Press] = ()) -> None:
    clock, presses = app.room.clock, _in_order(script)
    faults, pinged_at = 0, 0.0
    app.step()
    board.notify("READY=1")
    while not _is_done(app):
        for _, press in _due(presses, clock()):
            press()
        ended = bool(cameras and cameras.videos_have_ended)  # asked first, so that the step takes their last sightings
        faults = _step_or_recover(app, faults)
        if ended:
            return
        # A restart would interrupt a table whose camera still works, so that waits until all have hung.
        is_hung = cameras and cameras.longest_silence() > CAMERA_HUNG_SECONDS
        if is_hung and board.is_service() and not any(camera.works for camera in app.cameras):
            raise Problem("the camera's driver hangs; starting again")
        if clock() - pinged_at > WATCHDOG_SECONDS:
            pinged_at = clock()
            board.notify("WATCHDOG=1")

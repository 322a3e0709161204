"""Runs the app: live, or in step with a video so that a run gives the same game every time."""

import logging
import time
from collections.abc import Iterable

from device.app import App
from device.buttons.pins import ButtonBox
from device.buttons.presses import Button
from device.buttons.script import Script
from device.clocks import SetClock
from device.problem import Problem
from device.sight.eyes import Eyes
from device.sight.lookout import Lookout
from device.sight.messages import CameraHealth
from device.system import board
from vision.watching.motion import Frame

TICK_SECONDS, WATCHDOG_SECONDS = 0.025, 5.0
CAMERA_STALLED_SECONDS, CAMERA_HUNG_SECONDS = 12.0, 60.0
"""After the first the players are told. After the second only a restart frees the driver."""
FAULTS_IN_A_ROW = 3  # so many mean that showing the saved game again does not help
log = logging.getLogger(__name__)


class RunningClock:
    def __init__(self) -> None:
        self._started = time.monotonic()

    def __call__(self) -> float:
        return time.monotonic() - self._started


def _is_done(app: App) -> bool:
    return app.stopping or app.home.switching_off


def run_in_step(
    app: App, clock: SetClock, frames: Iterable[Frame] | None, script: Script | None, buttons: ButtonBox | None
) -> None:
    """Run as fast as the frames can be read. With no frames, run until the presses are used up."""

    def press(seconds: float, button: Button) -> None:
        clock.now = seconds
        app.step()
        if buttons and not _is_done(app):
            buttons.strike(button)
            app.step()

    eyes = Eyes()
    if frames is not None:
        app.inputs.put(CameraHealth(""))
    app.step()
    for frame in frames or ():
        if script:
            script.play_until(frame.time, press)
        clock.now = frame.time
        for sighting in eyes.see(frame, app.look):
            app.inputs.put(sighting)
        app.step()
        if _is_done(app):
            return
    if script and frames is None:
        script.play_until(float("inf"), press)


def _mind_camera(app: App, lookout: Lookout, stalled: bool) -> bool:
    """Announce a camera whose driver has hung, and return whether it has."""
    silent_for = lookout.silent_for
    if silent_for > CAMERA_HUNG_SECONDS and board.is_service():
        raise Problem("the camera's driver hangs; starting again")
    if silent_for > CAMERA_STALLED_SECONDS and not stalled:
        lookout.report("it gives no pictures; check its cable")
    return silent_for > CAMERA_STALLED_SECONDS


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


def run_live(app: App, lookout: Lookout | None, script: Script | None, buttons: ButtonBox | None) -> None:
    clock, faults, stalled, pinged_at = app.home.clock, 0, False, 0.0
    app.step()
    board.notify("READY=1")
    while not _is_done(app):
        if script and buttons:
            script.play_until(clock(), lambda _, button: buttons.strike(button))
        ended = bool(lookout and lookout.ended)
        faults = _step_or_recover(app, faults)
        if ended:
            return
        stalled = bool(lookout and _mind_camera(app, lookout, stalled))
        if buttons:
            buttons.light(app.view.press_wanted)
        if clock() - pinged_at > WATCHDOG_SECONDS:
            pinged_at = clock()
            board.notify("WATCHDOG=1")

"""Plays videos as games of Give and Take on a share of a core: python -m bench.slow_device FOLDER [SHARE].

The whole device runs in real time, with its screen, and is stopped whenever it has had its share of each twentieth of a
second. The video is decoded outside that share, unless --decoding is given. Linux only.
"""

import argparse
import math
import multiprocessing
import os
import signal
import statistics
import tempfile
import time
from contextlib import closing
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path

import cv2
import pygame

from bench.labels import Label, labels_in
from bench.video_camera import VideoCamera
from device import assembly, data_folder
from device.app import App
from device.buttons.script import presses_in
from device.cameras.video import Video
from device.flows.table_camera import TableCamera
from device.gallery.tours import FOUR
from device.running import RunningClock, run_live
from device.screen.displays import USUAL_SIZE, SdlDisplay
from device.sight.messages import Sighting
from rules import Card, Throw
from vision.sightings import SeenThrow

PERIOD = 0.05


def _device(video: Path, pack: str, decoded: VideoCamera | None, parent: Connection) -> None:
    """Send back when the screen showed each throw, and the game's events."""
    clock, unshown, shown_at = RunningClock(running=False), list[Sighting](), list[float]()

    class TimedApp(App):
        def post_sighting(self, camera: TableCamera, sighting: Sighting) -> None:
            super().post_sighting(camera, sighting)
            if isinstance(sighting, SeenThrow):
                self.inputs.put(partial(unshown.append, sighting))

    def note_shown() -> None:
        shown_at.extend(clock() for _ in unshown)
        unshown.clear()

    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.init()
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as data, closing((room := data_folder.open_room(Path(data), clock)).database):
        app = TimedApp(room, SdlDisplay(USUAL_SIZE, 0, 0), lambda *_: None)
        app.after_step.append(note_shown)
        saved, buttons = app.table.start("give-and-take", FOUR, pack=pack), assembly.scripted_buttons(app, app.table)
        presses = [(at, partial(buttons.strike, button)) for at, button in presses_in(video.with_suffix(".presses"))]
        camera = decoded or Video(video, paced_by=clock)
        app.step()
        parent.send("ready")
        with closing(assembly.open_cameras(app)) as cameras:
            clock.start()
            cameras.open(camera, app.table)
            run_live(app, cameras, presses)
        parent.send((shown_at, list(saved.record.events)))


def _hold_back(process: int, share: float, until: Connection) -> None:
    processor_clock = (~process << 3) | 2  # Linux's clock of another process's processor time
    allowed, checked_at = time.clock_gettime(processor_clock), time.monotonic()
    while not until.poll(PERIOD * share / 2):
        used, now = time.clock_gettime(processor_clock), time.monotonic()
        allowed, checked_at = min(allowed + share * (now - checked_at), used + share * PERIOD), now
        if used > allowed:
            os.kill(process, signal.SIGSTOP)
            time.sleep((used - allowed) / share)
            os.kill(process, signal.SIGCONT)


def _report(label: Label, shown_at: list[float], events: list[object]) -> None:
    throws = label["throws"]
    got = [[e.number for e in events if isinstance(e, Throw)], [e.card for e in events if isinstance(e, Card)]]
    want = [[throw["dice"][0] for throw in throws], [throw["card"] for throw in throws if "card" in throw] or got[1]]
    delays = [min((at - t["rest"] for at in shown_at if at > t["rest"]), default=math.inf) for t in throws]
    print(
        f"{label['file']}: {len(throws)} turns, {'all right' if got == want else f'got {got}, want {want}'}; "
        f"answers {statistics.median(delays):.2f} s after rest at the median, and {max(delays):.2f} s at worst"
    )


def main(folder: Path, share: float, decoding: bool) -> None:
    for label in labels_in(folder):
        pack, (ours, theirs) = "written" if "card" in label["throws"][0] else "screen", multiprocessing.Pipe()
        video = folder / label["file"]
        arguments = video, pack, None if decoding else VideoCamera(video), theirs
        (device := multiprocessing.get_context("spawn").Process(target=_device, args=arguments)).start()
        theirs.close()
        ours.recv()
        assert device.pid
        _hold_back(device.pid, share, ours)
        _report(label, *ours.recv())
        device.join()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("share", type=float, nargs="?", default=0.1)
    parser.add_argument("--decoding", action="store_true")
    main(**vars(parser.parse_args()))

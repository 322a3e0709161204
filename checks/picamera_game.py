"""Run by picamera.sh inside its Debian root."""

import json
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import cv2

from device import assembly, data_folder
from device.app import App
from device.buttons.presses import Button
from device.cameras.named import NamedCamera
from device.files.pictures import load_picture
from device.flows.screens import (
    TurnView,
)
from device.flows.view import Die, Paint
from device.running import RunningClock
from device.screen.displays import Display

SAMPLES, FRAMES = Path("/samples"), Path("/frames")
CAMERA = """
"Table0":
  supported_formats:
  - {width: 2304, height: 1296, frame_rates: [30]}
  - {width: 640, height: 360, frame_rates: [30]}
  frames: {path: "/frames/"}
"""
FRAMES_EACH, PATIENCE_SECONDS = 16, 90


def film() -> list[tuple[int, str]]:
    """Give the virtual camera a loop of throws with the bare table between, and return those throws."""
    labels = [json.loads(line) for line in (SAMPLES / "labels.jsonl").read_text().splitlines()]
    usable = [
        x for x in labels if (SAMPLES / x["file"]).exists() and "colour-die" in x["tags"] and "clutter" not in x["tags"]
    ]
    throws = [x for x in usable if x["colour"] in ("red", "blue", "yellow", "green")][:2]
    FRAMES.mkdir(exist_ok=True)
    for index, name in enumerate(
        name for x in throws for name in [x["empty"]] * FRAMES_EACH + [x["file"]] * FRAMES_EACH
    ):
        wide = cv2.copyMakeBorder(load_picture(SAMPLES / name), 0, 0, 213, 213, cv2.BORDER_CONSTANT)
        cv2.imwrite(str(FRAMES / f"{index:03}.jpg"), wide)
    settings = Path("/usr/share/libcamera/pipeline/virtual/virtual.yaml")
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text(CAMERA)
    return [(x["dice"][0], x["colour"]) for x in throws]


def wait_for(app: App, what: str, has_happened: Callable[[], object]) -> None:
    started = app.room.clock()
    while not has_happened():
        app.step(0.05)
        if app.room.clock() - started > PATIENCE_SECONDS:
            sys.exit(f"FAILED: {what}. The screen says {app.view.spoken!r}, {app.status}")
    print(f"{what} after {app.room.clock() - started:.1f} s: {app.status.warning or app.view.spoken}")


def play_a_turn(app: App, throws: list[tuple[int, str]]) -> None:
    wait_for(app, "a throw was read", lambda: isinstance(app.view, TurnView) and app.view.transfers)
    assert isinstance(app.view, TurnView)
    assert app.view.tokens[:2] in [(Die(number), Paint(colour)) for number, colour in throws], app.view.tokens
    app.press(Button.NEXT)
    app.step()


def main() -> None:
    throws = film()
    import virtualcam

    clock = RunningClock()
    app = App(data_folder.open_room(Path(tempfile.mkdtemp()), clock), Display(), lambda *_: None)
    saved = app.table.start("gather", ["Star", "Moon"], markers=100)
    for button in (Button.LEFT, Button.NEXT, Button.RIGHT, Button.NEXT):  # who starts
        app.press(button)
    with closing(assembly.open_cameras(app)) as cameras:
        cameras.open(NamedCamera("pi", app.room.settings.now, clock), app.table)
        play_a_turn(app, throws)
        play_a_turn(app, throws)
        virtualcam.cable_ok.clear()
        wait_for(app, "the pulled cable was announced", lambda: "ribbon cable" in app.status.warning)
        virtualcam.cable_ok.set()
        wait_for(app, "the camera came back", lambda: app.table.camera.works)
        app.table.start_again()
        app.step()
        play_a_turn(app, throws)
    print(f"Passed, with {len(saved.steps)} steps saved.")


if __name__ == "__main__":
    main()

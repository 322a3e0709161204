"""Puts the device together from its parts, choosing real ones where the machine has them."""

import logging
import os
import random
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from device.app import App
from device.buttons import pins
from device.buttons.pins import ButtonBox
from device.cameras.camera import Camera
from device.cameras.finding import webcams
from device.cameras.named import NamedCamera
from device.cameras.video import Video
from device.clocks import Clock
from device.flows.household import Household
from device.problem import Problem
from device.screen.displays import Display
from device.screen.opening import open_display
from device.storage.settings import CAMERA_CHOICES, Settings, is_camera_name
from device.system import board
from device.system.speaker import Speaker
from device.system.synthesiser import Synthesiser
from device.system.voice import Voice
from device.virtual.table import VirtualTable
from device.wording import _

log = logging.getLogger(__name__)


def choose_camera(asked: str | None, settings: Settings, clock: Clock, seed: int | None) -> Camera | None:
    """A Pi never falls back to the virtual table: a missing camera there is a fault that must show."""
    name = asked or settings.camera
    kind = name.lower().partition(":")[0]
    if not is_camera_name(name):
        try:
            return Video(Path(name), paced_by=clock)
        except Problem as problem:
            choices = "" if os.path.exists(name) else f"; give a video file, or {CAMERA_CHOICES}"
            raise Problem(f"--camera {name}: {problem}{choices}") from problem
    if kind in ("pi", "usb") or (kind == "auto" and board.is_appliance()):
        return NamedCamera(name, settings, clock)
    if kind == "auto" and webcams():
        return NamedCamera("usb", settings, clock)
    return None if kind == "none" else VirtualTable(random.Random(seed), clock)


def connect_buttons(app: App, scripted: bool) -> ButtonBox | None:
    if not scripted and not board.pi_model():
        return None
    try:
        header = pins.mock_pins() if scripted else pins.header_pins()
        return ButtonBox(header, app.home.settings.now, app.home.clock, app.inputs.put)
    except Problem as problem:
        log.warning("playing without the buttons: %s", problem)
        app.home.faults["buttons"] = _("No buttons: {why}", why=problem)
        return None


@contextmanager
def open_app(home: Household, camera: Camera | None, voices: Path, headless: bool) -> Iterator[App]:
    """Give the household a screen and a voice."""
    virtual = camera if isinstance(camera, VirtualTable) else None
    if headless:
        yield App(home, Display(), lambda _text: None, virtual)
        return
    display = open_display(home.settings.now, board.is_appliance(), virtual is not None)
    with closing(Voice(home.settings, Synthesiser(voices), Speaker())) as voice:
        app = App(home, display, voice.say, virtual)

        def mention_silence() -> None:
            if voice.failure:
                app.table.tell(_("I cannot speak, so please read the screen"))
                app.after_step.remove(mention_silence)

        app.after_step.append(mention_silence)
        yield app

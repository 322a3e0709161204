"""Puts the device together from its parts, choosing real ones where the machine has them."""

import logging
import os
import random
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

from device.app import App
from device.buttons import pins
from device.buttons.pins import ButtonBox
from device.cameras.camera import Camera
from device.cameras.finding import attached_cameras, webcams
from device.cameras.named import NamedCamera
from device.cameras.phone import PhoneCamera
from device.cameras.stream import Stream
from device.cameras.video import Video
from device.clocks import Clock
from device.flows import likely_speech
from device.flows.room import Room
from device.flows.table import Table
from device.open_cameras import OpenCameras
from device.problem import Problem
from device.screen.displays import Display
from device.screen.opening import open_display
from device.settings.declared import CAMERA_CHOICES, Settings, is_camera_name, is_stream, without_passwords
from device.soundtrack import Soundtrack
from device.system import board
from device.system.phrase_maker import PhraseMaker
from device.system.speaker import Speaker
from device.system.synthesiser import Synthesiser
from device.system.voice import Voice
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
            raise Problem(f"--camera {without_passwords(name)}: {problem}{choices}") from problem
    if is_stream(name):
        return Stream(name, clock)
    if kind == "phone":
        return PhoneCamera(clock)
    if kind in ("pi", "usb") or (kind == "auto" and board.is_appliance()):
        return NamedCamera(name, settings, clock)
    if kind == "auto" and webcams():
        return NamedCamera("usb", settings, clock)
    if kind == "none":
        return None
    from device.virtual.table import VirtualTable  # only now, since a Pi's first screen should not wait for it

    return VirtualTable(random.Random(seed), clock)


def open_cameras(app: App, seed: int | None = None) -> OpenCameras:
    def by_name(name: str) -> Camera:
        camera = choose_camera(name, app.room.settings.now, app.room.clock, seed)
        assert camera is not None
        return camera

    return OpenCameras(app, lambda: [camera.name for camera in attached_cameras()], by_name)


def scripted_buttons(app: App, table: Table) -> ButtonBox:
    post = partial(app.post_contact, buttons=None if table is app.table else app.add_buttons(table))
    return ButtonBox(pins.mock_pins(), app.room.settings.now, app.room.clock, post)


def _after_the_first_screen(app: App, task: Callable[[], None]) -> None:
    def once() -> None:
        app.after_step.remove(once)
        task()

    app.after_step.append(once)


def connect_buttons(app: App, parts: ExitStack) -> None:
    """On a Pi, connect the device's own buttons and those of any other table."""
    if not board.pi_model():
        return
    room, settings = app.room, app.room.settings.now
    others = [
        (app.add_buttons(room.tables[number]), wiring) for number, wiring in settings.other_tables_buttons.items()
    ]

    def connect() -> None:
        try:
            header = pins.header_pins()
            main = parts.enter_context(closing(ButtonBox(header, settings, room.clock, app.post_contact)))
            app.after_step.append(lambda: main.light(app.view.buttons.wants_next))
            for buttons, wiring in others:
                post = partial(app.post_contact, buttons=buttons)
                parts.enter_context(closing(ButtonBox(header, wiring, room.clock, post)))
        except Problem as problem:
            log.warning("playing without the buttons: %s", problem)
            room.faults["buttons"] = _("No buttons: {why}", why=problem)

    _after_the_first_screen(app, connect)


def connect_wifi(app: App, parts: ExitStack) -> None:
    """On an appliance, take charge of the Wi-Fi."""

    def connect() -> None:
        from device.system.wifi.service import Wifi  # only now, so that the first screen does not wait

        app.room.wifi = parts.enter_context(closing(Wifi(app.room.clock)))

    if board.is_appliance():
        _after_the_first_screen(app, connect)


@contextmanager
def open_app(room: Room, shows_virtual_table: bool, voices: Path, headless: bool) -> Iterator[App]:
    """Give the room a screen and a voice."""
    if headless:
        yield App(room, Display(), lambda _text, _table: None)
        return
    display = open_display(room.settings.now, board.is_appliance(), shows_virtual_table)
    with (
        closing(PhraseMaker(room.settings, Synthesiser(voices), likely_speech.stock)) as maker,
        closing(Voice(room.settings, maker, Speaker(room.settings.now.speaker))) as voice,
    ):
        app = App(room, display, voice.say)
        app.voice_failure = lambda: voice.failure
        app.shows_keys = not board.is_appliance()
        if display.is_dark:
            app.table.tell(display.warning)

        def mention_silence() -> None:
            if voice.failure:
                app.table.tell(_("I cannot speak, so please read the screen"))
                app.after_step.remove(mention_silence)

        app.after_step += [mention_silence, Soundtrack(app, voice, maker).follow]
        yield app

"""The checks of `umpire doctor`. Each returns what it found, or raises a Problem that gives the remedy."""

import io
import os
import platform
import random
import shutil
import subprocess
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import pygame

from device import __version__, assembly, data_folder
from device.app import App
from device.buttons import pins
from device.cameras.finding import attached_cameras
from device.cameras.phone import PhoneCamera
from device.files.text import read_text
from device.files.writing import nearest_folder
from device.problem import Finding, Problem, Verdict, reason
from device.running import RunningClock
from device.screen.opening import NoDisplay, open_display
from device.settings.copy import soundest
from device.settings.declared import without_passwords
from device.storage.erasing import LOG
from device.storage.kept_pictures import FOLDER
from device.storage.recovery import count_games, read_folder
from device.system import board
from device.system.addresses import local_name
from device.system.sound_cards import HEADPHONES, sound_cards
from device.system.speaker import Speaker
from device.system.synthesiser import Synthesiser
from device.system.wifi.service import state_now
from device.system.wifi.state import Mode, in_words
from device.virtual import drawing
from device.virtual.marbles import Marbles
from device.virtual.table import VirtualTable
from vision.aiming import Advice, advice_on
from vision.dice.reader import read_dice
from vision.marbles.reader import read_marbles

DEVICE_PARTS = ("software", "settings", "storage", "buttons", "cameras", "camera", "screen", "voice", "wifi")
FINDINGS = "doctor.txt"  # in a bug report
LEAST_ROOM = 50_000_000  # bytes free on the memory card
NEW_CARD = "the card may be wearing out, so move to a new one with 'umpire backup'"
CAMERA_SECONDS = 2.0  # for which frames are counted
TIMED_READINGS = 3  # after a first, which loads the networks
COMMAND_SECONDS = 20  # the longest wait for systemctl or journalctl
REMEDIES = {
    Advice.TOO_DARK: "the view is too dark; put on a light",
    Advice.GLARE: "there is glare; move the lamp to one side",
    Advice.TOO_FAR: "the die looks too small; lower the camera",
    Advice.BLURRED: "the picture is blurred; clean or focus the lens",
}


class NotHere(Exception):
    """This machine is not expected to have the part."""


def _timed(work: Callable[[], bool], what: str) -> str:
    if not work():
        raise Problem(f"drawn {what} were misread; install Umpire again, and report this if it stays")
    started = time.perf_counter()
    for _ in range(TIMED_READINGS):
        work()
    milliseconds = 1000 * (time.perf_counter() - started) / TIMED_READINGS
    return f"{milliseconds:.0f} ms for a drawn picture of {what}, on this machine"


def _card_names() -> str:
    return f"the cards are: {', '.join(card.name for card in sound_cards()) or 'none'}"


class Checks:
    """Each part is checked by the method of its name."""

    PARTS: tuple[str, ...] = (*DEVICE_PARTS, "dice", "marbles")

    def __init__(self, data: Path) -> None:
        self._data = data
        self._file = data_folder.open_settings(data)
        self._settings = self._file.now
        self._is_device = bool(board.pi_model())

    def findings(self) -> Iterator[Finding]:
        for part in self.PARTS:
            try:
                yield Finding(part, Verdict.OK, getattr(self, part)())
            except NotHere as absent:
                yield Finding(part, Verdict.NOT_HERE, str(absent))
            except Problem as problem:
                yield Finding(part, Verdict.FAULT, str(problem))

    def software(self) -> str:
        machine = board.pi_model() or f"{platform.system()} on {platform.machine()}"
        libraries = f"OpenCV {cv2.__version__}, numpy {np.__version__}, pygame {pygame.version.ver}"
        return f"Umpire {__version__}, Python {platform.python_version()}, {libraries}; {machine}"

    def settings(self) -> str:
        if soundest(self._file.path) != self._file.path:
            raise Problem(f"{self._file.path.name} is damaged. The next start puts it back; {NEW_CARD}")
        if self._file.mistakes:
            raise Problem("; ".join(self._file.mistakes))
        return "no mistakes" if os.path.exists(self._file.path) else "all are at their defaults"

    def storage(self) -> str:
        folder = nearest_folder(self._data)
        try:
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            remedy = "check its owner, or the memory card"
            raise Problem(f"{self._data} cannot be written: {reason(error)}; {remedy}") from error
        if (room := shutil.disk_usage(folder).free) < LEAST_ROOM:
            raise Problem(f"only {room // 1_000_000} MB are free; delete something, or use a larger card")
        found = read_folder(self._data)
        if found.loss and not (found.loss.games_kept or found.loss.is_nothing):
            raise Problem(f"{found.loss.in_full} Put a backup on a new card with 'umpire restore'")
        if found.loss:
            raise Problem(f"{found.loss.in_full} The next start mends them; {NEW_CARD}")
        earlier = f"; damage was mended earlier, and {NEW_CARD}" if any(self._data.glob("damaged-*")) else ""
        return f"{count_games(found.connection)} saved games, {room // 1_000_000} MB free{earlier}"

    def buttons(self) -> str:
        if not self._is_device:
            raise NotHere("this is not a Raspberry Pi, so the keyboard stands in")
        with closing(pins.ButtonBox(pins.header_pins(), self._settings, time.monotonic, lambda _: None)) as box:
            if held := box.held():
                raise Problem(f"{held[0].name} reads as pressed; wire it to the switch's normally open contact")
        return f"pins {', '.join(map(str, self._settings.button_pins))} are free, and none is pressed"

    def cameras(self) -> str:
        if not (found := attached_cameras()):
            raise NotHere("none is attached")
        return "; ".join(f"{camera.model} is {camera.name}" for camera in found)

    def camera(self) -> str:
        clock = RunningClock()
        camera = assembly.choose_camera(None, self._settings, clock, None)
        if camera is None or isinstance(camera, VirtualTable):
            raise NotHere("none is in use" if camera is None else "none is found, so the virtual table stands in")
        if isinstance(camera, PhoneCamera):
            raise NotHere("a phone is the camera; check it in play, under Settings, Check everything")
        with closing(camera.frames()) as frames:
            first = next(frames).time
            count, frame = next((n, frame) for n, frame in enumerate(frames, 1) if frame.time - first > CAMERA_SECONDS)
            picture = frame.picture()
        if advice := advice_on(picture, read_dice(picture).dice):
            raise Problem(REMEDIES[advice])
        return f"{picture.shape[1]}x{picture.shape[0]} at {count / (frame.time - first):.0f} frames a second"

    def screen(self) -> str:
        if self._settings.screen == "none":
            raise NotHere("none is in use")
        try:
            display = open_display(self._settings, self._is_device, virtual_table=False)
        except NoDisplay as advice:
            raise NotHere("there is no display; 'umpire' lists what works without one") from advice
        finally:
            pygame.display.quit()
        if display.why_not:
            meanwhile = "nothing is shown" if display.is_dark else "another way is used, perhaps without touch or keys"
            raise Problem(f"{display.why_not}. Meanwhile {meanwhile}")
        return "{}x{}".format(*display.surface.get_size())

    def voice(self) -> str:
        try:
            with closing(Synthesiser(self._data / data_folder.VOICES)) as synthesiser:
                sound = synthesiser.wav("Umpire", self._settings)
            (speaker := Speaker(self._settings.speaker)).hush()
        except Problem as problem:
            if self._is_device:
                raise
            raise NotHere(str(problem)) from problem
        return f"it can speak ({len(sound) // 1000} kB for one word) through {self._sound_card(speaker)}"

    def _sound_card(self, speaker: Speaker) -> str:
        wanted, used = self._settings.speaker.lower(), speaker.card.name if speaker.card else "the system's default"
        if wanted != "auto" and wanted not in used.lower():
            raise Problem(f"no sound card called {wanted} opens, so speech goes to {used}; {_card_names()}")
        if wanted == "auto" and used == HEADPHONES:
            remedy = f"plug one in, or choose under Settings, Speaker; {_card_names()}"
            raise Problem(f"no USB speaker or TV is found, so speech goes to the headphone socket; {remedy}")
        return f"{used}; {_card_names()}"

    def wifi(self) -> str:
        if not board.is_appliance():
            raise NotHere("this is not a Raspberry Pi, so its Wi-Fi is left alone")
        state = state_now()
        if state.obstacle:
            raise (NotHere if state.mode is Mode.OFF else Problem)(in_words(state))
        return f"{in_words(state)}; this machine is {local_name()}"

    def dice(self) -> str:
        picture = drawing.photograph(drawing.cloth(), [drawing.Cube(400, 300, 20, 5)])
        return _timed(lambda: read_dice(picture).values == [5], "dice")

    def marbles(self) -> str:
        colours, marbles = ["red", "blue", "yellow", "green", "purple"], Marbles(random.Random(0))
        marbles.scatter(colours * 10)
        picture = drawing.photograph(drawing.cloth(), marbles.balls)
        read = partial(read_marbles, picture, colours=colours, diameter=drawing.MARBLE_PX)
        return _timed(lambda: read().counts == marbles.counts, "marbles")


class ChecksInPlay(Checks):
    """For the menu and the organiser's page. The parts are in use, so these ask the running device how they are."""

    PARTS = DEVICE_PARTS  # timing the readers would hold up the tables

    def __init__(self, data: Path, app: App) -> None:
        super().__init__(data)
        self._app, self._room = app, app.room

    def buttons(self) -> str:
        if not self._is_device:
            return super().buttons()
        if fault := self._room.faults.get("buttons"):
            raise Problem(fault)
        return f"they are on pins {', '.join(map(str, self._settings.button_pins))}"

    def camera(self) -> str:
        tables = self._room.tables.values()
        if failures := [f"Table {table.number}: {table.camera.failure}" for table in tables if table.camera.failure]:
            raise Problem("; ".join(failures))
        if not (working := [f"Table {table.number}" for table in tables if table.camera.works]):
            raise NotHere("none is in use")
        return f"pictures are coming from {', '.join(working)}"

    def screen(self) -> str:
        if self._app.display.why_not:
            raise Problem(self._app.display.why_not)
        return "{}x{}".format(*self._app.display.surface.get_size())

    def voice(self) -> str:
        if failure := self._app.voice_failure():
            raise Problem(failure)
        return f"no speech has failed; {_card_names()}"


def output_of(*command: str) -> str:
    with suppress(OSError, subprocess.SubprocessError):
        done = subprocess.run(command, capture_output=True, timeout=COMMAND_SECONDS, check=False)
        return done.stdout.decode(errors="replace")
    return ""


def bug_report(data: Path, findings: Iterable[Finding]) -> bytes:
    """Pack what helps to mend a fault. The saved games stay out, since they hold names and the phone page's keys."""
    texts = {
        FINDINGS: "".join(f"{finding}\n" for finding in findings),
        "journal.txt": output_of("journalctl", "--unit=umpire", "--lines=5000", "--no-pager"),
    }
    for path in (data / data_folder.SETTINGS, *data.glob(f"{LOG}*")):
        with suppress(OSError, Problem):
            texts[path.name] = read_text(path)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as bundle:
        for name, text in texts.items():
            bundle.writestr(name, without_passwords(text))
        for path in sorted((data / FOLDER).glob("*/*")):
            with suppress(OSError):
                bundle.write(path, path.relative_to(data))
    return packed.getvalue()

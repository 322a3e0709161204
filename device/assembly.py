"""Puts the device together from its parts, choosing real ones where the machine has them."""

import datetime
import logging
import random
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from device.cameras.camera import Camera, Frames
from device.cameras.pi import PiCamera, modules
from device.cameras.usb import Webcam, webcams
from device.cameras.video import Video
from device.files.names import names_in
from device.flows.household import Household
from device.problem import Problem
from device.storage.database import Database
from device.storage.kept_pictures import KeptPictures
from device.storage.library import Library
from device.storage.settings import Settings, SettingsFile
from device.system import board
from device.virtual.table import VirtualTable
from device.wording import translate_with

Clock = Callable[[], float]
SETTINGS, NAMES, VOICES, TRANSLATIONS = "settings.toml", "names.txt", "voices", "translations"
LOG = "umpire.log"
CAMERA_NAMES = re.compile(r"auto|pi|usb(:\d{1,2})?|virtual|none")
log = logging.getLogger(__name__)


def open_settings(data: Path) -> SettingsFile:
    """Read the settings, and take up their language."""
    settings = SettingsFile(data / SETTINGS)
    try:
        catalogue = data / TRANSLATIONS / f"{settings.now.language}.mo"
        translate_with(catalogue if settings.now.language != "en" else None)
    except Problem as problem:
        settings.mistakes.append(f"language: {problem}")
    if not CAMERA_NAMES.fullmatch(settings.now.camera.lower()):
        settings.mistakes.append(f"{SETTINGS}: camera must be auto, pi, usb, usb:N, virtual or none")
    return settings


def open_household(data: Path, clock: Clock, seed: int | None = None) -> Household:
    settings, library = open_settings(data), Library(Database(data))
    home = Household(
        library, settings, KeptPictures(data, settings), random.Random(seed), clock, lambda: str(datetime.date.today())
    )
    try:
        home.learn_names(names_in(data / NAMES) if (data / NAMES).is_file() else [])
    except (Problem, OSError) as problem:
        settings.mistakes.append(f"{NAMES}: {problem}")
    for mistake in settings.mistakes:
        log.warning("%s", mistake)
    return home


@contextmanager
def sole_use_of(data: Path) -> Iterator[None]:
    """Refuse to share a data folder with another running Umpire, which would number its games alike."""
    try:
        import fcntl

        data.mkdir(parents=True, exist_ok=True)
        lock = (data / ".lock").open("a")
    except (ImportError, OSError):  # an unwritable folder gets its own warning, and cannot be harmed
        yield
        return
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Problem(f"another Umpire is using {data}; stop it, or give this one another --data") from None
        yield


@contextmanager
def logging_to(data: Path) -> Iterator[None]:
    """Keep warnings in the data folder too, since a Pi's journal may not outlive a restart."""
    handler = RotatingFileHandler(
        data / LOG, maxBytes=200_000, backupCount=1, encoding="utf-8", errors="replace", delay=True
    )
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logging.raiseExceptions = False  # a full disk has its own warning
    logging.getLogger().addHandler(handler)
    try:
        yield
    finally:
        logging.getLogger().removeHandler(handler)
        with suppress(OSError):
            handler.close()


class _PiOrWebcam:
    """Looks for the camera again each time that it is opened, so that a webcam can be plugged in late."""

    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._module, self._webcam = PiCamera(settings, clock), Webcam(None, clock)
        self.in_lull = self._module.in_lull

    def frames(self) -> Frames:
        if webcams():
            with suppress(Problem):
                if modules():
                    return self._module.frames()
            return self._webcam.frames()
        return self._module.frames()


def choose_camera(name: str, settings: Settings, clock: Clock, seed: int | None) -> Camera | None:
    """A Pi never falls back to the virtual table: a missing camera there is a fault that must show."""
    kind, _, number = name.lower().partition(":")
    if not CAMERA_NAMES.fullmatch(name.lower()):
        try:
            return Video(Path(name), paced_by=clock)
        except Problem as problem:
            raise Problem(f"--camera {name}: {problem}") from problem
    if kind == "auto" and (board.pi_model() or board.is_service()):
        return _PiOrWebcam(settings, clock)
    if kind == "usb" or (kind == "auto" and webcams()):
        return Webcam(int(number) if number else None, clock)
    if kind == "pi":
        return PiCamera(settings, clock)
    return None if kind == "none" else VirtualTable(random.Random(seed), clock)

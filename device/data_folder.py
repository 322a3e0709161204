"""Opens the data folder: its settings, names, saved games and log."""

import logging
import os
import random
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from logging.handlers import RotatingFileHandler
from pathlib import Path

from device import languages
from device.clocks import Clock
from device.club.calendar import WallClock
from device.club.people import NAMES_FILE
from device.files.text import NotUnicode, read_text
from device.files.writing import rewrite_keeping_original
from device.flows.games.catalogue import FLOWS
from device.flows.room import Room
from device.problem import Problem
from device.settings import format_1
from device.settings.copy import put_back_if_ruined
from device.settings.file import SettingsFile
from device.storage.database import Database
from device.storage.erasing import LOG
from device.storage.kept_pictures import KeptPictures
from device.storage.memory import Stored
from device.system import board
from device.wording import _

SETTINGS = "settings.toml"
VOICES = "voices"
LOG_BYTES = 200_000  # in each of the log's two files
FROM_FIRST_RELEASE = Stored("device from the first release", False, bool)
"""The migration of that release's database sets this, until names.txt has been carried over too."""
log = logging.getLogger(__name__)


def open_settings(data: Path) -> SettingsFile:
    """Read the settings, and take up their language."""
    settings, problem = SettingsFile(data / SETTINGS), None
    try:
        languages.take_up(settings.now.language, data)
    except Problem as damage:
        problem = damage
    if settings.mistakes:
        settings = SettingsFile(data / SETTINGS)  # to have them in that language
    if problem:
        settings.object_to("language", problem)
    return settings


def _carry_over_names(room: Room, path: Path) -> None:
    """The first release took a list that was not Unicode to be in Windows-1252, and its members are spelt so."""
    with suppress(OSError, Problem):
        try:
            read_text(path)
        except NotUnicode:
            rewrite_keeping_original(path, read_text(path, format_1.ENCODING))
    room.memory.set(FROM_FIRST_RELEASE, False)


def open_room(data: Path, clock: Clock, seed: int | None = None) -> Room:
    was_ruined = put_back_if_ruined(data / SETTINGS)
    settings = open_settings(data)
    settings.bring_up_to_date()
    for mistake in settings.mistakes:  # before those in the list of names, which must stay out of the log
        log.warning("%s", mistake)
    wall_clock = WallClock(datetime.now, board.has_the_right_time)
    room = Room(Database(data), settings, KeptPictures(data, settings), FLOWS, random.Random(seed), clock, wall_clock)
    if was_ruined:
        room.faults["settings"] = _("The settings were damaged, and are put back as they last were")
    if room.memory.get(FROM_FIRST_RELEASE):
        _carry_over_names(room, data / NAMES_FILE)
    if os.path.isfile(data / NAMES_FILE):
        from device.club.name_lists import take_in_names  # only now, since most devices have no such file

        settings.mistakes += take_in_names(data / NAMES_FILE, room.people, room.memory)
    return room


@contextmanager
def logging_to(data: Path) -> Iterator[None]:
    """Keep warnings in the data folder too, since a Pi's journal may not outlive a restart."""
    path = data / LOG
    handler = RotatingFileHandler(
        path, maxBytes=LOG_BYTES, backupCount=1, encoding="utf-8", errors="replace", delay=True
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

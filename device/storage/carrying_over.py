"""Brings the text files of a data folder from the first release up to date, keeping each original beside it."""

import logging
import os
from pathlib import Path

from device.files.older_text import read_older_text, rewrite_keeping_original
from device.problem import Problem
from device.settings.file import SettingsFile

log = logging.getLogger(__name__)


def carry_over(settings: SettingsFile, names: Path) -> None:
    """What the owner should check joins the settings' mistakes. A file that fails is reported by its own reader."""
    for path in filter(os.path.isfile, (settings.path, names)):
        try:
            older = read_older_text(path)
            if path == settings.path:
                settings.carry_over()
            elif not older.is_unicode:
                rewrite_keeping_original(path, older.text)
        except Problem as problem:
            log.warning("%s is not brought up to date: %s", path.name, problem)
            continue
        if older.doubt:
            settings.mistakes.append(f"{path.name}: {older.doubt}")

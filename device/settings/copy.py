"""A copy of the last settings.toml that had no mistakes. The owner edits that file, so it can have no checksum."""

import logging
import os
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from device.files.older_text import read_older_text, rewrite_keeping_original
from device.files.writing import write_whole
from device.problem import Problem
from device.settings.file import SettingsFile

FOLDER = "snapshots"
log = logging.getLogger(__name__)


def _copy_of(path: Path) -> Path:
    return path.parent / FOLDER / path.name


def _text_in(path: Path) -> str:
    with suppress(Problem):
        return read_older_text(path).text
    return ""


def soundest(path: Path) -> Path:
    """Return the file, or its copy if the card has ruined it. No editor leaves it empty or other than text."""
    is_ruined = os.path.isfile(_copy_of(path)) and os.path.isfile(path) and not _text_in(path)
    return _copy_of(path) if is_ruined and _text_in(_copy_of(path)) else path


def put_back_if_ruined(path: Path) -> bool:
    if (copy := soundest(path)) != path:
        with suppress(OSError, Problem):
            kept = rewrite_keeping_original(path, _text_in(copy))
            log.warning("%s was damaged, and is put back from its copy; what it held is in %s", path.name, kept.name)
            return True
    return False


def _keep(settings: SettingsFile) -> None:
    if not settings.mistakes and (text := _text_in(settings.path)) and text != _text_in(_copy_of(settings.path)):
        with suppress(Problem):
            write_whole(_copy_of(settings.path), text)


def keep_a_copy(settings: SettingsFile) -> None:
    """Lesser damage looks like an edit, so the log says what has changed since the copy was made."""
    copy = _copy_of(settings.path)
    if (text := _text_in(copy)) and text != _text_in(settings.path):
        now, before = asdict(settings.now), asdict(SettingsFile(copy).now)
        if changes := [f"{key} was {value!r}" for key, value in before.items() if value != now[key]]:
            log.warning("%s has changed since the last start: %s", settings.path.name, ", ".join(changes))
        if not os.path.exists(settings.path):
            with suppress(OSError):
                copy.unlink()
    _keep(settings)
    settings.after_change = lambda: _keep(settings)

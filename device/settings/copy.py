"""A copy of the last settings.toml that was valid TOML. The owner edits that file, so it can have no checksum."""

import logging
import os
from contextlib import suppress
from pathlib import Path

from device.files.writing import rewrite_keeping_original, write_whole
from device.problem import Problem

SPARE = "spare"
"""The folder of second copies, in the data folder."""
log = logging.getLogger(__name__)


def copy_of(path: Path) -> Path:
    return path.parent / SPARE / path.name


def _is_ruined(path: Path) -> bool:
    """No editor leaves a file empty, or with a run of the bytes that a card gives for a lost block."""
    with suppress(OSError):
        content = path.read_bytes()
        return not content or any(byte * 4 in content for byte in (b"\0", b"\xff"))
    return False


def soundest(path: Path) -> Path:
    """Return the file, or its copy if the card has ruined it."""
    copy = copy_of(path)
    return copy if os.path.isfile(copy) and _is_ruined(path) and not _is_ruined(copy) else path


def put_back_if_ruined(path: Path) -> bool:
    if (copy := soundest(path)) != path:
        with suppress(OSError, Problem):
            kept = rewrite_keeping_original(path, copy.read_bytes())
            log.warning("%s was damaged, and is put back from its copy; what it held is in %s", path.name, kept.name)
            return True
    return False


def keep_a_copy(path: Path, text: str) -> None:
    with suppress(OSError, Problem):
        if not text:
            copy_of(path).unlink()
        elif not copy_of(path).exists() or copy_of(path).read_bytes() != text.encode():
            write_whole(copy_of(path), text)

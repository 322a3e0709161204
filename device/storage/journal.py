"""The journal has each change since the last snapshot, as a line of JSON after that line's CRC."""

import json
import os
import zlib
from pathlib import Path
from typing import NamedTuple

from device.storage.lineage import Change, Position

FORMAT = 1


class Journal(NamedTuple):
    changes: list[Change]
    is_damaged: bool
    """It is empty, or a whole line is wrong. A last line that is cut short only means that the power was cut."""


def _with_crc(text: bytes) -> bytes:
    return b"%08x %s" % (zlib.crc32(text), text)


def line_of(change: Change) -> bytes:
    return _with_crc(json.dumps([FORMAT, *change], separators=(",", ":")).encode()) + b"\n"


def first_line(position: Position) -> bytes:
    """A journal begins with a change that changes nothing, to say which snapshot it follows."""
    return line_of(Change(position, position, []))


def parse(content: bytes) -> Journal:
    *lines, _unfinished = content.split(b"\n")
    changes = []
    for line in lines:
        text = line.partition(b" ")[2]
        if line == _with_crc(text):
            _format, before, after, statements = json.loads(text)
            changes.append(Change(Position(*before), Position(*after), statements))
    return Journal(changes, is_damaged=not changes or len(changes) < len(lines))


def append(change: Change, path: Path, sync: bool) -> None:
    with path.open("ab") as file:
        file.write(line_of(change))
        if sync:
            file.flush()
            os.fsync(file.fileno())

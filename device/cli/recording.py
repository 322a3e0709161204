"""The file that `umpire play --record` writes."""

import logging
from collections.abc import Callable
from pathlib import Path

from device.club.saved_game import SavedGame
from device.files.text import read_text
from device.files.writing import check_writable, write_whole
from device.flows.room import Room
from device.flows.table import Table
from device.problem import Problem
from rules import Illegal
from rules.record import start_from

log = logging.getLogger(__name__)


def check_record_file(path: Path) -> None:
    """Refuse before play starts a place that cannot be written, or that holds something other than a record."""
    check_writable(path)
    try:
        if path.is_file() and (text := read_text(path).strip()):
            start_from(text.partition("\n")[0])
    except (Problem, Illegal):
        raise Problem(f"{path} holds something other than a record, so --record will not replace it") from None


class Recorder:
    """Keeps a file equal to the record of the first game that is played."""

    def __init__(self, room: Room, table: Callable[[], Table], path: Path) -> None:
        self._room, self._table, self._path = room, table, path
        self._saved: SavedGame | None = None
        self._written: object = None

    def update(self) -> None:
        if on_table := self._table().saved:
            is_the_game = on_table.number == self._saved.number if self._saved else not on_table.state.over
            if is_the_game:
                self._saved = on_table
        if self._saved is None or self._written is self._saved.state:
            return
        self._written = self._saved.state
        try:
            write_whole(self._path, self._saved.record.text())
            self._room.faults.pop("record", None)
        except Problem as problem:
            log.warning("%s", problem)
            self._room.faults["record"] = str(problem)

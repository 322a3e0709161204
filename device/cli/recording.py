"""The file that `umpire play --record` writes."""

import logging
from pathlib import Path

from device.app import App
from device.files.writing import write_whole
from device.problem import Problem
from device.storage.saved_game import SavedGame

log = logging.getLogger(__name__)


class Recorder:
    """Keeps a file equal to the record of the first game that is played."""

    def __init__(self, app: App, path: Path) -> None:
        self._app, self._path = app, path
        self._saved: SavedGame | None = None
        self._written: object = None

    def update(self) -> None:
        on_table = self._app.home.game_at(self._app.table.table)
        if on_table and (on_table.number == self._saved.number if self._saved else not on_table.state.over):
            self._saved = on_table
        if self._saved is None or self._written is self._saved.state:
            return
        self._written = self._saved.state
        try:
            write_whole(self._path, self._saved.record.text())
            self._app.home.faults.pop("record", None)
        except Problem as problem:
            log.warning("%s", problem)
            self._app.home.faults["record"] = str(problem)

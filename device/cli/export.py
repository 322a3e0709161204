"""umpire export"""

import argparse
import os
from collections.abc import Iterable
from pathlib import Path

from device.cli.output import counted, warn, with_progress
from device.club.people import NAME_WAS_CHANGED, People
from device.club.saved_game import SavedGame
from device.club.saved_games import SavedGames
from device.files.text import read_text
from device.files.writing import numbered_names, write_whole
from device.problem import Problem, reason
from device.storage.database import Database
from device.storage.folder import SNAPSHOT, has_been_used
from device.storage.memory import Memory
from rules import BadRecord, Record, Rename
from rules.events import Event


def _nameless(events: Iterable[Event]) -> list[Event]:
    return [Rename(event.seat, "") if isinstance(event, Rename) else event for event in events]


class _Export:
    def __init__(self, database: Database, out: Path) -> None:
        self.games = SavedGames(database, People(database))
        self._memory = Memory(database)
        self._out = out

    def _is_an_earlier_record_of(self, saved: SavedGame, path: Path) -> bool:
        """The number in its name is no proof, for games are numbered from 1 again after erasing, and on each device."""
        try:
            earlier = Record.parse(read_text(path).split("\n"))
        except (Problem, BadRecord):
            return False
        was, now = earlier.start, saved.start
        if (was.NAME, was.options, was.seats) != (now.NAME, now.options, now.seats):
            return False
        for sitter, old_name, name in zip(saved.sitters, was.players, now.players, strict=False):
            if old_name != name and not self._memory.get(NAME_WAS_CHANGED.of(sitter.person)):
                return False
        return _nameless(earlier.events) in map(_nameless, self.games.stages_of(saved))

    def write(self, saved: SavedGame) -> None:
        stem, text = f"{saved.number:05}-{saved.start.NAME}", saved.record.text()
        for path in numbered_names(self._out / f"{stem}.jsonl"):
            if path.is_file() and path.read_bytes() == text.encode():
                return
            if not os.path.lexists(path) or (path.is_file() and self._is_an_earlier_record_of(saved, path)):
                write_whole(path, text)
                return


def run(args: argparse.Namespace) -> int:
    if os.path.isfile(args.data):
        raise Problem(f"--data takes the folder that holds {SNAPSHOT}, and {args.data} is a file")
    try:
        args.out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Problem(f"the folder {args.out} cannot be made: {reason(error)}") from error
    if not has_been_used(args.data):
        print(f"There are no saved games in {args.data}.")
        return 0
    written, status = 0, 0
    database = Database(args.data, read_only=True)
    if database.loss:
        warn(database.loss.in_full)
        status = int(not database.loss.is_nothing)
    export = _Export(database, args.out)
    for number in with_progress(export.games.numbers(), "Writing"):
        try:
            saved = export.games.game(number)
        except Problem as problem:
            warn(f"{args.data / SNAPSHOT}: {problem}")
            status = 1
        else:
            export.write(saved)
            written += 1
    print(f"Wrote {counted(written, 'game')} to {args.out}.")
    return status

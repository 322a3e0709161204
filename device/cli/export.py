"""umpire export"""

import argparse
import itertools
import os
import sys
from contextlib import suppress
from pathlib import Path

from device.cli.answers import report_failure
from device.cli.progress import with_progress
from device.club.people import NAME_WAS_CHANGED, People
from device.club.saved_game import SavedGame
from device.club.saved_games import SavedGames
from device.files.text import read_text
from device.files.writing import write_whole
from device.problem import Problem, reason
from device.storage.database import Database
from device.storage.folder import SNAPSHOT, has_been_used
from device.storage.memory import Memory
from rules import BadRecord, Record, Rename
from rules.events import Event


def _nameless(events: list[Event]) -> list[Event]:
    return [Rename(event.seat, "") if isinstance(event, Rename) else event for event in events]


class _Export:
    def __init__(self, database: Database, out: Path) -> None:
        self.games, self._memory, self._out = SavedGames(database, People(database)), Memory(database), out

    def _is_an_earlier_record_of(self, saved: SavedGame, path: Path) -> bool:
        """A number is no proof, for games are numbered from 1 again after erasing, and on each device."""
        with suppress(Problem, BadRecord):
            earlier, start = Record.parse(read_text(path).split("\n")), saved.start
            if (earlier.start.NAME, earlier.start.options, earlier.start.seats) != (
                start.NAME,
                start.options,
                start.seats,
            ):
                return False
            for sitter, was, now in zip(saved.sitters, earlier.start.players, start.players, strict=False):
                if was != now and not self._memory.get(NAME_WAS_CHANGED.of(sitter.person)):
                    return False
            return _nameless(list(earlier.events)) in map(_nameless, self.games.stages_of(saved))
        return False

    def write(self, saved: SavedGame) -> None:
        stem, text = f"{saved.number:05}-{saved.start.NAME}", saved.record.text()
        for copy in itertools.count(1):
            path = self._out / (f"{stem}.jsonl" if copy == 1 else f"{stem}-{copy}.jsonl")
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
        print(f"umpire: {database.loss.in_full}", file=sys.stderr)
        status = int(not database.loss.is_nothing)
    export = _Export(database, args.out)
    for number in with_progress(export.games.numbers(), "Writing"):
        try:
            saved = export.games.game(number)
        except Problem as problem:
            report_failure(str(args.data / SNAPSHOT), problem, as_json=False)
            status = 1
            continue
        export.write(saved)
        written += 1
    print(f"Wrote {written} {'game' if written == 1 else 'games'} to {args.out}.")
    return status

"""umpire export"""

import argparse
import os
import sys
from contextlib import closing

from device.cli.answers import report_failure
from device.cli.progress import with_progress
from device.club.people import People
from device.club.saved_games import SavedGames
from device.files.writing import write_whole
from device.problem import Problem, reason
from device.storage.database import Database
from device.storage.database_file import FILE_NAME
from device.storage.mending import has_been_used


def run(args: argparse.Namespace) -> int:
    if os.path.isfile(args.data):
        raise Problem(f"--data takes the folder that holds {FILE_NAME}, and {args.data} is a file")
    try:
        args.out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Problem(f"the folder {args.out} cannot be made: {reason(error)}") from error
    if not has_been_used(args.data):
        print(f"There are no saved games in {args.data}.")
        return 0
    written, status = 0, 0
    with closing(Database(args.data, read_only=True)) as database:
        if database.loss:
            print(f"umpire: {database.loss.in_full}", file=sys.stderr)
            status = int(not database.loss.is_nothing)
        games = SavedGames(database, People(database))
        for number in with_progress(games.numbers(), "Writing"):
            try:
                record = games.game(number).record
            except Problem as problem:
                report_failure(str(database.path), problem, as_json=False)
                status = 1
                continue
            write_whole(args.out / f"{number:05}-{record.start.NAME}.jsonl", record.text())
            written += 1
    print(f"Wrote {written} {'game' if written == 1 else 'games'} to {args.out}.")
    return status

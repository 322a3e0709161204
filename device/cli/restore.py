"""umpire restore"""

import argparse

from device.problem import Problem, reason
from device.storage.lock import sole_use_of
from device.storage.restoring import check_backup, finish_restore, stage_restore


def run(args: argparse.Namespace) -> int:
    try:
        file = args.file.open("rb")
    except OSError as error:
        raise Problem(f"{args.file} cannot be opened: {reason(error)}") from error
    with file:
        try:
            backup = check_backup(args.data, file)  # before even the lock is made
        except Problem as problem:
            raise Problem(f"{args.file}: {problem}") from problem
        with sole_use_of(args.data):
            finish_restore(args.data)  # one that a power cut interrupted
            games = stage_restore(args.data, backup)
            kept = finish_restore(args.data)
    print(f"Restored {games} {'game' if games == 1 else 'games'} to {args.data}.")
    if kept:
        print(f"What was there before is in {kept}.")
    return 0

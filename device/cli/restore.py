"""umpire restore"""

import argparse
from pathlib import Path

from device.cli.output import counted
from device.problem import Problem, reason
from device.storage.backup import MANIFEST
from device.storage.lock import sole_use_of
from device.storage.restoring import check_backup, finish_restore, stage_restore


def _why_not_opened(path: Path, error: OSError) -> str:
    """A folder on the command line stands for the backup of the usual name in it, so the folder is the parent."""
    if isinstance(error, FileNotFoundError) and (path.parent / MANIFEST).is_file():
        return (
            f"{path.parent} is a backup that has been unpacked, as Safari does to downloads. "
            "Zip the folder again (on a Mac, right-click it and choose Compress), and restore the zip file"
        )
    return f"{path} cannot be opened: {reason(error)}"


def run(args: argparse.Namespace) -> int:
    try:
        file = args.file.open("rb")
    except OSError as error:
        raise Problem(_why_not_opened(args.file, error)) from error
    with file:
        try:
            backup = check_backup(args.data, file)  # before even the lock is made
        except Problem as problem:
            raise Problem(f"{args.file}: {problem}") from problem
        with sole_use_of(args.data):
            finish_restore(args.data)  # one that a power cut interrupted
            games = stage_restore(args.data, backup)
            kept = finish_restore(args.data)
    print(f"Restored {counted(games, 'game')} to {args.data}.")
    if kept:
        print(f"What was there before is in {kept}.")
    return 0

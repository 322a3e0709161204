"""umpire backup"""

import argparse
import os
import sqlite3
from pathlib import Path

from device.cli.output import counted, warn
from device.files.writing import check_writable, drafting
from device.problem import Problem
from device.storage.backup import write_backup
from device.storage.recovery import count_games, read_folder
from device.storage.superseding import count_losses
from device.storage.unpacking import open_backup


def _check_it_may_be_replaced(path: Path, database: sqlite3.Connection) -> None:
    if not path.is_file():
        raise Problem(f"{path} is not an ordinary file; choose another place")
    with path.open("rb") as file:
        try:
            older = open_backup(file).database
        except Problem as problem:
            raise Problem(
                f"{path} is not a backup that this Umpire can read, so it is kept; choose another name"
            ) from problem
    games, members, afternoons = count_losses(older, database)
    if games or members or afternoons:
        raise Problem(
            f"{path} holds what the data folder lacks (games: {games}, members: {members}, afternoons: {afternoons}), "
            "so it is kept; restore it, or choose another name"
        )


def run(args: argparse.Namespace) -> int:
    if not os.path.isdir(args.data):
        raise Problem(f"there is no data folder at {args.data}; give the right one with --data")
    out, data = args.file.resolve(), args.data.resolve()
    if data in out.parents and not (out.parent == data and out.suffix == ".zip"):
        raise Problem(f"{args.file} is in the data folder, and could replace a part of it; choose another place")
    found = read_folder(args.data)
    if found.loss:
        warn(found.loss.in_full)
    if out.exists():
        _check_it_may_be_replaced(args.file, found.connection)
    check_writable(out)
    with drafting(out) as draft, draft.open("wb") as file:
        write_backup(args.data, found.connection.serialize(), file)
    print(f"Wrote {args.file}, with {counted(count_games(found.connection), 'game')}.")
    return 0

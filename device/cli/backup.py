"""umpire backup"""

import argparse
import os
import sys
from contextlib import suppress
from pathlib import Path

from device.files.writing import check_writable, drafting
from device.problem import Problem
from device.storage.backup import write_backup
from device.storage.restoring import check_backup


def _games_in(backup: Path, data: Path) -> int:
    with suppress(OSError, Problem), backup.open("rb") as file:
        return check_backup(data, file)
    return 0


def run(args: argparse.Namespace) -> int:
    if not os.path.isdir(args.data):
        raise Problem(f"there is no data folder at {args.data}; give the right one with --data")
    out, data = args.file.resolve(), args.data.resolve()
    if data in out.parents and out.suffix != ".zip":
        raise Problem(f"{args.file} is in the data folder, and could replace a part of it; choose another place")
    if out.exists() and not out.is_file():
        raise Problem(f"{args.file} is not an ordinary file; choose another place")
    check_writable(out)
    with drafting(out) as draft, draft.open("wb") as file:
        packed = write_backup(args.data, file, leave_out=out)
        is_suspect = not packed.games or (packed.loss and not packed.loss.is_nothing)
        if is_suspect and (older := _games_in(out, data)) > packed.games:
            raise Problem(
                f"{args.file} holds more games than {args.data} does ({older}, against {packed.games}), so it is kept; "
                "restore it, or choose another name"
            )
    if packed.loss:
        print(f"umpire: {packed.loss.in_full}", file=sys.stderr)
    print(f"Wrote {args.file}, with {packed.games} {'game' if packed.games == 1 else 'games'}.")
    return 0

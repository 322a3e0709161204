"""Brings a backup back in two stages: it is checked and unpacked beside the data, and then changes places with it.

Each step is a renaming, so after a power cut the next start finds either the old data or a restore to finish.
"""

import math
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Container
from contextlib import suppress
from pathlib import Path
from typing import IO

from device.files.writing import drafting, first_free, nearest_folder, sync_folder
from device.problem import Problem, reason
from device.storage.backup import PROGRAM, is_kept_apart
from device.storage.folder import REPLACED, has_been_used, take_snapshot
from device.storage.memory import SECRET
from device.storage.recovery import count_games, read_folder
from device.storage.unpacking import Backup, check_files, open_backup
from device.wording import _

UNPACKING = ".unpacking-"  # begins the name of a folder that is not whole yet
READY = ".restore-ready"  # the unpacked backup, until the present data has been moved out of the way
ARRIVING = ".restore-arriving"  # the same from then on, while its files are moved in
LEAVING = ".restore-leaving"  # the data that it replaces


def _give_to_owner_of(data: Path, folder: Path) -> None:
    """After `sudo umpire restore`, the service must still be able to write."""
    if os.name == "posix" and os.geteuid() == 0:
        owner = data.stat()
        for path in (folder, *folder.rglob("*")):
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def check_backup(data: Path, file: IO[bytes]) -> Backup:
    """Refuse a backup that cannot be restored, without writing anything."""
    backup = open_backup(file)
    both_snapshots = 2 * len(backup.database.serialize())
    needed = sum(entry.file_size for entry in backup.files.values()) + both_snapshots
    if needed > shutil.disk_usage(nearest_folder(data)).free:
        raise Problem(_("This backup needs {count} MB, and there is not so much room", count=math.ceil(needed / 1e6)))
    check_files(backup)
    return backup


def _keep_the_secrets(data: Path, restored: sqlite3.Connection) -> None:
    """An earlier release's backup has the keys of its day, which may have been revoked since."""
    with restored:
        restored.execute("DELETE FROM memory WHERE key LIKE ?", (f"{SECRET}%",))
        with suppress(Problem):  # the present data may be unreadable, which is a reason to restore
            secrets = read_folder(data).connection.execute("SELECT * FROM memory WHERE key LIKE ?", (f"{SECRET}%",))
            restored.executemany("INSERT INTO memory VALUES (?, ?)", secrets)


def stage_restore(data: Path, backup: Backup, adjust: Callable[[Path], None] = lambda folder: None) -> int:
    """Unpack a backup for `finish_restore`, let the caller adjust it, and return how many games it has."""
    try:
        data.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=UNPACKING, dir=data) as scratch:
            (folder := Path(scratch, "data")).mkdir()
            for name, entry in backup.files.items():
                with drafting(folder / name) as draft, backup.archive.open(entry) as packed, draft.open("wb") as file:
                    shutil.copyfileobj(packed, file)
            _keep_the_secrets(data, backup.database)
            take_snapshot(backup.database, folder)
            adjust(folder)
            _give_to_owner_of(data, folder)
            sync_folder(folder)
            with suppress(FileNotFoundError):
                (data / READY).rename(Path(scratch, "earlier"))  # one that was staged before gives way
            folder.rename(data / READY)
        sync_folder(data)
    except OSError as error:
        raise Problem(_("The backup could not be unpacked: {why}", why=reason(error))) from error
    return count_games(backup.database)


def _move_all(source: Path, target: Path, only: Container[str] | None = None) -> None:
    paths = (path for path in source.iterdir() if only is None or path.name in only)
    for path in [path for path in paths if not is_kept_apart(path.name)]:
        target.mkdir(exist_ok=True)
        path.rename(target / path.name)
    sync_folder(source)


def finish_restore(data: Path) -> Path | None:
    """Put a staged restore in place, if there is one, and return where what it replaced now is.

    Nothing may have the data open.
    """
    kept = None
    try:
        for abandoned in data.glob(f"{UNPACKING}*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        if os.path.isdir(data / READY) and not os.path.isdir(data / ARRIVING):
            # A folder in which Umpire has never played may be anybody's, so only what is in the way is moved.
            is_ours = has_been_used(data) or has_been_used(data / LEAVING)
            _move_all(data, data / LEAVING, None if is_ours else os.listdir(data / READY))
            (data / READY).rename(data / ARRIVING)
            sync_folder(data)
        if os.path.isdir(data / ARRIVING):
            _move_all(data / ARRIVING, data)
            if (data / LEAVING / PROGRAM).is_dir():  # no backup has it
                (data / PROGRAM).parent.mkdir(exist_ok=True)
                (data / LEAVING / PROGRAM).rename(data / PROGRAM)
                _give_to_owner_of(data, (data / PROGRAM).parent)
            if (data / LEAVING).is_dir():
                _give_to_owner_of(data, data / LEAVING)
                kept = (data / LEAVING).rename(first_free(data, REPLACED))
            shutil.rmtree(data / ARRIVING)
            sync_folder(data)
    except OSError as error:
        raise Problem(f"the backup could not be put in place in {data}: {reason(error)}") from error
    return kept

"""Deletes the copies in a data folder in which an erased name could live on."""

import shutil
import tempfile
from pathlib import Path

from device.problem import Problem, reason
from device.storage.backup import is_a_backup
from device.storage.folder import REPLACED, SET_ASIDE
from device.wording import _

LOG = "umpire.log"
OLD_COPIES = (SET_ASIDE.format("[0-9]*"), REPLACED.format("[0-9]*"), "names-original-*", ".*.part", f"{LOG}.*")
EXPORTED = "[0-9][0-9][0-9][0-9][0-9]-*.jsonl"  # as `umpire export` names its records


def erase_old_copies(data: Path, and_also: str = "") -> None:
    """Raise a Problem if the card is locked or a copy stays."""
    try:
        tempfile.TemporaryFile(dir=data).close()
        for path in list(data.iterdir()):
            if path.name == LOG:
                path.write_bytes(b"")  # it is open, and would be written to unseen if it were deleted
            elif path.name == and_also or any(map(path.match, OLD_COPIES)) or is_a_backup(path):
                shutil.rmtree(path) if path.is_dir() else path.unlink()
        for record in [*data.glob(EXPORTED), *data.glob(f"*/{EXPORTED}")]:
            record.unlink()
    except OSError as error:
        raise Problem(_("The names could not be erased: {why}", why=reason(error))) from error

"""Only one Umpire at a time may write to a data folder."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from device.problem import Problem


def _lock(file: IO[str]) -> None:
    """Lock a file until it is closed, or raise OSError."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def sole_use_of(data: Path) -> Iterator[None]:
    """Refuse to share a data folder with another running Umpire, which would number its games alike."""
    try:
        data.mkdir(parents=True, exist_ok=True)
        lock = (data / ".lock").open("a")
    except OSError:  # an unwritable folder gets its own warning, and cannot be harmed
        yield
        return
    with lock:
        try:
            _lock(lock)
        except (BlockingIOError, PermissionError):  # the second is how Windows says it
            raise Problem(f"another Umpire is using {data}; stop it, or give this one another --data") from None
        yield

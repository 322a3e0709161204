"""Only one Umpire at a time may write to a data folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from device.problem import Problem


@contextmanager
def sole_use_of(data: Path) -> Iterator[None]:
    """Refuse to share a data folder with another running Umpire, which would number its games alike."""
    try:
        import fcntl

        data.mkdir(parents=True, exist_ok=True)
        lock = (data / ".lock").open("a")
    except (ImportError, OSError):  # an unwritable folder gets its own warning, and cannot be harmed
        yield
        return
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Problem(f"another Umpire is using {data}; stop it, or give this one another --data") from None
        yield

"""Replaces a file all at once, so that a power cut leaves the old one or the new."""

import errno
import itertools
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from device.problem import Problem, reason
from device.wording import _


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Problem(_("{file} cannot be written: {why}", file=path, why=reason(error))) from error


def write_whole(path: Path, content: str | bytes) -> None:
    data = content.encode() if isinstance(content, str) else content
    with _writing(path):
        if path.exists() and not path.is_file():  # a pipe or a terminal cannot be replaced
            path.write_bytes(data)
        else:
            with drafting(Path(os.path.realpath(path))) as draft:
                draft.write_bytes(data)


def check_writable(path: Path) -> None:
    """Raise now what writing would raise later, before anything else has been changed."""
    with _writing(path):
        if path.is_dir():
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        if path.is_file() or not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=os.path.dirname(os.path.realpath(path))).close()


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Give a place to write a file, and put it at the path once it is whole and on the disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.unlink(missing_ok=True)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def sync_folder(path: Path) -> None:
    if os.name == "posix":
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def nearest_folder(path: Path) -> Path:
    """Return the folder, or the one that it would be made in."""
    return next(folder for folder in (path, *path.absolute().parents) if os.path.exists(folder))


def numbered_names(path: Path) -> Iterator[Path]:
    """Yield throw.jpg, throw-2.jpg, throw-3.jpg and so on."""
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))


def first_free(folder: Path, pattern: str) -> Path:
    """Return the first name such as damaged-1.sqlite that nothing has."""
    return next(path for number in itertools.count(1) if not os.path.lexists(path := folder / pattern.format(number)))


def rewrite_keeping_original(path: Path, content: str | bytes) -> Path:
    """Replace a file, and return where its bytes were kept."""
    kept = first_free(path.parent, f"{path.stem}-original-{{}}{path.suffix}")
    write_whole(kept, path.read_bytes())
    write_whole(path, content)
    return kept

"""Lets a folder stand for the files in it."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path

from device.problem import Problem


def _inside(folder: str, endings: Collection[str]) -> list[str]:
    try:
        names = sorted(name for name in os.listdir(folder) if not name.startswith("."))
    except OSError:
        return []
    paths = (os.path.join(folder, name) for name in names if Path(name).suffix.lower() in endings)
    return [path for path in paths if os.path.isfile(path)]


def with_folders_opened(given: Iterable[str], endings: Collection[str]) -> list[str]:
    """A folder that has no such files stays in the list, to be refused in its turn."""
    return [file for path in given for file in _inside(path, endings) or [path]]


def refuse_folder(path: str, wanted: str) -> None:
    if os.path.isdir(path):
        raise Problem(f"the folder holds no {wanted}; folders within it are not searched")

"""Keeps the news of a loss until a screen has shown it, for the device may be switched off first."""

import json
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path

from device.files.writing import write_whole
from device.problem import Problem
from device.storage.mending import Loss

FILE_NAME, FORMAT = ".untold-loss", 1


def keep_untold(data: Path, loss: Loss) -> None:
    with suppress(Problem):
        write_whole(data / FILE_NAME, json.dumps([FORMAT, *astuple(loss)]))


def untold_loss(data: Path) -> Loss | None:
    with suppress(OSError, ValueError):
        match json.loads((data / FILE_NAME).read_bytes()):
            case [1, bool(is_nothing), int(games_kept), list(games)]:
                return Loss(is_nothing, games_kept, tuple(games))
    return None


def mark_told(data: Path) -> None:
    with suppress(OSError):
        (data / FILE_NAME).unlink()

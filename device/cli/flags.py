"""The types and actions with which argparse reads the flags, and the files for which a folder stands."""

import os
import re
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from device.problem import Problem, reason
from rules import values
from rules.shower import COLOURS

SMALLEST_DIAMETER = 8  # pixels across a marble
LARGEST_DIAMETER = 10_000  # pixels across a marble
HIGHEST_PORT = 65535


class WrongCall(Exception):
    """The flags make no sense together."""


@dataclass
class TableFlags:
    """The flags of `umpire play` that belong to one table."""

    players: list[str] | None = None
    camera: str | None = None
    presses: Path | None = None
    record: Path | None = None


class NextTable(Action):
    """Handles --table N, to which the flags after it belong. Any flags before the first one go to Table 1."""

    def __call__(self, parser: ArgumentParser, args: Namespace, value: Any, flag: str | None = None) -> None:
        args.table = value
        args.tables = {number or 1: flags for number, flags in args.tables.items()}
        args.tables.setdefault(value, TableFlags())


class ForTheTable(Action):
    """Stores a flag in `args.tables`, under the number of the last --table, or under None if there has been none."""

    def __call__(self, parser: ArgumentParser, args: Namespace, value: Any, flag: str | None = None) -> None:
        setattr(args.tables.setdefault(args.table, TableFlags()), self.dest, value)


def name_list(text: str) -> list[str]:
    return [values.tidy(name) for name in text.split(",")]


def colour_list(text: str) -> list[str]:
    colours = name_list(text.lower())
    if unknown := [colour for colour in colours if colour not in COLOURS]:
        raise ArgumentTypeError(f"{unknown[0]!r} is not one of {', '.join(COLOURS)}")
    if len(set(colours)) < len(colours):
        raise ArgumentTypeError("a colour is named twice")
    return colours


def diameter(text: str) -> float:
    with suppress(ValueError):
        if SMALLEST_DIAMETER <= float(text) <= LARGEST_DIAMETER:
            return float(text)
    raise ArgumentTypeError(f"{text!r} is not a number of pixels from {SMALLEST_DIAMETER} to {LARGEST_DIAMETER}")


def address(text: str) -> tuple[str, int]:
    host, colon, port = text.rpartition(":")
    if not colon or not port.isdecimal() or int(port) > HIGHEST_PORT:
        raise ArgumentTypeError(f"{text!r} is not HOST:PORT, such as 0.0.0.0:8080")
    return host.strip("[]") or "0.0.0.0", int(port)


def file_or_folder(usual_name: Path, text: str) -> Path:
    """Return the path that was given or, if it is a folder, the file of the usual name in it."""
    return Path(text) / usual_name if text.endswith(("/", os.sep)) or os.path.isdir(text) else Path(text)


def voice_name(text: str) -> str:
    if not re.fullmatch(r"[a-z]+_[A-Z]+-\w+-\w+", name := text.removesuffix(".onnx")):
        raise ArgumentTypeError(f"{text!r} is not the name of a Piper voice, such as en_US-john-medium")
    return name


def _files_in(folder: str, endings: Collection[str]) -> list[str]:
    with suppress(OSError):
        paths = (os.path.join(folder, name) for name in sorted(os.listdir(folder)) if not name.startswith("."))
        return [path for path in paths if Path(path).suffix.lower() in endings and os.path.isfile(path)]
    return []


def with_folders_opened(given: Iterable[str], endings: Collection[str]) -> list[str]:
    """Replace each folder by its files with these endings. A folder with none is kept, for `as_file` to refuse."""
    return [file for path in given for file in _files_in(path, endings) or [path]]


def as_file(path: str, wanted: str) -> Path:
    """Return the path, unless it is a folder that gave no files. Then say why it gave none."""
    if not os.path.isdir(path):
        return Path(path)
    try:
        os.listdir(path)
    except OSError as error:
        raise Problem(f"the folder cannot be read: {reason(error)}") from error
    raise Problem(f"the folder holds no {wanted}; folders within it are not searched")

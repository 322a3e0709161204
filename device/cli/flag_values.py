"""Checks the values of flags."""

import argparse
import os
import re
from contextlib import suppress
from pathlib import Path

from rules import values
from rules.shower import COLOURS

DIAMETERS = (8, 10_000)  # pixels across a marble, at least and at most
HIGHEST_PORT = 65535


def name_list(text: str) -> list[str]:
    return [values.tidy(name) for name in text.split(",")]


def colour_list(text: str) -> list[str]:
    colours = name_list(text.lower())
    if unknown := [colour for colour in colours if colour not in COLOURS]:
        raise argparse.ArgumentTypeError(f"{unknown[0]!r} is not one of {', '.join(COLOURS)}")
    if len(set(colours)) < len(colours):
        raise argparse.ArgumentTypeError("a colour is named twice")
    return colours


def diameter(text: str) -> float:
    least, most = DIAMETERS
    with suppress(ValueError):
        if least <= float(text) <= most:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of pixels from {least} to {most}")


def address(text: str) -> tuple[str, int]:
    host, colon, port = text.rpartition(":")
    if not colon or not port.isdecimal() or int(port) > HIGHEST_PORT:
        raise argparse.ArgumentTypeError(f"{text!r} is not HOST:PORT, such as 0.0.0.0:8080")
    return host.strip("[]") or "0.0.0.0", int(port)


def file_or_folder(usual_name: Path, text: str) -> Path:
    return Path(text) / usual_name if text.endswith(("/", os.sep)) or os.path.isdir(text) else Path(text)


def voice_name(text: str) -> str:
    if not re.fullmatch(r"[a-z]+_[A-Z]+-\w+-\w+", name := text.removesuffix(".onnx")):
        raise argparse.ArgumentTypeError(f"{text!r} is not the name of a Piper voice, such as en_US-john-medium")
    return name

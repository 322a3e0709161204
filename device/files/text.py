"""Reads text files however an editor saved them."""

import codecs
from pathlib import Path

from device.problem import Problem, reason

LARGEST_TEXT = 16_000_000


def read_text(path: Path) -> str:
    """Return a file's text with plain line ends. It may be UTF-8, UTF-16 with its mark, or Windows-1252."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_TEXT + 1)
    except OSError as error:
        raise Problem(f"it cannot be opened: {reason(error)}") from error
    if len(data) > LARGEST_TEXT:
        raise Problem(f"it is larger than the limit of {LARGEST_TEXT // 1_000_000} MB for a text file")
    marked = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ["utf-16"] if marked else ["utf-8-sig", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise Problem("it is not a text file; save it as plain text in UTF-8")


def read_lines(path: Path) -> list[tuple[int, str]]:
    """Return the number and text of each line that is neither blank nor a # comment."""
    lines = enumerate((line.strip() for line in read_text(path).split("\n")), 1)
    return [(number, line) for number, line in lines if line and not line.startswith("#")]

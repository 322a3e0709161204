"""Reads text files. They are UTF-8, unless they begin with the mark of another form of Unicode."""

import json
from pathlib import Path

from device.problem import Problem, reason
from device.wording import _

LARGEST_TEXT = 16_000_000  # bytes
MOST_MISTAKES = 20  # a file with more is the wrong file


class NotUnicode(Problem):
    """The file is in a code page, and nothing in it says which."""


def read_text(path: Path, encoding: str | None = None) -> str:
    try:
        with path.open("rb") as file:
            return decoded(file.read(LARGEST_TEXT + 1), encoding)
    except OSError as error:
        raise Problem(_("it cannot be opened: {why}", why=reason(error))) from error


def decoded(data: bytes, encoding: str | None = None) -> str:
    """Return the text with plain line ends."""
    if len(data) > LARGEST_TEXT:
        raise Problem(_("it is larger than the limit of {size} MB for a text file", size=LARGEST_TEXT // 1_000_000))
    encoding = encoding or json.detect_encoding(data)  # which tells UTF-8 from UTF-16 and UTF-32
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        kind = NotUnicode if encoding == "utf-8" else Problem
        raise kind(_("line {line} is not in UTF-8; save the file as plain text in UTF-8", line=line)) from None
    if "\0" in text:
        raise Problem(_("it is not a text file; save it as plain text in UTF-8"))
    # Files that were joined have a byte-order mark at each seam.
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def lines_of(text: str) -> list[tuple[int, str]]:
    """Return the number and text of each line that is neither blank nor a # comment."""
    lines = enumerate((line.strip() for line in text.split("\n")), 1)
    return [(number, line) for number, line in lines if line and not line.startswith("#")]


def read_lines(path: Path) -> list[tuple[int, str]]:
    return lines_of(read_text(path))

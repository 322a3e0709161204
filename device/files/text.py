"""Reads text files however an editor saved them."""

import codecs
from contextlib import suppress
from pathlib import Path

from device.problem import Problem, reason

LARGEST_TEXT = 16_000_000
UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
NOT_TEXT = "it is not a text file; save it as plain text in UTF-8"
MOST_MISTAKES = 20  # a file with more is the wrong file


def _decoded(data: bytes) -> str:
    if data.startswith(codecs.BOM_UTF8):
        try:
            return data.decode()
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise Problem(f"line {line} is not in UTF-8, as the rest is; type it again") from None
    for encoding in ["utf-16"] if data.startswith(UTF16_MARKS) else ["utf-8", "cp1252"]:
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    raise Problem(NOT_TEXT)


def read_text(path: Path) -> str:
    """Return a file's text with plain line ends. It may be UTF-8, UTF-16 with its mark, or Windows-1252."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_TEXT + 1)
    except OSError as error:
        raise Problem(f"it cannot be opened: {reason(error)}") from error
    if len(data) > LARGEST_TEXT:
        raise Problem(f"it is larger than the limit of {LARGEST_TEXT // 1_000_000} MB for a text file")
    if "\0" in (text := _decoded(data)):
        raise Problem(NOT_TEXT)
    # Files that were joined have a byte-order mark at each seam.
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def read_lines(path: Path) -> list[tuple[int, str]]:
    """Return the number and text of each line that is neither blank nor a # comment."""
    lines = enumerate((line.strip() for line in read_text(path).split("\n")), 1)
    return [(number, line) for number, line in lines if line and not line.startswith("#")]

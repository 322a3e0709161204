"""The first release also read Windows-1252, so the kinds of file that it knew still open in that.

No file says which code page it is in, so whatever letters depend on it are pointed out.
"""

import itertools
import os
from pathlib import Path
from typing import NamedTuple

from device.files.text import NotUnicode, lines_of, read_text
from device.files.writing import write_whole
from device.wording import _

SHOWN_LETTERS = 30


class OlderText(NamedTuple):
    text: str
    is_unicode: bool

    @property
    def doubt(self) -> str:
        """What the owner should check, if anything."""
        words = (word for _number, line in lines_of(self.text) for word in line.partition(" #")[0].split())
        if self.is_unicode or not (word := next((word for word in words if not word.isascii()), "")):
            return ""
        word = word.strip('",[]{}')[:SHOWN_LETTERS]
        return _("it was read as Windows-1252. If “{word}” is wrong, save the original as UTF-8", word=word)


def read_older_text(path: Path) -> OlderText:
    try:
        return OlderText(read_text(path), is_unicode=True)
    except NotUnicode:
        return OlderText(read_text(path, "cp1252"), is_unicode=False)


def rewrite_keeping_original(path: Path, text: str) -> Path:
    """Replace a file's text, and return where its bytes were kept. No earlier original is overwritten."""
    places = (path.with_name(f"{path.stem}-original-{number}{path.suffix}") for number in itertools.count(1))
    original = path.read_bytes()
    kept = next(place for place in places if not os.path.lexists(place) or _holds(place, original))
    write_whole(kept, original)
    write_whole(path, text)
    return kept


def _holds(path: Path, content: bytes) -> bool:
    return os.access(path, os.R_OK) and path.is_file() and path.read_bytes() == content

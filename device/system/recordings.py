"""Phrases that a slow voice has already spoken."""

import hashlib
import shutil
from collections import OrderedDict
from pathlib import Path

from device.files.writing import write_whole

FOLDER = "phrases-1"  # the number is the format's version
MOST_BYTES = 6_000_000  # kept in memory, which is about two minutes of speech


class Recordings:
    """The device's own phrases are kept on disk. Any other may hold a name, so it stays in memory only."""

    def __init__(self, voices: Path) -> None:
        self._folder = voices / FOLDER
        self._recent: OrderedDict[Path, bytes] = OrderedDict()

    def place(self, phrase: str, voice: Path, speed: int) -> Path:
        return self._folder / voice.stem / str(speed) / f"{hashlib.sha256(phrase.encode()).hexdigest()[:20]}.wav"

    def get(self, place: Path) -> bytes | None:
        try:
            return self._recent.get(place) or place.read_bytes()
        except OSError:
            return None

    def remember(self, place: Path, wav: bytes) -> None:
        self._recent[place] = wav
        self._recent.move_to_end(place)
        while sum(map(len, self._recent.values())) > MOST_BYTES:
            self._recent.popitem(last=False)

    def keep(self, place: Path, wav: bytes) -> None:
        if not place.parent.exists():  # the voice's speed has changed
            shutil.rmtree(place.parent.parent, ignore_errors=True)
        write_whole(place, wav)

"""Saves annotated pictures. Each is signed, so that a later run replaces only what Umpire itself drew."""

import itertools
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from device.files.writing import write_whole
from vision.pictures import Picture, as_jpeg

_WORDS = b"Annotated by Umpire"
SIGNATURE = b"\xff\xfe" + (len(_WORDS) + 2).to_bytes(2) + _WORDS  # a JPEG comment
HEADER_BYTES = 20  # the JFIF header, which must come first


def _is_someone_elses(path: Path) -> bool:
    if not os.path.isfile(path):
        return os.path.lexists(path)
    with suppress(OSError), path.open("rb") as file:
        return not file.read(HEADER_BYTES + len(SIGNATURE)).endswith(SIGNATURE)
    return True


class Annotations:
    def __init__(self, folder: Path, inputs: Iterable[str]) -> None:
        self._folder, self._taken = folder, set(map(os.path.realpath, inputs))

    def save(self, file: str, annotated: Picture) -> None:
        stems = itertools.chain([Path(file).stem], (f"{Path(file).stem}-{number}" for number in itertools.count(2)))
        paths = (self._folder / f"{stem}.jpg" for stem in stems)
        path = next(path for path in paths if os.path.realpath(path) not in self._taken and not _is_someone_elses(path))
        self._taken.add(os.path.realpath(path))
        jpeg = as_jpeg(annotated)
        write_whole(path, jpeg[:HEADER_BYTES] + SIGNATURE + jpeg[HEADER_BYTES:])

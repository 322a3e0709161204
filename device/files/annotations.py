"""Saves annotated pictures. Each is signed, so that a later run replaces only what Umpire itself drew."""

import io
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from PIL import Image

from device.files.writing import numbered_names, write_whole
from vision.pictures import Picture

SIGNATURE = b"Annotated by Umpire"  # as the JPEG's comment
QUALITY = 90  # of 100; at this, thin lines stay clean


def _is_someone_elses(path: Path) -> bool:
    if not os.path.isfile(path):
        return os.path.lexists(path)
    with suppress(OSError, Image.DecompressionBombError), Image.open(path, formats=["JPEG"]) as picture:
        return picture.info.get("comment") != SIGNATURE
    return True


class Annotations:
    def __init__(self, folder: Path, inputs: Iterable[str]) -> None:
        self._folder, self._taken = folder, set(map(os.path.realpath, inputs))

    def save(self, file: str, annotated: Picture) -> None:
        paths = numbered_names(self._folder / f"{Path(file).stem}.jpg")
        path = next(path for path in paths if os.path.realpath(path) not in self._taken and not _is_someone_elses(path))
        self._taken.add(os.path.realpath(path))
        jpeg = io.BytesIO()
        Image.fromarray(annotated[..., ::-1]).save(jpeg, "JPEG", quality=QUALITY, comment=SIGNATURE)
        write_whole(path, jpeg.getvalue())

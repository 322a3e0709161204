"""With the owner's consent, keeps the pictures of corrected readings as labelled samples."""

import json
import logging
from collections.abc import Mapping
from pathlib import Path

from device.files.writing import write_whole
from device.problem import Problem
from device.settings.file import SettingsFile
from vision.pictures import Picture, as_jpeg

FOLDER = "corrections"
log = logging.getLogger(__name__)


class KeptPictures:
    def __init__(self, data: Path, settings: SettingsFile) -> None:
        self._folder, self._settings = data / FOLDER, settings

    def keep(self, kind: str, picture: Picture, label: Mapping[str, object]) -> None:
        """Keep a picture if that is allowed and there is room."""
        if not self._settings.now.keep_pictures:
            return
        folder, jpeg = self._folder / kind, as_jpeg(picture)
        try:
            used = sum(path.stat().st_size for path in self._folder.glob("*/*"))
            if used + len(jpeg) > self._settings.now.keep_megabytes * 1e6:
                return
            numbers = (int(path.stem) for path in folder.glob("*.jpg") if path.stem.isdecimal())
            name = f"{max(numbers, default=0) + 1:05}.jpg"
            write_whole(folder / name, jpeg)
            with (folder / "labels.jsonl").open("a", encoding="utf-8") as labels:
                print(json.dumps({"file": name, **label, "labelled": "corrected in play"}), file=labels)
        except (OSError, Problem) as error:
            log.warning("a corrected picture was not kept: %s", error)

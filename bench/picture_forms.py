"""Saves labelled samples as phones and editors do, and counts how often the reading stays that of the plain JPEG.

python -m bench.picture_forms [FOLDER...]
"""

import math
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from bench.heavy_files import save_turned
from bench.labels import OWN_SAMPLES, Label, kind_of, labels_in
from device.files.pictures import load_picture
from vision.dice.reader import read_dice
from vision.marbles.reader import read_marbles
from vision.pictures import Picture


def as_phone(megapixels: int, picture: Picture, path: Path) -> None:
    factor = math.sqrt(megapixels * 1e6 / picture[..., 0].size)
    save_turned(cv2.resize(picture, None, fx=factor, fy=factor, interpolation=cv2.INTER_CUBIC), path)


FORMS: dict[str, Callable[[Picture, Path], object]] = {
    "12-megapixels.jpg": partial(as_phone, 12),
    "50-megapixels.jpg": partial(as_phone, 50),
    "alpha.png": lambda picture, path: cv2.imwrite(str(path), cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA)),
    "16-bit.png": lambda picture, path: cv2.imwrite(str(path), picture.astype(np.uint16) * 257),
    "lossy.webp": lambda picture, path: cv2.imwrite(str(path), picture, (cv2.IMWRITE_WEBP_QUALITY, 85)),
    "grey.jpg": lambda picture, path: cv2.imwrite(str(path), cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)),
}


def reading(picture: Picture, label: Label) -> tuple[object, bool]:
    if "dice" in label:
        dice = read_dice(picture)
        return dice.values, dice.sure
    marbles = read_marbles(picture, colours=sorted(label["counts"]))
    return marbles.counts, marbles.sure


def compare(folder: Path, scratch: Path) -> None:
    labels = labels_in(folder)
    forms = {name: save for name, save in FORMS.items() if kind_of(labels) == "dice" or "grey" not in name}
    tallies = {name: Counter[str]() for name in forms}
    for label in labels:
        picture = load_picture(folder / label["file"])
        plain, was_sure = reading(picture, label)
        for name, save in forms.items():
            save(picture, scratch / name)
            answer, sure = reading(load_picture(scratch / name), label)
            if answer == plain:
                tallies[name]["the same"] += 1
            else:
                tallies[name]["different, and both sure" if sure and was_sure else "different, with a question"] += 1
    for name, tally in tallies.items():
        print(f"{folder.name} as {name}: {dict(tally)}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        for samples in [*map(Path, sys.argv[1:])] or [OWN_SAMPLES / "dice"]:
            compare(samples, Path(temporary))

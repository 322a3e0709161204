"""Cuts photographs of real dice, whose boxes are listed in a boxes.jsonl, into scenes like the drawn ones."""

import json
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from training.scenes.scene import SCENE_PX, Scene
from vision.pictures import Floats, Picture

SCENES_A_PHOTOGRAPH = {"board": 4, "cup": 2, "trays": 8}
"""By rig. Every other rig is kept for validation."""
BOX_IN_FACES = {"board": 1.3, "cup": 1.45, "trays": 1.35, "desk": 1.1, "phone": 1.1}
SMALLEST_FACE, LONGEST_BOX = 19, 1.7  # pixels, and a ratio of sides


def _tinted(grey: Picture, rng: Generator) -> Picture:
    """Most of the photographs are grey, which must not become the mark of a real die."""
    stops = np.array([0, 70, 170, 255])
    colours = stops[:, None] + rng.normal(0, rng.uniform(0, 40), (4, 3)) * [[0.2], [1], [1], [0.3]]
    curve = np.stack([np.interp(np.arange(256), stops, channel) for channel in colours.T], -1)
    return np.asarray(cv2.LUT(grey, np.clip(curve, 0, 255).astype(np.uint8)[None]), np.uint8)


def _scene(picture: Picture, dice: Floats, rng: Generator) -> Scene:
    """Return the surroundings of one of the dice, which are rows of value, x, y and size."""
    _, x, y, size = dice[rng.integers(len(dice))]
    factors = min(np.exp(rng.uniform(np.log(24), np.log(58))) / size, 1.4) * np.exp(rng.normal(0, 0.06, 2))
    shrunk = cv2.resize(picture, None, fx=factors[0], fy=factors[1], interpolation=cv2.INTER_AREA)
    spare = np.array(shrunk.shape[1::-1]) - SCENE_PX
    corner = np.clip((x, y) * factors - rng.uniform(50, SCENE_PX - 50, 2), np.minimum(spare, 0), np.maximum(spare, 0))
    move = np.c_[np.eye(2), -corner]
    part = np.asarray(cv2.warpAffine(shrunk, move, (SCENE_PX,) * 2, borderMode=cv2.BORDER_REPLICATE), np.uint8)
    if np.ptp(part[::8, ::8], 2).max() < 8:
        part = _tinted(part, rng)
    sizes, no_axes = dice[:, 3] * np.sqrt(factors.prod()), np.full((len(dice), 4), np.nan)
    labels = np.c_[dice[:, 0], dice[:, 1:3] * factors - corner - 0.5, sizes, no_axes]
    jpeg = cv2.imencode(".jpg", part, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(60, 96))])[1]
    return Scene(jpeg.tobytes(), labels.astype(np.float32))


def _dice(line: dict[str, Any], picture: Picture) -> Floats | None:
    """Return the dice in a photograph, unless they are too small or too steeply seen to be read."""
    value, x, y, width, height = (np.array(line["boxes"]).reshape(-1, 5) * (1, *picture.shape[1::-1] * 2)).T
    size = np.sqrt(width * height) / BOX_IN_FACES[line["rig"]]
    if not len(size) or np.median(size) < SMALLEST_FACE or np.median(abs(np.log(width / height))) > np.log(LONGEST_BOX):
        return None
    return np.asarray(np.c_[value, x, y, size], np.float32)


def load(folder: Path, rng: Generator) -> tuple[list[Scene], list[Scene]]:
    """Return scenes to learn from, and scenes from other rigs to validate on."""
    learning, validation = list[Scene](), list[Scene]()
    for line in map(json.loads, (folder / "boxes.jsonl").read_text("utf-8").splitlines()):
        picture = np.asarray(cv2.imread(str(folder / line["file"])), np.uint8)
        if (dice := _dice(line, picture)) is not None:
            scenes = learning if line["rig"] in SCENES_A_PHOTOGRAPH else validation
            scenes += [_scene(picture, dice, rng) for _ in range(SCENES_A_PHOTOGRAPH.get(line["rig"], 2))]
    return learning, validation

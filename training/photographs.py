"""Cuts photographs of real dice, whose boxes are listed in a boxes.jsonl, into scenes like the drawn ones."""

import json
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from training.scenes.scene import SCENE_PX, Scene, compressed
from vision.pictures import Floats, Picture

RIG_SHARES = {"board": 0.2, "cup": 0.2, "trays": 0.35, "desk": 0.15, "phone": 0.1}
"""How often each rig is drawn from. Only the trays are in colour."""
BOX_IN_FACES = {"board": 1.3, "cup": 1.45, "trays": 1.35, "desk": 1.1, "phone": 1.1}
"""The width of a labelled box, in widths of its die's top face."""
PHOTOGRAPH_PX = 640  # the side of the square to which each is resized
SMALLEST_FACE = 19  # pixels
LONGEST_BOX = 1.7  # as a ratio of its sides


def _tinted(grey: Picture, rng: Generator) -> Picture:
    """Most of the photographs are grey, from which a network must not learn that real dice are grey."""
    stops = np.array([0, 70, 170, 255])
    colours = stops[:, None] + rng.normal(0, rng.uniform(0, 40), (4, 3)) * [[0.2], [1], [1], [0.3]]
    dark, light = rng.uniform(0, 255, (2, 3))
    if rng.random() < 0.3 and (light - dark).max() > 80:  # two inks, of any colours
        colours = dark + (light - dark) * stops[:, None] / 255
    curve = np.stack([np.interp(np.arange(256), stops, channel) for channel in colours.T], -1)
    return np.asarray(cv2.LUT(grey, np.clip(curve, 0, 255).astype(np.uint8)[None]), np.uint8)


def _dice(line: dict[str, Any]) -> Floats | None:
    """Return rows of value, x, y and size, unless the dice are too small or too steeply seen to be read."""
    value, x, y, width, height = (np.array(line["boxes"]).reshape(-1, 5) * (1, *[PHOTOGRAPH_PX] * 4)).T
    size = np.sqrt(width * height) / BOX_IN_FACES[line["rig"]]
    if not len(size) or np.median(size) < SMALLEST_FACE or np.median(abs(np.log(width / height))) > np.log(LONGEST_BOX):
        return None
    return np.asarray(np.c_[value, x, y, size], np.float32)


@cache
def _by_rig(folder: Path) -> dict[str, list[tuple[Path, Floats]]]:
    rigs = defaultdict(list)
    for line in map(json.loads, (folder / "boxes.jsonl").read_text("utf-8").splitlines()):
        if (dice := _dice(line)) is not None:
            rigs[line["rig"]].append((folder / line["file"], dice))
    return rigs


def photographed_scene(folder: Path, rng: Generator) -> Scene:
    """Return the surroundings of one die in one of the photographs."""
    photographs = _by_rig(folder)[rng.choice(list(RIG_SHARES), p=list(RIG_SHARES.values()))]
    path, dice = photographs[rng.integers(len(photographs))]
    _, x, y, size = dice[rng.integers(len(dice))]
    factors = min(np.exp(rng.uniform(np.log(24), np.log(58))) / size, 1.4) * np.exp(rng.normal(0, 0.06, 2))
    picture = cv2.resize(np.asarray(cv2.imread(str(path)), np.uint8), (PHOTOGRAPH_PX, PHOTOGRAPH_PX))
    shrunk = cv2.resize(picture, None, fx=factors[0], fy=factors[1], interpolation=cv2.INTER_AREA)
    spare = np.array(shrunk.shape[1::-1]) - SCENE_PX
    corner = np.clip((x, y) * factors - rng.uniform(50, SCENE_PX - 50, 2), np.minimum(spare, 0), np.maximum(spare, 0))
    move = np.c_[np.eye(2), -corner]
    part = np.asarray(cv2.warpAffine(shrunk, move, (SCENE_PX,) * 2, borderMode=cv2.BORDER_REPLICATE), np.uint8)
    if np.ptp(part[::8, ::8], 2).max() < 8:  # it is grey
        part = _tinted(part, rng)
    sizes, unknown_pose = dice[:, 3] * np.sqrt(factors.prod()), np.full((len(dice), 4), np.nan)
    labels = np.c_[dice[:, 0], dice[:, 1:3] * factors - corner - 0.5, sizes, unknown_pose]
    return Scene(compressed(part, int(rng.integers(60, 96))), labels.astype(np.float32))

"""Runs the small ONNX networks in vision/models, which training/ makes, and prepares pictures for them."""

import math
import threading
from importlib import resources
from typing import NamedTuple

import cv2
import numpy as np

from vision.pictures import Floats, Picture, patch

CLOSE_WIDTHS = 1.9  # widths of the piece that a close crop takes in
NOISE = 4  # levels added to a crop's standard deviation, so that bare table is not stretched into a pattern
SHADOW_OFFSET = 12  # levels added before a logarithm, to keep the noise in shadows small
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + SHADOW_OFFSET)
_loaded = threading.local()


class Spot(NamedTuple):
    """A place where a piece may be."""

    x: float
    y: float
    size: float
    log_odds: float
    angle: float = 0.0
    """In radians. A close crop is turned by this much, so that the piece lies square in it."""

    @property
    def rotation(self) -> Floats:
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return np.array([[cos, -sin], [sin, cos]])

    def scaled(self, factor: float, left: float = 0, top: float = 0) -> "Spot":
        """Return it in a picture that is scaled by a factor, and then shifted."""
        x, y = (self.x + 0.5) * factor - 0.5, (self.y + 0.5) * factor - 0.5
        return Spot(x + left, y + top, self.size * factor, self.log_odds, self.angle)


def run(model: str, batch: Floats) -> Floats:
    """Return a network's answer. Each thread has its own copy, since a running net holds state."""
    if model not in vars(_loaded):
        onnx = (resources.files("vision") / "models" / f"{model}.onnx").read_bytes()
        setattr(_loaded, model, cv2.dnn.readNetFromONNX(np.frombuffer(onnx, np.uint8)))
    network = getattr(_loaded, model)
    network.setInput(batch)
    return np.array(network.forward(), np.float32)


def finder_input(picture: Picture, tile: tuple[slice, slice] = np.s_[:, :]) -> Floats:
    """Return a tile as log pixel values, less the whole picture's mean, so that exposure makes no difference."""
    table = _LOGARITHMS - _LOGARITHMS[picture[::8, ::8]].mean()
    planes = np.empty((picture.shape[2], *picture[tile].shape[:2]), np.float32)
    for plane, channel in zip(planes, cv2.split(picture[tile]), strict=True):
        cv2.LUT(channel, table, plane)
    return planes


def close_up_input(picture: Picture, spot: Spot, pixels: int) -> Floats:
    return standardised(close_up(picture, spot, pixels))


def close_up(picture: Picture, spot: Spot, pixels: int) -> Picture:
    return patch(picture, spot.x, spot.y, spot.size * CLOSE_WIDTHS, pixels, spot.rotation)


def standardised(crop: Picture) -> Floats:
    mean, spread = (sum(by_channel.ravel().tolist()) / 3 for by_channel in cv2.meanStdDev(crop))
    return (crop.transpose(2, 0, 1).astype(np.float32) - np.float32(mean)) / np.float32(spread + NOISE)

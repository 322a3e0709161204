"""Runs the small ONNX networks in vision/models, which training/ makes."""

import itertools
import math
import threading
from dataclasses import dataclass
from importlib import resources

import cv2
import numpy as np

from vision.pictures import Floats, Picture, patch

CELL = 8
"""A finder answers once for each square of this many pixels."""
USUAL_SIZE = 16
"""A finder gives sizes as the logarithm of their ratio to this many pixels."""
# In logarithms a dim picture is a bright one less a constant. The offset keeps noise in the shadows small.
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + 12)
CLOSE_WIDTHS = 1.9
"""A close look takes in this many widths of the piece."""
NOISE = 4  # levels added to a crop's spread, so that bare table is not stretched into a pattern
SAME_SPOT = 0.5  # piece widths
VOTE_REACH = 2  # cells from its own in which a piece can gather votes
WEAK_VOTE = 1  # a vote is left out when its log odds are this far below the best, and below this too
BAND_PIXELS = 180_000  # OpenCV keeps about 60 bytes for each pixel of the largest input that it has had
SEES_AROUND = 4 * CELL  # pixels on each side of a cell, past which nothing changes a finder's answer
_loaded = threading.local()


@dataclass(frozen=True)
class Spot:
    """A place where a finder sees a piece."""

    x: float
    y: float
    size: float
    log_odds: float
    angle: float = 0.0
    """In radians. A close look is turned by this much, so that the piece lies square in it."""

    def scaled(self, factor: float, left: float = 0, top: float = 0) -> "Spot":
        x, y = ((at + 0.5) * factor - 0.5 for at in (self.x, self.y))
        return Spot(x + left, y + top, self.size * factor, self.log_odds)


def run(model: str, batch: Floats) -> Floats:
    """Return a network's answer. Each thread has its own copy, since a running net holds state."""
    if model not in vars(_loaded):
        onnx = (resources.files("vision") / "models" / f"{model}.onnx").read_bytes()
        setattr(_loaded, model, cv2.dnn.readNetFromONNX(np.frombuffer(onnx, np.uint8)))
    network = getattr(_loaded, model)
    network.setInput(batch)
    return np.array(network.forward(), np.float32)


def finder_input(picture: Picture, rows: slice = slice(None)) -> Floats:
    table = _LOGARITHMS - _LOGARITHMS[picture[::8, ::8]].mean()
    planes = np.empty((3, *picture[rows].shape[:2]), np.float32)
    for plane, channel in zip(planes, cv2.split(picture[rows]), strict=True):
        cv2.LUT(channel, table, plane)
    return planes


def close_input(picture: Picture, spot: Spot, pixels: int) -> Floats:
    return levelled(close_crop(picture, spot, pixels))


def close_crop(picture: Picture, spot: Spot, pixels: int) -> Picture:
    cos, sin = math.cos(spot.angle), math.sin(spot.angle)
    return patch(picture, spot.x, spot.y, spot.size * CLOSE_WIDTHS, pixels, np.array([[cos, -sin], [sin, cos]]))


def levelled(crop: Picture) -> Floats:
    mean, spread = (sum(by_channel.ravel().tolist()) / 3 for by_channel in cv2.meanStdDev(crop))
    return (crop.transpose(2, 0, 1).astype(np.float32) - np.float32(mean)) / np.float32(spread + NOISE)


def spots_in(cells: Floats, least_log_odds: float) -> list[Spot]:
    """Merge the cells of a finder's answer (log odds, x, y, size) that point at one piece. Best first."""
    rows, columns = np.nonzero(cells[0] > least_log_odds)
    log_odds, dx, dy, size = cells[:, rows, columns].tolist()
    votes = sorted(zip(log_odds, rows.tolist(), columns.tolist(), dx, dy, size, strict=True), reverse=True)
    groups: list[list[Spot]] = []
    near_cell: dict[tuple[int, int], list[list[Spot]]] = {}
    for odd, row, column, right, down, log_size in votes:
        x, y = (column + 0.5 + right) * CELL - 0.5, (row + 0.5 + down) * CELL - 0.5
        vote = Spot(x, y, USUAL_SIZE * math.exp(log_size), odd)
        group = next((g for g in near_cell.get((row, column), ()) if overlap(g[0], vote)), None)
        if group is None:
            groups.append(group := [])
            for r, c in itertools.product(range(-VOTE_REACH, VOTE_REACH + 1), repeat=2):
                near_cell.setdefault((row + r, column + c), []).append(group)
        group.append(vote)
    return [_averaged(group) for group in groups]


def overlap(a: Spot, b: Spot) -> bool:
    return (a.x - b.x) ** 2 + (a.y - b.y) ** 2 < (SAME_SPOT * max(a.size, b.size)) ** 2


def _averaged(group: list[Spot]) -> Spot:
    votes = [vote for vote in group if vote.log_odds > min(group[0].log_odds - WEAK_VOTE, WEAK_VOTE)]
    x, y, size = (sum(values) / len(votes) for values in zip(*((v.x, v.y, v.size) for v in votes), strict=True))
    return Spot(x, y, size, votes[0].log_odds)


def cells_in(model: str, picture: Picture) -> Floats:
    """Return a finder's answer. A large picture is taken in overlapping bands, which gives the same in less memory."""
    height, width = picture.shape[:2]
    rows = CELL * math.ceil(height / math.ceil(height * width / BAND_PIXELS) / CELL)
    bands = []
    for top in range(0, height, rows):
        above = min(top, SEES_AROUND)
        cells = run(model, finder_input(picture, slice(top - above, top + rows + SEES_AROUND))[None])[0]
        bands.append(cells[:, above // CELL : (above + rows) // CELL])
    return np.concatenate(bands, axis=1)


def find(model: str, picture: Picture, least_log_odds: float) -> list[Spot]:
    """Return the pieces of about the usual size that a finder sees."""
    return spots_in(cells_in(model, picture), least_log_odds)

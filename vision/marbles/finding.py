"""Finds marbles: a network proposes them, and their rims are then measured in the full picture."""

import math

import cv2
import numpy as np

from vision import networks
from vision.networks import USUAL_SIZE, Spot
from vision.pictures import Box, Floats, Picture, scaled

CROP_PX = 32
POSSIBLE, LIKELY = -2.0, 2.0  # logarithms of odds
TILE, TILE_MARGIN = 720, 32  # finder pixels; tiles keep the memory of a 12-megapixel picture small
SMALLEST_MARBLE, SIZE_STEP = 22, 1.6
SIZE_DRIFT = 1.25
"""The finder is run again if the marbles turn out to differ from the expected size by more than this."""
ODD_SIZE = 1.4
NEAREST_MARBLES = 0.62  # diameters; flat counters may overlap
RAYS, RIM_STEPS = 32, np.linspace(0.76, 1.24, 13, dtype=np.float32)
_TURNS = np.linspace(0, 2 * np.pi, RAYS, endpoint=False, dtype=np.float32)
_WAYS = np.stack([np.cos(_TURNS), np.sin(_TURNS)], 1)


def _search(picture: Picture, box: Box, diameter: float) -> list[Spot]:
    factor = USUAL_SIZE / diameter
    level, spots = scaled(picture[box.slices], factor), []
    for top in range(0, level.shape[0], TILE):
        for left in range(0, level.shape[1], TILE):
            own = Box(left, top, left + TILE, top + TILE)
            tile = own.grown(TILE_MARGIN) & Box.of(level)
            found = (
                s.scaled(1, tile.left, tile.top) for s in networks.find("marble-finder", level[tile.slices], POSSIBLE)
            )
            spots += [s.scaled(1 / factor, box.left, box.top) for s in found if own.grown(2).holds(s.x, s.y)]
    return spots


def _usual_size(spots: list[Spot]) -> float | None:
    sizes = [spot.size for spot in spots if spot.odds > LIKELY]
    return float(np.median(sizes)) if sizes else None


def _guess_size(picture: Picture, box: Box) -> float | None:
    """Try every size, and return the one at which most of the picture is plainly marbles."""
    best, most = None, 0.0
    diameter = max(SMALLEST_MARBLE * math.sqrt(SIZE_STEP), max(picture.shape) / 140)
    while diameter < min(box.right - box.left, box.bottom - box.top):
        spots = _search(picture, box, diameter)
        if (evidence := sum(spot.size * min(spot.odds, 8) for spot in spots if spot.odds > LIKELY)) > most:
            best, most = _usual_size(spots), evidence
        diameter *= SIZE_STEP
    return best


def _apart(spots: list[Spot], size: float) -> list[Spot]:
    kept: list[Spot] = []
    cells: dict[tuple[int, int], list[Spot]] = {}
    for spot in sorted(spots, key=lambda spot: -spot.odds):
        column, row = int(spot.x // size), int(spot.y // size)
        near = (other for c in (-1, 0, 1) for r in (-1, 0, 1) for other in cells.get((column + c, row + r), ()))
        if all(math.dist((spot.x, spot.y), (other.x, other.y)) > NEAREST_MARBLES * size for other in near):
            kept.append(spot)
            cells.setdefault((column, row), []).append(spot)
    return kept


def sample(picture: Picture, circles: Floats, offsets: Floats) -> Floats:
    """Return the colours at offsets, in radii, from each circle (x, y, radius)."""
    places = circles[:, None, :2] + circles[:, None, 2:] * offsets
    return cv2.remap(picture, places[..., 0], places[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE).astype(
        np.float32
    )


def measure_rims(picture: Picture, circles: Floats) -> Floats:
    """Move each circle onto the steepest change of colour near it. Where a rim is hidden, the circle stays."""
    rays = sample(picture, circles, (_WAYS[:, None] * RIM_STEPS[:, None]).reshape(-1, 2)).reshape(
        len(circles), RAYS, -1, 3
    )
    steps, radii = np.sqrt((np.diff(rays, axis=2) ** 2).sum(-1)), (RIM_STEPS[1:] + RIM_STEPS[:-1]) / 2 - 1
    design = np.c_[_WAYS, np.ones(RAYS, np.float32)]
    shift = np.zeros((len(circles), 3), np.float32)
    for tolerance in (0.1, 0.06):
        nearness = np.exp(-0.5 * ((radii - (shift @ design.T)[..., None]) / tolerance) ** 2)
        pull = steps**2 * nearness + 1e-3
        rim, strength = (pull * radii).sum(-1) / pull.sum(-1), np.sqrt(pull.sum(-1))
        weights = np.minimum(strength / np.median(strength, 1, keepdims=True), 1)
        # The ridge term holds the circle to the network's answer along whatever the rim leaves open.
        normal = np.einsum("nr,ri,rj->nij", weights, design, design) + 2 * np.eye(3)
        shift = np.linalg.solve(normal, ((weights * rim) @ design)[..., None])[..., 0].astype(np.float32)
    return np.asarray(circles + shift * circles[:, 2:], np.float32)


def find_marbles(picture: Picture, box: Box, diameter: float | None) -> list[Spot]:
    """Return all that may be marbles. A wrong or missing diameter costs time, not marbles."""
    spots = _search(picture, box, diameter) if diameter else []
    size = _usual_size(spots)
    if size is None or diameter is None or abs(math.log(size / diameter)) > math.log(SIZE_DRIFT):
        size = _guess_size(picture, box)
        spots = _search(picture, box, size) if size else spots
    size = _usual_size(spots) or size or diameter
    return (
        _apart([spot for spot in spots if abs(math.log(spot.size / size)) < math.log(ODD_SIZE)], size) if size else []
    )

"""Paints, marbles, and laying a solid down. A die is 2 units wide, as is a marble. Colours are linear BGR."""

import colorsys
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from training.scenes.geometry import Shape
from training.scenes.tracer import SPOTS_PER_FACE, Finish, Solid
from vision.pictures import Floats

PAINTS = {
    "red": (0.02, 0.02, 0.6), "yellow": (0.02, 0.64, 0.85), "green": (0.07, 0.36, 0.02), "blue": (0.55, 0.1, 0.015),
    "orange": (0.01, 0.2, 0.88), "purple": (0.3, 0.03, 0.17), "pink": (0.4, 0.3, 0.85), "brown": (0.015, 0.03, 0.08),
    "white": (0.82, 0.85, 0.85), "black": (0.012, 0.012, 0.012), "ivory": (0.5, 0.72, 0.82),
    "wood": (0.2, 0.4, 0.6), "grey": (0.25, 0.25, 0.25),
}  # fmt: skip
BRIGHT = ["red", "yellow", "green", "blue", "orange", "purple"]
CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = {
    1: [(0, 0)], 2: CORNERS[:2], 3: [*CORNERS[:2], (0, 0)],
    4: CORNERS, 5: [*CORNERS, (0, 0)], 6: [*CORNERS, (-1, 0), (1, 0)],
}  # fmt: skip
TOP = 4
NO_SIGNS = np.zeros((6, 1, 1), np.float32)


def paint(rng: Generator, *names: str) -> Floats:
    """Return some maker's shade of one of the named colours, or of any."""
    names = names or tuple(PAINTS)
    colour = np.array(PAINTS[names[rng.integers(len(names))]])
    shade = colour * rng.uniform(0.7, 1.1) * rng.uniform(0.85, 1.15, 3) + rng.exponential(0.012, 3)
    return np.asarray(np.clip(shade, 0.004, 0.92), np.float32)


def any_paint(rng: Generator) -> Floats:
    """Return a colour of any hue, saturation and brightness."""
    red_green_blue = colorsys.hsv_to_rgb(rng.random(), rng.random() ** 0.6, rng.uniform(0.12, 0.96))
    return np.array(red_green_blue, np.float32) ** 2 + np.float32(0.004)


def plain(rng: Generator, body: Floats, ink: Floats) -> Finish:
    shine = float(np.exp(rng.uniform(2.5, 5.5)))
    gloss = float(rng.uniform(0, 1) * shine / 50)
    return Finish(body, np.zeros((6, SPOTS_PER_FACE, 3), np.float32), np.tile(ink, (6, 1)), NO_SIGNS, gloss, shine)


def mark(finish: Finish, face: int, spots: Sequence[tuple[float, ...]]) -> None:
    if spots:
        finish.spots[face, : len(spots)] = spots


def place(
    shape: Shape, finish: Finish, at: Floats, turn: float, scale: Floats | float = 1.0, tip: Floats | None = None
) -> Solid:
    """Lay a shape on the table. `tip` is a rotation vector that leans it over."""
    rotation = cv2.Rodrigues(np.array([0.0, 0.0, turn]))[0]
    if tip is not None:
        rotation = cv2.Rodrigues(tip.astype(float))[0] @ rotation
    to_world = (rotation.T * np.reshape(scale, (-1, 1))).T
    reach = np.abs(to_world[2]) @ (np.array(shape.half) - shape.edge) + shape.edge * np.linalg.norm(to_world[2])
    return Solid(shape, finish, np.array([*at, reach], np.float32), np.linalg.inv(to_world).astype(np.float32))


def marble(rng: Generator, body: Floats, like: Finish | None = None) -> Finish:
    finish = plain(rng, body * np.float32(rng.uniform(0.9, 1.1)), paint(rng, "white"))
    if like is not None:
        return like._replace(body=finish.body)
    if rng.random() < 0.2:  # the letter printed on a sweet
        mark(finish, TOP, [(*rng.uniform(-0.3, 0.3, 2), 0.07) for _ in range(SPOTS_PER_FACE)])
    if rng.random() < 0.3:  # a window mirrored in a glaze
        finish = finish._replace(shine=rng.uniform(5, 30), gloss=rng.uniform(0.05, 0.6), wear=rng.uniform(0, 0.4))
    return finish._replace(
        seam=float((rng.random() < 0.5) * rng.uniform(0.2, 0.7)),
        mottle=float(rng.exponential(0.03)),
        glow=float((rng.random() < 0.2) * rng.random()),
    )

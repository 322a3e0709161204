"""Dice, marbles and their look-alikes. A die is 2 units wide, as is a marble. Colours are linear BGR."""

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
PALE = ["white", "ivory", "wood", "yellow", "orange", "pink"]
DIE_BODIES = ["white"] * 9 + ["ivory", "ivory", "wood", "red", "red", "black", "black", "grey", "yellow", *PAINTS]
CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = {
    1: [(0, 0)], 2: CORNERS[:2], 3: [*CORNERS[:2], (0, 0)],
    4: CORNERS, 5: [*CORNERS, (0, 0)], 6: [*CORNERS, (-1, 0), (1, 0)],
}  # fmt: skip
TOP = 4


def paint(rng: Generator, *names: str) -> Floats:
    """Return some maker's shade of one of the named colours, or of any."""
    colour = np.array(PAINTS[rng.choice(names or list(PAINTS))])
    shade = colour * rng.uniform(0.7, 1.1) * rng.uniform(0.85, 1.15, 3) + rng.exponential(0.012, 3)
    return np.asarray(np.clip(shade, 0.004, 0.92), np.float32)


def _finish(rng: Generator, body: Floats, ink: Floats) -> Finish:
    shine = float(np.exp(rng.uniform(2.5, 5.5)))
    gloss = float(rng.uniform(0, 1) * shine / 50)
    return Finish(body, np.zeros((6, SPOTS_PER_FACE, 3), np.float32), np.tile(ink, (6, 1)), gloss, shine)


def _mark(finish: Finish, face: int, spots: Sequence[tuple[float, ...]]) -> None:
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


def cube(rng: Generator) -> Shape:
    rounding = float(rng.choice([rng.uniform(0.03, 0.2), rng.uniform(0.15, 0.5)]))
    if rng.random() < 0.45:
        return Shape((1.0, 1.0, 1.0), rounding / 3, rounding / 3, float(rng.uniform(1.27, 1.55)))
    return Shape((1.0, 1.0, 1.0), rounding, rounding)


def _plastic(rng: Generator, name: str) -> Finish:
    if name in PALE and (name in ("white", "ivory") or rng.random() < 0.85):
        ink = paint(rng, "black") if rng.random() < 0.8 else paint(rng, "red", "blue", "green", "brown", "grey")
    else:
        ink = paint(rng, "white", "white", "white", "ivory", "yellow" if name not in PALE else "white")
        if name in ("red", "green", "grey") and rng.random() < 0.15:
            ink = paint(rng, "black")
    body = paint(rng, name)
    if rng.random() < 0.12:
        ink += (body - ink) * np.float32(rng.uniform(0, 0.55))
    return _finish(rng, body, ink)._replace(
        dent=float(rng.uniform(0, 1.2)),
        ring=float(rng.random() < 0.03),
        mottle=float(rng.exponential(0.03) + (rng.random() < (0.06 if name in PALE else 0.25)) * rng.uniform(0, 0.55)),
        wear=float((rng.random() < 0.15) * rng.uniform(0, 0.4)),
        glow=float((name in BRIGHT and rng.random() < 0.35) * rng.uniform(0.2, 1.2)),
    )


def number_die(rng: Generator, value: int, shape: Shape) -> Finish:
    finish = _plastic(rng, name := str(rng.choice(DIE_BODIES)))
    pitch = rng.uniform(0.36, min(0.52, shape.ball - 0.87) if shape.ball < 2 else 0.68 - 0.3 * shape.edge)
    radius = min(rng.uniform(0.12, 0.25), pitch * 0.52)
    big_one = rng.uniform(1.1, 2.0) if rng.random() < 0.35 else 1.0
    columns, rows = rng.uniform(0.72, 1.0) if rng.random() < 0.4 else 1.0, rng.uniform(1, 1.15)
    sides = rng.permutation([v for v in (1, 2, 3) if v not in (value, 7 - value)]).tolist()
    sides = [int(rng.choice([v, 7 - v])) for v in sides]
    red_faces = [[], [1], [1, 4]][rng.choice(3, p=[0.72, 0.18, 0.1])] if name in ("white", "ivory") else []
    for face, number in enumerate([sides[0], 7 - sides[0], sides[1], 7 - sides[1], value, 7 - value]):
        wide, tall = (pitch * columns, pitch * rows) if number == 6 else (pitch * rng.choice([-1, 1]), pitch)
        if number in (2, 3) and rng.random() < 0.15:
            wide, tall = wide * (closer := rng.uniform(0.6 if number == 2 else 0.9, 1)), tall * closer
        if number == 2 and rng.random() < 0.06:
            wide, tall = 0, max(tall * rng.uniform(0.6, 1), 1.15 * radius)
        size = min(radius * big_one, 0.45) if number == 1 else radius
        pips = [(a * wide + rng.normal(0, 0.012), b * tall + rng.normal(0, 0.012), size) for a, b in PIPS[number]]
        _mark(finish, face, pips)
        if number in red_faces:
            finish.inks[face] = paint(rng, "red")
        elif name == "white" and number == 1 and rng.random() < 0.05:
            finish.inks[face] = paint(rng, "blue")
    return finish


def colour_die(rng: Generator, painted: bool) -> Finish:
    body = paint(rng, "white", "white", "wood", "ivory")
    finish, radius = _finish(rng, body, body), rng.uniform(1.3, 2.0) if painted else rng.uniform(0.53, 0.82)
    for face, name in enumerate(rng.permutation(BRIGHT)):
        _mark(finish, face, [(0, 0, radius)])
        finish.inks[face] = paint(rng, name if rng.random() < 0.95 else "pink")
    return finish


def marble(rng: Generator, body: Floats, like: Finish | None = None) -> Finish:
    finish = _finish(rng, body * np.float32(rng.uniform(0.9, 1.1)), paint(rng, "white"))
    if like is not None:
        return like._replace(body=finish.body)
    if rng.random() < 0.2:  # the letter printed on a sweet
        _mark(finish, TOP, [(*rng.uniform(-0.3, 0.3, 2), 0.07) for _ in range(SPOTS_PER_FACE)])
    if rng.random() < 0.3:  # a window mirrored in a glaze
        finish = finish._replace(shine=rng.uniform(5, 30), gloss=rng.uniform(0.05, 0.6), wear=rng.uniform(0, 0.4))
    return finish._replace(
        seam=float((rng.random() < 0.5) * rng.uniform(0.2, 0.7)),
        mottle=float(rng.exponential(0.03)),
        glow=float((rng.random() < 0.2) * rng.random()),
    )


def disc(rng: Generator, holes: bool) -> tuple[Shape, Finish]:
    """A counter or coin, or a shirt button."""
    thickness = float(rng.uniform(0.08, 0.3))
    finish = _finish(rng, paint(rng), paint(rng, "black", "brown"))._replace(mottle=float(rng.exponential(0.08)))
    if holes:
        apart, radius = rng.uniform(0.17, 0.3), rng.uniform(0.07, 0.14)
        _mark(finish, TOP, [(a * apart, b * apart, radius) for a, b in PIPS[int(rng.choice([2, 4]))]])
    return Shape((1.0, 1.0, thickness), 1.0, thickness * float(rng.uniform(0.1, 0.9))), finish


def domino(rng: Generator) -> tuple[Shape, Finish]:
    body, ink = paint(rng, "white", "ivory", "wood"), paint(rng, "black", "black", "black", "red", "blue", "green")
    if rng.random() >= 0.5:
        body, ink = paint(rng, "black", "black", *BRIGHT), paint(rng, "white")
    finish = _finish(rng, body, ink)
    pitch, radius = rng.uniform(0.42, 0.62), rng.uniform(0.12, 0.22)
    halves = [(side, PIPS.get(int(rng.integers(7)), [])) for side in (-1, 1)]
    _mark(finish, TOP, [(side + b * pitch, a * pitch, radius) for side, pips in halves for a, b in pips])
    shape = Shape((2.0, 1.0, rng.uniform(0.22, 0.5)), rng.uniform(0.15, 0.3), rng.uniform(0.05, 0.15))
    return shape, finish._replace(bar=float(rng.uniform(0.04, 0.11)), dent=float(rng.uniform(0, 0.8)))


def card(rng: Generator) -> tuple[Shape, Finish]:
    body = paint(rng, *BRIGHT, "white")
    return Shape((rng.uniform(1.3, 1.6), 1.0, 0.02), rng.uniform(0.01, 0.12), 0.01), _finish(rng, body, body)


def oddment(rng: Generator) -> tuple[Shape, Finish]:
    """A pen, a finger, a rubber or a plug: long, and perhaps with marks in no order."""
    half = (float(rng.uniform(1.6, 7)), float(rng.uniform(0.3, 1.2)), float(rng.uniform(0.3, 0.9)))
    edge = min(half) * float(rng.uniform(0.1, 1))
    finish = _finish(rng, paint(rng), paint(rng))._replace(mottle=float(rng.exponential(0.12)))
    _mark(finish, TOP, [(*(rng.uniform(-1, 1, 2) * half[:2]), rng.uniform(0.05, 0.3)) for _ in range(rng.integers(8))])
    return Shape(half, max(edge, half[1] * float(rng.random())), edge), finish

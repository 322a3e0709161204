"""What is round and as large as a marble, but lies in the floor: spots, holes and reflections."""

from collections.abc import Iterator

import numpy as np

from training.scenes.arrangement import Arrangement, towards
from training.scenes.tables import any_colour
from training.scenes.tracer import Solid
from vision.pictures import Floats, Picture

Place = tuple[float, float, float]
"""A centre and a width, in pixels."""


def _blot(top: Picture, place: Place, colour: Floats, cover: float = 1, soft: float = 1, ring: float = 1) -> None:
    """Paint a disc with an edge `soft` pixels wide. A `ring` under 1 paints only that outer share of its radius."""
    x, y, width = place
    rows, columns = (slice(*np.clip([at - width, at + width], 0, len(top)).astype(int)) for at in (y, x))
    down, across = np.ogrid[rows, columns]
    within = width / 2 - np.hypot(across - x, down - y)
    if ring < 1:
        within = np.minimum(within, ring * width / 2 - within)
    share = cover * np.clip(within / soft + 0.5, 0, 1)[..., None]
    top[rows, columns] = top[rows, columns] + share * (np.clip(colour, 0, 255) - top[rows, columns])


def _places(table: Arrangement, width: float) -> Iterator[Place]:
    """A few anywhere, or the rows of a board or a pattern."""
    rng, start = table.rng, table.anywhere()
    if rng.random() < 0.5:
        places = [table.anywhere() for _ in range(rng.integers(1, 7))]
    else:
        turn, pitch, corner = rng.uniform(0, 7), 2 * width * rng.uniform(1.05, 2), np.pi / rng.choice([2, 3])
        steps = np.array([towards(turn), towards(turn + corner)]) * pitch
        places = [start + (np.array(cell) - 2) @ steps for cell in np.ndindex(*rng.integers(1, 7, 2))]
    for at in places:
        table.add_mirage(at, 0, 2 * width)
        yield table.mirages[-1]


def spots(table: Arrangement, top: Picture) -> None:
    """Polka dots, stains and the rings that cups leave."""
    rng = table.rng
    ink, cover, soft = any_colour(rng), min(rng.uniform(0.4, 1.5), 1), 1 + rng.exponential(1)
    ring = 1 if rng.random() < 0.75 else rng.uniform(0.15, 0.6)
    for place in _places(table, rng.uniform(0.6, 1.3)):
        _blot(top, place, ink, cover, soft, ring)


def holes(table: Arrangement, top: Picture) -> None:
    """Dark, but for the side of the wall that catches the light."""
    rng, floor = table.rng, top[::16, ::16].mean((0, 1))
    wall, bottom = floor * rng.uniform(0.4, 1.2), floor * rng.uniform(0, 0.6)
    (dx, dy), inner, soft = towards(rng.uniform(0, 7)) / 2, rng.uniform(0.65, 1), 1 + rng.exponential(2)
    for x, y, width in _places(table, rng.uniform(0.55, 1.2)):
        _blot(top, (x, y, width), wall)
        _blot(top, (x + dx * width * (1 - inner), y + dy * width * (1 - inner), width * inner), bottom, soft=soft)


def reflections(table: Arrangement, top: Picture, solids: list[Solid]) -> None:
    """A polished table shows each marble again, dimly, on the side towards the camera."""
    cover, soft = table.rng.uniform(0.15, 0.6), table.rng.uniform(1, 6)
    for solid in solids:
        table.add_mirage(solid.centre, -solid.centre[2], 2)
        _blot(top, table.mirages[-1], np.sqrt(solid.finish.body) * 200, cover, soft)

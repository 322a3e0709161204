"""Outlines, and drawings made of them, in a square from -1 to 1 with y downwards. The kit prints the same ones."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from device.screen.theme import Colour

Point = tuple[float, float]
Polygon = Sequence[Point]
ARC_STEPS = 32  # straight lines in an arc


class Stroke(NamedTuple):
    """A line with round tips."""

    colour: Colour
    points: Polygon
    width: float = 0
    """On a filled shape, this swells it and rounds its corners."""
    filled: bool = True


class Drawing:
    """Strokes from the back to the front. Make each drawing once, since its pixels are cached by its identity."""

    def __init__(self, *strokes: Stroke) -> None:
        self.strokes = strokes


def arc(x: float, y: float, radius: float, start: float = 0, end: float = 360, tall: float = 1) -> list[Point]:
    """The angles are degrees clockwise from the right. `tall` stretches it into an ellipse."""
    angles = (math.radians(start + (end - start) * step / ARC_STEPS) for step in range(ARC_STEPS + 1))
    return [(x + radius * math.cos(angle), y + tall * radius * math.sin(angle)) for angle in angles]


def box(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def clock_face(count: int, radius: float) -> list[Point]:
    """Return so many points on a circle, clockwise from the top."""
    return [(radius * math.sin(math.tau * n / count), -radius * math.cos(math.tau * n / count)) for n in range(count)]


def resized(polygon: Polygon, factor: float, across: float = 0, down: float = 0) -> list[Point]:
    """Scale it about the middle, and then move it."""
    return [(x * factor + across, y * factor + down) for x, y in polygon]


def _star(tips: int, outer: float, inner: float) -> list[Point]:
    corners = zip(clock_face(2 * tips, outer)[::2], clock_face(2 * tips, inner)[1::2], strict=True)
    return [corner for tip_and_notch in corners for corner in tip_and_notch]


def _mirrored(half: list[Point]) -> Polygon:
    return half + [(-x, y) for x, y in reversed(half)]


OUTLINES: dict[str, list[Polygon]] = {
    # The colours' shapes
    "triangle": [[(0, -0.9), (0.95, 0.8), (-0.95, 0.8)]],
    "square": [box(-0.78, -0.78, 0.78, 0.78)],
    "circle": [arc(0, 0, 1)],
    "diamond": [[(0, -1), (0.8, 0), (0, 1), (-0.8, 0)]],
    "hexagon": [clock_face(6, 0.95)],
    "cross": [box(-0.3, -0.9, 0.3, 0.9), box(-0.9, -0.3, 0.9, 0.3)],
    "arch": [arc(0, 0.5, 0.95, 180, 360, 1.2)],
    "bar": [box(-0.95, -0.35, 0.95, 0.35)],
    "bow": [[(-0.9, -0.75), (0.9, 0.75), (0.9, -0.75), (-0.9, 0.75)]],
    "ring": [arc(0, 0, 0.9) + arc(0, 0, 0.5, 360, 0)],
    # The players' pictures
    "star": [resized(_star(5, 1.04, 0.46), 1, down=0.08)],
    "moon": [arc(0, 0, 0.92, 20, 290) + arc(0.42, -0.2, 0.68, 262, 50)],
    "sun": [_star(10, 1, 0.68)],
    "heart": [_mirrored([*arc(0.47, -0.36, 0.48, 190, 405), (0, 0.92)])],
    "leaf": [arc(0.8, 0.8, 1.6, 180, 270) + arc(-0.8, -0.8, 1.6, 0, 90)],
    "bell": [_mirrored([*arc(0, -0.3, 0.55, 270, 360), (0.62, 0.3), (0.9, 0.62)]), arc(0, 0.72, 0.22)],
    "fish": [arc(-0.25, 0, 0.72, tall=0.68), [(0.3, 0), (0.98, -0.55), (0.98, 0.55)]],
    "boat": [[(-0.95, 0.35), (0.95, 0.35), (0.6, 0.85), (-0.6, 0.85)], [(-0.35, -0.95), (0.7, 0.2), (-0.35, 0.2)]],
    "tree": [_mirrored([(0, -1), (0.55, -0.2), (0.3, -0.2), (0.85, 0.6), (0.16, 0.6), (0.16, 1)])],
    "kite": [[(0, -1), (0.7, -0.35), (0, 1), (-0.7, -0.35)]],
    "crown": [_mirrored([(0, -0.8), (0.42, -0.05), (0.95, -0.55), (0.75, 0.7)])],
    "house": [_mirrored([(0, -0.95), (1, 0), (0.7, 0), (0.7, 0.9), (0.2, 0.9), (0.2, 0.3)])],
    "drop": [[(0, -1), *arc(0, 0.32, 0.64, -30, 210)]],
    "flag": [box(-0.75, -0.95, -0.55, 0.95), [(-0.55, -0.9), (0.9, -0.4), (-0.55, 0.1)]],
    "flower": [*(arc(x, y, 0.36) for x, y in clock_face(5, 0.58)), arc(0, 0, 0.4)],
    "egg": [arc(0, 0.2, 0.7, 0, 180) + arc(0, 0.2, 0.7, 180, 360, 1.6)],
    # The arrow buttons, the cards of Give and Take, and the warning about magnets
    "left": [[(-0.7, 0), (0.55, -0.8), (0.55, 0.8)]],
    "right": [[(0.7, 0), (-0.55, -0.8), (-0.55, 0.8)]],
    "give": [[(-0.95, -0.28), (0.1, -0.28), (0.1, -0.75), (0.98, 0), (0.1, 0.75), (0.1, 0.28), (-0.95, 0.28)]],
    "take": [[(0.95, -0.28), (-0.1, -0.28), (-0.1, -0.75), (-0.98, 0), (-0.1, 0.75), (-0.1, 0.28), (0.95, 0.28)]],
    "nothing": [box(-0.6, -0.7, -0.15, 0.7), box(0.15, -0.7, 0.6, 0.7)],
    "magnet": [_mirrored([*arc(0, 0.1, 0.35, 90, 0), (0.35, -0.85), (0.85, -0.85), *arc(0, 0.1, 0.85, 0, 90)])],
}

CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = {
    1: [(0, 0)], 2: CORNERS[2:], 3: [*CORNERS[2:], (0, 0)],
    4: CORNERS, 5: [*CORNERS, (0, 0)], 6: [*CORNERS, (-1, 0), (1, 0)],
}  # fmt: skip

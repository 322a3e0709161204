"""The players' pictures: each symbol in its own colour, with a face."""

from functools import cache

from device.screen.shapes import OUTLINES, Polygon, arc
from device.screen.strokes import Drawing, Stroke
from device.screen.theme import INK, WHITE, Colour, mixed

SHRUNK = 0.84  # leaves room for the rim
BLUSH = (255, 96, 96)
# The colour, and the middle and the size of the face.
LOOKS: dict[str, tuple[Colour, float, float, float]] = {
    "star": ((255, 200, 48), 0, 0.1, 0.42),
    "moon": ((168, 180, 255), -0.42, 0.28, 0.36),
    "sun": ((255, 150, 56), 0, 0, 0.56),
    "heart": ((255, 122, 150), 0, -0.05, 0.55),
    "leaf": ((130, 204, 92), 0, 0, 0.5),
    "bell": ((206, 150, 240), 0, -0.05, 0.46),
    "fish": ((80, 204, 214), -0.3, 0, 0.42),
    "boat": ((240, 176, 120), 0.02, -0.15, 0.3),
    "tree": ((76, 184, 130), 0, 0.1, 0.4),
    "kite": ((255, 128, 96), 0, -0.24, 0.42),
    "crown": ((240, 190, 80), 0, 0.26, 0.46),
    "house": ((240, 140, 124), 0, -0.14, 0.44),
    "drop": ((112, 180, 255), 0, 0.3, 0.48),
    "flag": ((196, 214, 72), -0.14, -0.4, 0.32),
    "flower": ((255, 164, 214), 0, 0, 0.5),
    "egg": ((250, 232, 196), 0, 0.1, 0.52),
}


def _shrunk(polygon: Polygon) -> Polygon:
    return [(x * SHRUNK, y * SHRUNK) for x, y in polygon]


def _face(colour: Colour, x: float, y: float, size: float) -> list[Stroke]:
    strokes = [Stroke(INK, _shrunk(arc(x, y + 0.08 * size, 0.34 * size, 30, 150)), 0.11 * size, filled=False)]
    for side in (-size, size):
        strokes += [
            Stroke(mixed(colour, BLUSH, 0.55), _shrunk(arc(x + 0.68 * side, y + 0.24 * size, 0.17 * size))),
            Stroke(INK, _shrunk(arc(x + 0.42 * side, y - 0.16 * size, 0.15 * size, tall=1.25))),
            Stroke(WHITE, _shrunk(arc(x + 0.42 * side + 0.04 * size, y - 0.23 * size, 0.05 * size))),
        ]
    return strokes


def rimmed(name: str, colour: Colour) -> list[Stroke]:
    """Return a symbol, plump and with a dark rim, so that it stands out on any ground."""
    layers = ((mixed(colour, INK, 0.68), 0.24), (colour, 0.12))
    return [Stroke(paint, _shrunk(polygon), width) for paint, width in layers for polygon in OUTLINES[name]]


@cache
def portrait(name: str, with_face: bool = True) -> Drawing:
    return Drawing(*rimmed(name, LOOKS[name][0]), *(_face(*LOOKS[name]) if with_face else ()))

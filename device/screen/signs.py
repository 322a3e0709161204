"""The small pictures in lists: a white line drawing on a coloured disc."""

from functools import cache

from device.screen.shapes import Polygon, arc
from device.screen.strokes import Drawing, Stroke
from device.screen.theme import WHITE, Colour

BLUE = (52, 108, 200)
GREEN = (36, 132, 84)
RED = (204, 70, 56)
PLUM = (136, 84, 180)
TEAL = (20, 128, 140)
RUST = (192, 98, 24)
SHRUNK = 0.56  # of the disc's radius, for the drawing on it
LINE = 0.13  # of the disc's radius


def _frame(left: float, top: float, right: float, bottom: float) -> Polygon:
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def _cross(x: float, reach: float) -> list[Polygon]:
    return [[(x - reach, side * reach), (x + reach, -side * reach)] for side in (-1, 1)]


_COGS = [[arc(0, 0, reach, turn)[0] for reach in (0.7, 1)] for turn in range(0, 360, 45)]
_PAGES: list[Polygon] = [[(0, -0.55), (side, -0.8), (side, 0.55), (0, 0.8), (0, -0.55)] for side in (-1, 1)]
_HORN = [(-1, -0.3), (-0.55, -0.3), (0, -0.8), (0, 0.8), (-0.55, 0.3), (-1, 0.3), (-1, -0.3)]
_HOOK = [(-0.85, -0.4), *arc(0.25, 0.2, 0.6, -90, 90), (-0.4, 0.8)]
_TAG = [(-1.1, 0), (-0.5, -0.7), (0.95, -0.7), (0.95, 0.7), (-0.5, 0.7), (-1.1, 0)]
_PERSON = [arc(-0.35, -0.45, 0.35), arc(-0.35, 0.85, 0.62, 180, 360)]
SIGNS: dict[str, tuple[Colour, list[Polygon]]] = {
    "undo": (RUST, [_HOOK, [(-0.4, -0.85), (-0.85, -0.4), (-0.4, 0.05)]]),
    "settings": (PLUM, [arc(0, 0, 0.66), arc(0, 0, 0.14), *_COGS]),
    "people": (TEAL, [*_PERSON, arc(0.4, -0.45, 0.35, -80, 80), arc(0.4, 0.85, 0.62, 275, 360)]),
    "power": (RED, [arc(0, 0.08, 0.82, -50, 230), [(0, -0.95), (0, -0.05)]]),
    "book": (BLUE, _PAGES),
    "tick": (GREEN, [[(-0.8, 0.05), (-0.25, 0.6), (0.8, -0.55)]]),
    "cross-out": (RED, _cross(0, 0.65)),
    "delete": (RED, [_TAG, *_cross(0.15, 0.25)]),
    "space": (BLUE, [[(-0.85, -0.1), (-0.85, 0.4), (0.85, 0.4), (0.85, -0.1)]]),
    "accent": (PLUM, [[(-0.55, 0.3), *arc(0, 0.3, 0.55, 360, 45)], [(-0.1, -0.68), (0.3, -1)]]),
    "shift": (BLUE, [[(0, 0.85), (0, -0.85)], [(-0.65, -0.2), (0, -0.85), (0.65, -0.2)]]),
    "plus": (GREEN, [[(-0.8, 0), (0.8, 0)], [(0, -0.8), (0, 0.8)]]),
    "pencil": (RUST, [[(-0.85, 0.85), (-0.7, 0.2), (0.4, -0.9), (0.9, -0.4), (-0.2, 0.7), (-0.85, 0.85)]]),
    "speaker": (TEAL, [_HORN, arc(0.1, 0, 0.42, -45, 45), arc(0.1, 0, 0.9, -45, 45)]),
    "camera": (BLUE, [_frame(-1, -0.55, 1, 0.75), arc(0, 0.1, 0.3), [(-0.3, -0.78), (0.3, -0.78)]]),
    "phone": (TEAL, [_frame(-0.55, -1, 0.55, 1), [(-0.08, 0.62), (0.08, 0.62)]]),
    "globe": (BLUE, [arc(0, 0, 1), arc(0, 0, 0.42, tall=2.35), [(-1, 0), (1, 0)]]),
    "wifi": (TEAL, [arc(0, 0.7, reach, 225, 315) for reach in (1.4, 0.8)] + [arc(0, 0.6, 0.08)]),
    "eye": (PLUM, [arc(0, 0.6, 1.25, 209, 331) + arc(0, -0.6, 1.25, 29, 151), arc(0, 0, 0.2)]),
    "clock": (RUST, [arc(0, 0, 0.95), [(0, -0.5), (0, 0), (0.38, 0.25)]]),
    "table": (RUST, [[(-1, -0.45), (1, -0.45)], [(-0.55, -0.45), (-0.75, 0.75)], [(0.55, -0.45), (0.75, 0.75)]]),
    "play": (GREEN, [[(-0.5, -0.8), (0.85, 0), (-0.5, 0.8), (-0.5, -0.8)]]),
    "nothing": (BLUE, [[(side, -0.7), (side, 0.7)] for side in (-0.38, 0.38)]),
    "give": (RUST, [[(-0.85, 0), (0.85, 0)], [(0.2, -0.65), (0.85, 0), (0.2, 0.65)]]),
    "take": (RUST, [[(-0.85, 0), (0.85, 0)], [(-0.2, -0.65), (-0.85, 0), (-0.2, 0.65)]]),
}  # fmt: skip


@cache
def sign(name: str) -> Drawing:
    colour, lines = SIGNS[name]
    strokes = (Stroke(WHITE, [(x * SHRUNK, y * SHRUNK) for x, y in line], LINE, filled=False) for line in lines)
    return Drawing(Stroke(colour, arc(0, 0, 0.94), 0.04), *strokes)

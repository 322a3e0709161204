"""The outlines of the symbols, as polygons in a square from -1 to 1 with y downwards. The kit prints the same ones."""

import math

Point = tuple[float, float]
Polygon = list[Point]


def arc(x: float, y: float, radius: float, start: float = 0, end: float = 360, tall: float = 1) -> Polygon:
    turns = (math.radians(start + (end - start) * step / 32) for step in range(33))
    return [(x + radius * math.cos(turn), y + tall * radius * math.sin(turn)) for turn in turns]


def _star(points: int, outer: float, inner: float) -> Polygon:
    corners = ((outer if i % 2 == 0 else inner, math.pi * i / points) for i in range(2 * points))
    return [(radius * math.sin(turn), -radius * math.cos(turn)) for radius, turn in corners]


def _box(left: float, top: float, right: float, bottom: float) -> Polygon:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _mirrored(half: Polygon) -> Polygon:
    return half + [(-x, y) for x, y in reversed(half)]


_PETALS = [arc(0.58 * math.sin(math.tau * i / 5), -0.58 * math.cos(math.tau * i / 5), 0.36) for i in range(5)]
OUTLINES: dict[str, list[Polygon]] = {
    "triangle": [[(0, -0.9), (0.95, 0.8), (-0.95, 0.8)]],
    "square": [_box(-0.78, -0.78, 0.78, 0.78)],
    "circle": [arc(0, 0, 0.88)],
    "diamond": [[(0, -1), (0.8, 0), (0, 1), (-0.8, 0)]],
    "hexagon": [_star(3, 0.95, 0.95)],
    "cross": [_box(-0.3, -0.9, 0.3, 0.9), _box(-0.9, -0.3, 0.9, 0.3)],
    "arch": [arc(0, 0.5, 0.95, 180, 360, 1.2)],
    "bar": [_box(-0.95, -0.35, 0.95, 0.35)],
    "bow": [[(-0.9, -0.75), (0.9, 0.75), (0.9, -0.75), (-0.9, 0.75)]],
    "ring": [arc(0, 0, 0.9) + arc(0, 0, 0.5, 360, 0)],
    "star": [[(x, y + 0.08) for x, y in _star(5, 1.04, 0.46)]],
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
    "flag": [_box(-0.75, -0.95, -0.55, 0.95), [(-0.55, -0.9), (0.9, -0.4), (-0.55, 0.1)]],
    "flower": [*_PETALS, arc(0, 0, 0.4)],
    "egg": [arc(0, 0.2, 0.7, 0, 180) + arc(0, 0.2, 0.7, 180, 360, 1.6)],
    "magnet": [
        [
            (-0.85, -0.85),
            (-0.35, -0.85),
            *arc(0, 0.1, 0.35, 180, 0),
            (0.35, -0.85),
            (0.85, -0.85),
            *arc(0, 0.1, 0.85, 0, 180),
        ]
    ],
    "trophy": [
        _mirrored([(0.55, -0.9), *arc(0, -0.4, 0.55, 0, 78, 1.2), (0.12, 0.55), (0.42, 0.68), (0.42, 0.92)]),
        *(
            arc(side * 0.55, -0.45, 0.36, -90, -90 + side * 200) + arc(side * 0.55, -0.45, 0.22, -90 + side * 200, -90)
            for side in (-1, 1)
        ),
    ],
    "left": [[(-0.7, 0), (0.55, -0.8), (0.55, 0.8)]],
    "right": [[(0.7, 0), (-0.55, -0.8), (-0.55, 0.8)]],
    "give": [[(-0.95, -0.28), (0.1, -0.28), (0.1, -0.75), (0.98, 0), (0.1, 0.75), (0.1, 0.28), (-0.95, 0.28)]],
    "take": [[(0.95, -0.28), (-0.1, -0.28), (-0.1, -0.75), (-0.98, 0), (-0.1, 0.75), (-0.1, 0.28), (0.95, 0.28)]],
    "nothing": [_box(-0.6, -0.7, -0.15, 0.7), _box(0.15, -0.7, 0.6, 0.7)],
}

_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = {
    1: [(0, 0)], 2: _CORNERS[2:], 3: [*_CORNERS[2:], (0, 0)],
    4: _CORNERS, 5: [*_CORNERS, (0, 0)], 6: [*_CORNERS, (-1, 0), (1, 0)],
}  # fmt: skip

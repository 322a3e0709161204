"""The pictures that are asked for by name: the players' portraits, the signs in lists, and the games' emblems."""

from functools import cache

from pygame import Rect

from device.screen import theme
from device.screen.canvas import Canvas
from device.screen.pieces import piece
from device.screen.rects import inset, offset, part, square
from device.screen.shapes import CORNERS, OUTLINES, PIPS, Drawing, Polygon, Stroke, arc, box, clock_face, resized
from device.screen.theme import INK, PAINTS, SHAPES, SUNSHINE, WHITE, Colour, darker, ink_on, mixed

PORTRAITS: dict[str, tuple[Colour, float, float, float]] = {  # the colour, and the face's x, y and size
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
WITHIN_RIM = 0.84  # the size of an outline that leaves room for a rim
BLUSH = (255, 96, 96)
DIE_SIDE = (206, 192, 172)
QUARTERS = ("yellow", "red", "green", "blue")  # the spinner's colours, clockwise from the lower right

BLUE = (52, 108, 200)
GREEN = (36, 132, 84)
RED = (204, 70, 56)
PLUM = (136, 84, 180)
TEAL = (20, 128, 140)
RUST = (192, 98, 24)
_COGS = [[arc(0, 0, reach, angle)[0] for reach in (0.7, 1)] for angle in range(0, 360, 45)]
_HORN = [(-1, -0.3), (-0.55, -0.3), (0, -0.8), (0, 0.8), (-0.55, 0.3), (-1, 0.3), (-1, -0.3)]
_HOOK = [(-0.85, -0.4), *arc(0.25, 0.2, 0.6, -90, 90), (-0.4, 0.8)]
_TAG = [(-1.1, 0), (-0.5, -0.7), (0.95, -0.7), (0.95, 0.7), (-0.5, 0.7), (-1.1, 0)]
_PERSON = [arc(-0.35, -0.45, 0.35), arc(-0.35, 0.85, 0.62, 180, 360)]
_X = [CORNERS[:2], CORNERS[2:]]
SIGNS: dict[str, tuple[Colour, list[Polygon]]] = {  # a disc's colour, and the white lines on it
    "undo": (RUST, [_HOOK, [(-0.4, -0.85), (-0.85, -0.4), (-0.4, 0.05)]]),
    "settings": (PLUM, [arc(0, 0, 0.66), arc(0, 0, 0.14), *_COGS]),
    "people": (TEAL, [*_PERSON, arc(0.4, -0.45, 0.35, -80, 80), arc(0.4, 0.85, 0.62, 275, 360)]),
    "power": (RED, [arc(0, 0.08, 0.82, -50, 230), [(0, -0.95), (0, -0.05)]]),
    "book": (BLUE, [[(0, -0.55), (side, -0.8), (side, 0.55), (0, 0.8), (0, -0.55)] for side in (-1, 1)]),
    "tick": (GREEN, [[(-0.8, 0.05), (-0.25, 0.6), (0.8, -0.55)]]),
    "cross-out": (RED, [resized(line, 0.65) for line in _X]),
    "delete": (RED, [_TAG, *(resized(line, 0.25, across=0.15) for line in _X)]),
    "space": (BLUE, [[(-0.85, -0.1), (-0.85, 0.4), (0.85, 0.4), (0.85, -0.1)]]),
    "accent": (PLUM, [[(-0.55, 0.3), *arc(0, 0.3, 0.55, 360, 45)], [(-0.1, -0.68), (0.3, -1)]]),
    "plus": (GREEN, [[(-0.8, 0), (0.8, 0)], [(0, -0.8), (0, 0.8)]]),
    "pencil": (RUST, [[(-0.85, 0.85), (-0.7, 0.2), (0.4, -0.9), (0.9, -0.4), (-0.2, 0.7), (-0.85, 0.85)]]),
    "speaker": (TEAL, [_HORN, arc(0.1, 0, 0.42, -45, 45), arc(0.1, 0, 0.9, -45, 45)]),
    "camera": (BLUE, [[*box(-1, -0.55, 1, 0.75), (-1, -0.55)], arc(0, 0.1, 0.3), [(-0.3, -0.78), (0.3, -0.78)]]),
    "phone": (TEAL, [[*box(-0.55, -1, 0.55, 1), (-0.55, -1)], [(-0.08, 0.62), (0.08, 0.62)]]),
    "globe": (BLUE, [arc(0, 0, 1), arc(0, 0, 0.42, tall=2.35), [(-1, 0), (1, 0)]]),
    "wifi": (TEAL, [arc(0, 0.7, 1.4, 225, 315), arc(0, 0.7, 0.8, 225, 315), arc(0, 0.6, 0.08)]),
    "eye": (PLUM, [arc(0, 0.6, 1.25, 209, 331) + arc(0, -0.6, 1.25, 29, 151), arc(0, 0, 0.2)]),
    "clock": (RUST, [arc(0, 0, 0.95), [(0, -0.5), (0, 0), (0.38, 0.25)]]),
    "table": (RUST, [[(-1, -0.45), (1, -0.45)], [(-0.55, -0.45), (-0.75, 0.75)], [(0.55, -0.45), (0.75, 0.75)]]),
    "play": (GREEN, [[(-0.5, -0.8), (0.85, 0), (-0.5, 0.8), (-0.5, -0.8)]]),
    "nothing": (BLUE, [[(side, -0.7), (side, 0.7)] for side in (-0.38, 0.38)]),
    "give": (RUST, [[(-0.85, 0), (0.85, 0)], [(0.2, -0.65), (0.85, 0), (0.2, 0.65)]]),
}


def _rimmed(colour: Colour, *polygons: Polygon, width: float = 0.09, filled: bool = True) -> list[Stroke]:
    """Return some polygons with a dark rim behind them, which makes them stand out on any ground."""
    rim = [Stroke(darker(colour, 0.68), polygon, 2 * width, filled) for polygon in polygons]
    return rim + [Stroke(colour, polygon, width, filled) for polygon in polygons]


def _plump(outline: str, colour: Colour) -> list[Stroke]:
    return _rimmed(colour, *(resized(polygon, WITHIN_RIM) for polygon in OUTLINES[outline]), width=0.12)


@cache
def _portrait(name: str, with_face: bool) -> Drawing:
    colour, x, y, size = PORTRAITS[name]

    def on_face(feature: Polygon) -> Polygon:
        return resized(resized(feature, size, x, y), WITHIN_RIM)

    face = [Stroke(INK, on_face(arc(0, 0.08, 0.34, 30, 150)), 0.11 * size, filled=False)]  # the smile
    for side in (-1, 1):
        face.append(Stroke(mixed(colour, BLUSH, 0.55), on_face(arc(0.68 * side, 0.24, 0.17))))
        face.append(Stroke(INK, on_face(arc(0.42 * side, -0.16, 0.15, tall=1.25))))
        face.append(Stroke(WHITE, on_face(arc(0.42 * side + 0.04, -0.23, 0.05))))  # the eye's glint
    return Drawing(*_plump(name, colour), *(face if with_face else ()))


@cache
def _sign(name: str) -> Drawing:
    colour, lines = SIGNS[name]
    white_lines = (Stroke(WHITE, resized(line, 0.56), 0.13, filled=False) for line in lines)
    return Drawing(Stroke(colour, arc(0, 0, 0.94), 0.04), *white_lines)


@cache
def marble(colour: str) -> Drawing:
    paint = PAINTS[colour]
    ball = Stroke(darker(paint, 0.6), arc(0, 0, 1)), Stroke(mixed(paint, WHITE, 0.12), arc(0, 0, 0.9))
    shape = (Stroke(ink_on(paint), resized(polygon, 0.36, down=0.06)) for polygon in OUTLINES[SHAPES[colour]])
    glint = Stroke(WHITE, arc(0, 0, 0.68, 205, 250), 0.13, filled=False)
    return Drawing(*ball, *shape, glint)


_HANDLES = arc(-0.52, -0.42, 0.3, 70, 290), arc(0.52, -0.42, 0.3, -110, 110)
_STEM = [(-0.06, 0.1), (0.06, 0.1), (0.06, 0.45), (0.24, 0.62), (-0.24, 0.62), (-0.06, 0.45)]
_POLES = [Stroke(WHITE, box(x - 0.2, -0.7, x + 0.2, -0.4), 0.1) for x in (-0.5, 0.5)]
DRAWINGS = {
    "trophy": Drawing(
        *_rimmed(darker(theme.GOLD, 0.12), *_HANDLES, filled=False),
        *_rimmed(darker(theme.GOLD, 0.12), _STEM),
        *_rimmed(theme.WOOD, box(-0.4, 0.68, 0.4, 0.85)),
        *_rimmed(SUNSHINE, [(0.52, -0.8), *arc(0, -0.45, 0.5, 0, 180, 1.25), (-0.52, -0.8)]),
        Stroke(theme.COUNTER, resized(OUTLINES["star"][0], 0.3, down=-0.38)),
    ),
    "magnet": Drawing(*_plump("magnet", (226, 60, 56)), *_POLES),
    "sticker": Drawing(*_plump("star", SUNSHINE)),
}


def draw_die(canvas: Canvas, number: int | None, rect: Rect) -> None:
    side = min(rect.size)
    rect, rim = square(rect.center, side), max(side / 36, 1)
    canvas.panel(rect, INK, side * 0.22)
    face = canvas.block(inset(rect, rim), WHITE, side * 0.22 - rim, DIE_SIDE, side / 18)
    if number is None:
        canvas.text("?", inset(face, side * 0.1), side * 0.62, INK)
        return
    for x, y in PIPS[number]:
        canvas.disc(square(offset(face, x * side * 0.24, y * side * 0.235), side * 0.19), INK)


def _gather(canvas: Canvas, rect: Rect) -> None:
    side = rect.height
    for (x, y), colour in zip(CORNERS, QUARTERS, strict=True):
        card = square(offset(rect, x * side * 0.25, y * side * 0.25), side * 0.46)
        face = canvas.block(card, PAINTS[colour], side * 0.09, darker(PAINTS[colour], 0.5), side / 36)
        canvas.badge(SHAPES[colour], face.center, side * 0.24, ink_on(PAINTS[colour]))
    canvas.drawing(piece(), square(rect.center, side * 0.3))


def _give_and_take(canvas: Canvas, rect: Rect) -> None:
    side = rect.height
    for word, corners, drop in (("give", (0, 0, 0.58, 0.78), -0.18), ("take", (0.42, 0.22, 1, 1), 0.1)):
        card = part(rect, *corners)
        canvas.panel(card, WHITE, side * 0.09, INK, side / 40)
        canvas.badge(word, offset(card, 0, round(side * drop)), side * 0.34, theme.CARD_INKS[word])
    canvas.drawing(piece(), part(rect, 0.04, 0.62, 0.4, 0.98))


def _shower(canvas: Canvas, rect: Rect) -> None:
    ring, side = ("red", "red", "blue", "yellow", "red", "green"), rect.height * 0.33
    for colour, place in zip(ring, clock_face(len(ring), side), strict=True):
        canvas.drawing(marble(colour), square(offset(rect, *place), side))


GAMES = {"gather": _gather, "give-and-take": _give_and_take, "shower": _shower}


def draw_emblem(canvas: Canvas, name: str, rect: Rect) -> None:
    if name in GAMES:
        GAMES[name](canvas, square(rect.center, min(rect.size)))
    elif name in PORTRAITS:
        canvas.drawing(_portrait(name, canvas.theme.drawings), rect)
    elif name in SIGNS:
        canvas.drawing(_sign(name), rect)
    elif name in DRAWINGS:
        canvas.drawing(DRAWINGS[name], rect)
    else:  # a game that has no picture of its own
        draw_die(canvas, 5, rect)

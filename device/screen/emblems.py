"""The pictures that are asked for by name: the games', the players' and the signs."""

import math

from pygame import Rect

from device.screen import portraits, signs
from device.screen.canvas import Canvas, inset, offset, part, square
from device.screen.pieces import piece
from device.screen.shapes import OUTLINES, PIPS, Polygon, arc
from device.screen.strokes import Drawing, Stroke
from device.screen.theme import COUNTER, GOLD, INK, PAINTS, SHAPES, SUNSHINE, WHITE, WOOD, Colour, ink_on, mixed

CARD_INKS = {"give": PAINTS["red"], "take": PAINTS["black"], "nothing": PAINTS["blue"]}
QUARTERS = dict(zip(PIPS[4], ("yellow", "red", "green", "blue"), strict=True))
IVORY_SHADE = (206, 192, 172)
STICKER = Drawing(*portraits.rimmed("star", SUNSHINE))
_STAR_ON_CUP = Stroke(COUNTER, [(x * 0.3, y * 0.3 - 0.38) for x, y in OUTLINES["star"][0]])
_POLES = [Stroke(WHITE, [(x - 0.2, -0.7), (x + 0.2, -0.7), (x + 0.2, -0.4), (x - 0.2, -0.4)], 0.1) for x in (-0.5, 0.5)]


def _rimmed(colour: Colour, points: Polygon, filled: bool = True) -> list[Stroke]:
    return [Stroke(mixed(colour, INK, 0.68), points, 0.19, filled), Stroke(colour, points, 0.09, filled)]


DRAWINGS = {
    "trophy": Drawing(
        *_rimmed(mixed(GOLD, INK, 0.12), arc(-0.52, -0.42, 0.3, 70, 290), filled=False),
        *_rimmed(mixed(GOLD, INK, 0.12), arc(0.52, -0.42, 0.3, -110, 110), filled=False),
        *_rimmed(
            mixed(GOLD, INK, 0.12),
            [(-0.06, 0.1), (0.06, 0.1), (0.06, 0.45), (0.24, 0.62), (-0.24, 0.62), (-0.06, 0.45)],
        ),
        *_rimmed(WOOD, [(-0.4, 0.68), (0.4, 0.68), (0.4, 0.85), (-0.4, 0.85)]),
        *_rimmed(SUNSHINE, [(0.52, -0.8), *arc(0, -0.45, 0.5, 0, 180, 1.25), (-0.52, -0.8)]),
        _STAR_ON_CUP,
    ),
    "magnet": Drawing(*portraits.rimmed("magnet", (226, 60, 56)), *_POLES),
}
MARBLES = {
    colour: Drawing(
        Stroke(mixed(paint, INK, 0.6), arc(0, 0, 1)),
        Stroke(mixed(paint, WHITE, 0.12), arc(0, 0, 0.9)),
        *(Stroke(ink_on(paint), [(x * 0.36, y * 0.36 + 0.06) for x, y in shape]) for shape in OUTLINES[SHAPES[colour]]),
        Stroke(WHITE, arc(0, 0, 0.68, 205, 250), 0.13, filled=False),
    )
    for colour, paint in PAINTS.items()
}


def draw_die(canvas: Canvas, number: int | None, rect: Rect) -> None:
    side = min(rect.size)
    rect, rim = square(rect.center, side), max(side / 36, 1)
    canvas.panel(rect, INK, side * 0.22)
    face = canvas.block(inset(rect, rim), WHITE, side * 0.22 - rim, IVORY_SHADE, side / 18)
    if number is None:
        canvas.text("?", inset(face, side * 0.1), side * 0.62, INK)
    for x, y in PIPS[number] if number else ():
        canvas.disc(square(offset(face, x * side * 0.24, y * side * 0.235), side * 0.19), INK)


def _gather(canvas: Canvas, rect: Rect) -> None:
    side = rect.height
    for (x, y), colour in QUARTERS.items():
        tile = square(offset(rect, x * side * 0.25, y * side * 0.25), side * 0.46)
        face = canvas.block(tile, PAINTS[colour], side * 0.09, mixed(PAINTS[colour], INK, 0.5), side / 36)
        canvas.badge(SHAPES[colour], face.center, side * 0.24, ink_on(PAINTS[colour]))
    canvas.drawing(piece(), square(rect.center, side * 0.3))


def _give_and_take(canvas: Canvas, rect: Rect) -> None:
    side = rect.height
    for card, corners, drop in (("give", (0, 0, 0.58, 0.78), -0.18), ("take", (0.42, 0.22, 1, 1), 0.1)):
        place = part(rect, *corners)
        canvas.panel(place, WHITE, side * 0.09, INK, side / 40)
        canvas.badge(card, offset(place, 0, round(side * drop)), side * 0.34, CARD_INKS[card])
    canvas.drawing(piece(), part(rect, 0.04, 0.62, 0.4, 0.98))


def _shower(canvas: Canvas, rect: Rect) -> None:
    ring, size = ("red", "red", "blue", "yellow", "red", "green"), rect.height * 0.33
    for index, colour in enumerate(ring):
        turn = index * math.tau / len(ring)
        canvas.drawing(MARBLES[colour], square(offset(rect, size * math.sin(turn), -size * math.cos(turn)), size))


def draw_emblem(canvas: Canvas, name: str, rect: Rect) -> None:
    games = {"gather": _gather, "give-and-take": _give_and_take, "shower": _shower}
    if name in games:
        games[name](canvas, square(rect.center, min(rect.size)))
    elif name in portraits.LOOKS:
        canvas.drawing(portraits.portrait(name, canvas.theme.drawings), rect)
    elif name in signs.SIGNS:
        canvas.drawing(signs.sign(name), rect)
    elif name in DRAWINGS:
        canvas.drawing(DRAWINGS[name], rect)
    elif name in OUTLINES:
        canvas.badge(name, rect.center, min(rect.size) * 0.9, canvas.theme.ink)
    else:  # a game that has no picture of its own
        draw_die(canvas, 5, rect)

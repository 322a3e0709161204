"""Table tops: wood, cloth, carpet and print, with the flat marks that get mistaken for pieces."""

import string
from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from vision.pictures import Floats, Picture

Painter = Callable[[Generator, int], Floats]
COMMON_TOPS = [(225, 225, 225), (60, 115, 45), (40, 38, 38), (125, 125, 125), (130, 70, 40), (45, 40, 140)]
WOODS = [(120, 170, 205), (75, 120, 165), (40, 60, 95), (165, 195, 215), (40, 70, 160)]


def any_colour(rng: Generator) -> Floats:
    if rng.random() < 0.5:
        colour = np.array(COMMON_TOPS[rng.integers(len(COMMON_TOPS))]) * rng.uniform(0.8, 1.1) + rng.normal(0, 7, 3)
    else:
        grey = rng.uniform(15, 240)
        colour = grey + (rng.uniform(0, 255, 3) - grey) * rng.random()
    return np.asarray(np.clip(colour, 5, 250), np.float32)


def noise(rng: Generator, size: int, across: float, down: float | None = None) -> Floats:
    """Return smooth noise with features about so many pixels across and down."""
    cells = (int(size / (down or across)) + 2, int(size / across) + 2)
    coarse = rng.standard_normal(cells, np.float32)
    return np.asarray(cv2.resize(coarse, (size, size), interpolation=cv2.INTER_CUBIC), np.float32)


def _tinted(shade: Floats, colour: Floats) -> Floats:
    return np.asarray(cv2.merge([shade * channel for channel in colour]), np.float32)


def _mixed(share: Floats, first: Floats, second: Floats) -> Floats:
    return np.asarray(cv2.merge([a + share * (b - a) for a, b in zip(first, second, strict=True)]), np.float32)


def _plain(rng: Generator, size: int) -> Floats:
    return _tinted(1 + rng.uniform(0, 0.04) * noise(rng, size, rng.uniform(2, 60)), any_colour(rng))


def _pile(rng: Generator, size: int) -> Floats:
    tuft = np.exp(rng.uniform(0.4, 2.8))
    shade = noise(rng, size, tuft, tuft * rng.uniform(1, 2)) + rng.random() * noise(rng, size, tuft * rng.uniform(2, 6))
    if rng.random() < 0.3:
        shade = 1 - 1.5 * np.abs(shade)
    return _tinted(1 + rng.uniform(0.03, 0.3) * shade, any_colour(rng))


def _wood(rng: Generator, size: int) -> Floats:
    y, x = np.ogrid[:size, :size]
    rings = np.sin(y.astype(np.float32) / rng.uniform(1.5, 14) + rng.uniform(1, 5) * noise(rng, size, 300, 60))
    shade = 1 + rng.uniform(0.01, 0.12) * rings + rng.uniform(0.02, 0.12) * noise(rng, size, rng.uniform(15, 90), 2.5)
    for _ in range(rng.integers(5)):
        (kx, ky), radius = rng.uniform(0, size, 2), rng.uniform(3, 26)
        knot = np.exp(-(((x - kx) / radius) ** 2) / rng.uniform(1, 3)) * np.exp(-(((y - ky) / radius) ** 2))
        shade *= 1 - rng.uniform(0.2, 0.7) * np.minimum(knot * rng.uniform(1, 1.6), 1)
    colour = np.array(WOODS[rng.integers(len(WOODS))]) * rng.uniform(0.8, 1.15) + rng.normal(0, 5, 3)
    return _tinted(shade.astype(np.float32), colour.astype(np.float32))


def _woven(rng: Generator, size: int) -> Floats:
    """Gingham, stripes, chequers and weaves."""
    y, x = (
        axis.astype(np.float32) / np.float32(np.exp(rng.triangular(1, 3.7, 4.5))) for axis in np.ogrid[:size, :size]
    )
    if rng.random() < 0.7:
        x = y.T
    a, b = x // 1 % 2, y // 1 % 2
    gingham, stripes, chequers, weave = (a + b) / 2, a + 0 * b, np.abs(a - b), np.sin(3 * x) * np.sin(3 * y) / 2 + 0.5
    share = [gingham, gingham, stripes, chequers, weave][rng.integers(5)]
    first = any_colour(rng) if rng.random() < 0.5 else np.full(3, rng.uniform(190, 240), np.float32)
    fibres = 1 + rng.uniform(0, 0.05) * noise(rng, size, 2)[..., None]
    return _mixed(share.astype(np.float32), first, any_colour(rng)) * fibres


def _floral(rng: Generator, size: int) -> Floats:
    field = noise(rng, size, rng.uniform(8, 50), rng.uniform(8, 50))
    if rng.random() < 0.4:
        field = 1.3 - 2 * np.abs(field)
    return _mixed(np.clip((field - rng.uniform(0, 1.3)) * rng.uniform(3, 30), 0, 1), any_colour(rng), any_colour(rng))


def _print_text(rng: Generator, top: Picture, ink: list[float]) -> None:
    scale, font, thickness = np.exp(rng.uniform(-1, 1)), int(rng.integers(8)), int(rng.integers(1, 4))
    x, y = rng.integers(-40, len(top) * 2 // 3, 2).tolist()
    for line in range(rng.integers(1, 9)):
        words = "".join(rng.choice(list(string.printable[:94] + "  ..::oO"), 24))
        cv2.putText(top, words, (x, y + int(line * 34 * scale)), font, scale, ink, thickness, cv2.LINE_AA)


def _print_dots(rng: Generator, top: Picture, ink: list[float]) -> None:
    pitch = int(rng.integers(9, 50))
    radius, stagger = max(int(pitch * rng.uniform(0.1, 0.36)), 1), int(rng.integers(2))
    radius = min(radius, 8)  # a larger printed dot cannot be told from a marble
    x, y = rng.integers(-len(top) // 2, len(top) // 2, 2).tolist()
    for row in range(rng.integers(5, 22)):
        for column in range(18):
            at = (x + column * pitch + stagger * (row % 2) * pitch // 2, y + row * pitch)
            cv2.circle(top, at, radius, ink, -1, cv2.LINE_AA)


def _print_keys(rng: Generator, top: Picture, ink: list[float]) -> None:
    pitch, legend = int(rng.integers(30, 100)), any_colour(rng).tolist()
    side, (x, y) = int(pitch * rng.uniform(0.7, 0.93)), rng.integers(-60, len(top) // 2, 2).tolist()
    for row in range(rng.integers(1, 6)):
        for column in range(8):
            left, upper = x + column * pitch + row * pitch // 3, y + row * pitch
            cv2.rectangle(top, (left, upper), (left + side, upper + side), ink, -1)
            letter = str(rng.choice(list(string.ascii_uppercase + string.digits + "<>/-=")))
            cv2.putText(top, letter, (left + side // 3, upper + side * 2 // 3), 0, side / 70, legend, 2, cv2.LINE_AA)


def _print_scraps(rng: Generator, top: Picture, ink: list[float]) -> None:
    """Overlapping lines, arcs, crumbs and polygons, which have the statistics of household clutter."""
    for _ in range(int(np.exp(rng.uniform(0.5, 4.6)))):
        at, reach, kind = rng.uniform(0, len(top), 2), np.exp(rng.uniform(1, 4.8)), rng.integers(5)
        colour = ink if rng.random() < 0.4 else any_colour(rng).tolist()
        centre, points = at.astype(int).tolist(), (at + rng.normal(0, reach, (rng.integers(3, 6), 2))).astype(np.int32)
        if kind == 0:
            cv2.fillPoly(top, [points], colour, cv2.LINE_AA)
        elif kind == 1:
            cv2.polylines(top, [points], False, colour, int(rng.integers(1, 9)), cv2.LINE_AA)
        elif kind == 2:
            axes = (int(reach), int(reach * rng.uniform(0.1, 0.55)))
            cv2.ellipse(top, centre, axes, rng.uniform(0, 180), 0, 360, colour, -1, cv2.LINE_AA)
        elif kind == 3:
            cv2.circle(top, centre, int(reach * 2), colour, int(1 + reach * rng.uniform(0, 0.3)), cv2.LINE_AA)
        else:
            cv2.circle(top, centre, int(rng.integers(1, 7)), colour, -1, cv2.LINE_AA)


def _print_labels(rng: Generator, top: Picture) -> None:
    """Stickers, tiles and logos: square, with marks that are not pips."""
    for _ in range(rng.integers(1, 7)):
        side, lines, ink = int(rng.integers(22, 70)), int(rng.integers(1, 5)), any_colour(rng).tolist()
        label = np.full((96, 96, 3), any_colour(rng), np.uint8)
        for line in range(lines):
            words = "".join(
                rng.choice(list(string.ascii_letters + string.digits + "+#@&%"), lines + int(rng.integers(2)))
            )
            place = (int(rng.integers(6, 22)), 8 + (line + 1) * 76 // lines)
            cv2.putText(label, words, place, int(rng.integers(5)), 3 / lines, ink, int(rng.integers(2, 4 + 6 // lines)))
        x, y = rng.integers(0, len(top) - side, 2)
        top[y : y + side, x : x + side] = cv2.resize(label, (side, side), interpolation=cv2.INTER_AREA)


def bare_top(rng: Generator, size: int) -> Picture:
    """Return paper, felt or wood, with nothing printed on it."""
    painters: list[Painter] = [_plain, _plain, _plain, _pile, _wood]
    shade = 1 if rng.random() < 0.8 else rng.uniform(0.1, 0.5)
    return np.asarray(np.clip(shade * painters[rng.integers(len(painters))](rng, size), 0, 255), np.uint8)


def _one_top(rng: Generator, size: int, labelled: bool = False) -> Picture:
    painters: list[Painter] = [_plain, _plain, _pile, _pile, _pile, _wood, _wood, _wood, _woven, _woven, _floral]
    top = np.asarray(np.clip(painters[rng.integers(len(painters))](rng, size), 0, 255), np.uint8)
    for printer, chance in ((_print_text, 0.12), (_print_dots, 0.06), (_print_keys, 0.05), (_print_scraps, 0.3)):
        if rng.random() < chance:
            printer(rng, top, any_colour(rng).tolist())
    if labelled:
        _print_labels(rng, top)
    degrees = rng.uniform(0, 360) * (rng.random() < 0.85)
    turn = cv2.getRotationMatrix2D((size / 2, size / 2), degrees, rng.uniform(0.8, 1.3))
    return np.asarray(cv2.warpAffine(top, turn, (size, size), borderMode=cv2.BORDER_REFLECT), np.uint8)


def table_top(rng: Generator, size: int, labelled: bool = False) -> Picture:
    """Return a table, sometimes with a mat or tray on part of it."""
    top = _one_top(rng, size, labelled)
    if rng.random() < 0.2:
        part = np.zeros((size, size), np.uint8)
        if rng.random() < 0.5:
            cv2.circle(part, rng.integers(0, size, 2).tolist(), int(size * rng.uniform(0.3, 0.7)), (1,), -1)
        else:
            cv2.fillPoly(part, [rng.integers(-size, 2 * size, (4, 2)).astype(np.int32)], (1,))
        cv2.copyTo(_one_top(rng, size), part, top)
    return top


def reflectance(top: Picture) -> Floats:
    return np.asarray(cv2.LUT(top, np.linspace(0.03, 0.97, 256, dtype=np.float32) ** 2), np.float32)

"""Dice as makers make them: with pips, numerals, logos or colours."""

import cv2
import numpy as np
from numpy.random import Generator

from training.scenes import artwork
from training.scenes.geometry import Shape
from training.scenes.pieces import BRIGHT, PAINTS, PIPS, TOP, any_paint, mark, paint, plain
from training.scenes.tracer import SIGN_PX, Finish
from vision.pictures import Floats, scaled

PALE = ["white", "ivory", "wood", "yellow", "orange", "pink"]
BODIES = ["white"] * 9 + ["ivory", "ivory", "wood", "red", "red", "red", "black", "black", "blue", "yellow", *PAINTS]
ANY = "any"
BODIES += [ANY] * 18
LUMINANCE = np.array([0.07, 0.72, 0.21], np.float32)  # of blue, green and red


def cube(rng: Generator) -> Shape:
    rounding = float(rng.choice([rng.uniform(0.03, 0.2), rng.uniform(0.15, 0.55)]))
    if rng.random() < 0.45:
        return Shape((1.0, 1.0, 1.0), rounding / 3, rounding / 3, float(rng.uniform(1.27, 1.55)))
    return Shape((1.0, 1.0, 1.0), rounding, rounding)


def _usual_ink(rng: Generator, name: str) -> Floats:
    """Most makers choose an ink that stands out from the body."""
    if name in PALE and (name in ("white", "ivory") or rng.random() < 0.7):
        return paint(rng, "black") if rng.random() < 0.8 else paint(rng, "red", "blue", "green", "brown", "grey")
    if name in ("red", "green", "grey", "blue") and rng.random() < 0.25:
        return paint(rng, "black")
    return paint(rng, "white", "white", "white", "ivory", "yellow" if name not in PALE else "white")


def _any_body_and_ink(rng: Generator) -> tuple[Floats, Floats]:
    """Each is drawn without regard to the other. Now and then they differ in hue alone."""
    body, ink = (paint(rng) if rng.random() < 0.5 else any_paint(rng) for _ in range(2))
    if rng.random() < 0.2:
        ink = np.minimum(ink * (body @ LUMINANCE) / (ink @ LUMINANCE), 0.92)
    return body, ink


def plastic(rng: Generator, name: str) -> Finish:
    body, ink = _any_body_and_ink(rng) if name == ANY else (paint(rng, name), _usual_ink(rng, name))
    if rng.random() < 0.12:  # faded, or never inked
        ink += (body - ink) * np.float32(rng.uniform(0, 0.8))
    return plain(rng, body, ink)._replace(
        dent=float(rng.uniform(0, 1.2)),
        ring=float(rng.random() < 0.03),
        mottle=float(rng.exponential(0.03) + (rng.random() < (0.06 if name in PALE else 0.25)) * rng.uniform(0, 0.55)),
        marbling=float((name not in PALE and rng.random() < 0.15) * rng.uniform(0.03, 0.35)),
        wear=float((rng.random() < 0.15) * rng.uniform(0, 0.4)),
        glow=float((name in (*BRIGHT, ANY) and rng.random() < 0.3) * rng.uniform(0.2, 1.2)),
    )


def _faces(rng: Generator, value: int) -> list[int]:
    """Return the number on each face, with the value on top."""
    others = rng.permutation([v for v in (1, 2, 3) if v not in (value, 7 - value)]).tolist()
    first, second = (int(rng.choice([v, 7 - v])) for v in others)
    return [first, 7 - first, second, 7 - second, value, 7 - value]


def with_pips(rng: Generator, value: int, shape: Shape) -> Finish:
    finish = plastic(rng, name := str(rng.choice(BODIES)))
    widest = min(0.56, shape.ball - 0.83) if shape.ball < 2 else 0.69 - 0.3 * shape.edge
    pitch = rng.triangular(0.32, widest - 0.06, widest)
    radius = min(rng.triangular(0.09, 0.2, 0.3), pitch * rng.uniform(0.48, 0.6))
    big_one = rng.uniform(1.1, 2.8) if rng.random() < 0.3 else 1.0
    columns, rows = rng.uniform(0.72, 1.0) if rng.random() < 0.4 else 1.0, rng.uniform(1, 1.15)
    red_faces = [[], [1], [1, 4]][rng.choice(3, p=[0.7, 0.15, 0.15])] if name in ("white", "ivory") else []
    big_four, one_is_blue = rng.uniform(1, 1.25), name == "white" and rng.random() < 0.05
    for face, number in enumerate(_faces(rng, value)):
        wide, tall = (pitch * columns, pitch * rows) if number == 6 else (pitch * rng.choice([-1, 1]), pitch)
        if number in (2, 3, 4) and rng.random() < 0.2:
            wide, tall = wide * (closer := rng.uniform(0.9 if number == 3 else 0.65, 1)), tall * closer
        if number == 2 and rng.random() < 0.08:
            wide, tall = 0, max(tall * rng.uniform(0.6, 1), 1.15 * radius)
        size = min(radius * big_one, 0.54) if number == 1 else radius * (big_four if number in red_faces else 1)
        pips = [(a * wide + rng.normal(0, 0.012), b * tall + rng.normal(0, 0.012), size) for a, b in PIPS[number]]
        mark(finish, face, pips)
        if number in red_faces or (number == 1 and one_is_blue):
            finish.inks[face] = paint(rng, "red" if number in red_faces else "blue")
    return finish


def signs(rng: Generator, texts: list[str]) -> Floats:
    """Return the ink on six faces that each bear a short text."""
    face, bolder, height = artwork.font(rng), int(rng.choice([0, 0, 1, 2])), rng.uniform(0.36, 0.8) * SIGN_PX
    narrow, six_has = rng.uniform(0.85, 1.15), rng.choice(["", "", "_", "."])
    one_is_a_stroke = rng.random() < 0.4
    inks = np.zeros((6, SIGN_PX, SIGN_PX), np.float32)
    for ink, text in zip(inks, texts, strict=True):
        sign = artwork.lettering(text + "." * (text == "6" and six_has == "."), face, bolder)
        if text == "1" and one_is_a_stroke:
            sign = np.full((48, int(rng.integers(4, 13))), 255, np.uint8)
        if text == "6" and six_has == "_":
            sign = np.pad(sign, ((0, 10), (0, 0)))
            sign[-5:] = 255
        rows, columns = round(height), int(np.clip(height * narrow * sign.shape[1] / len(sign), 3, 0.8 * SIGN_PX))
        top, left = (SIGN_PX - rows) // 2, (SIGN_PX - columns) // 2
        ink[top : top + rows, left : left + columns] = cv2.resize(sign, (columns, rows), interpolation=cv2.INTER_AREA)
    return inks / 255


def with_numerals(rng: Generator, value: int) -> Finish:
    finish = plastic(rng, str(rng.choice([*BODIES[5:], *BRIGHT])))
    return finish._replace(signs=signs(rng, [str(number) for number in _faces(rng, value)]))


def with_logo(rng: Generator, shape: Shape) -> Finish:
    """A crest, a symbol or a letter stands in place of the top face's number."""
    finish, logo = with_pips(rng, int(rng.choice([1, 6])), shape), artwork.logo(rng)
    logo = scaled(logo, rng.uniform(0.5, 0.85) * SIGN_PX / max(logo.shape))
    top, left = ((SIGN_PX - side) // 2 for side in logo.shape)
    inks = np.zeros((6, SIGN_PX, SIGN_PX), np.float32)
    inks[TOP, top : top + logo.shape[0], left : left + logo.shape[1]] = logo / 255
    finish.spots[TOP] = 0
    return finish._replace(signs=inks)


def with_colours(rng: Generator, painted: bool) -> Finish:
    body = paint(rng, "white", "white", "wood", "ivory")
    finish, radius = plain(rng, body, body), rng.uniform(1.3, 2.0) if painted else rng.uniform(0.55, 0.82)
    for face, name in enumerate(rng.permutation(BRIGHT)):
        mark(finish, face, [(0, 0, radius)])
        finish.inks[face] = paint(rng, name if rng.random() < 0.95 else "pink")
    return finish

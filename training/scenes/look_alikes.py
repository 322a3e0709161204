"""Solid things that get mistaken for dice and marbles."""

import numpy as np
from numpy.random import Generator

from training.scenes import artwork, dice
from training.scenes.geometry import Shape
from training.scenes.pieces import BRIGHT, CORNERS, PIPS, TOP, mark, paint, plain
from training.scenes.tracer import SIGN_PX, Finish

Thing = tuple[Shape, Finish]
DOMINO_PIPS = PIPS | {0: [], 7: [*PIPS[6], (0, 0)], 8: [*PIPS[6], (0, 1), (0, -1)], 9: [*PIPS[5], (0, 1), (0, -1)]}
DOMINO_PIPS[9] += [(1, 0), (-1, 0)]
SKINS = ((0.28, 0.38, 0.62), (0.12, 0.22, 0.42), (0.035, 0.06, 0.13), (0.38, 0.48, 0.7))


def disc(rng: Generator) -> Thing:
    """A counter or coin, or a shirt button."""
    thickness = float(rng.uniform(0.08, 0.3))
    finish = plain(rng, paint(rng), paint(rng, "black", "brown"))._replace(mottle=float(rng.exponential(0.08)))
    if rng.random() < 0.6:
        apart, radius = rng.uniform(0.17, 0.3), rng.uniform(0.07, 0.14)
        mark(finish, TOP, [(a * apart, b * apart, radius) for a, b in PIPS[int(rng.choice([2, 4]))]])
    elif rng.random() < 0.3:
        finish = finish._replace(signs=dice.signs(rng, [str(rng.choice([1, 2, 5, 10, 20, 50]))] * 6))
    return Shape((1.0, 1.0, thickness), 1.0, thickness * float(rng.uniform(0.1, 0.9))), finish


def button(rng: Generator) -> Thing:
    """A button or a toy's wheel: flat, with holes or a hub."""
    finish, thickness = plain(rng, paint(rng), paint(rng, "black", "grey", "white")), float(rng.uniform(0.1, 0.4))
    holes = [(a * 0.25, b * 0.25, 0.13) for a, b in PIPS[int(rng.choice([2, 4]))]]
    mark(finish, TOP, holes if rng.random() < 0.6 else [(0, 0, rng.uniform(0.2, 0.7))])
    return Shape((1.0, 1.0, thickness), 1.0, thickness / 3), finish._replace(ring=float(rng.integers(2)))


def domino(maker: Generator, rng: Generator) -> Thing:
    """The maker decides what a whole set has in common."""
    body = paint(maker, "white", "ivory", "ivory", "wood")
    ink = paint(maker, "black", "black", "black", "black", "red", "blue", "green")
    if maker.random() < 0.35:
        body, ink = paint(maker, "black", "black", *BRIGHT), paint(maker, "white")
    finish, pitch, most = plain(maker, body, ink), maker.uniform(0.42, 0.64), maker.choice([6, 6, 9])
    radius, middle = min(maker.uniform(0.12, 0.25), pitch / 2.1), maker.uniform(0.95, 1.1)
    halves = [(side * middle, DOMINO_PIPS[int(rng.integers(most + 1))]) for side in (-1, 1)]
    pin = [(0.0, 0.0, maker.uniform(0.08, 0.16))] * (maker.random() < 0.3)
    mark(finish, TOP, [(side + b * pitch, a * pitch, radius) for side, pips in halves for a, b in pips] + pin)
    shape = Shape((2.0, 1.0, maker.uniform(0.22, 0.5)), maker.uniform(0.08, 0.3), maker.uniform(0.04, 0.08))
    return shape, finish._replace(bar=float(maker.uniform(0.03, 0.13)), dent=float(maker.uniform(0, 0.8)))


def card(rng: Generator) -> Thing:
    body = paint(rng, *BRIGHT, "white")
    return Shape((rng.uniform(1.3, 1.6), 1.0, 0.02), rng.uniform(0.01, 0.12), 0.01), plain(rng, body, body)


def oddment(rng: Generator) -> Thing:
    """A pen, a rubber or a memory stick: long, and perhaps with marks in no order."""
    half = (float(rng.uniform(1.6, 7)), float(rng.uniform(0.3, 1.2)), float(rng.uniform(0.3, 0.9)))
    edge = min(half) * float(rng.uniform(0.1, 1))
    finish = plain(rng, paint(rng), paint(rng))._replace(mottle=float(rng.exponential(0.12)))
    mark(finish, TOP, [(*(rng.uniform(-1, 1, 2) * half[:2]), rng.uniform(0.05, 0.3)) for _ in range(rng.integers(8))])
    return Shape(half, max(edge, half[1] * float(rng.random())), edge), finish


def plug(rng: Generator) -> Thing:
    """The metal end of a lead, or a socket: square, with square holes side by side."""
    finish, holes = (
        plain(rng, paint(rng, "grey", "white"), paint(rng, "black")),
        np.zeros((6, SIGN_PX, SIGN_PX), np.float32),
    )
    wide, tall, apart, along = (int(rng.integers(*span)) for span in ((2, 5), (2, 7), (6, 11), (16, 30)))
    for middle in (24 - apart, 24 + apart):
        holes[TOP, middle - wide : middle + wide, along - tall : along + tall] = 1
    return Shape((rng.uniform(1, 1.3), 1.0, rng.uniform(0.2, 0.4)), 0.06, 0.05), finish._replace(signs=holes)


def brick(rng: Generator) -> Thing:
    """A toy brick, whose studs are its own colour."""
    body, long = paint(rng, *BRIGHT, "white", "grey", "black"), int(rng.choice([2, 2, 3, 4]))
    finish = plain(rng, body, body * np.float32(rng.uniform(0.85, 1.1)))
    mark(finish, TOP, [(a - (long - 1) / 2, b, 0.3) for a in range(long) for b in (-0.5, 0.5)])
    return Shape((long / 2, 1.0, rng.uniform(0.2, 0.6)), 0.03, 0.03), finish._replace(dent=-float(rng.uniform(0.3, 1)))


def tile(rng: Generator) -> Thing:
    """A letter tile or a key."""
    finish = dice.plastic(rng, str(rng.choice(dice.BODIES)))
    texts = rng.choice(list(artwork.LETTERS), 6).tolist()
    height = float(rng.uniform(0.1, 0.45))
    return Shape((1.0, 1.0, height), rng.uniform(0.1, 0.3), 0.1), finish._replace(signs=dice.signs(rng, texts))


def lid(rng: Generator) -> Thing:
    """A box or a charger, with screws too small and too far out to be pips."""
    finish, out = plain(rng, paint(rng, "white", "black", "grey", "wood"), paint(rng)), rng.uniform(0.78, 0.9)
    mark(finish, TOP, [(a * out, b * out, rng.uniform(0.03, 0.06)) for a, b in CORNERS[: rng.choice([0, 2, 4])]])
    return Shape((rng.uniform(1, 1.3), 1.0, rng.uniform(0.1, 0.9)), rng.uniform(0.1, 0.4), 0.08), finish


def finger(rng: Generator, skin: int) -> Thing:
    body = np.array(SKINS[skin], np.float32) * np.float32(rng.uniform(0.85, 1.1))
    finish = plain(rng, body, body * np.float32(1.25))._replace(gloss=0.05, shine=10.0, mottle=0.04)
    mark(finish, TOP, [(3.5, 0, 0.33)])
    return Shape((4.0, 0.52, 0.5), 0.52, 0.48), finish

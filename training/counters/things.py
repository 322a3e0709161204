"""The things that people count with. Each is about 2 units wide."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from PIL import Image

from training.scenes import artwork
from training.scenes.arrangement import BALL
from training.scenes.geometry import Shape
from training.scenes.pieces import PIPS, TOP, any_paint, mark, paint, plain
from training.scenes.tables import noise
from training.scenes.tracer import Finish
from vision.pictures import Floats

FACE_PX = 64
METALS = ((0.07, 0.16, 0.45), (0.5, 0.5, 0.5), (0.1, 0.4, 0.55), (0.04, 0.08, 0.16), (0.3, 0.38, 0.42))
BEANS = ((0.012, 0.012, 0.13), (0.6, 0.74, 0.8), (0.18, 0.3, 0.5), (0.015, 0.015, 0.02), (0.05, 0.25, 0.15))
_from_the_middle = np.hypot(*np.mgrid[-1 : 1 : FACE_PX * 1j, -1 : 1 : FACE_PX * 1j]).astype(np.float32)


class Thing(NamedTuple):
    shape: Shape
    finish: Finish
    scale: Floats
    """Along its own three axes."""

    @property
    def half_sides(self) -> Floats:
        return np.asarray(self.scale * self.shape.half)

    @property
    def is_flat(self) -> bool:
        """Another can lie partly on it."""
        return bool(self.half_sides[2] < self.half_sides[1] / 5)


Box = Callable[[], Thing]
"""Gives one more of a set."""


def _colours(rng: Generator) -> Callable[[], Floats]:
    colours = [paint(rng) if rng.random() < 0.75 else any_paint(rng) for _ in range(rng.choice([1, 1, 2, 4, 5]))]
    return lambda: colours[rng.integers(len(colours))]


def _disc(rng: Generator, thinnest: float, thickest: float) -> Shape:
    half_height = float(rng.uniform(thinnest, thickest))
    return Shape((1.0, 1.0, half_height), 1.0, half_height * float(rng.uniform(0.2, 0.95)) ** 2)


def _surface(rng: Generator) -> Finish:
    finish = plain(rng, paint(rng), paint(rng))
    return finish._replace(gloss=finish.gloss * float(rng.random()) ** 2, mottle=float(rng.exponential(0.015)))


def _painted(finish: Finish, body: Floats, ink: Floats, face: Floats | None = None) -> Finish:
    """`face` holds how much ink there is on each part of the top."""
    finish = finish._replace(body=np.asarray(body, np.float32), inks=np.tile(ink, (6, 1)).astype(np.float32))
    if face is None:
        return finish
    signs = np.zeros((6, FACE_PX, FACE_PX), np.float32)
    signs[TOP] = np.clip(face, 0, 1)
    return finish._replace(signs=signs)


def _grooves(rng: Generator, count: int) -> Floats:
    radii = np.linspace(rng.uniform(0.7, 0.92), rng.uniform(0.15, 0.45), count)[:, None, None]
    return np.asarray((np.abs(_from_the_middle - radii) < rng.uniform(0.025, 0.07)).sum(0), np.float32)


def _size(rng: Generator, spread: float) -> Floats:
    return np.full(3, np.exp(rng.uniform(-spread, spread)))


def plastic_counters(rng: Generator) -> Box:
    colour, shape, finish = _colours(rng), _disc(rng, 0.04, 0.16), _surface(rng)
    rim = _grooves(rng, int(rng.random() < 0.15))
    return lambda: Thing(shape, _painted(finish, body := colour(), body * 0.6, rim), np.ones(3))


def checkers(rng: Generator) -> Box:
    colour, shape, finish = _colours(rng), _disc(rng, 0.17, 0.32), _surface(rng)
    grooves, shade = _grooves(rng, int(rng.integers(5))), rng.uniform(0.3, 0.85)
    return lambda: Thing(shape, _painted(finish, body := colour(), body * shade, grooves), np.ones(3))


def buttons(rng: Generator) -> Box:
    colour, shape, finish, spread = _colours(rng), _disc(rng, 0.06, 0.22), _surface(rng), rng.uniform(0.05, 0.3)

    def button() -> Thing:
        rim = _grooves(rng, int(rng.random() < 0.5)) * rng.uniform(0.1, 0.5)
        holed = _painted(finish, body := colour(), body * rng.uniform(0, 0.2), rim)
        holed, apart = holed._replace(spots=holed.spots.copy()), rng.uniform(0.15, 0.3)
        radius = apart * rng.uniform(0.35, 0.65)
        mark(holed, TOP, [(a * apart, b * apart, radius) for a, b in PIPS[int(rng.choice([2, 4]))]])
        return Thing(shape, holed, _size(rng, spread))

    return button


@cache
def _coin_faces() -> list[Floats]:
    """Photographs of coins, as how dark each part is."""
    faces = []
    for folder in ("*/coins", "japanese"):
        for path in artwork.debian_files("tuxpaint-stamps-default", f"tuxpaint/stamps/symbols/money/{folder}/*.png"):
            coin = Image.open(path).convert("RGBA")
            grey = np.array(coin.crop(coin.getbbox()).convert("L").resize((FACE_PX, FACE_PX)), np.float32)
            darkest, lightest = np.percentile(grey[_from_the_middle < 0.9], (2, 98))
            faces.append(np.clip((lightest - grey) / (lightest - darkest), 0, 1))
    return faces


def _relief(rng: Generator) -> Floats:
    if rng.random() < 0.7:
        face = _coin_faces()[rng.integers(len(_coin_faces()))]
        return np.asarray((face if rng.random() < 0.6 else 1 - face) ** rng.uniform(0.6, 1.6), np.float32)
    design = noise(rng, FACE_PX, rng.uniform(3, 9)) * (_from_the_middle < rng.uniform(0.6, 0.9))
    return np.asarray(0.3 + rng.uniform(0.1, 0.4) * design + 0.5 * _grooves(rng, 1), np.float32)


def coins(rng: Generator) -> Box:
    shape, finish, spread = _disc(rng, 0.05, 0.12), _surface(rng), rng.choice([0, 0.12, 0.25])
    metals, depth = rng.permutation(METALS)[: rng.integers(1, 5)], rng.uniform(0.35, 0.9)

    def coin() -> Thing:
        metal, face = rng.choice(metals) * np.exp(rng.normal(0.2, 0.3) + rng.normal(0, 0.06, 3)), _relief(rng)
        ink = metal * (1 - depth)
        if rng.random() < 0.15:  # of two metals
            ink = rng.choice(METALS) * rng.uniform(0.3, 1)
            face = np.abs((_from_the_middle < rng.uniform(0.6, 0.75)) - face * 0.6)
        elif rng.random() < 0.4:  # polished, so that it mirrors the light unevenly
            face = face + rng.uniform(0.1, 0.3) * noise(rng, FACE_PX, rng.uniform(20, 60))
        return Thing(shape, _painted(finish, metal, ink, face), _size(rng, spread))

    return coin


def beans(rng: Generator) -> Box:
    """Some are as round as peas or tablets."""
    skin = rng.choice(BEANS)
    colour = _colours(rng) if rng.random() < 0.4 else lambda: skin * rng.uniform(0.8, 1.1)
    length, height = rng.uniform(1.4, 2.2) if rng.random() < 0.85 else 1, rng.uniform(0.55, 0.85)
    shape = BALL if rng.random() < 0.75 else Shape((1.0, 1.0, 1.0), rng.uniform(0.8, 1), rng.uniform(0.4, 0.8))
    finish = plain(rng, paint(rng), paint(rng))._replace(mottle=float(rng.exponential(0.07)))
    sides = np.array([length, 1, height]) / np.sqrt(length)
    return lambda: Thing(shape, _painted(finish, body := colour(), body), sides * _size(rng, 0.13))


BOXES = {plastic_counters: 0.22, coins: 0.3, buttons: 0.15, checkers: 0.11, beans: 0.22}
"""How often each sort is drawn."""


def any_box(rng: Generator) -> Box:
    return list(BOXES)[rng.choice(len(BOXES), p=list(BOXES.values()))](rng)

"""Vectors, and the distance to a shape, compiled for the ray marcher."""

import math
from typing import NamedTuple, TypeVar, cast

from numba import njit

from vision.pictures import Floats

F = TypeVar("F")
Vector = tuple[float, float, float]
NO_BALL = 99.0


def compiled(function: F) -> F:
    return cast(F, njit(cache=True, fastmath=True, error_model="numpy")(function))


def inlined(function: F) -> F:
    return cast(F, njit(inline="always", fastmath=True, error_model="numpy")(function))


class Shape(NamedTuple):
    """A rounded box cut by a ball. Dice, discs, dominoes, pens and marbles are all such shapes."""

    half: Vector
    corner: float
    edge: float
    ball: float = NO_BALL


@inlined
def unit(v: Vector) -> Vector:
    k = 1 / math.sqrt(dot(v, v) + 1e-12)
    return v[0] * k, v[1] * k, v[2] * k


@inlined
def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inlined
def step(p: Vector, d: Vector, t: float) -> Vector:
    return p[0] + t * d[0], p[1] + t * d[1], p[2] + t * d[2]


@inlined
def vector(a: Floats) -> Vector:
    return float(a[0]), float(a[1]), float(a[2])


@inlined
def apply(rows: tuple[Vector, Vector, Vector], v: Vector) -> Vector:
    return dot(rows[0], v), dot(rows[1], v), dot(rows[2], v)


@inlined
def rows_of(m: Floats) -> tuple[Vector, Vector, Vector]:
    return vector(m[0]), vector(m[1]), vector(m[2])


@inlined
def _rounded(a: float, b: float, radius: float) -> float:
    a, b = a + radius, b + radius
    return (math.sqrt(a * a + b * b) if min(a, b) > 0 else max(a, b)) - radius


@compiled
def distance(shape: Shape, p: Vector) -> float:
    outline = _rounded(abs(p[0]) - shape.half[0], abs(p[1]) - shape.half[1], shape.corner)
    box = _rounded(outline, abs(p[2]) - shape.half[2], shape.edge)
    return box if shape.ball >= NO_BALL else _rounded(box, math.sqrt(dot(p, p)) - shape.ball, 0.04)


@inlined
def normal(shape: Shape, p: Vector) -> Vector:
    here = distance(shape, p)
    return unit((
        distance(shape, (p[0] + 0.01, p[1], p[2])) - here,
        distance(shape, (p[0], p[1] + 0.01, p[2])) - here,
        distance(shape, (p[0], p[1], p[2] + 0.01)) - here,
    ))  # fmt: skip


@inlined
def march(shape: Shape, origin: Vector, ray: Vector) -> float:
    """Return how far along the ray the shape is, or -1."""
    nearest, reach = -dot(origin, ray), min(math.sqrt(dot(shape.half, shape.half)), shape.ball)
    t = nearest - reach
    for _ in range(24):
        gap = distance(shape, step(origin, ray, t))
        if gap < 0.012:
            return t
        t += gap
        if t > nearest + reach:
            break
    return -1.0

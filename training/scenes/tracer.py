"""A small ray marcher for rounded solids on a flat table, with soft shadows and highlights."""

import math
from typing import NamedTuple, TypeVar, cast

import numpy as np
from numba import njit

from vision.pictures import Floats

F = TypeVar("F")
Vector = tuple[float, float, float]
Box = tuple[int, int, int, int]
TABLE = -1
SPOTS_PER_FACE = 14


def compiled(function: F) -> F:
    return cast(F, njit(cache=True, fastmath=True)(function))


def inlined(function: F) -> F:
    return cast(F, njit(inline="always", fastmath=True)(function))


class Shape(NamedTuple):
    """A rounded box cut by a ball. Dice, discs, dominoes, pens and marbles are all such shapes."""

    half: Vector
    corner: float
    edge: float
    ball: float = 99.0


class Finish(NamedTuple):
    body: Floats
    spots: Floats  # face, spot, (u, v, radius); the faces are +x -x +y -y +z -z
    inks: Floats  # face, colour
    gloss: float
    shine: float
    dent: float = 0.0
    ring: float = 0.0
    mottle: float = 0.0
    wear: float = 0.0
    seam: float = 0.0
    glow: float = 0.0
    bar: float = 0.0


class Solid(NamedTuple):
    shape: Shape
    finish: Finish
    centre: Floats
    to_local: Floats


class View(NamedTuple):
    """The ray of pixel (x, y) runs from the eye through corner + x * across + y * down."""

    eye: Floats
    corner: Floats
    across: Floats
    down: Floats


class Surfaces(NamedTuple):
    """What each pixel sees."""

    owner: Floats
    point: Floats
    normal: Floats
    albedo: Floats
    material: Floats  # gloss, shine, glow
    exposed: Floats  # how much of the sky, then of each lamp, reaches the point


@inlined
def _unit(v: Vector) -> Vector:
    k = 1 / math.sqrt(_dot(v, v) + 1e-12)
    return v[0] * k, v[1] * k, v[2] * k


@inlined
def _dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inlined
def _step(p: Vector, d: Vector, t: float) -> Vector:
    return p[0] + t * d[0], p[1] + t * d[1], p[2] + t * d[2]


@inlined
def _vector(a: Floats) -> Vector:
    return float(a[0]), float(a[1]), float(a[2])


@inlined
def _apply(rows: tuple[Vector, Vector, Vector], v: Vector) -> Vector:
    return _dot(rows[0], v), _dot(rows[1], v), _dot(rows[2], v)


@inlined
def _rows(m: Floats) -> tuple[Vector, Vector, Vector]:
    return _vector(m[0]), _vector(m[1]), _vector(m[2])


@inlined
def _rounded(a: float, b: float, radius: float) -> float:
    a, b = a + radius, b + radius
    return math.sqrt(max(a, 0.0) ** 2 + max(b, 0.0) ** 2) + min(max(a, b), 0.0) - radius


@compiled
def _distance(shape: Shape, p: Vector) -> float:
    outline = _rounded(abs(p[0]) - shape.half[0], abs(p[1]) - shape.half[1], shape.corner)
    box = _rounded(outline, abs(p[2]) - shape.half[2], shape.edge)
    return _rounded(box, math.sqrt(_dot(p, p)) - shape.ball, 0.04)


@inlined
def _normal(shape: Shape, p: Vector) -> Vector:
    here = _distance(shape, p)
    return _unit((
        _distance(shape, (p[0] + 0.01, p[1], p[2])) - here,
        _distance(shape, (p[0], p[1] + 0.01, p[2])) - here,
        _distance(shape, (p[0], p[1], p[2] + 0.01)) - here,
    ))  # fmt: skip


@inlined
def _march(shape: Shape, origin: Vector, ray: Vector) -> float:
    """Return how far along the ray the shape is, or -1."""
    nearest, reach = -_dot(origin, ray), min(math.sqrt(_dot(shape.half, shape.half)), shape.ball)
    t = nearest - reach
    for _ in range(24):
        gap = _distance(shape, _step(origin, ray, t))
        if gap < 0.012:
            return t
        t += gap
        if t > nearest + reach:
            break
    return -1.0


@inlined
def _spot(spots: Floats, face: int, u: float, v: float) -> Vector:
    """Return the offset from the nearest spot, and its length, in radii of that spot."""
    best = (0.0, 0.0, 99.0)
    for k in range(SPOTS_PER_FACE):
        radius = spots[face, k, 2]
        if radius == 0:
            break
        du, dv = (u - spots[face, k, 0]) / radius, (v - spots[face, k, 1]) / radius
        if du * du + dv * dv < best[2]:
            best = (du, dv, du * du + dv * dv)
    return best[0], best[1], math.sqrt(best[2])


@compiled
def draw(solid: Solid, index: int, view: View, box: Box, noise: Floats, seen: Surfaces) -> None:
    """Put the solid into the pixels of the box where nothing is in front of it."""
    shape, finish, spots = solid.shape, solid.finish, solid.finish.spots
    to_local, to_world = _rows(solid.to_local), _rows(solid.to_local.T)
    eye, centre = _vector(view.eye), _vector(solid.centre)
    corner, across, down = _vector(view.corner), _vector(view.across), _vector(view.down)
    origin = _apply(to_local, _step(eye, centre, -1.0))
    for y in range(box[1], box[3]):
        for x in range(box[0], box[2]):
            ray = _step(_step(_step(corner, across, x), down, y), eye, -1.0)
            local = _apply(to_local, ray)
            t = _march(shape, origin, _unit(local))
            point = _step(eye, ray, t / math.sqrt(_dot(local, local)))
            if t < 0 or point[2] < seen.point[y, x, 2]:
                continue
            p = _step(origin, _unit(local), t)
            n = _normal(shape, p)
            rx, ry, rz = abs(p[0]) / shape.half[0], abs(p[1]) / shape.half[1], abs(p[2]) / shape.half[2]
            axis = 2 if rz >= max(rx, ry) else 0 if rx > ry else 1
            face, u, v = 2 * axis + (p[axis] < 0), p[(axis + 1) % 3], p[(axis + 2) % 3]
            grain = noise[int(u * 20 + 9 * face + 17 * index) % 64, int(v * 20 + 31 * index) % 64]
            du, dv, far = _spot(spots, face, u, v)
            ink = min(max((1 - far) * 7 + 0.5, 0.0), 1.0) * (1 - finish.wear * max(grain, 0.0))
            if 0.4 < far < 0.7:
                ink *= 1 - finish.ring
            if far < 1:
                a, b = -du * finish.dent, -dv * finish.dent
                n = _step(n, (0.0, a, b) if axis == 0 else (b, 0.0, a) if axis == 1 else (a, b, 0.0), 1.0)
            elif finish.glow > 0:
                ink = 0.07 * finish.glow * (_spot(spots, face ^ 1, u * 1.2 + 0.2, v * 1.2)[2] < 1)
            if abs(p[0]) < finish.bar and abs(p[1]) < 0.85:
                ink = 1.0
            shade = max(1 + finish.mottle * grain, 0.1) * (1 - finish.seam * (abs(p[0]) < 0.04))
            n = _unit(_apply(to_world, n))
            seen.owner[y, x] = index
            for c in range(3):
                seen.point[y, x, c], seen.normal[y, x, c] = point[c], n[c]
                seen.albedo[y, x, c] = finish.body[c] * shade * (1 - ink) + finish.inks[face, c] * ink
            seen.material[y, x, 0], seen.material[y, x, 1] = (
                finish.gloss * max(1 + 2 * finish.wear * grain, 0.0),
                finish.shine,
            )
            seen.material[y, x, 2] = finish.glow * (1 - ink)


@compiled
def cast_shadow(solid: Solid, index: int, lamps: Floats, box: Box, seen: Surfaces) -> None:
    """Darken what the solid hides from the sky and the lamps (direction, colour, softness)."""
    shape, to_local, centre = solid.shape, _rows(solid.to_local), _vector(solid.centre)
    reach = min(math.sqrt(_dot(shape.half, shape.half)), shape.ball)
    height = min(shape.half[2], 1.0)
    for lamp in range(-1, len(lamps)):
        ray, soft = _unit(_apply(to_local, _vector(lamps[lamp]))), lamps[lamp, 6]
        for y in range(box[1], box[3]):
            for x in range(box[0], box[2]):
                if seen.owner[y, x] == index:
                    continue
                point = (seen.point[y, x, 0], seen.point[y, x, 1], seen.point[y, x, 2])
                p = _apply(to_local, _step(point, centre, -1.0))
                if lamp < 0:
                    if _dot(p, p) < (reach + 1.5) ** 2:
                        seen.exposed[y, x, 0] *= 1 - 0.65 * max(1 - _distance(shape, p) / (1.5 * height), 0.0) ** 2
                    continue
                nearest = -_dot(p, ray)
                if nearest < -reach or _dot(p, p) - nearest**2 > (reach + soft * max(nearest, 0.0) + 0.1) ** 2:
                    continue
                t, clear = 0.05, 1.0
                for _ in range(12):
                    gap = _distance(shape, _step(p, ray, t))
                    clear = min(clear, gap / (soft * t + 0.01))
                    t += max(gap, 0.25 * height)
                    if clear < -1 or t > nearest + reach:
                        break
                seen.exposed[y, x, lamp + 1] *= max(0.5 + 0.5 * clear, 0.0)


@compiled
def clear(view: View, gloss: float, seen: Surfaces) -> None:
    """Make every pixel see the table."""
    eye, corner, across, down = _vector(view.eye), _vector(view.corner), _vector(view.across), _vector(view.down)
    seen.owner[:] = TABLE
    seen.exposed[:] = 1
    for y in range(seen.owner.shape[0]):
        for x in range(seen.owner.shape[1]):
            ray = _step(_step(_step(corner, across, x), down, y), eye, -1.0)
            point, material = _step(eye, ray, -eye[2] / min(ray[2], -0.01)), (gloss, 30.0, 0.0)
            for c in range(3):
                seen.point[y, x, c], seen.normal[y, x, c], seen.material[y, x, c] = point[c], c == 2, material[c]
            seen.point[y, x, 2] = 0


@compiled
def light(view: View, sky: Floats, lamps: Floats, seen: Surfaces) -> Floats:
    """Return the linear light that reaches the camera."""
    picture, eye = np.empty_like(seen.albedo), _vector(view.eye)
    for y in range(picture.shape[0]):
        for x in range(picture.shape[1]):
            n = (seen.normal[y, x, 0], seen.normal[y, x, 1], seen.normal[y, x, 2])
            gloss, shine, glow = seen.material[y, x, 0], seen.material[y, x, 1], seen.material[y, x, 2]
            back = _unit(_step(eye, (seen.point[y, x, 0], seen.point[y, x, 1], seen.point[y, x, 2]), -1.0))
            ambient = seen.exposed[y, x, 0] * (0.65 + 0.35 * n[2]) + glow
            sheen = min(gloss, 1.0) * (0.03 + 0.4 * (1 - max(_dot(n, back), 0.0)) ** 4)
            for c in range(3):
                picture[y, x, c] = sky[c] * (ambient * seen.albedo[y, x, c] + sheen)
            for k in range(len(lamps)):
                lamp = (lamps[k, 0], lamps[k, 1], lamps[k, 2])
                facing = max(_dot(n, lamp), 0.0) * seen.exposed[y, x, k + 1]
                highlight = gloss * max(1 - (1 - _dot(n, _unit(_step(lamp, back, 1.0)))) * shine / 4, 0.0) ** 4
                for c in range(3):
                    picture[y, x, c] += lamps[k, 3 + c] * facing * (seen.albedo[y, x, c] + highlight)
    return picture

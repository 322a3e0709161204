"""A small ray marcher for rounded solids on a flat table, with soft shadows and highlights."""

import math
from typing import NamedTuple

import numpy as np

from training.scenes.geometry import (
    Shape,
    Vector,
    apply,
    compiled,
    distance,
    dot,
    inlined,
    march,
    normal,
    rows_of,
    step,
    unit,
    vector,
)
from vision.pictures import Floats

Box = tuple[int, int, int, int]
TABLE = -1
SPOTS_PER_FACE = 19
SIGN_PX = 48


class Finish(NamedTuple):
    body: Floats
    spots: Floats  # face, spot, (u, v, radius); the faces are +x -x +y -y +z -z
    inks: Floats  # face, colour
    signs: Floats  # face, v, u: ink that is not in spots, or one pixel of none
    gloss: float
    shine: float
    dent: float = 0.0
    ring: float = 0.0
    mottle: float = 0.0
    marbling: float = 0.0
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


@inlined
def _sign(signs: Floats, face: int, u: float, v: float) -> float:
    last = signs.shape[1] - 1
    row, column = int((v + 1) / 2 * last + 0.5), int((u + 1) / 2 * last + 0.5)
    return float(signs[face, min(max(row, 0), last), min(max(column, 0), last)])


@inlined
def _facing_axis(shape: Shape, p: Vector) -> int:
    x, y, z = abs(p[0]) / shape.half[0], abs(p[1]) / shape.half[1], abs(p[2]) / shape.half[2]
    if z >= max(x, y):
        return 2
    return 0 if x > y else 1


@inlined
def _within_face(axis: int, u: float, v: float) -> Vector:
    if axis == 0:
        return 0.0, u, v
    return (v, 0.0, u) if axis == 1 else (u, v, 0.0)


@compiled
def draw(solid: Solid, index: int, view: View, box: Box, noise: Floats, seen: Surfaces) -> None:
    """Put the solid into the pixels of the box where nothing is in front of it."""
    shape, finish, spots = solid.shape, solid.finish, solid.finish.spots
    to_local, to_world = rows_of(solid.to_local), rows_of(solid.to_local.T)
    eye, centre = vector(view.eye), vector(solid.centre)
    corner, across, down = vector(view.corner), vector(view.across), vector(view.down)
    origin = apply(to_local, step(eye, centre, -1.0))
    for y in range(box[1], box[3]):
        for x in range(box[0], box[2]):
            ray = step(step(step(corner, across, x), down, y), eye, -1.0)
            local = apply(to_local, ray)
            t = march(shape, origin, unit(local))
            point = step(eye, ray, t / math.sqrt(dot(local, local)))
            if t < 0 or point[2] < seen.point[y, x, 2]:
                continue
            p = step(origin, unit(local), t)
            n = normal(shape, p)
            axis = _facing_axis(shape, p)
            face, u, v = 2 * axis + (p[axis] < 0), p[(axis + 1) % 3], p[(axis + 2) % 3]
            grain = noise[int(u * 20 + 9 * face + 17 * index) % 64, int(v * 20 + 31 * index) % 64]
            du, dv, far = _spot(spots, face, u, v)
            ink = min(max((1 - far) * 7 + 0.5, 0.0), 1.0) * (1 - finish.wear * max(grain, 0.0))
            if 0.4 < far < 0.7:
                ink *= 1 - finish.ring
            if far < 1:
                n = step(n, _within_face(axis, -du * finish.dent, -dv * finish.dent), 1.0)
            elif finish.glow > 0:
                ink = 0.07 * finish.glow * (_spot(spots, face ^ 1, u * 1.2 + 0.2, v * 1.2)[2] < 1)
            if abs(p[0]) < finish.bar and abs(p[1]) < 0.82:
                ink = 1.0
            ink = max(ink, _sign(finish.signs, face, u, v), finish.marbling * max(grain, 0.0) ** 2 / 2)
            shade = max(1 + finish.mottle * grain, 0.1) * (1 - finish.seam * (abs(p[0]) < 0.04))
            n = unit(apply(to_world, n))
            seen.owner[y, x] = index
            for c in range(3):
                seen.point[y, x, c], seen.normal[y, x, c] = point[c], n[c]
                seen.albedo[y, x, c] = finish.body[c] * shade * (1 - ink) + finish.inks[face, c] * ink
            seen.material[y, x, 0] = finish.gloss * max(1 + 2 * finish.wear * grain, 0.0)
            seen.material[y, x, 1] = finish.shine
            seen.material[y, x, 2] = finish.glow * (1 - ink)


@compiled
def cast_shadow(solid: Solid, index: int, lamps: Floats, box: Box, seen: Surfaces) -> None:
    """Darken what the solid hides from the sky and the lamps (direction, colour, softness)."""
    shape, to_local, centre = solid.shape, rows_of(solid.to_local), vector(solid.centre)
    reach = min(math.sqrt(dot(shape.half, shape.half)), shape.ball)
    height = min(shape.half[2], 1.0)
    for lamp in range(-1, len(lamps)):
        ray, soft = unit(apply(to_local, vector(lamps[lamp]))), lamps[lamp, 6]
        for y in range(box[1], box[3]):
            for x in range(box[0], box[2]):
                if seen.owner[y, x] == index:
                    continue
                point = (seen.point[y, x, 0], seen.point[y, x, 1], seen.point[y, x, 2])
                p = apply(to_local, step(point, centre, -1.0))
                if lamp < 0:
                    if dot(p, p) < (reach + 1.5) ** 2:
                        seen.exposed[y, x, 0] *= 1 - 0.65 * max(1 - distance(shape, p) / (1.5 * height), 0.0) ** 2
                    continue
                nearest = -dot(p, ray)
                if nearest < -reach or dot(p, p) - nearest**2 > (reach + soft * max(nearest, 0.0) + 0.1) ** 2:
                    continue
                t, clear = 0.05, 1.0
                for _ in range(12):
                    gap = distance(shape, step(p, ray, t))
                    clear = min(clear, gap / (soft * t + 0.01))
                    t += max(gap, 0.25 * height)
                    if clear < -1 or t > nearest + reach:
                        break
                seen.exposed[y, x, lamp + 1] *= max(0.5 + 0.5 * clear, 0.0)


@compiled
def clear(view: View, gloss: float, seen: Surfaces) -> None:
    """Make every pixel see the table."""
    eye, corner, across, down = vector(view.eye), vector(view.corner), vector(view.across), vector(view.down)
    seen.owner[:] = TABLE
    seen.exposed[:] = 1
    for y in range(seen.owner.shape[0]):
        for x in range(seen.owner.shape[1]):
            ray = step(step(step(corner, across, x), down, y), eye, -1.0)
            point, material = step(eye, ray, -eye[2] / min(ray[2], -0.01)), (gloss, 30.0, 0.0)
            for c in range(3):
                seen.point[y, x, c], seen.normal[y, x, c], seen.material[y, x, c] = point[c], c == 2, material[c]
            seen.point[y, x, 2] = 0


@compiled
def light(view: View, sky: Floats, lamps: Floats, seen: Surfaces) -> Floats:
    """Return the linear light that reaches the camera."""
    picture, eye = np.empty_like(seen.albedo), vector(view.eye)
    for y in range(picture.shape[0]):
        for x in range(picture.shape[1]):
            n = (seen.normal[y, x, 0], seen.normal[y, x, 1], seen.normal[y, x, 2])
            gloss, shine, glow = seen.material[y, x, 0], seen.material[y, x, 1], seen.material[y, x, 2]
            back = unit(step(eye, (seen.point[y, x, 0], seen.point[y, x, 1], seen.point[y, x, 2]), -1.0))
            ambient = seen.exposed[y, x, 0] * (0.65 + 0.35 * n[2]) + glow
            sheen = min(gloss, 1.0) * (0.03 + 0.4 * (1 - max(dot(n, back), 0.0)) ** 4)
            for c in range(3):
                picture[y, x, c] = sky[c] * (ambient * seen.albedo[y, x, c] + sheen)
            for k in range(len(lamps)):
                lamp = (lamps[k, 0], lamps[k, 1], lamps[k, 2])
                facing = max(dot(n, lamp), 0.0) * seen.exposed[y, x, k + 1]
                highlight = gloss * max(1 - (1 - dot(n, unit(step(lamp, back, 1.0)))) * shine / 4, 0.0) ** 4
                for c in range(3):
                    picture[y, x, c] += lamps[k, 3 + c] * facing * (seen.albedo[y, x, c] + highlight)
    return picture

"""Points a camera at solids on a table, lights them, and adds what a cheap sensor adds."""

import itertools
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from training.scenes import tables, tracer
from training.scenes.tracer import Box, Solid, Surfaces, View
from vision.pictures import Floats, Picture

BOX_CORNERS = np.array(list(itertools.product((-1, 1), repeat=3)), np.float32)
CLEAR_BLUR = 0.7  # pixels; with less, a solid's edge is jagged, and a network could tell it from print by that


def _direction(off_vertical: float, bearing: float) -> Floats:
    lean = np.radians(off_vertical)
    return np.array([np.sin(lean) * np.cos(bearing), np.sin(lean) * np.sin(bearing), np.cos(lean)], np.float32)


def _lamp(rng: Generator, tint: Floats) -> list[float]:
    """Return a lamp's direction, colour and softness."""
    direction = _direction(rng.uniform(5, 66 if rng.random() < 0.75 else 80), rng.uniform(0, 2 * np.pi))
    return [*direction, *tint * rng.uniform(0.2, 1), rng.uniform(0.03, 0.5)]


class Studio:
    """Takes square pictures of `size` pixels. A piece, which is two units of table wide, spans about `piece_px`."""

    def __init__(
        self, rng: Generator, size: int, piece_px: float, most_tilt: float, most_stretch: float, is_clear: bool = False
    ) -> None:
        """A clear picture is sharp and clean, and mostly taken from straight above."""
        self.rng, self.size, self._piece_px, self.is_clear = rng, size, piece_px, is_clear
        self.half_width = size / piece_px
        self.exposes_for_the_table = False
        """The camera brings the table up to mid grey, which burns out the pieces on a dark one."""
        across, down = np.array([1.0, 0, 0]), np.array([0, 1.0, 0])
        if rng.random() < 0.7:  # some part of an overhead camera's view
            to_eye = _direction(rng.triangular(0, 12, 46) / (2 if is_clear else 1), rng.uniform(0, 2 * np.pi))
        else:  # a camera that leans; a steep lean is always towards the foot of the picture
            tilt = rng.uniform(0, most_tilt)
            to_eye = _direction(tilt, np.pi / 2 + rng.normal(0, 0.25 if tilt > 28 else 1.5))
            across = np.cross(down, to_eye) / np.linalg.norm(np.cross(down, to_eye))
            down = np.cross(to_eye, across)
        stretch = np.sqrt(most_stretch ** rng.uniform(-1, 1)) if rng.random() < 0.2 else 1.0
        step = 2 * self.half_width / self.size
        across, down = across * step * stretch, down * step / stretch
        eye = to_eye * max(self.half_width * rng.uniform(2.5, 10), 9)
        corner = -(across + down) * (self.size - 1) / 2 + (0, 0, 1)
        self.view = View(*(np.asarray(v, np.float32) for v in (eye, corner, across, down)))
        self._to_pixels = np.linalg.inv(np.c_[across, down, corner - eye])

    def pixel(self, points: Floats) -> Floats:
        rays = (points - self.view.eye) @ self._to_pixels.T
        return np.asarray(rays[..., :2] / np.maximum(rays[..., 2:], 0.05), np.float32)

    def _box(self, points: Floats) -> Box:
        pixels = self.pixel(points)
        left, top, right, bottom = np.clip([*pixels.min(0) - 1, *pixels.max(0) + 2], 0, self.size).astype(int).tolist()
        return left, top, right, bottom

    def _lamps(self) -> tuple[Floats, Floats]:
        rng = self.rng
        tint = np.exp(rng.normal(0.05, 0.18) * np.array([-1, 0, 0.8]) + rng.normal(0, 0.03, 3))
        lamps = [_lamp(rng, tint) for _ in range(rng.choice([1, 1, 1, 2, 3]))]
        sky = tint * np.exp(rng.uniform(-2.6, 0)) * np.exp(rng.normal(0, 0.06, 3))
        if rng.random() < (0.15 if self.is_clear else 0.06):  # a light box, or a drawing: no shadow to go by
            sky *= 30
        return sky.astype(np.float32), np.array(lamps, np.float32)

    def photograph(self, solids: list[Solid], top: Floats) -> tuple[Picture, Floats]:
        """Return the picture, and which solid each of its pixels shows. `top` is the table's texture."""
        rng, (sky, lamps), shape = self.rng, self._lamps(), (self.size, self.size)
        point, normal, material = (np.empty((*shape, 3), np.float32) for _ in range(3))
        owner, exposed = np.empty(shape, np.float32), np.empty((*shape, 4), np.float32)
        seen, tables_gloss = Surfaces(owner, point, normal, top, material, exposed), float(rng.exponential(0.05))
        tracer.clear(self.view, tables_gloss, seen)
        grain = np.clip(tables.noise(rng, 64, rng.uniform(2, 14), rng.uniform(2, 14)), -2, 2)
        hulls = [s.centre + (BOX_CORNERS * s.shape.half) @ np.linalg.inv(s.to_local).T for s in solids]
        for index, (solid, hull) in enumerate(zip(solids, hulls, strict=True)):
            tracer.draw(solid, index, self.view, self._box(hull), grain, seen)
        for index, (solid, hull) in enumerate(zip(solids, hulls, strict=True)):
            shadow = np.vstack([hull, *(hull - hull[:, 2:] / lamp[2] * lamp[:3] for lamp in lamps)])
            margin = np.array([1.2, 1.2, 0], np.float32) * hull[:, 2].max()
            tracer.cast_shadow(solid, index, lamps, self._box(np.vstack([shadow - margin, shadow + margin])), seen)
        # The light on white paper: the sky, and each lamp's colour times the sine of its height.
        white = float(sky.mean() + (lamps[:, 2] * lamps[:, 3:6].mean(1)).sum())
        return self._develop(tracer.light(self.view, sky, lamps, seen) / np.float32(white)), seen.owner

    def _softened(self, signal: NDArray[Any]) -> NDArray[Any]:
        rng = self.rng
        defocus = (rng.random() < 0.2) * rng.uniform(0.02, 0.075) * min(self._piece_px, 80)
        signal = cv2.GaussianBlur(signal, (0, 0), max(0.5 + min(rng.exponential(0.3), 1.5), defocus))
        if rng.random() < 0.05:  # a stand that shakes
            shake = int(rng.uniform(0.06, 0.16) * min(self._piece_px, 80)) + 1
            signal = cv2.blur(signal, (shake, 1) if rng.random() < 0.5 else (1, shake))
        return signal

    def _develop(self, light: Floats) -> Picture:
        rng, size = self.rng, self.size
        uneven = np.exp(rng.exponential(0.12) * tables.noise(rng, size, size))
        if rng.random() < 0.22:  # the edge of somebody's shadow, or of the sun
            uneven *= 1 - rng.uniform(0.2, 0.85) * np.clip(tables.noise(rng, size, size / 3) * rng.uniform(2, 40), 0, 1)
        exposure = np.exp(rng.normal(0.05, 0.35) - (rng.random() < 0.15) * rng.uniform(0, 2.2))
        if self.exposes_for_the_table:
            exposure = min(rng.uniform(0.2, 0.5) / np.median(light[::8, ::8].mean(2)), 40)
        signal = cv2.multiply(light, cv2.merge([np.asarray(uneven * exposure, np.float32)] * 3))
        signal = cv2.GaussianBlur(signal, (0, 0), CLEAR_BLUR) if self.is_clear else self._softened(signal)
        signal = cv2.pow(np.clip(signal + np.float32(rng.exponential(0.003)), 1e-4, 1), 1 / rng.uniform(1.3, 2.4))
        if rng.random() < 0.25:  # a phone's tone curve squeezes the highlights together
            signal = signal * 1.45 / (1 + 0.5 * signal * signal)
        if rng.random() < 0.3:
            sharpening = rng.uniform(0.3, 1.5)
            signal = cv2.addWeighted(signal, 1 + sharpening, cv2.GaussianBlur(signal, (0, 0), 1.5), -sharpening, 0)
        colourfulness = 0.0 if rng.random() < 0.06 else rng.uniform(0.7, 1.45)
        signal = cv2.transform(signal, np.eye(3) * colourfulness + (1 - colourfulness) / 3)
        grain = rng.exponential(0.008) if rng.random() < 0.9 else rng.uniform(0.015, 0.04)
        speckle = tables.noise(rng, size, rng.uniform(1, 2)) * np.float32(grain / 3 if self.is_clear else grain)
        return np.asarray(np.clip((signal + cv2.merge([speckle] * 3)) * 255, 0, 255), np.uint8)

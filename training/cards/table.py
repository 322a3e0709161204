"""Lays cards and other things on a table, flat, and photographs it with a cheap camera."""

from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from training.cards import look_alikes
from training.cards.faces import HEIGHT, WIDTH, Face, any_face, blank
from training.cards.handwriting import handwritten, written_on
from training.cards.material import Material
from training.scenes import artwork, flat_things, tables
from vision.cards.face import SAYINGS
from vision.cards.outline import SQUARE, Corners, face_corners, width_of
from vision.pictures import Floats, Picture

TOP_PX = 256
WRITTEN = 0.68  # of the faces
BY_A_CARD, BY_ANYTHING = (0.01, 0.07), (0.2, 0.4)
"""A card of which less than the first share is hidden is uncovered. With more than the second, it is covered."""


def placed(centre: Floats, width: float, angle: float, length: float) -> Corners:
    cos, sin = np.cos(angle), np.sin(angle)
    return np.asarray(SQUARE * (width, width * length) @ np.array([[cos, sin], [-sin, cos]]) + centre, np.float32)


@cache
def _rounded(radius: int) -> Picture:
    alpha = np.zeros((HEIGHT, WIDTH), np.uint8)
    alpha[radius : HEIGHT - radius, radius : WIDTH - radius] = 255
    return np.asarray(cv2.dilate(alpha, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2)), np.uint8)


def _with_alpha(rng: Generator, card: Picture) -> Picture:
    return np.asarray(cv2.merge([card, _rounded(int(rng.integers(2, 10)))]), np.uint8)


class Stock:
    """Faces, writing and tables, drawn once and then put together in any way."""

    def __init__(self, rng: Generator, material: Material, count: int) -> None:
        self.faces = [any_face(rng, material) for _ in range(count)]
        self.writing = [(saying, handwritten(rng, material, saying)) for saying in SAYINGS * (count // 2)]
        self.look_alikes = [look_alikes.look_alike(rng, material) for _ in range(count // 4)]
        self.tops = [tables.table_top(rng, TOP_PX) for _ in range(count // 8)]
        for top in self.tops[::12]:
            flat_things.photograph(rng, top)
        self.hands, self.counters = ([make(rng) for _ in range(60)] for make in (look_alikes.hand, look_alikes.counter))
        self.shades = [tables.noise(rng, TOP_PX, rng.uniform(60, 250)) for _ in range(60)]
        self.grain = rng.standard_normal((2 * TOP_PX, 2 * TOP_PX, 3), np.float32) * np.float32(0.5)
        self.grain += rng.standard_normal((2 * TOP_PX, 2 * TOP_PX, 1), np.float32)

    def face(self, rng: Generator) -> Face:
        """Any word may be on any card, so that the reader has to read it."""
        face = self.faces[rng.integers(len(self.faces))]
        if face.word != "no word" or rng.random() > (WRITTEN if face.kind == "card" else 0.1):
            return face
        if rng.random() < 0.02:
            face = Face(blank(), suit="no suit")
        word, ink = self.writing[rng.integers(len(self.writing))]
        return replace(face, picture=written_on(rng, face.picture, ink), word=word)


@dataclass(frozen=True)
class Laid:
    face: Face | None
    corners: Corners
    area: int
    layer: int


class Table:
    def __init__(self, rng: Generator, stock: Stock, size: tuple[int, int]) -> None:
        self._rng, self._stock, self._size = rng, stock, size
        self._paper = np.diag(
            np.clip(rng.uniform(0.78, 0.98) * (1 - rng.exponential(0.03) * np.array([2, 0.7, 0])), 0.5, 1)
        )
        self.picture = self._part_of(stock.tops[rng.integers(len(stock.tops))]).copy()
        if (chance := rng.random()) < 0.15:  # a dark cloth, or a table as pale as the cards
            self.picture //= int(rng.integers(3, 8))
        elif chance < 0.3:
            pale = self._paper.diagonal() * rng.uniform(200, 262) + rng.normal(0, 3, 3)
            self.picture = np.asarray(cv2.transform(self.picture, np.c_[np.eye(3) * 0.06, pale - 8]), np.uint8)
        self._layers, self._is_card = np.zeros(size[::-1], np.uint8), [False]
        self._shadow, self._fall = rng.uniform(0.03, 0.5), rng.normal(0, 0.012, 2)
        self.laid: list[Laid] = []

    def _part_of(self, whole: np.ndarray) -> np.ndarray:
        left, top = (int(self._rng.integers(len(whole) - side + 1)) for side in self._size)
        return whole[top : top + self._size[1], left : left + self._size[0]]

    def _lay(self, thing: Picture, corners: Corners, is_card: bool, height: float = 1.0) -> int:
        """Lay a picture with alpha, and return how many pixels of it are in view."""
        self._is_card.append(is_card)
        width = width_of(corners)
        fall = self._fall * width * height
        (left, top), (right, bottom) = (
            np.clip(end, 0, self._size).astype(int) for end in (corners.min(0) - 3, corners.max(0) + 5)
        )
        if right <= left or bottom <= top:
            return 0
        while thing.shape[1] > 1.5 * width and min(thing.shape[:2]) > 8:
            thing = np.asarray(cv2.resize(thing, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)
        warp = cv2.getPerspectiveTransform(
            face_corners(thing.shape[1::-1], 0), (corners - (left, top)).astype(np.float32)
        )
        size, part = (right - left, bottom - top), self.picture[top:bottom, left:right]
        laid = cv2.warpPerspective(thing, warp, size, borderValue=(*thing[1, 1, :3].tolist(), 0))
        cover = laid[..., 3] * np.float32(1 / 255)
        shadow = cv2.warpAffine(cv2.blur(cover, (3, 3)), np.c_[np.eye(2), fall], size)
        shaded = cv2.multiply(part, cv2.merge([1 - np.float32(self._shadow) * shadow] * 3), dtype=cv2.CV_8U)
        part[:] = cv2.blendLinear(cv2.cvtColor(laid, cv2.COLOR_BGRA2BGR), shaded, cover, 1 - cover)
        self._layers[top:bottom, left:right][cover > 0.5] = len(self._is_card) - 1
        return int(np.count_nonzero(cover > 0.5))

    def card(self, face: Face | None, corners: Corners) -> Laid:
        """Lay a face, or else something of a card's shape."""
        rng, others = self._rng, self._stock.look_alikes
        picture = cv2.transform(
            face.picture if face else others[rng.integers(len(others))], self._paper * rng.uniform(0.97, 1.02)
        )
        area = self._lay(_with_alpha(rng, np.asarray(picture)), np.roll(corners, rng.choice([0, 2]), 0), True)
        self.laid.append(Laid(face, corners, area, len(self._is_card) - 1))
        return self.laid[-1]

    def hand(self, fingertips: Floats, card_width: float) -> None:
        angle, width = self._rng.uniform(0, 2 * np.pi), card_width * self._rng.uniform(1.6, 2.4)
        centre = fingertips + 0.85 * width * np.array([-np.sin(angle), np.cos(angle)])
        self._lay(self._stock.hands[self._rng.integers(60)], placed(centre, width, angle, 2), False, 2)

    def counter(self, centre: Floats, card_width: float) -> None:
        width = card_width * self._rng.uniform(0.22, 0.4)
        self._lay(self._stock.counters[self._rng.integers(60)], placed(centre, width, 0, 1), False, 3)

    def belonging(self, centre: Floats, width: float) -> None:
        thing = artwork.cut_outs()[self._rng.integers(len(artwork.cut_outs()))]
        length = float(np.clip(len(thing) / thing.shape[1], 0.3, 3))
        self._lay(thing, placed(centre, width, self._rng.uniform(0, 7), length), False, 3)

    def is_uncovered(self, laid: Laid) -> bool | None:
        """Say whether it is a face that counts, or None if people would not agree."""
        if laid.face is None or not laid.area:
            return False
        within = cv2.fillConvexPoly(np.zeros_like(self._layers), np.rint(laid.corners).astype(np.int32), (1,))
        layers = np.bincount(self._layers[within > 0], minlength=len(self._is_card))
        whole = cv2.contourArea(laid.corners)
        by_cards = (layers * self._is_card)[laid.layer + 1 :].sum() / whole
        hidden = 1 - layers[laid.layer] / whole
        if by_cards > BY_A_CARD[1] or hidden > BY_ANYTHING[1]:
            return False
        return True if by_cards < BY_A_CARD[0] and hidden < BY_ANYTHING[0] else None

    def photograph(self, softest: float) -> Picture:
        rng, shade = self._rng, self._part_of(self._stock.shades[self._rng.integers(60)])
        light = 1 + np.float32(min(rng.exponential(0.07), 0.25)) * shade
        if rng.random() < 0.15:  # the edge of somebody's shadow
            light *= 1 - np.float32(rng.uniform(0.15, 0.55)) * np.clip(shade * np.float32(rng.uniform(2, 20)), 0, 1)
        lamp = np.exp(rng.normal(0, 0.06, 3) + rng.normal(0, 0.1) * np.array([-1, 0, 1]))
        lamp *= np.exp(rng.normal(0, 0.25, 3)) if rng.random() < 0.2 else 1
        exposure = np.exp(rng.normal(0, 0.18) - (rng.random() < 0.3) * rng.uniform(0, 1.1)) / lamp.max()
        colourfulness = rng.uniform(0.5, 1.3)
        mixing = np.diag(lamp * exposure) @ (np.eye(3) * colourfulness + (1 - colourfulness) / 3)
        signal = self.picture.astype(np.float32)
        if rng.random() < 0.3:  # a sheen, which greys the inks
            sheen = np.clip(self._part_of(self._stock.shades[rng.integers(60)]) + 0.5, 0, 2) * np.float32(
                rng.uniform(0, 0.22)
            )
            signal += (255 - signal) * cv2.merge([sheen] * 3)
        lit = cv2.transform(cv2.multiply(signal, cv2.merge([light] * 3)), mixing)
        soft = cv2.GaussianBlur(lit, (0, 0), 0.3 + softest * rng.random() ** 3)
        if rng.random() < 0.25:
            sharpening = rng.uniform(0.2, 1)
            soft = cv2.addWeighted(soft, 1 + sharpening, cv2.blur(soft, (3, 3)), -sharpening, 0)
        grainy = cv2.addWeighted(soft, 1, self._part_of(self._stock.grain), rng.exponential(2), 0, dtype=cv2.CV_8U)
        harshness = rng.uniform(1.3, 2.2) if exposure * lamp.max() > 0.9 and rng.random() < 0.2 else 1
        curve = 255 * np.linspace(0, 1, 256) ** (np.exp(rng.normal(0, 0.2)) * harshness)
        if rng.random() < 0.2:  # video keeps colour more coarsely than light
            bled = cv2.cvtColor(cv2.GaussianBlur(grainy, (0, 0), rng.uniform(0.8, 2) / softest), cv2.COLOR_BGR2YCrCb)
            bled[..., 0] = cv2.cvtColor(grainy, cv2.COLOR_BGR2GRAY)
            grainy = cv2.cvtColor(bled, cv2.COLOR_YCrCb2BGR)
        picture = cv2.LUT(grainy, curve.astype(np.uint8))
        if rng.random() < 0.5:
            jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 96))])[1]
            return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), np.uint8)
        return np.asarray(picture, np.uint8)

"""GIVE, TAKE and DO NOTHING in marker capitals, by many hands."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from training.cards.material import CARD_PX, Material, hands
from training.scenes import artwork
from training.scenes.tables import noise
from vision.pictures import Floats, Picture

Stroke = list[tuple[float, float]]
LETTER_PX = 40


def _arc(x: float, y: float, across: float, down: float, start: float, end: float) -> Stroke:
    turns = np.radians(np.linspace(start, end, 12))
    return list(zip(x + across * np.cos(turns), y - down * np.sin(turns), strict=True))


_STEM, _BOWL = [(0.0, 0.0), (0.0, 1.0)], _arc(0.5, 0.5, 0.5, 0.5, 50, 335)
STROKES: dict[str, list[list[Stroke]]] = {
    "A": [
        [[(0, 1), (0.5, 0), (1, 1)], [(0.15, 0.62), (0.85, 0.62)]],
        [[(0, 1), *_arc(0.5, 0.45, 0.42, 0.45, 180, 0), (1, 1)], [(0, 0.58), (1, 0.55)]],
        [[(0, 1), (0.65, 0), (0.9, 1)], [(0, 0.7), (1.05, 0.5)]],
    ],
    "D": [
        [_STEM, [(-0.1, 0), *_arc(0.25, 0.5, 0.72, 0.5, 90, -90), (0, 1)]],
        [_STEM, _arc(0, 0.55, 1, 0.48, 100, -95)],
    ],
    "E": [
        [[(0.85, 0), (0, 0), (0, 1), (0.85, 1)], [(0, 0.5), (0.7, 0.5)]],
        [_STEM, [(0, 0.03), (0.9, 0)], [(0, 0.5), (0.8, 0.47)], [(0, 1), (0.9, 0.95)]],
        [[(0, 0), *_arc(0.4, 0.7, 0.4, 0.3, 180, 290), (0.9, 0.93)], [(0, 0), (0.85, 0)], [(0, 0.48), (0.7, 0.45)]],
        [_arc(0.5, 0.24, 0.4, 0.24, 40, 275), _arc(0.5, 0.73, 0.5, 0.27, 85, 325)],
    ],
    "G": [
        [[*_BOWL, (0.98, 0.55), (0.55, 0.55)]],
        [_BOWL, [(0.5, 0.56), (1, 0.55), (1, 1.05)]],
        [[*_BOWL, (0.9, 0.58)], [(0.5, 0.58), (1.15, 0.55)]],
        [_arc(0.5, 0.5, 0.5, 0.5, 70, 250) + _arc(0.55, 0.75, 0.4, 0.25, 270, 490)],
    ],
    "H": [[_STEM, [(0.9, 0), (0.9, 1)], [(0, 0.52), (0.9, 0.5)]]],
    "I": [[_STEM], [_STEM], [[(0.3, 0), (0.3, 1)], [(0, 0), (0.6, 0)], [(0, 1), (0.6, 1)]]],
    "K": [
        [_STEM, [(0.85, 0), (0, 0.55), (0.9, 1)]],
        [_STEM, [(0.85, 0), (0, 0.62)], [(0.28, 0.42), (0.9, 1)]],
        [_STEM, _arc(0.9, 0.5, 0.85, 0.5, 95, 270)],
    ],
    "N": [[[(0, 1), (0, 0), (0.9, 1), (0.9, 0)]], [[(0, 1), (0.12, 0), (0.75, 0.95), (1, -0.08)]]],
    "O": [[_arc(0.5, 0.5, 0.5, 0.5, 90, 450)], [_arc(0.45, 0.5, 0.45, 0.5, 70, 470)]],
    "T": [[[(0, 0), (1, 0)], [(0.5, 0), (0.5, 1)]], [[(-0.1, 0.06), (1.1, -0.04)], [(0.5, 0.04), (0.45, 1)]]],
    "V": [[[(0, 0), (0.5, 1), (1, 0)]], [[(0, 0), (0.25, 0.85), (0.4, 1), (0.6, 0.7), (1, -0.05)]]],
}
"""The ways that people form each capital, in a unit square."""


@dataclass(frozen=True)
class _Hand:
    rng: Generator
    material: Material
    font: int | None
    """Which handwriting font, or None for strokes."""
    pen: float
    carelessness: float
    gap: float

    def _stroked(self, letter: str) -> Picture:
        rng, ways = self.rng, STROKES[letter]
        ink = np.zeros((2 * LETTER_PX, 2 * LETTER_PX), np.uint8)
        for stroke in ways[rng.integers(len(ways))]:
            slips = rng.normal(0, self.carelessness * (0.5 if len(stroke) < 6 else 0.12), (len(stroke), 2))
            points = (np.array(stroke) + slips + rng.normal(0, self.carelessness / 4, 2)) * (0.72, 1) + 0.5
            cv2.polylines(ink, [(points * LETTER_PX).astype(np.int32)], False, (255,), round(self.pen * LETTER_PX))
        return _cropped(ink)

    def _letter(self, letter: str) -> Picture:
        if self.font is None:
            return self._stroked(letter)
        return artwork.lettering(letter, hands(self.material)[self.font], int(self.pen * 14))

    def line(self, text: str) -> Picture:
        rng, left = self.rng, 10
        ink = np.zeros((2 * LETTER_PX, (len(text) + 1) * 2 * LETTER_PX), np.uint8)
        for letter in text:
            if letter == " ":
                left += LETTER_PX // 2
                continue
            glyph, (wider, taller) = self._letter(letter), np.exp(rng.normal(0, self.carelessness, 2))
            height = min(round(LETTER_PX * taller), 60)
            width = int(np.clip(glyph.shape[1] * LETTER_PX / len(glyph) * wider, 3, 60))
            top = int(np.clip(LETTER_PX - height / 2 + rng.normal(0, self.carelessness * 30), 0, len(ink) - height))
            place = ink[top : top + height, left : left + width]
            np.maximum(place, cv2.resize(glyph, (width, height), interpolation=cv2.INTER_AREA), place)
            left += width + int(LETTER_PX * self.gap * rng.uniform(0.5, 1.5))
        return _cropped(ink)


def _cropped(ink: Picture) -> Picture:
    left, top, width, height = cv2.boundingRect(ink)
    return ink[top : top + height, left : left + width]


def _stacked(rng: Generator, lines: list[Picture]) -> Picture:
    width, place = max(line.shape[1] for line in lines), rng.uniform(0.3, 0.7) if rng.random() < 0.8 else 0
    spares = [width - line.shape[1] for line in lines]
    pads = [((0, int(rng.integers(2, 18))), (int(s * place), s - int(s * place))) for s in spares]
    return _cropped(np.vstack([np.pad(line, pad) for line, pad in zip(lines, pads, strict=True)]))


def _placing(rng: Generator, words: Picture) -> Floats:
    """Along, across or aslant, either way up, and as large as fits or somewhat less."""
    degrees = rng.choice([90, 0, rng.uniform(0, 180)], p=[0.4, 0.22, 0.38]) + rng.normal(0, 6) + rng.choice([0, 180])
    size, shape = (
        np.array(words.shape[::-1]),
        np.array([[1, rng.normal(-0.05, 0.14)], [0, np.exp(rng.normal(0.15, 0.22))]]),
    )
    turn = cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2] @ shape
    turn *= (CARD_PX / (np.abs(turn) @ size)).min() * rng.triangular(0.5, 0.88, 1.05)
    spare = np.maximum(CARD_PX - np.abs(turn) @ size, 0)
    return np.column_stack([turn, np.array(CARD_PX) / 2 + spare * rng.triangular(-0.45, 0, 0.45, 2) - turn @ size / 2])


def handwritten(rng: Generator, material: Material, saying: str) -> Picture:
    """Return how much ink lies on each part of a card."""
    font = int(rng.integers(len(hands(material)))) if rng.random() < 0.45 else None
    hand = _Hand(rng, material, font, rng.uniform(0.07, 0.24), rng.uniform(0.02, 0.12), rng.uniform(0, 0.3))
    lines = [saying.upper()] if saying != "nothing" else ["DO", "NOTHING"] if rng.random() < 0.85 else ["DO NOTHING"]
    words = _stacked(rng, [hand.line(line) for line in lines])
    large, side = (2 * CARD_PX[0], 2 * CARD_PX[1]), 2 * max(CARD_PX)
    ink = cv2.warpAffine(words, 2 * _placing(rng, words), large)
    rows, columns = np.indices(large[::-1], np.float32)
    reach = rng.uniform(10, 50)
    shake = [noise(rng, side, reach)[: large[1], : large[0]] * np.float32(reach * rng.uniform(0, 0.06)) for _ in "xy"]
    shaken = cv2.remap(ink, columns + shake[0], rows + shake[1], cv2.INTER_LINEAR)
    flow = 1 - rng.exponential(0.07) * np.abs(noise(rng, side // 2, rng.uniform(2, 20))[:, : CARD_PX[0]])
    return np.asarray(cv2.resize(shaken, CARD_PX, interpolation=cv2.INTER_AREA) * np.clip(flow, 0.4, 1), np.uint8)


def written_on(rng: Generator, card: Picture, ink: Picture) -> Picture:
    """Most markers are black. Some stain the print, and some cover it."""
    colour = np.full(3, rng.uniform(5, 55)) if rng.random() < 0.93 else rng.permutation([20, 40, 150])
    share, marker = ink * np.float32(rng.uniform(0.85, 1) / 255), np.full_like(card, colour)
    stained = np.minimum(card, marker) if rng.random() < 0.5 else marker
    return np.asarray(cv2.blendLinear(stained, card, share, 1 - share), np.uint8)

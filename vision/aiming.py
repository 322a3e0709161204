"""Judges how well the camera is set up: its light, distance and focus."""

from enum import Enum, auto
from typing import TYPE_CHECKING

import cv2
import numpy as np

from vision.dice.proposals import SMALLEST_DIE
from vision.pictures import Picture, patch

if TYPE_CHECKING:
    from vision.dice.pieces import Piece

DIM = 70  # level; a view is too dark if even its brightest hundredth is under this
BRIGHT_DIE = 140  # level; with such a die in view, a dim table is only black felt
BURNT_OUT = 250  # level
MOST_BURNT = 0.04  # the share of the view that may be burnt out
LEAST_SHARPNESS = 0.27  # a pip's edge may take about four pixels of a 24-pixel face
SMALLEST_MEASURED = 0.9 * SMALLEST_DIE  # a die's flat top is narrower than the die


class Advice(Enum):
    TOO_DARK = auto()
    GLARE = auto()
    TOO_FAR = auto()
    BLURRED = auto()


def _sharpness(picture: Picture, die: "Piece") -> float:
    """Return the steepest step on a die's face, as a share of its contrast."""
    face = cv2.cvtColor(patch(picture, die.x, die.y, die.size * 0.8, 24), cv2.COLOR_BGR2GRAY).astype(np.float32)
    return float(np.percentile(np.hypot(*np.gradient(face)), 98) / max(np.ptp(face), 1))


def advice_on(picture: Picture, dice: tuple["Piece", ...]) -> Advice | None:
    """Size and focus can only be judged on a die."""
    sample = picture[::8, ::8]
    has_a_bright_die = any(patch(picture, die.x, die.y, die.size, 8).max() > BRIGHT_DIE for die in dice)
    if np.percentile(sample.max(2), 99) < DIM and not has_a_bright_die:
        return Advice.TOO_DARK
    if (sample.min(2) >= BURNT_OUT).mean() > MOST_BURNT:
        return Advice.GLARE
    if dice and dice[0].size < SMALLEST_MEASURED:
        return Advice.TOO_FAR
    return Advice.BLURRED if dice and _sharpness(picture, dice[0]) < LEAST_SHARPNESS else None

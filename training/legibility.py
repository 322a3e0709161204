"""Sets aside the drawn dice that nobody could read. Learning them teaches a network to see dice in any smudge."""

import cv2
import numpy as np

from training.scenes.scene import AXES, HIDDEN, KIND, SCENE_PX, Scene
from vision.dice.kinds import NUMERALS, PIPS
from vision.networks import CLOSE_WIDTHS, NOISE
from vision.pictures import Floats, Picture, patch

LEAST_INSIDE = 0.25  # face widths from a die's middle to the edge of the picture


def legibility(picture: Picture, label: Floats) -> float:
    """Return how far the marks on a face stand out from it, as a share of the contrast around it."""
    _, x, y, size = label[:4].tolist()
    face = cv2.GaussianBlur(patch(picture, x, y, 0.72 * size, 18, label[AXES].reshape(2, 2) / size), (3, 3), 0)
    marks = cv2.absdiff(face, cv2.blur(face, (7, 7))).mean(2).max()
    return float(marks / (cv2.meanStdDev(patch(picture, x, y, CLOSE_WIDTHS * size, 24))[1].mean() + NOISE))


def hide_illegible(scene: Scene, least: float) -> None:
    for label in scene.labels:
        kind, x, y, size = label[:4].tolist()
        is_cut = min(x, y, SCENE_PX - 1 - x, SCENE_PX - 1 - y) < LEAST_INSIDE * size
        has_marks = kind in PIPS or kind in NUMERALS
        if kind > 0 and (is_cut or (has_marks and legibility(scene.picture, np.asarray(label)) < least)):
            label[KIND] = HIDDEN

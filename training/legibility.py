"""Says how well a drawn die can be read, so that one which cannot is taught as a question and not as its number."""

import cv2
import numpy as np

from training.scenes.scene import AXES, HIDDEN, KIND, SCENE_PX, Scene
from vision.networks import CLOSE_WIDTHS
from vision.pictures import Floats, Picture, patch

UNREADABLE_CONTRAST = 7  # levels; marks as faint as this are lost in a camera's noise
READABLE_CONTRAST = 15  # levels
INVISIBLE_CONTRAST = 4  # levels; learning dice that show less teaches a network to see them in any smudge
LEAST_INSIDE = 0.25  # face widths from a die's middle to the edge of the picture


def legibility(picture: Picture, label: Floats) -> float:
    """Return 0 for a face whose marks do not show, rising to 1 for one whose marks are plain in some colour."""
    _, x, y, size = label[:4].tolist()
    face = cv2.GaussianBlur(patch(picture, x, y, 0.72 * size, 18, label[AXES].reshape(2, 2) / size), (3, 3), 0)
    contrast = cv2.absdiff(face, cv2.blur(face, (7, 7))).max()
    return float(np.interp(contrast, (UNREADABLE_CONTRAST, READABLE_CONTRAST), (0, 1)))


def hide_the_unseen(scene: Scene) -> Scene:
    """Mark the dice that are mostly out of the picture, or that cannot be told from the table."""
    for label in scene.labels:
        kind, x, y, size = label[:4].tolist()
        is_cut = min(x, y, SCENE_PX - 1 - x, SCENE_PX - 1 - y) < LEAST_INSIDE * size
        contrast = cv2.meanStdDev(patch(scene.picture, x, y, CLOSE_WIDTHS * size, 24))[1].max()
        if kind > 0 and (is_cut or contrast < INVISIBLE_CONTRAST):
            label[KIND] = HIDDEN
    return scene

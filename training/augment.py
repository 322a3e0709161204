"""Cheap changes that make one scene serve many times."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.pictures import Picture

_LEVELS = np.linspace(0, 1, 256, dtype=np.float32)[:, None]


def recoloured(picture: Picture, rng: Generator) -> Picture:
    if (chance := rng.random()) < 0.25:
        mixing = np.eye(3)[rng.permutation(3)] if chance > 0.04 else np.full((3, 3), 1 / 3)
        picture = np.asarray(cv2.transform(picture, mixing), np.uint8)
    gamma, gain, *tint = np.exp(rng.standard_normal(5, np.float32) * np.array([0.2, 0.12, 0.05, 0.05, 0.05], "f"))
    curve = np.minimum(_LEVELS**gamma * (np.array(tint) * gain * 255), 255)
    return np.asarray(cv2.LUT(picture, curve.astype(np.uint8)[None]), np.uint8)


def roughened(picture: Picture, rng: Generator) -> Picture:
    """Now and then soften, sharpen or speckle a picture that is already at the network's scale."""
    if (chance := rng.random()) < 0.2:
        soft, share = cv2.GaussianBlur(picture, (5, 5), 1), rng.uniform(-1, 1)
        return np.asarray(cv2.addWeighted(picture, 1 - share, soft, share, 0), np.uint8)
    if chance < 0.3:
        grain = rng.standard_normal(picture.shape, np.float32) * np.float32(rng.uniform(1, 6))
        return np.asarray(cv2.add(picture, grain, dtype=cv2.CV_8U), np.uint8)
    return picture

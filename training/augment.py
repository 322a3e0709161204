"""Cheap changes that make one scene serve several times."""

import cv2
import numpy as np
from numpy.random import Generator

from training.scenes.scene import AXES, CENTRE, SCENE_PX, Scene
from vision.pictures import Floats, Picture


def varied(scene: Scene, rng: Generator) -> tuple[Picture, Floats]:
    """Return a scene's picture and labels, recoloured and perhaps mirrored. Up stays up, as tilted cameras need."""
    picture, labels = scene.picture(), scene.labels.copy()
    if rng.random() < 0.5:
        picture = np.asarray(cv2.flip(picture, 1), np.uint8)
        labels[:, CENTRE] = labels[:, CENTRE] * (-1, 1) + (SCENE_PX - 1, 0)
        labels[:, AXES] *= (1, -1, -1, 1)
    if rng.random() < 0.2:
        picture = np.asarray(cv2.transform(picture, np.eye(3)[rng.permutation(3)]), np.uint8)
    gamma, gains = np.exp(rng.normal(0, 0.2)), np.exp(rng.normal(0, 0.12) + rng.normal(0, 0.05, 3))
    curve = np.linspace(0, 1, 256)[:, None] ** gamma * gains
    return np.asarray(cv2.LUT(picture, np.clip(curve * 255, 0, 255).astype(np.uint8)[None]), np.uint8), labels

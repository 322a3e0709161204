"""Random changes of colour and sharpness that make one scene serve many times, and the networks' inputs in batches."""

import math

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from vision.networks import NOISE, SHADOW_OFFSET
from vision.pictures import Picture

_LEVELS = np.linspace(0, 1, 256, dtype=np.float32)[:, None]
_TONE_SPREADS = np.array([0.2, 0.12, 0.05, 0.05, 0.05], np.float32)  # logarithms of gamma, gain and three tints


def _recoloured(picture: Picture, rng: Generator) -> Picture:
    if (chance := rng.random()) < 0.33:
        hue_shift = cv2.Rodrigues(np.full(3, rng.uniform(0, math.tau) / math.sqrt(3)))[0]  # a turn about the greys
        picture = np.asarray(cv2.transform(picture, hue_shift if chance > 0.04 else np.full((3, 3), 1 / 3)), np.uint8)
    tones = np.exp(rng.standard_normal(5, np.float32) * _TONE_SPREADS)
    curve = np.minimum(_LEVELS ** tones[0] * (255 * tones[1] * tones[2:]), 255)
    return np.asarray(cv2.LUT(picture, curve.astype(np.uint8)[None]), np.uint8)


def _roughened(picture: Picture, rng: Generator) -> Picture:
    """Now and then soften, sharpen or speckle a picture that is already at the network's scale."""
    if (chance := rng.random()) < 0.2:
        soft, share = cv2.GaussianBlur(picture, (5, 5), 1), rng.uniform(-1, 1)
        return np.asarray(cv2.addWeighted(picture, 1 - share, soft, share, 0), np.uint8)
    if chance < 0.3:
        grain = rng.standard_normal(picture.shape, np.float32) * np.float32(rng.uniform(1, 6))
        return np.asarray(cv2.add(picture, grain, dtype=cv2.CV_8U), np.uint8)
    return picture


def augmented(picture: Picture, rng: Generator) -> Picture:
    return _roughened(_recoloured(picture, rng), rng)


def finder_inputs(pictures: Tensor) -> Tensor:
    """Do as `vision.networks.finder_input` does, with an offset, since a large picture's parts differ in brightness."""
    logarithms = pictures.add_(SHADOW_OFFSET).log_()
    means = logarithms.mean((1, 2, 3), keepdim=True)
    return logarithms.sub_(means + 0.3 * torch.randn_like(means))


def crop_inputs(crops: Tensor) -> Tensor:
    """Do as `vision.networks.standardised` does."""
    planes = crops.contiguous().flatten(2)
    means = planes.mean(2)
    deviations = (planes.square().mean(2) - means.square()).clamp(min=0).sqrt()
    return crops.sub_(means.mean(1).view(-1, 1, 1, 1)).div_(deviations.mean(1).view(-1, 1, 1, 1) + NOISE)

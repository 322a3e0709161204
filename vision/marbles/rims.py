"""Measures the rim of each marble in the full picture."""

import cv2
import numpy as np

from vision.pictures import Floats, Picture

RAYS = 32  # from a marble's centre, along which its edge is sought
STEPS = np.linspace(0.76, 1.24, 13, dtype=np.float32)  # where each ray is sampled, in radii
TOLERANCES = (0.08, 0.05)  # how far from the last estimate each pass looks, in radii
PRIOR_WEIGHT = 4.0  # rays' worth; it keeps a circle near the networks' answer where its rim is hidden
OVAL_PRIOR_WEIGHT = 0.3  # a share of PRIOR_WEIGHT, since the networks say nothing of how oval a rim is
_ANGLES = np.linspace(0, 2 * np.pi, RAYS, endpoint=False, dtype=np.float32)
_DIRECTIONS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], 1)
_FOURIER_BASIS = np.c_[_DIRECTIONS, np.ones(RAYS), np.cos(2 * _ANGLES), np.sin(2 * _ANGLES)].astype(np.float32)
_PRIOR = PRIOR_WEIGHT * np.diag([1, 1, 1, OVAL_PRIOR_WEIGHT, OVAL_PRIOR_WEIGHT])


def sample(picture: Picture, circles: Floats, offsets: Floats) -> Floats:
    """Return the colours at offsets, in radii, from each circle (x, y, radius)."""
    x, y = (circles[:, None, axis] + circles[:, None, 2] * offsets[:, axis] for axis in (0, 1))
    return cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE).astype(np.float32)


def measure_rims(picture: Picture, circles: Floats) -> tuple[Floats, Floats]:
    """Move each circle onto the steepest change of colour near it.

    Also return how oval each rim is, along the picture's axes and along its diagonals, as shares of its radius.
    """
    offsets = (_DIRECTIONS[:, None] * STEPS[:, None]).reshape(-1, 2)
    rays = sample(picture, circles, offsets).reshape(len(circles), RAYS, -1, 3)
    steepness, radii = (np.diff(rays, axis=2) ** 2).sum(-1), (STEPS[1:] + STEPS[:-1]) / 2 - 1
    fit = np.zeros((len(circles), _FOURIER_BASIS.shape[1]), np.float32)
    for tolerance in TOLERANCES:
        pull = steepness * np.exp(-0.5 * ((radii - (fit @ _FOURIER_BASIS.T)[..., None]) / tolerance) ** 2) + 1e-3
        rim, strength = (pull * radii).sum(-1) / pull.sum(-1), np.sqrt(pull.sum(-1))
        weights = np.minimum(strength / np.median(strength, 1, keepdims=True), 1)
        normal = (weights[:, None] * _FOURIER_BASIS.T) @ _FOURIER_BASIS + _PRIOR
        fit = np.linalg.solve(normal, ((weights * rim) @ _FOURIER_BASIS)[..., None])[..., 0].astype(np.float32)
    return circles + fit[:, :3] * circles[:, 2:], fit[:, 3:]

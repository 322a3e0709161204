"""How a checker is shown an example, and how its answers are marked."""

import cmath
import math
from collections.abc import Container
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from training.augment import recoloured, roughened
from training.examples import Example
from training.scenes.scene import DECOY
from vision import networks
from vision.dice.faces import MIRRORED_POSE
from vision.networks import Spot
from vision.pictures import Floats

ROUGHLY, CLOSELY = (0.11, 0.11, 0.16, 0.0), (0.045, 0.045, 0.07, 0.11)
"""By how much a look may miss in x, y, size and angle: after a finder, and after the aimer."""
POSE_WEIGHTS = (1, 1, 1, 1, 1, 0.15, 0.15)  # x, y, size, two of stretch, two of angle
OVERHEAD = 0.1  # a face that is stretched by less than this has no side that must stay down
SMOOTHING = 0.002


@dataclass(frozen=True)
class Syllabus:
    pixels: int
    kinds: int
    pose_values: int
    misses: tuple[float, float, float, float]
    never_mirrored: Container[int] = ()
    pose_weight: float = 1


def _pose(example: Example, spot: Spot) -> Floats:
    """Return how the piece lies in the crop that is taken at a spot."""
    piece, back = example.piece or spot, cmath.rect(1, -spot.angle)
    offset = complex(piece.x - spot.x, piece.y - spot.y) * back / spot.size
    stretch, angle = example.stretch * back**2, cmath.rect(1, 4 * (piece.angle - spot.angle))
    size = math.log(piece.size / spot.size)
    return np.array([offset.real, offset.imag, size, stretch.real, stretch.imag, angle.real, angle.imag])


class CheckerLessons:
    batch = 128

    def __init__(self, examples: list[Example], syllabus: Syllabus) -> None:
        self._examples, self._syllabus = examples, syllabus

    def __len__(self) -> int:
        return len(self._examples)

    def example(self, index: int, rng: Generator) -> tuple[Floats, Floats]:
        """The target is the kind, whether the pose counts, and the pose."""
        example, syllabus = self._examples[index], self._syllabus
        # A decoy beside a piece must not be shaken onto it.
        spread = rng.uniform(0.3, 1) * (0.6 if syllabus.misses is ROUGHLY and not example.piece else 1)
        dx, dy, grow, turn = (rng.standard_normal(4).clip(-2.5, 2.5) * syllabus.misses * spread).tolist()
        at = example.spot
        spot = Spot(at.x + dx * at.size, at.y + dy * at.size, at.size * math.exp(grow), 0, at.angle + turn)
        if abs(example.stretch) < OVERHEAD and (example.kind != DECOY or rng.random() < 0.5):
            spot = Spot(spot.x, spot.y, spot.size, 0, spot.angle + math.pi / 2 * int(rng.integers(4)))
        crop = roughened(recoloured(networks.close_crop(example.scene.picture, spot, syllabus.pixels), rng), rng)
        seen, pose = networks.levelled(crop), _pose(example, spot)
        if example.kind not in syllabus.never_mirrored and rng.random() < 0.5:
            seen, pose = seen[..., ::-1], pose * MIRRORED_POSE
        return seen, np.array([example.kind, bool(example.piece), *pose[: syllabus.pose_values]], np.float32)

    def losses(self, answers: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        logits, pose = answers.flatten(1).split([self._syllabus.kinds, self._syllabus.pose_values], 1)
        errors = functional.smooth_l1_loss(pose, targets[:, 2:], reduction="none", beta=0.02)
        posing = errors @ errors.new_tensor(POSE_WEIGHTS[: self._syllabus.pose_values])
        naming = functional.cross_entropy(logits, targets[:, 0].long(), reduction="none", label_smoothing=SMOOTHING)
        return naming, self._syllabus.pose_weight * posing * targets[:, 1]

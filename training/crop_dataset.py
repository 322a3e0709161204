"""Close crops of pieces and look-alikes, for the networks that aim at a piece and that read it."""

import cmath
import math
from collections.abc import Container, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from training.augment import augmented, crop_inputs
from training.examples import Example
from training.scenes.scene import DECOY, Scene
from vision import networks
from vision.dice.faces import MIRRORED_POSE
from vision.networks import Spot
from vision.pictures import Floats, Picture

# The jitter imitates the errors of the network before. It is in x and y (in widths), the logarithm of the size, and
# the angle (in radians).
AFTER_A_FINDER = (0.13, 0.13, 0.19, 0.0)
AFTER_THE_AIMER = (0.05, 0.05, 0.08, 0.12)
POSE_WEIGHTS = (1, 1, 1, 1, 1, 0.15, 0.15)  # x, y, size, two of stretch, two of angle
OVERHEAD_STRETCH = 0.1  # a face that is stretched by less than this may be turned by right angles
LABEL_SMOOTHING = 0.002


@dataclass(frozen=True)
class CropTask:
    """What a network is shown, and what it must answer: a logit for each kind of piece, and then the pose."""

    pixels: int
    kinds: int
    pose_values: int
    jitter: tuple[float, float, float, float]
    never_mirrored: Container[int] = ()
    pose_weight: float = 1


def _pose(example: Example, crop: Spot) -> list[float]:
    """Return how the piece lies in a crop. A stretch repeats every half turn, and a face's angle every quarter."""
    back = cmath.rect(1, -crop.angle)
    offset = complex(example.true_x - crop.x, example.true_y - crop.y) * back / crop.size
    stretch = complex(example.stretch_along, example.stretch_diagonal) * back**2
    angle = cmath.rect(1, 4 * (example.true_angle - crop.angle))
    size = math.log(example.true_size / crop.size)
    return [offset.real, offset.imag, size, stretch.real, stretch.imag, angle.real, angle.imag]


class CropDataset:
    inputs = staticmethod(crop_inputs)

    def __init__(self, scenes: Sequence[Scene], examples: Sequence[Floats], task: CropTask) -> None:
        """Each scene has an array of examples, with one to a row."""
        self._pictures = [scene.picture for scene in scenes]
        self._scene_of = np.repeat(np.arange(len(scenes)), [len(rows) for rows in examples])
        self._rows, self._task = np.concatenate(examples), task

    def __len__(self) -> int:
        return len(self._rows)

    def _jittered(self, example: Example, rng: Generator) -> Spot:
        strength, quarter_turns, decoy_draw = rng.random(3).tolist()
        spread = 0.3 + 0.7 * strength
        if self._task.jitter == AFTER_A_FINDER and not example.has_pose:
            spread /= 2  # a decoy beside a piece must not be shaken onto it
        shakes = zip(rng.standard_normal(4).tolist(), self._task.jitter, strict=True)
        dx, dy, grow, turn = (min(max(shake, -2.5), 2.5) * jitter * spread for shake, jitter in shakes)
        is_overhead = math.hypot(example.stretch_along, example.stretch_diagonal) < OVERHEAD_STRETCH
        if is_overhead and (example.kind != DECOY or decoy_draw < 0.5):
            turn += math.pi / 2 * int(4 * quarter_turns)
        x, y = example.x + dx * example.size, example.y + dy * example.size
        return Spot(x, y, example.size * math.exp(grow), 0, example.angle + turn)

    def example(self, index: int, rng: Generator) -> tuple[Picture, Floats]:
        """The target is the kind, its legibility, whether the pose counts, and the pose."""
        example, task = Example(*self._rows[index].tolist()), self._task
        spot = self._jittered(example, rng)
        crop, pose = networks.close_up(self._pictures[self._scene_of[index]], spot, task.pixels), _pose(example, spot)
        if int(example.kind) not in task.never_mirrored and rng.random() < 0.5:
            crop = np.asarray(cv2.flip(crop, 1), np.uint8)
            pose = [value * sign for value, sign in zip(pose, MIRRORED_POSE, strict=True)]
        target = [example.kind, example.legibility, example.has_pose, *pose[: task.pose_values]]
        return augmented(crop, rng), np.array(target, np.float32)

    def losses(self, answers: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        """As far as a face is illegible, its target is the last kind, UNREADABLE, about which the players are asked."""
        task, (kind, legibility, has_pose) = self._task, targets[:, :3].T
        logits, pose = answers.flatten(1).split([task.kinds, task.pose_values], 1)
        truth = (torch.arange(task.kinds, device=kind.device) == kind[:, None]) * legibility[:, None]
        truth[:, -1] += 1 - legibility
        truth = (1 - LABEL_SMOOTHING) * truth + LABEL_SMOOTHING / task.kinds
        naming = functional.kl_div(logits.log_softmax(1), truth, reduction="none").sum(1)
        errors = functional.smooth_l1_loss(pose, targets[:, 3:], reduction="none", beta=0.02)
        posing = errors @ torch.tensor(POSE_WEIGHTS[: task.pose_values]).to(errors, non_blocking=True)
        return naming, task.pose_weight * posing * has_pose

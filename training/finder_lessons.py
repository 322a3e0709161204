"""What a finder is shown, and how its answers are marked."""

from collections.abc import Iterator

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from training.augment import varied
from training.fitting import Batch
from training.scenes.scene import DECOY, HIDDEN, SCENE_PX, Scene
from vision.networks import CELL, USUAL_SIZE, finder_input
from vision.pictures import Floats

SIDE, BATCH = 112, 24
IGNORED = -1
OWN_CELLS, NEAR_CELLS = 0.62, 0.95  # cells this near a piece must see it, and may
SIZE_MARGIN = 1.35  # pieces this near to the range of sizes are neither wanted nor faults


def _targets(labels: Floats, sizes: tuple[float, float]) -> Floats:
    cells = SIDE // CELL
    targets = np.zeros((4, cells, cells), np.float32)
    kind, x, y, size = labels[:, :4].T
    counted = (kind != DECOY) & (size > sizes[0] / SIZE_MARGIN) & (size < sizes[1] * SIZE_MARGIN)
    if not counted.any():
        return targets
    kind, x, y, size = labels[counted, :4].T
    in_view = (np.minimum(x, y) > 1) & (np.maximum(x, y) < SIDE - 2)
    wanted = (kind != HIDDEN) & (size >= sizes[0]) & (size <= sizes[1]) & in_view
    rows, columns = np.mgrid[:cells, :cells]
    dx, dy = (x[:, None, None] + 0.5) / CELL - 0.5 - columns, (y[:, None, None] + 0.5) / CELL - 0.5 - rows
    nearest = np.hypot(dx, dy).argmin(0)
    dx, dy = dx[nearest, rows, columns], dy[nearest, rows, columns]
    reach = np.maximum(np.abs(dx), np.abs(dy))
    targets[0] = np.where((reach < OWN_CELLS) & wanted[nearest], 1, np.where(reach < NEAR_CELLS, IGNORED, 0))
    targets[1:] = dx, dy, np.log(size[nearest] / USUAL_SIZE)
    return targets


def batches(scenes: list[Scene], sizes: tuple[float, float], rng: Generator) -> Iterator[Batch]:
    while True:
        inputs, targets = [], []
        for index in rng.integers(len(scenes), size=BATCH):
            picture, labels = varied(scenes[index], rng)
            side = int(rng.integers(SIDE, 140) if rng.random() < 0.88 else rng.integers(140, int(SCENE_PX * 1.2)))
            smoothing = cv2.INTER_AREA if rng.random() < 0.5 else cv2.INTER_LINEAR
            left, top = rng.integers(0, side - SIDE + 1, 2)
            shrunk = np.asarray(cv2.resize(picture, (side, side), interpolation=smoothing), np.uint8)
            labels[:, 1:3] = (labels[:, 1:3] + 0.5) * side / SCENE_PX - 0.5 - (left, top)
            labels[:, 3] *= side / SCENE_PX
            inputs.append(finder_input(shrunk[top : top + SIDE, left : left + SIDE]) + np.float32(rng.normal(0, 0.25)))
            targets.append(_targets(labels, sizes))
        yield np.stack(inputs), np.stack(targets)


def loss(answers: Tensor, targets: Tensor) -> Tensor:
    present, counted = targets[:, 0] == 1, targets[:, 0] != IGNORED
    seeing = functional.binary_cross_entropy_with_logits(answers[:, 0], present.float(), reduction="none")
    misplacing = functional.smooth_l1_loss(answers[:, 1:], targets[:, 1:], reduction="none", beta=0.03)
    placing = (misplacing * torch.tensor([1.0, 1.0, 2.0])[:, None, None]).sum(1)
    return ((seeing * counted).sum() + 2 * (placing * present).sum()) / (present.sum() + 10)

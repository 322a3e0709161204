"""Whole scenes, for a finder, with a target for each of its cells."""

import cv2
import numpy as np
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from training.augment import augmented, finder_inputs
from training.scenes.scene import DECOY, HIDDEN, SCENE_PX, Scene
from vision.detection import CELL, USUAL_SIZE
from vision.pictures import Floats, Picture

SIDE = 112  # pixels
IGNORED = -1
DRAWN_REACH = (0.62, 0.95)  # cells from a piece's middle, within which a cell must see it, and may
BOXED_REACH = (0.5, 1.3)  # a photograph's box is only roughly about the top face
SIZE_MARGIN = 1.35  # pieces within this ratio of the range of sizes are neither wanted nor faults
USUAL_LOSS = 8  # for a whole picture


def _targets(labels: Floats, sizes: tuple[float, float], is_exact: bool) -> Floats:
    """For each cell: whether a piece is there, its x, y and size, and how much those count."""
    cells = SIDE // CELL
    targets = np.zeros((5, cells, cells), np.float32)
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
    own, near = DRAWN_REACH if is_exact else BOXED_REACH
    targets[0] = np.where((reach < own) & wanted[nearest], 1, np.where(reach < near, IGNORED, 0))
    targets[1:] = dx, dy, np.log(size[nearest] / USUAL_SIZE), (targets[0] == 1) * (1 if is_exact else 0.1)
    return targets


class FinderDataset:
    inputs = staticmethod(finder_inputs)

    def __init__(self, scenes: list[Scene], sizes: tuple[float, float]) -> None:
        self._scenes, self._sizes = scenes, sizes

    def __len__(self) -> int:
        return len(self._scenes)

    def example(self, index: int, rng: Generator) -> tuple[Picture, Floats]:
        scene, chance = self._scenes[index], rng.random()
        side = int(rng.integers(*((24, SIDE) if chance < 0.1 else (SIDE, 140) if chance < 0.9 else (140, 300))))
        smoothing = cv2.INTER_AREA if side < SIDE or rng.random() < 0.3 else cv2.INTER_LINEAR
        left, top = rng.integers(0, max(side - SIDE, 0) + 1, 2)
        shrunk = np.asarray(cv2.resize(scene.picture, (side, side), interpolation=smoothing), np.uint8)
        labels, margin = scene.labels.copy(), max(SIDE - side, 0)
        labels[:, 1:3] = (labels[:, 1:3] + 0.5) * side / SCENE_PX - 0.5 - (left, top)
        labels[:, 3] *= side / SCENE_PX
        part = augmented(shrunk[top : top + SIDE, left : left + SIDE], rng)
        seen = cv2.copyMakeBorder(part, 0, margin, 0, margin, cv2.BORDER_CONSTANT, value=cv2.mean(part))
        if rng.random() < 0.5:
            seen, labels[:, 1] = cv2.flip(seen, 1), SIDE - 1 - labels[:, 1]
        if rng.random() < 0.25:  # up mostly stays up, as tilted cameras need
            seen, labels[:, 1:3] = cv2.transpose(seen), labels[:, [2, 1]]
        return np.asarray(seen, np.uint8), _targets(labels, self._sizes, scene.is_drawn)

    def losses(self, answers: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        present, counted = targets[:, 0] == 1, targets[:, 0] != IGNORED
        seeing = functional.binary_cross_entropy_with_logits(answers[:, 0], present.float(), reduction="none")
        misplacing = functional.smooth_l1_loss(answers[:, 1:], targets[:, 1:4], reduction="none", beta=0.03)
        placing = 2 * misplacing[:, :2].sum(1) + 4 * misplacing[:, 2]
        return (seeing * counted).sum((1, 2)) / USUAL_LOSS, (placing * targets[:, 4]).sum((1, 2)) / USUAL_LOSS

"""Whole scenes, for a finder, with a target for each of its cells."""

import cv2
import numpy as np
from numpy.random import Generator
from torch import Tensor

from training.augment import augmented, finder_inputs
from training.cells import Reach, cell_losses, cell_targets
from training.scenes.scene import DECOY, HIDDEN, KIND, SCENE_PX, Scene
from vision.pictures import Floats, Picture

SIDE = 112  # pixels
DRAWN_REACH = Reach(0.62, 0.95)
BOXED_REACH = Reach(0.5, 1.3)  # a photograph's box is only roughly about the top face
DRAWN_PLACING = 2.0  # the weight of the loss for a piece's place and size
BOXED_PLACING = 0.2


def _targets(labels: Floats, sizes: tuple[float, float], is_drawn: bool) -> Floats:
    """Return the cells' targets, and then a plane of how much their placing counts."""
    pieces = labels[labels[:, KIND] != DECOY]
    reach, placing = (DRAWN_REACH, DRAWN_PLACING) if is_drawn else (BOXED_REACH, BOXED_PLACING)
    targets = cell_targets(pieces[:, 1:4], pieces[:, KIND] != HIDDEN, SIDE, sizes, reach)
    return np.concatenate([targets, (targets[:1] == 1) * np.float32(placing)])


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
        return cell_losses(answers, targets, targets[:, -1])

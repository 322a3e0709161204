"""Heaps for the counter finder, with a target for each of its cells."""

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from training import networks
from training.augment import finder_inputs
from training.counters.scenes import SCENE_PX
from training.scenes.scene import Scene
from vision.detection import CELL, USUAL_SIZE
from vision.pictures import Floats, Picture

SIDE = 96  # pixels
SIZES = (15.0, 34.0)  # pixels across the counters that it must find
SIZE_MARGIN = 1.35  # counters within this ratio of those sizes are neither wanted nor faults
OWN_REACH = 0.62  # cells from a counter's middle, within which a cell must see it
NEAR_REACH = 0.9  # and within which it may
IGNORED = -1
WITH_EMPTY = 0.5  # of the examples; the others have a flat colour in place of the empty tray
USUAL_LOSS = 8  # for a whole picture
TO_DIFFERENCES = torch.kron(torch.tensor([[1.0, 0], [1.5, -1.5]]), torch.eye(3))
"""Turns a picture and its empty tray into that picture and their difference, which is quicker to learn from."""


def finder() -> nn.Module:
    """Its first layer starts out by taking differences."""
    network = networks.finder((16, 24, 40), depth=4, planes=6)
    first = next(network.parameters())
    first.data = torch.einsum("oihw,ij->ojhw", first.data, TO_DIFFERENCES).contiguous()
    return network


def _targets(labels: Floats) -> Floats:
    """For each cell: whether a counter is there, and its x, y and size."""
    cells = SIDE // CELL
    targets = np.zeros((4, cells, cells), np.float32)
    x, y, size, shows = labels[(labels[:, 2] > SIZES[0] / SIZE_MARGIN) & (labels[:, 2] < SIZES[1] * SIZE_MARGIN)].T
    if not len(x):
        return targets
    wanted = (
        (shows > 0) & (size >= SIZES[0]) & (size <= SIZES[1]) & (np.minimum(x, y) > 1) & (np.maximum(x, y) < SIDE - 2)
    )
    rows, columns = np.mgrid[:cells, :cells]
    dx, dy = (x[:, None, None] + 0.5) / CELL - 0.5 - columns, (y[:, None, None] + 0.5) / CELL - 0.5 - rows
    nearest = np.hypot(dx, dy).argmin(0)
    dx, dy = dx[nearest, rows, columns], dy[nearest, rows, columns]
    reach = np.maximum(np.abs(dx), np.abs(dy))
    targets[0] = np.where((reach < OWN_REACH) & wanted[nearest], 1, np.where(reach < NEAR_REACH, IGNORED, 0))
    targets[1:] = dx, dy, np.log(size[nearest] / USUAL_SIZE)
    return targets


def _any_view(heap: Scene, rng: Generator) -> Floats:
    """Return a matrix that turns, mirrors and shrinks some part of a scene, which mostly has a counter in it."""
    shrink = np.exp(rng.uniform(-0.5, 0.05))
    margin = min(SIDE / shrink / 2, SCENE_PX / 2)
    middle = rng.uniform(0, SCENE_PX, 2)
    if len(heap.labels) and rng.random() < 0.75:
        middle = heap.labels[rng.integers(len(heap.labels)), :2] + rng.normal(0, SIDE / 6, 2)
    turn = shrink * np.eye(2)[rng.permutation(2)] * rng.choice([-1, 1], 2)
    return np.column_stack([turn, SIDE / 2 - turn @ np.clip(middle, margin, SCENE_PX - margin)])


def _any_colours(rng: Generator) -> Floats:
    order = rng.permutation(3) if rng.random() < 0.5 else np.arange(3)
    return np.asarray(np.eye(3)[order] * np.exp(rng.normal(0, 0.12) + rng.normal(0, 0.06, 3)))


class HeapDataset:
    inputs = staticmethod(finder_inputs)

    def __init__(self, heaps: list[Scene]) -> None:
        self._heaps = heaps

    def __len__(self) -> int:
        return len(self._heaps)

    def example(self, index: int, rng: Generator) -> tuple[Picture, Floats]:
        heap = self._heaps[index]
        view, colours = _any_view(heap, rng), _any_colours(rng)
        whole, bare = map(np.ascontiguousarray, np.dsplit(heap.picture, 2))
        picture = cv2.warpAffine(whole, view, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE)
        if rng.random() < WITH_EMPTY:
            empty = cv2.warpAffine(bare, view, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE)
        else:
            usual = np.median((whole if rng.random() < 0.5 else bare)[::16, ::16], (0, 1))
            empty = cv2.add(np.zeros_like(picture), (*(usual * rng.uniform(0.8, 1.2)).tolist(), 0))
        labels = heap.labels.copy()
        labels[:, :2] = labels[:, :2] @ view[:, :2].T + view[:, 2]
        labels[:, 2] *= np.abs(view[:, :2]).max()
        planes = cv2.merge([cv2.transform(each, colours) for each in (picture, empty)])
        return np.asarray(planes, np.uint8), _targets(labels)

    def losses(self, answers: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        present, counted = targets[:, 0] == 1, targets[:, 0] != IGNORED
        seeing = functional.binary_cross_entropy_with_logits(answers[:, 0], present.float(), reduction="none")
        misplacing = functional.smooth_l1_loss(answers[:, 1:], targets[:, 1:], reduction="none", beta=0.03)
        placing = misplacing[:, :2].sum(1) + 2 * misplacing[:, 2]
        return (seeing * counted).sum((1, 2)) / USUAL_LOSS, (placing * present).sum((1, 2)) / USUAL_LOSS

"""Heaps for the counter finder, with a target for each of its cells."""

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from training import networks
from training.augment import finder_inputs
from training.cells import Reach, cell_losses, cell_targets
from training.counters.scenes import SCENE_PX
from training.scenes.scene import Scene
from vision.pictures import Floats, Picture

SIDE = 96  # pixels
SIZES = (15.0, 34.0)  # pixels across the counters that it must find
REACH = Reach(0.62, 0.9)
WITH_EMPTY = 0.5  # of the examples; the others have a flat colour in place of the empty tray
TO_DIFFERENCES = torch.kron(torch.tensor([[1.0, 0], [1.5, -1.5]]), torch.eye(3))
"""Turns a picture and its empty tray into that picture and their difference, which is quicker to learn from."""


def finder() -> nn.Module:
    """Its first layer starts out by taking differences."""
    network = networks.finder((16, 24, 40), depth=4, planes=6)
    first = next(network.parameters())
    first.data = torch.einsum("oihw,ij->ojhw", first.data, TO_DIFFERENCES).contiguous()
    return network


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
        return np.asarray(planes, np.uint8), cell_targets(labels[:, :3], labels[:, 3] > 0, SIDE, SIZES, REACH)

    def losses(self, answers: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        return cell_losses(answers, targets, targets[:, 0] == 1)

"""The targets and losses of a finder, which answers once for each cell of a picture."""

from typing import NamedTuple

import numpy as np
from torch import Tensor
from torch.nn import functional

from vision.detection import CELL, USUAL_SIZE
from vision.pictures import Floats, Mask

IGNORED = -1  # in place of a cell's presence, which is otherwise 1 or 0
SIZE_MARGIN = 1.35  # pieces within this ratio of the range of sizes are ignored; any further out are background
USUAL_LOSS = 8  # for a whole picture


class Reach(NamedTuple):
    """In cells from a piece's middle."""

    must_see: float
    may_see: float


def cell_targets(pieces: Floats, is_wanted: Mask, side: int, sizes: tuple[float, float], reach: Reach) -> Floats:
    """Return planes of presence, x, y and log size, for a square picture. `pieces` has rows of x, y and size."""
    cells = side // CELL
    targets = np.zeros((4, cells, cells), np.float32)
    is_near_in_size = (pieces[:, 2] > sizes[0] / SIZE_MARGIN) & (pieces[:, 2] < sizes[1] * SIZE_MARGIN)
    if not is_near_in_size.any():
        return targets
    x, y, size = pieces[is_near_in_size].T
    is_in_view = (np.minimum(x, y) > 1) & (np.maximum(x, y) < side - 2)
    is_wanted = is_wanted[is_near_in_size] & (size >= sizes[0]) & (size <= sizes[1]) & is_in_view

    # Each cell answers for the piece that is nearest to it.
    rows, columns = np.mgrid[:cells, :cells]
    dx, dy = (x[:, None, None] + 0.5) / CELL - 0.5 - columns, (y[:, None, None] + 0.5) / CELL - 0.5 - rows
    nearest = np.hypot(dx, dy).argmin(0)
    dx, dy = dx[nearest, rows, columns], dy[nearest, rows, columns]
    distance = np.maximum(np.abs(dx), np.abs(dy))
    targets[0, distance < reach.may_see] = IGNORED
    targets[0, (distance < reach.must_see) & is_wanted[nearest]] = 1
    targets[1:] = dx, dy, np.log(size[nearest] / USUAL_SIZE)
    return targets


def cell_losses(answers: Tensor, targets: Tensor, placing_weights: Tensor) -> tuple[Tensor, Tensor]:
    """Return each picture's loss for what is there, and for where. `placing_weights` has a weight for each cell."""
    is_present, is_counted = targets[:, 0] == 1, targets[:, 0] != IGNORED
    seeing = functional.binary_cross_entropy_with_logits(answers[:, 0], is_present.float(), reduction="none")
    errors = functional.smooth_l1_loss(answers[:, 1:], targets[:, 1:4], reduction="none", beta=0.03)
    placing = errors[:, :2].sum(1) + 2 * errors[:, 2]  # the size counts twice
    return (seeing * is_counted).sum((1, 2)) / USUAL_LOSS, (placing * placing_weights).sum((1, 2)) / USUAL_LOSS

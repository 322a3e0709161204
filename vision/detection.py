"""What every finder network needs: a search over scale, tiling, and non-maximum suppression."""

import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from typing import Protocol, TypeVar

import numpy as np

from vision.networks import Spot, finder_input, run
from vision.pictures import Box, Floats, Picture, scaled

CELL = 8  # pixels; a finder answers once for each square of this side
USUAL_SIZE = 16  # pixels; a finder gives a size as the logarithm of its ratio to this
ANGLE = slice(4, 6)  # in a finder's answer, if it has them: the cosine and sine of twice a piece's angle
SMALLEST_LEVEL = 13  # pixels; no finder sees a piece in a smaller picture
TILE_PIXELS = 120_000  # OpenCV keeps about 60 bytes for each pixel of the largest input that it has had
WIDEST_TILE = 512  # pixels
TILE_MARGIN = 5 * CELL  # pixels around a cell, past which nothing changes a finder's answer
SAME_SPOT = 0.5  # piece widths between two spots that are one piece
VOTE_REACH = 2 * CELL  # pixels between the cells' votes for one piece, at most
WEAK_VOTE = 1  # a vote is left out when its log odds are this far below the best, and below this too


class Placed(Protocol):
    @property
    def x(self) -> float: ...

    @property
    def y(self) -> float: ...


T = TypeVar("T", bound=Placed)


def suppress(best_first: Iterable[T], is_same: Callable[[T, T], bool], reach: float = math.inf) -> list[list[T]]:
    """Non-maximum suppression. Return each detection that is kept, followed by those that it suppressed.

    Two that are further apart than `reach` need not be compared, which keeps a thousand marbles quick.
    """
    groups: list[list[T]] = []
    near: dict[tuple[int, int], list[list[T]]] = defaultdict(list)
    for each in best_first:
        column, row = math.floor(each.x / reach), math.floor(each.y / reach)
        group = next((group for group in near[column, row] if is_same(group[0], each)), None)
        if group is None:
            groups.append(group := [])
            for square in itertools.product((column - 1, column, column + 1), (row - 1, row, row + 1)):
                near[square].append(group)
        group.append(each)
    return groups


def overlap(a: Spot, b: Spot, apart: float = SAME_SPOT) -> bool:
    return math.hypot(a.x - b.x, a.y - b.y) < apart * max(a.size, b.size)


def _averaged(group: list[Spot], cells: Floats) -> Spot:
    votes = [vote for vote in group if vote.log_odds > min(group[0].log_odds - WEAK_VOTE, WEAK_VOTE)]
    x, y, size = (sum(values) / len(votes) for values in zip(*(vote[:3] for vote in votes), strict=True))
    if len(cells) < ANGLE.stop:
        return Spot(x, y, size, votes[0].log_odds)
    row, column = np.clip((y // CELL, x // CELL), 0, np.array(cells.shape[1:]) - 1).astype(int)
    cos, sin = cells[ANGLE, row, column]
    return Spot(x, y, size, votes[0].log_odds, math.atan2(sin, cos) / 2)


def spots_in(cells: Floats, least_log_odds: float, apart: float = SAME_SPOT) -> list[Spot]:
    """Merge the cells of a finder's answer (log odds, x, y, size) that point at one piece. Best first."""
    rows, columns = np.nonzero(cells[0] > least_log_odds)
    log_odds, right, down, log_size = cells[:4, rows, columns]
    x, y = (columns + 0.5 + right) * CELL - 0.5, (rows + 0.5 + down) * CELL - 0.5
    votes = np.c_[x, y, USUAL_SIZE * np.exp(log_size), log_odds][np.argsort(-log_odds)]
    groups = suppress(itertools.starmap(Spot, votes.tolist()), partial(overlap, apart=apart), VOTE_REACH)
    return [_averaged(group, cells) for group in groups]


def _even_side(length: int, most: float) -> int:
    """Return the side, in whole cells, of the fewest equal tiles that cover a length."""
    return CELL * math.ceil(length / math.ceil(length / most) / CELL)


def cells_in(model: str, picture: Picture) -> Floats:
    """Return a finder's answer. A large picture is taken in overlapping tiles, which gives the same in less memory."""
    height, width = picture.shape[:2]
    across = _even_side(width, WIDEST_TILE)
    down = _even_side(height, TILE_PIXELS / across)

    def tile(left: int, top: int) -> Floats:
        own = Box(left, top, left + across, top + down)
        seen = own.grown(TILE_MARGIN) & Box.of(picture)
        cells = run(model, finder_input(picture, seen.slices)[None])[0]
        rows, columns = own.shifted(-seen.left, -seen.top).scaled(1 / CELL).slices
        return np.asarray(cells[:, rows, columns])

    rows = [[tile(left, top) for left in range(0, width, across)] for top in range(0, height, down)]
    return np.asarray(np.block(rows))


def search(
    model: str,
    picture: Picture,
    box: Box,
    factor: float,
    least_log_odds: float,
    step: float | None = None,
    apart: float = SAME_SPOT,
) -> list[Spot]:
    """Return what a finder sees in a part of the picture that is scaled by a factor. Best first.

    With a `step`, the part is shrunk by that again and again (an image pyramid), to find larger pieces too.
    Two spots are one piece if they are nearer than `apart` of its widths.
    """
    level, spots = scaled(picture[box.slices], factor), []
    while min(level.shape[:2]) >= SMALLEST_LEVEL:
        found = spots_in(cells_in(model, level), least_log_odds, apart)
        spots += [spot.scaled(1 / factor, box.left, box.top) for spot in found]
        if step is None:
            break
        level, factor = scaled(level, step), factor * step
    return sorted(spots, key=lambda spot: -spot.log_odds)

"""Where pieces lie in a glimpse, and how large this table's dice are in one."""

import statistics
from collections.abc import Iterable, Sequence

import numpy as np

from vision.dice.pieces import Make, Piece
from vision.pictures import Box, Mask
from vision.watching.resting import Resting

FACE, WHOLE, WITH_SIDES, WITH_SHADOW, WITH_PALM = 0.8, 1.2, 1.6, 2.6, 7
"""The widths of squares around a die, in its own widths."""
WITH_CARD = 1.1  # a spinner's
SMALLEST_PIECE = 8  # glimpse pixels that differ from the table
TUMBLING_AREA, TUMBLING_LENGTH = (0.4, 8), 3.5
"""A tumbling die with its blur and shadow: in faces, and in die widths."""
LONGEST_TUMBLE = 0.3  # of the view, for a few dice of any size
BLUR = 2  # pixels that a glimpse adds to a width


def reaches_edge(box: Box, view: Mask) -> bool:
    return min(box.left, box.top) <= 0 or box.right >= view.shape[1] or box.bottom >= view.shape[0]


class Places:
    """Boxes and masks are in the pixels of a glimpse. Pieces are in those of the full picture."""

    def __init__(self, view: Mask, picture_width: int) -> None:
        self.scale, self._view, self._whole = view.shape[1] / picture_width, view, Box(0, 0, *view.shape[::-1])
        self.known: Sequence[Make] = ()
        """The dice that this table is known to use."""

    @property
    def usual_size(self) -> float | None:
        return statistics.median(make.size for make in self.known) if self.known else None

    def of(self, piece: Piece, widths: float) -> Box:
        return (
            Box.around(piece.x * self.scale, piece.y * self.scale, piece.size * self.scale * widths / 2) & self._whole
        )

    def around(self, pieces: Iterable[Resting], widths: float) -> Mask:
        mask = np.zeros_like(self._view)
        for resting in pieces:
            mask[self.of(resting.piece, WITH_CARD if resting.piece.spins else widths).slices] = True
        return mask

    def fits_a_die(self, box: Box) -> bool:
        """Say whether a box is no longer than one of this table's dice as it tumbles."""
        return any(max(box.width, box.height) < TUMBLING_LENGTH * self.scale * make.size for make in self.known)

    def is_no_arm(self, box: Box) -> bool:
        is_short = max(box.width, box.height) < LONGEST_TUMBLE * max(self._view.shape)
        return self.fits_a_die(box) or (is_short and not reaches_edge(box, self._view))

    def is_a_dies_area(self, area: int, size: float | None = None) -> bool:
        """Judge by a die of some size, or else by those that are known."""
        if not (sizes := [size] if size else [make.size for make in self.known]):
            return area > 2 * SMALLEST_PIECE
        least, most = TUMBLING_AREA
        return any(least < area / (size * self.scale + BLUR) ** 2 < most for size in sizes)

"""Tells a cocked die from a level one that a leaning camera foreshortens."""

import math
import statistics
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace

from vision.dice.pieces import Piece
from vision.evidence import Doubt

COCKED_DEGREES = 35  # a level face may seem to lean by 20, and more under a camera that is not quite overhead
COCKED_STRETCH = -math.log(math.cos(math.radians(COCKED_DEGREES))) / 2  # of a face that leans so far
STRETCH_ERROR = 0.5  # of a stretch; two readings of it may differ by so much
THROWS_KEPT = 3  # if two of the last three dice lean alike, it is the camera that leans


def _median(stretches: Sequence[complex]) -> complex:
    along = statistics.median(stretch.real for stretch in stretches)
    diagonal = statistics.median(stretch.imag for stretch in stretches)
    return complex(along, diagonal)


class CameraLean:
    """What a level face looks like from this camera."""

    def __init__(self, lying: Iterable[Piece] = ()) -> None:
        """Dice that lie on the table before the game are taken to be level."""
        stretches = [piece.stretch for piece in lying if piece.evidence.is_piece and not piece.spins]
        self._stretches = deque([_median(stretches or [0j])] * THROWS_KEPT, THROWS_KEPT)

    def learn(self, thrown: Piece) -> None:
        self._stretches.append(thrown.stretch)

    def _leans(self, piece: Piece) -> bool:
        level = _median(self._stretches)
        is_unlike_the_rest = abs(piece.stretch - level) > COCKED_STRETCH + STRETCH_ERROR * abs(level)
        return abs(piece.stretch) > COCKED_STRETCH and is_unlike_the_rest

    def checked(self, piece: Piece) -> Piece:
        is_cocked = self._leans(piece) and piece.flaw is not Doubt.CUT
        return replace(piece, flaw=Doubt.COCKED) if is_cocked else piece

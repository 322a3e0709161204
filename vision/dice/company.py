"""The clues that a piece gets from other dice: those beside it, and those that this table is known to use."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.dice.pieces import Make, Piece
from vision.evidence import Clues

SAME_SIZE = 0.2  # the logarithm of a ratio, within which two dice may be of one make
SAME_TINT = 0.06  # the same, as a distance between their shares of blue, green and red
FAR_OUT = 1.2  # the logarithm of a ratio of sizes, past which one is no odder than another
VOUCHED_FOR = 3.0  # the logarithm of the close look's odds, for a die that others may be compared with


def _oddness(piece: Piece, make: Make) -> float:
    return abs(math.log(piece.size / make.size))


def _likeness(piece: Piece, make: Make) -> float:
    return math.exp(-((_oddness(piece, make) / SAME_SIZE) ** 2) - (math.dist(piece.tint, make.tint) / SAME_TINT) ** 2)


def _clues(piece: Piece, others: list[Piece], known: Sequence[Make]) -> Clues:
    makes = [*known, *(other.make for other in others)]
    return {
        "odd size": min(min((_oddness(piece, make) for make in makes), default=0.0), FAR_OUT),
        "same make": max((_likeness(piece, make) for make in makes), default=0.0),
    }


def in_company(pieces: Sequence[Piece], known: Sequence[Make] = ()) -> list[Piece]:
    plain = [piece for piece in pieces if piece.value and np.all(piece.evidence.clues["close look"] > VOUCHED_FOR)]
    return [
        piece
        if piece.spins
        else replace(piece, evidence=piece.evidence.adding(_clues(piece, [p for p in plain if p is not piece], known)))
        for piece in pieces
    ]

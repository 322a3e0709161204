"""The clues that a piece gets from other dice: those beside it, and those that this table is known to use."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.dice.known import MAKE_SIZE_SPREAD, Make
from vision.dice.pieces import Piece

MAKE_TINT_SPREAD = 0.06  # between the shares of blue, green and red in two dice of one make
MOST_LOG_SIZE_RATIO = 1.2  # the logarithm of a ratio of sizes, past which one is no odder than another
OWN_SIDES = 0.95  # die widths; the top of another die cannot be nearer
TRUSTED_LOG_ODDS = 3.0  # the logarithm of the close look's odds, for a die that others may be compared with


def _oddness(piece: Piece, make: Make) -> float:
    return abs(math.log(piece.size / make.size))


def _likeness(piece: Piece, make: Make) -> float:
    """Return 1 for a die of just this size and colour, falling to 0 as either differs."""
    in_size, in_tint = _oddness(piece, make) / MAKE_SIZE_SPREAD, math.dist(piece.tint, make.tint) / MAKE_TINT_SPREAD
    return math.exp(-(in_size**2) - in_tint**2)


def _compared(piece: Piece, makes: Sequence[Make]) -> Piece:
    if piece.spins:
        return piece
    clues = {
        "odd size": min(min((_oddness(piece, make) for make in makes), default=0.0), MOST_LOG_SIZE_RATIO),
        "same make": max((_likeness(piece, make) for make in makes), default=0.0),
    }
    return replace(piece, evidence=piece.evidence.adding(clues))


def _is_a_side_of(die: Piece, face: Piece) -> bool:
    is_fainter = not face.evidence.is_piece or (die.is_plain and not face.is_plain)
    return is_fainter and face.widths_from(die) < OWN_SIDES


def without_sides(pieces: Sequence[Piece]) -> list[Piece]:
    """Leave out the fainter faces that overlap a die, which are its own sides."""
    dice = [piece for piece in pieces if piece.evidence.is_piece and not piece.spins]
    return [piece for piece in pieces if not any(_is_a_side_of(die, piece) for die in dice)]


def in_company(pieces: Sequence[Piece], known: Sequence[Make] = ()) -> list[Piece]:
    """Compare each piece with the known makes, and with the plain dice among the others."""
    plain = [piece for piece in pieces if piece.value and np.all(piece.evidence.clues["close look"] > TRUSTED_LOG_ODDS)]
    return [_compared(piece, [*known, *(other.make for other in plain if other is not piece)]) for piece in pieces]

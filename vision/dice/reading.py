"""What was read in a picture of dice, and how sure that is."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

SURELY_A_FACE = 1.5  # the logarithm of the odds
ODDLY_SMALL, FAR_TOO_SMALL = 0.55, 0.3
"""Beside a plain die, a piece this small is a crumb or a tuft: if it is faint, and even if it is only less likely."""


class Doubt(Enum):
    """Why a reading is not sure. Those that call for more than a question come first."""

    DARK = "dark"
    CUT = "cut"
    COCKED = "cocked"
    ON_LINE = "on-line"
    UNCLEAR = "unclear"


@dataclass(frozen=True)
class Piece:
    """A number die, a colour die or a spinner, as it lies."""

    x: float
    y: float
    size: float
    angle: float
    """Degrees: a spinner's heading, or a die's turn, which repeats every 90."""
    value: int | None = None
    colour: str | None = None
    spins: bool = False
    odds: float = math.inf
    doubt: Doubt | None = None


def _is_crumb(piece: Piece, plain: list[Piece]) -> bool:
    if any(piece.odds < die.odds and piece.size < FAR_TOO_SMALL * die.size for die in plain):
        return True
    return piece.odds <= SURELY_A_FACE and piece.size <= ODDLY_SMALL * min((die.size for die in plain), default=0)


@dataclass(frozen=True)
class DiceReading:
    dice: tuple[Piece, ...] = ()
    coloured: Piece | None = None
    doubt: Doubt | None = None

    @classmethod
    def of(cls, pieces: Iterable[Piece]) -> "DiceReading":
        """Put pieces together. Those that are probably not there are left out, but raise a doubt."""
        seen = sorted(pieces, key=lambda piece: -piece.odds)
        plain = [piece for piece in seen if piece.value and piece.doubt is None]
        seen = [piece for piece in seen if not _is_crumb(piece, plain)]
        dice = sorted((p for p in seen if p.value and p.odds > 0), key=lambda piece: (piece.y, piece.x))
        rivals = [p for p in seen if p.colour and p.odds > 0]
        coloured = rivals[0] if rivals else None
        # Once the colour is found, something that merely might be a colour die is of no interest.
        doubts = {p.doubt for p in seen if p.value or p is coloured or coloured is None}
        if coloured and any(r.colour != coloured.colour and r.odds > SURELY_A_FACE for r in rivals):
            doubts.add(Doubt.UNCLEAR)
        return cls(tuple(dice), coloured, next((doubt for doubt in Doubt if doubt in doubts), None))

    @property
    def values(self) -> list[int]:
        return sorted(die.value for die in self.dice if die.value)

    @property
    def colour(self) -> str | None:
        return self.coloured.colour if self.coloured else None

    @property
    def sure(self) -> bool:
        return self.doubt is None

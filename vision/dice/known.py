"""What a table has shown of its dice, through the throws that its players accepted."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from vision.dice.pieces import Piece

MAKE_SIZE_SPREAD = 0.2  # the logarithm of the ratio by which two dice of one make may seem to differ
MAKES_KEPT = 6  # so that a mistake, or a die that was swapped, soon drops out
CUP_THROWS = 2  # so many accepted throws in a row from under a hand show that the table uses a cup


class Make(NamedTuple):
    """What dice from one box have in common."""

    size: float
    tint: tuple[float, ...]
    """The shares of blue, green and red in the body."""


@dataclass(frozen=True)
class KnownDice:
    makes: tuple[Make, ...] = ()
    placed: int = 0
    """How many of the last throws, in a row, came from under a hand."""

    @property
    def size(self) -> float | None:
        return float(np.median([make.size for make in self.makes])) if self.makes else None

    @property
    def uses_a_cup(self) -> bool:
        return self.placed >= CUP_THROWS

    def learning(self, accepted: Sequence["Piece"], were_placed: bool = False) -> "KnownDice":
        if not (dice := [piece.make for piece in accepted if not piece.spins]):
            return self
        # One open throw at a table that uses a cup costs one question, and not the whole lesson.
        placed = min(self.placed + 1, CUP_THROWS + 1) if were_placed else max(self.placed - 1, 0)
        return KnownDice((*self.makes, *dice)[-MAKES_KEPT:], placed)

    def has_the_size_of(self, make: Make) -> bool:
        return any(abs(math.log(known.size / make.size)) < MAKE_SIZE_SPREAD for known in self.makes)

    def is_much_like(self, other: "KnownDice") -> bool:
        knows_the_others = all(map(self.has_the_size_of, other.makes))
        is_known_to_the_other = all(map(other.has_the_size_of, self.makes))
        return knows_the_others and is_known_to_the_other and self.uses_a_cup == other.uses_a_cup

    @classmethod
    def from_json(cls, stored: Any) -> "KnownDice":
        makes = [Make(float(size), (float(b), float(g), float(r))) for size, (b, g, r) in stored["makes"]]
        return cls(tuple(make for make in makes if 1 < make.size < math.inf), int(stored["placed"]))

"""A blob is a connected part of the view that differs from the table. It holds no pixels."""

import math
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, reduce
from operator import or_

from vision.pictures import Box


class Kind(Enum):
    THING = auto()
    HOLE = auto()
    """The bare place that is left when a thing is taken away."""
    HAND = auto()
    """It is large and thick, and either crosses the edge of the view or has no piece's shape."""


@dataclass(frozen=True, eq=False)
class Blob:
    """Lengths are in pixels of the full picture."""

    kind: Kind
    bands: tuple[Box, ...]
    """Its shape, as a stack of boxes. One box around a slanting arm would take in half the table."""
    area: float
    is_moving: bool = False
    """It looks different from the last frame."""
    reaches_in: bool = False
    """It touches the edge of the view."""
    is_faint: bool = False
    """It has the table's own colour, as a shadow or a patch of sun has."""
    has_marks: bool = True
    """It has steep new edges, such as pips or print."""
    is_distinct: bool = True
    """It is solid and stands out, as a piece does. What shows of a hand of the table's colour is ragged and faint."""

    @cached_property
    def box(self) -> Box:
        return reduce(or_, self.bands)

    @property
    def width(self) -> float:
        """The side of a square of the same area."""
        return math.sqrt(self.area)

    @property
    def middle(self) -> Box:
        return Box.around(*self.box.centre, self.width / 4)

    def distance_to(self, other: "Blob") -> float:
        return math.dist(self.box.centre, other.box.centre)

    def meets(self, box: Box) -> bool:
        return self.box.meets(box) and any(band.meets(box) for band in self.bands)

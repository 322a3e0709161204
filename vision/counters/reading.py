"""What the counter reader reports."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from vision.evidence import Doubt, Verdict, allowing_for, verdict
from vision.pictures import Box


@dataclass(frozen=True)
class Counter:
    x: float
    y: float
    r: float
    """The radius of a circle of its area."""
    chance: float = 1.0
    """The probability that it is a counter."""

    @property
    def box(self) -> Box:
        return Box.around(self.x, self.y, self.r)

    @property
    def is_plain(self) -> bool:
        """There is no need to ask whether it is a counter or is none."""
        return verdict(max(self.chance, 1 - self.chance)) is Verdict.ACCEPT

    def meets_any(self, boxes: Iterable[Box]) -> bool:
        return any(map(self.box.meets, boxes))

    def widths_from(self, other: "Counter") -> float:
        """Two round counters touch at 1."""
        return math.hypot(self.x - other.x, self.y - other.y) / (self.r + other.r)

    def scaled(self, factor: float) -> "Counter":
        return replace(self, x=(self.x + 0.5) * factor - 0.5, y=(self.y + 0.5) * factor - 0.5, r=self.r * factor)


@dataclass(frozen=True)
class CounterReading:
    seen: tuple[Counter, ...]
    """All that may be counters, from the top of the picture down."""
    missed: float
    """The probability that some counter is not among them."""
    flaw: Doubt | None = None

    @property
    def counters(self) -> list[Counter]:
        return [thing for thing in self.seen if thing.chance > 1 / 2]

    @property
    def perhaps(self) -> list[Counter]:
        """What was left out, but might be a counter."""
        return [thing for thing in self.seen if thing.chance <= 1 / 2 and not thing.is_plain]

    @property
    def confidence(self) -> float:
        """The probability that the whole of it is right."""
        each = math.prod(max(thing.chance, 1 - thing.chance) for thing in self.seen)
        return allowing_for(self.flaw, each * (1 - self.missed))

    @property
    def sure(self) -> bool:
        return verdict(self.confidence, self.flaw) is Verdict.ACCEPT

    @property
    def doubt(self) -> Doubt | None:
        """Where the view is good, spreading the counters out is the cure for every doubt."""
        return None if self.sure else self.flaw or Doubt.HEAPED

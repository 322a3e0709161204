"""What the counter reader reports."""

import math
from dataclasses import dataclass, replace

from vision.evidence import Doubt, Verdict, verdict


@dataclass(frozen=True)
class Counter:
    x: float
    y: float
    r: float
    """The radius of a ring that goes round it."""
    chance: float = 1.0
    """The probability that it is a counter."""

    def distance_to(self, other: "Counter") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)

    def scaled(self, factor: float) -> "Counter":
        return replace(self, x=self.x * factor, y=self.y * factor, r=self.r * factor)


@dataclass(frozen=True)
class CounterReading:
    counters: tuple[Counter, ...]
    confidence: float
    """The probability that the count is right."""
    flaw: Doubt | None = None

    @property
    def sure(self) -> bool:
        return verdict(self.confidence, self.flaw) is Verdict.ACCEPT

    @property
    def doubt(self) -> Doubt | None:
        """Whatever else makes a count unsure, spreading the counters out is the cure."""
        return None if self.sure else self.flaw or Doubt.HEAPED

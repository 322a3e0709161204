"""What the watchers report. It imports no reader, so that a first screen does not wait for them to load."""

from dataclasses import dataclass
from enum import Enum, Flag, auto
from typing import TYPE_CHECKING, NamedTuple

from vision.evidence import Doubt
from vision.pictures import Picture

if TYPE_CHECKING:
    from vision.counters.reading import Counter
    from vision.dice.reading import DiceReading
    from vision.marbles.reading import Marble, MarbleReading, Place


class Activity(Enum):
    WAITING = auto()
    HAND = auto()
    READING = auto()
    DARK = auto()
    BLURRED = auto()
    SHAKING = auto()


class Wanted(Flag):
    NUMBER = auto()
    COLOUR = auto()
    BOTH = NUMBER | COLOUR


@dataclass(frozen=True, eq=False)
class SeenThrow:
    time: float
    reading: "DiceReading"
    picture: Picture
    close_up: Picture
    """The piece that is most in doubt."""
    was_placed: bool = False
    """It came from under a hand, or a cup."""


@dataclass(frozen=True)
class DieRolledOut:
    """A thrown die has left the view. It does not count when a hand puts it back."""


@dataclass(frozen=True, eq=False)
class SeenCounters:
    attempt: int
    """What was asked for, so that a late count can be told apart."""
    counters: "tuple[Counter, ...]"
    """In the order in which they came, and in pixels of `picture`."""
    doubt: Doubt | None
    has_hand: bool
    """A hand is at the counters, or has only just left them, so more may come or go."""
    picture: Picture
    has_uncounted: bool = False
    """Something that was put down before counting began still lies there, and may be meant as part of the count."""


@dataclass(frozen=True)
class Circle:
    """A playing area, in shares of the view: x of its width, y and the radius of its height."""

    x: float = 0.5
    y: float = 0.5
    radius: float = 0.48

    def in_pixels(self, shape: tuple[int, ...]) -> tuple[float, float, float]:
        return self.x * shape[1], self.y * shape[0], self.radius * shape[0]


class Snapshot(NamedTuple):
    """The part of a picture that holds the marbles, small enough to keep while the next is read."""

    picture: Picture
    left: int = 0
    top: int = 0
    scale: float = 1

    def circle_of(self, marble: "Marble") -> tuple[float, float, float]:
        return (marble.x - self.left) * self.scale, (marble.y - self.top) * self.scale, marble.r * self.scale

    def place_at(self, x: float, y: float) -> "Place":
        return x / self.scale + self.left, y / self.scale + self.top


@dataclass(frozen=True, eq=False)
class SeenMarbles:
    """The floor at rest, and what has happened to it since it was last reported."""

    reading: "MarbleReading"
    snapshot: Snapshot
    since: float
    """When it came to rest."""
    rolled: bool = False
    """Something moved by itself."""
    handled: bool = False
    """A hand was over a place where a marble lay, or lies now."""
    request: int = 0
    """The number of the request that it answers, so that one which was on its way can be told apart."""

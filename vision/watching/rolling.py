"""Tells what rolled to its place by itself from what a hand put there, pushed or uncovered."""

from collections import deque
from dataclasses import dataclass
from enum import Enum, auto

from vision.changes import count
from vision.pictures import Box, Mask

ROLL_SECONDS = 1.0  # for which what moved is remembered
SMALLEST_TUMBLE = 0.4  # of the area of the thing at rest
MOST_ROLLING = 3  # things at once
ALONE = 1.3  # times its own area may differ from the table around a thing


class Arrival(Enum):
    BY_HAND = auto()
    FREELY = auto()
    """No arm was on it when it stopped."""
    THROWN = auto()
    """It was also seen on its way."""


@dataclass(frozen=True)
class Mover:
    """A changed part of the view, in which something moves."""

    time: float
    box: Box
    inside: Mask
    thing: Mask
    """Those of its pixels that differ from the table."""
    is_free: bool
    """It is too small to be an arm."""

    def covers(self, place: Box) -> bool:
        shared = self.box & place
        return bool(shared.area and self.inside[shared.shifted(-self.box.left, -self.box.top).slices].any())

    def left_bare(self, differs: Mask) -> int:
        return count(self.thing & ~differs[self.box.slices])


class Rolling:
    def __init__(self) -> None:
        self._movers: deque[Mover] = deque()

    def note(self, movers: list[Mover], time: float) -> None:
        self._movers += movers
        while self._movers and self._movers[0].time < time - ROLL_SECONDS:
            self._movers.popleft()

    def arrival(self, place: Box, strange: Mask) -> Arrival:
        """Say how the thing in a place got there. `strange` is what differs from the table, known pieces aside."""
        last = next((mover for mover in reversed(self._movers) if mover.covers(place)), None)
        if last is None or not last.is_free:
            return Arrival.BY_HAND
        area, around = count(strange[place.slices]), place.grown(max(place.width, place.height))
        # A hand of the table's colour shows as many small parts, none of which is alone.
        is_alone = count(strange[around.slices]) < ALONE * area
        if not is_alone or sum(mover.time == last.time for mover in self._movers) > MOST_ROLLING:
            return Arrival.FREELY
        earlier = (mover for mover in self._movers if mover.is_free and mover.time < last.time)
        has_travelled = any(mover.left_bare(strange) > SMALLEST_TUMBLE * area for mover in earlier)
        return Arrival.THROWN if has_travelled else Arrival.FREELY

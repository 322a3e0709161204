"""Keeps track of small things that have come to rest and in which no piece was found, so that none goes unsaid."""

from dataclasses import dataclass

from vision.changes import count
from vision.pictures import Box, Mask
from vision.watching.bare_table import BareTable
from vision.watching.on_the_table import OnTheTable
from vision.watching.places import FACE, SMALLEST_PIECE, Places
from vision.watching.resting import LOOKING_SECONDS
from vision.watching.rolling import Arrival, Rolling

GIVE_UP_SECONDS = LOOKING_SECONDS + 0.2  # by when a doubtful piece there has been asked about


@dataclass(eq=False)
class Thing:
    box: Box
    since: float
    read_at: float
    area: int = 0
    """In pixels, without shadows. It is 0 for what a hand left there."""
    was_thrown: bool = False

    def wants_a_look(self, time: float) -> bool:
        """Most such things are cards and counters. They get one further look, once a lens has had time to focus."""
        return self.was_thrown or self.read_at == self.since < time - LOOKING_SECONDS / 2


class Unexplained:
    def __init__(self, pieces: OnTheTable, table: BareTable, places: Places, rolling: Rolling) -> None:
        self._pieces, self._table, self._places, self._rolling = pieces, table, places, rolling
        self.things: list[Thing] = []
        self.unread: Box | None = None
        """Where, in the picture, something was thrown that no further look could read."""

    def forget(self) -> None:
        self.things, self.unread = [], None

    def follow(self, arrivals: list[Box], strange: Mask, time: float) -> None:
        explained = [self._places.of(resting.piece, FACE) for resting in self._pieces.visible if resting.is_piece]

        def needs_explaining(box: Box) -> bool:
            return not any(map(box.meets, explained)) and count(self._table.differs()[box.slices]) >= SMALLEST_PIECE

        self.things = [thing for thing in self.things if needs_explaining(thing.box)]
        for box in filter(needs_explaining, arrivals):
            if not any(box.meets(thing.box) for thing in self.things):
                self.things.append(self._thing(box, self._rolling.arrival(box, strange), time))
        for thing in [thing for thing in self.things if time - thing.since >= GIVE_UP_SECONDS]:
            self.things.remove(thing)
            if thing.was_thrown:
                self.unread = thing.box.scaled(1 / self._places.scale)

    def _thing(self, box: Box, arrival: Arrival, time: float) -> Thing:
        if arrival is Arrival.BY_HAND or not self._table.has_gained(box):
            return Thing(box, time, time)
        places, area = self._places, count(self._table.covered()[box.slices])
        is_like_a_die = places.is_a_dies_area(area) and (places.fits_a_die(box) or not places.known)
        return Thing(box, time, time, area, is_like_a_die and arrival is Arrival.THROWN)

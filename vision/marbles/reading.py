"""What was read in a picture of marbles, what else it might have been, and the corrections that can be made to it."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

Place = tuple[float, float]
Link = frozenset[Place]
Shade = tuple[float, float, float]
SHORTEST_CHAIN = 3


@dataclass(frozen=True)
class Marble:
    x: float
    y: float
    r: float
    colour: str
    shade: Shade = (0, 0, 0)
    """The blue, green and red that the camera saw."""
    rival: str | None = None
    """Another colour that it may be."""
    faint: bool = False
    """It may not be a marble at all."""

    @property
    def place(self) -> Place:
        return self.x, self.y


def link(a: Marble, b: Marble) -> Link:
    return frozenset((a.place, b.place))


def clues_to_a_mistake(is_sure: bool) -> dict[str, float]:
    return {"marbles misread": 1.0, "marbles misread in doubt": float(not is_sure)}


class Unsure(Enum):
    COLOUR = auto()
    THERE = auto()
    MISSED = auto()
    TOUCHING = auto()
    APART = auto()


@dataclass(frozen=True)
class Alternative:
    """Another way to read the picture, which differs in one thing."""

    what: Unsure
    marbles: tuple[Marble, ...]
    reading: "MarbleReading"


@dataclass(frozen=True)
class MarbleReading:
    marbles: tuple[Marble, ...] = ()
    links: frozenset[Link] = frozenset()
    close_calls: frozenset[Link] = frozenset()
    perhaps: tuple[Marble, ...] = ()
    """Things left out that may be marbles."""
    incomplete: bool = False
    """Marbles may be missing, since the view is too dark or blurred, or holds too many."""

    @cached_property
    def groups(self) -> tuple[tuple[int, ...], ...]:
        """Every touching group, single marbles too, as indexes into `marbles`."""
        index = {marble.place: i for i, marble in enumerate(self.marbles)}
        group_of = {i: {i} for i in index.values()}
        for a, b in self.links:
            if a in index and b in index:
                joined = group_of[index[a]] | group_of[index[b]]
                group_of.update(dict.fromkeys(joined, joined))
        return tuple(sorted({tuple(sorted(group)) for group in group_of.values()}))

    @property
    def chains(self) -> tuple[tuple[int, ...], ...]:
        return tuple(group for group in self.groups if len(group) >= SHORTEST_CHAIN)

    @property
    def counts(self) -> Counter[str]:
        return Counter(marble.colour for marble in self.marbles)

    @property
    def sure(self) -> bool:
        return self.is_sure(lambda reading: reading.chains)

    def is_sure(self, outcome: Callable[["MarbleReading"], object]) -> bool:
        """Say whether every marble and colour is plain, and no narrow gap could change the outcome."""
        gaps, plain = (Unsure.TOUCHING, Unsure.APART), outcome(self)
        return not self.incomplete and all(
            other.what in gaps and outcome(other.reading) == plain for other in self.alternatives()
        )

    def colours_in(self, group: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.marbles[i].colour for i in group)

    def alternatives(self) -> Iterator[Alternative]:
        for marble in self.marbles:
            if marble.rival:
                yield Alternative(Unsure.COLOUR, (marble,), self.recoloured(marble, marble.rival))
            if marble.faint:
                yield Alternative(Unsure.THERE, (marble,), self.without([marble]))
        for marble in self.perhaps:
            rest = tuple(other for other in self.perhaps if other is not marble)
            with_it = replace(self, marbles=(*self.marbles, replace(marble, faint=False)), perhaps=rest)
            yield Alternative(Unsure.MISSED, (marble,), with_it)
        at = {marble.place: marble for marble in self.marbles}
        for call in sorted(self.close_calls, key=sorted):
            if call <= at.keys():
                other = replace(self, links=self.links ^ {call}, close_calls=self.close_calls - {call})
                what = Unsure.TOUCHING if call in self.links else Unsure.APART
                yield Alternative(what, tuple(at[place] for place in sorted(call)), other)

    def recoloured(self, marble: Marble, colour: str) -> "MarbleReading":
        right = replace(marble, colour=colour, rival=None)
        return replace(self, marbles=tuple(right if other == marble else other for other in self.marbles))

    def without(self, marbles: Iterable[Marble]) -> "MarbleReading":
        gone = set(marbles)
        return replace(
            self,
            marbles=tuple(m for m in self.marbles if m not in gone),
            perhaps=tuple(m for m in self.perhaps if m not in gone),
        )

    def joined(self, a: Marble, b: Marble) -> "MarbleReading":
        return replace(self, links=self.links | {link(a, b)}, close_calls=self.close_calls - {link(a, b)})

    def parted(self, some: Iterable[Marble]) -> "MarbleReading":
        """Return the reading with these marbles touching no others."""
        places = {marble.place for marble in some}
        cut = {pair for pair in self.links | self.close_calls if len(pair & places) == 1}
        return replace(self, links=self.links - cut, close_calls=self.close_calls - cut)

    def with_one_beside(self, neighbour: Marble, colour: str) -> "MarbleReading":
        """Add a marble that touches the neighbour, where there is most room."""
        turns = [math.tau * step / 24 for step in range(24)]
        places = [
            (neighbour.x + 2 * neighbour.r * math.cos(t), neighbour.y + 2 * neighbour.r * math.sin(t)) for t in turns
        ]
        others = [marble.place for marble in self.marbles if marble != neighbour]
        x, y = max(places, key=lambda place: min((math.dist(place, other) for other in others), default=0))
        added = Marble(x, y, neighbour.r, colour)
        return replace(self, marbles=(*self.marbles, added)).joined(neighbour, added)

    def sure_of(self, marbles: tuple[Marble, ...]) -> "MarbleReading":
        """Return the reading without its doubts about one marble, or about whether two touch."""
        places = frozenset(marble.place for marble in marbles)
        if len(places) > 1:
            return replace(self, close_calls=self.close_calls - {places})
        kept = tuple(replace(m, rival=None, faint=False) if m.place in places else m for m in self.marbles)
        return replace(self, marbles=kept, perhaps=tuple(m for m in self.perhaps if m.place not in places))

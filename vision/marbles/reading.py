"""What was read in a picture of marbles, and what else it might have been."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from vision.evidence import Doubt, Verdict, allowing_for, verdict
from vision.marbles.shades import Shade

Place = tuple[float, float]
Link = frozenset[Place]
Outcome = Callable[["MarbleReading"], object]
"""Gives what matters about a reading, such as who wins what."""
SHORTEST_CHAIN = 3
LEAST_RIVAL_ODDS = 1e-4  # odds; not even the count could make so unlikely a reading the best
NEGLIGIBLE_ODDS = 2e-3  # odds that are simply counted against a reading, whatever they would change
ONE_TOO_MANY = 0.02  # the odds that a marble more than is due really lies there
ONE_ROLLED_OUT = 0.15  # the odds that one fewer does
MOST_PAIRED = 6  # so many of the likeliest rivals are also tried two at a time, which may keep the count right
UNMOVED_DIAMETERS = 0.3  # diameters, by which a marble that has not moved may seem to have
MOST_WEIGHED = 40  # rivals; a reading with more is far from sure anyway


@dataclass(frozen=True)
class Marble:
    x: float
    y: float
    r: float
    colour: str
    shade: Shade = (0, 0, 0)

    @property
    def place(self) -> Place:
        return self.x, self.y

    @property
    def was_seen(self) -> bool:
        """One that a player has added has no shade."""
        return any(self.shade)

    def is_among(self, others: Iterable["Marble"]) -> bool:
        """Say whether one of another picture's marbles has this one's place and colour."""
        reach = UNMOVED_DIAMETERS * 2 * self.r
        return any(other.colour == self.colour and math.dist(other.place, self.place) < reach for other in others)


def link(a: Marble, b: Marble) -> Link:
    return frozenset((a.place, b.place))


class Rival(NamedTuple):
    """A way in which the table may differ from the reading, with its odds against the reading by sight alone."""

    odds: float
    colours: tuple[tuple[Place, str | None], ...] = ()
    """What is at some places instead. None is no marble."""
    gap: Link | None = None
    """Two marbles that touch though they were read as apart, or the other way about."""

    @property
    def places(self) -> frozenset[Place]:
        return frozenset(place for place, _ in self.colours)


@dataclass(frozen=True)
class MarbleReading:
    marbles: tuple[Marble, ...] = ()
    links: frozenset[Link] = frozenset()
    perhaps: tuple[Marble, ...] = ()
    """Things left out that may be marbles."""
    rivals: tuple[Rival, ...] = ()
    missed: float = 0
    """The chance that some marble was not found at all."""
    flaw: Doubt | None = None
    due: Counter[str] | None = None
    """How many of each colour must be there, unless they rolled out."""

    @cached_property
    def groups(self) -> tuple[tuple[int, ...], ...]:
        """Every touching group, single marbles too, as indexes into `marbles`."""
        index = {marble.place: i for i, marble in enumerate(self.marbles)}
        group_of = {i: {i} for i in index.values()}
        for a, b in self.links:
            if a in index and b in index and index[b] not in group_of[index[a]]:
                joined = group_of[index[a]] | group_of[index[b]]
                group_of.update(dict.fromkeys(joined, joined))
        return tuple(sorted(tuple(sorted(group)) for i, group in group_of.items() if i == min(group)))

    @property
    def chains(self) -> tuple[tuple[int, ...], ...]:
        return tuple(group for group in self.groups if len(group) >= SHORTEST_CHAIN)

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(marble.colour for marble in self.marbles)

    @property
    def too_many(self) -> Counter[str]:
        return Counter() if self.due is None else self.counts - self.due

    @property
    def missing(self) -> Counter[str]:
        return Counter() if self.due is None else self.due - self.counts

    @property
    def loose(self) -> list[Marble]:
        """The marbles that are in no chain."""
        return self.marbles_in(i for group in self.groups if len(group) < SHORTEST_CHAIN for i in group)

    def marbles_in(self, group: Iterable[int]) -> list[Marble]:
        return [self.marbles[i] for i in group]

    def colours_in(self, group: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.marbles[i].colour for i in group)

    @cached_property
    def things(self) -> dict[Place, Marble]:
        return {thing.place: thing for thing in (*self.marbles, *self.perhaps)}

    @cached_property
    def colours(self) -> dict[Place, str]:
        return {marble.place: marble.colour for marble in self.marbles}

    def colour_at(self, place: Place) -> str | None:
        return self.colours.get(place)

    def _chance_of_count(self, rival: Rival) -> float:
        if self.due is None:
            return 1
        counts = self.counts + Counter(colour for _, colour in rival.colours if colour)
        counts -= Counter(filter(None, map(self.colour_at, rival.places)))
        return ONE_TOO_MANY ** (counts - self.due).total() * ONE_ROLLED_OUT ** (self.due - counts).total()

    def _pairs_of_rivals(self) -> Iterator[Rival]:
        singles = sorted((rival for rival in self.rivals if len(rival.colours) == 1), key=lambda rival: -rival.odds)
        for a, b in itertools.combinations(singles[:MOST_PAIRED] if self.due is not None else (), 2):
            both = Rival(a.odds * b.odds, a.colours + b.colours)
            if a.places != b.places and self._chance_of_count(both) > max(map(self._chance_of_count, (a, b))):
                yield both

    @cached_property
    def doubts(self) -> list[tuple[float, Rival]]:
        """Each rival with its odds once the count is allowed for, likeliest first."""
        as_read, doubts = self._chance_of_count(Rival(1)) or 1, []
        for rival in (*self.rivals, *self._pairs_of_rivals()):
            by_the_count = self._chance_of_count(rival) / as_read if rival.colours else 1
            doubts.append((rival.odds * by_the_count, rival))
        return sorted(doubts, key=lambda doubt: -doubt[0])

    def by_the_count(self) -> "MarbleReading":
        """Return the likeliest reading, given how many of each colour are due."""
        reading = self
        for _ in self.rivals:
            if not reading.doubts or reading.doubts[0][0] <= 1:
                break
            reading = reading.taking(reading.doubts[0][1])
        return reading

    def taking(self, rival: Rival) -> "MarbleReading":
        """Return the rival's reading, to which this one is in turn a rival."""
        if rival.gap:
            rest = (other._replace(odds=1 / other.odds) if other is rival else other for other in self.rivals)
            return replace(self, links=self.links ^ {rival.gap}, rivals=tuple(rest))
        back, places = tuple((place, self.colour_at(place)) for place, _ in rival.colours), rival.places
        rivals = [Rival(1 / rival.odds, back)]
        for other in self.rivals:
            if other.places == places and other.colours != rival.colours:
                rivals.append(other._replace(odds=other.odds / rival.odds))
            elif places.isdisjoint(other.places):
                rivals.append(other)
        return replace(self.showing(dict(rival.colours)), rivals=tuple(rivals))

    def showing(self, colours: dict[Place, str | None]) -> "MarbleReading":
        """Return the reading with other colours at some places. None is no marble."""
        shown = {**self.colours, **colours}
        marbles = (
            replace(self.things[place], colour=colour) if place in colours else self.things[place]
            for place, colour in shown.items()
            if colour
        )
        perhaps = (thing for place, thing in self.things.items() if not shown.get(place))
        return replace(self, marbles=tuple(marbles), perhaps=tuple(perhaps))

    def doubts_about(self, outcome: Outcome) -> list[tuple[float, Rival]]:
        """Return the doubts that would change the outcome."""
        as_read = outcome(self)
        return [
            (odds, rival)
            for rank, (odds, rival) in enumerate(self.doubts)
            if odds < NEGLIGIBLE_ODDS or rank >= MOST_WEIGHED or outcome(self.taking(rival)) != as_read
        ]

    def confidence_in(self, outcome: Outcome) -> float:
        """Return the probability that the outcome is right."""
        all_found = 1 if self.due is not None and not self.missing else 1 - self.missed
        against = sum(math.log1p(odds) for odds, _ in self.doubts_about(outcome))
        return allowing_for(Doubt.UNCLEAR if self.too_many else self.flaw, all_found * math.exp(-against))

    def but_for_gaps(self) -> "MarbleReading":
        """Return the reading without its doubts about what touches what."""
        return replace(self, rivals=tuple(rival for rival in self.rivals if not rival.gap))

    @cached_property
    def confidence(self) -> float:
        """The probability that every marble, colour and chain is right."""
        return self.confidence_in(lambda reading: (reading.colours, reading.chains))

    @property
    def sure(self) -> bool:
        return verdict(self.confidence) is Verdict.ACCEPT

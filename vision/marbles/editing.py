"""Changes to a reading that come from outside the picture: a player's word, or an earlier picture."""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from vision.marbles.reading import Link, Marble, MarbleReading, Place, link

PLACED_BY_HAND = 1.25  # diameters within which a marble that a player adds touches another
DIRECTIONS = 24  # places around a marble that are tried for a new one


def with_colour(reading: MarbleReading, thing: Marble, colour: str | None) -> MarbleReading:
    """Settle what a thing is. None is no marble. One that was never found touches whatever is close."""
    if thing.place not in reading.things:
        near = (m for m in reading.marbles if math.dist(m.place, thing.place) < PLACED_BY_HAND * (m.r + thing.r))
        links = reading.links | {link(thing, marble) for marble in near}
        reading = replace(reading, perhaps=(*reading.perhaps, thing), links=links)
    rivals = tuple(rival for rival in reading.rivals if thing.place not in rival.places)
    return replace(reading.showing({thing.place: colour}), rivals=rivals)


def with_gap(reading: MarbleReading, gap: Link, touching: bool) -> MarbleReading:
    """Settle whether two marbles touch."""
    links = reading.links | {gap} if touching else reading.links - {gap}
    return replace(reading, links=links, rivals=tuple(rival for rival in reading.rivals if rival.gap != gap))


def with_parted(reading: MarbleReading, marble: Marble) -> MarbleReading:
    """Settle that a marble touches no other."""
    links = frozenset(gap for gap in reading.links if marble.place not in gap)
    rivals = tuple(rival for rival in reading.rivals if marble.place not in (rival.gap or ()))
    return replace(reading, links=links, rivals=rivals)


def without(reading: MarbleReading, earlier: Sequence[Marble]) -> MarbleReading:
    """Leave out the marbles that lie where some from an earlier picture did."""
    for marble in [marble for marble in reading.marbles if marble.is_among(earlier)]:
        reading = with_colour(reading, marble, None)
    return reading


def with_chains(reading: MarbleReading, chains: Iterable[Sequence[Marble]]) -> MarbleReading:
    """Put back chains from an earlier picture."""
    for chain in chains:
        links = reading.links | {link(a, b) for a, b in pairwise(chain)}
        reading = replace(reading, marbles=(*reading.marbles, *chain), links=links)
    return reading


def room_beside(reading: MarbleReading, neighbour: Marble) -> Place:
    """Return the place against a marble that is furthest from the others."""
    steps = (cmath.rect(2 * neighbour.r, math.tau * step / DIRECTIONS) for step in range(DIRECTIONS))
    places = [(neighbour.x + step.real, neighbour.y + step.imag) for step in steps]
    others = [marble.place for marble in reading.marbles if marble != neighbour]
    return max(places, key=lambda place: min((math.dist(place, other) for other in others), default=0))

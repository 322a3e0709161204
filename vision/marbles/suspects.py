"""When the players say that a reading is wrong: where the mistake most likely is, and what should be there."""

from collections.abc import Sequence

import numpy as np

from vision.marbles.reading import Marble, MarbleReading
from vision.marbles.shades import tints, unlikeness, usual_shade

WORTH_OFFERING = 0.02  # the odds that something which was left out is a marble


def _unlike(reading: MarbleReading, thing: Marble, colour: str) -> float:
    """Return how unlike the other marbles of a colour a thing looks."""
    others = [m.shade for m in reading.marbles if m.colour == colour and m.place != thing.place and m.was_seen]
    if not others or not thing.was_seen:
        return 0
    return float(unlikeness(*tints(np.array([thing.shade, usual_shade(others)], np.float32))))


def suspects(reading: MarbleReading) -> list[Marble]:
    """Return the marbles, and what may be one, likeliest mistake first."""
    doubted = {place: odds for odds, rival in reversed(reading.doubts) for place in rival.gap or rival.places}
    left_out = [thing for thing in reading.perhaps if doubted.get(thing.place, 0) > WORTH_OFFERING]

    def suspicion(thing: Marble) -> tuple[bool, float, float]:
        return thing.colour in reading.too_many, doubted.get(thing.place, 0), _unlike(reading, thing, thing.colour)

    return sorted([*reading.marbles, *left_out], key=suspicion, reverse=True)


def likeliest_colours(reading: MarbleReading, thing: Marble, colours: Sequence[str]) -> list[str]:
    """Return the other colours that a thing may have: first those of which some are missing."""
    others = (colour for colour in colours if colour != reading.colour_at(thing.place))
    return sorted(others, key=lambda colour: (not reading.missing[colour], _unlike(reading, thing, colour)))

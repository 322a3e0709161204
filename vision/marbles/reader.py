"""Reads the marbles in a picture."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from vision.evidence import Weights, chance_from, chances_of_many, fitted_weights
from vision.marbles.clues import Gathered, Known, gather
from vision.marbles.looks import Area, Look, look_at
from vision.marbles.reading import LEAST_RIVAL_ODDS, Link, Marble, MarbleReading, Rival, link
from vision.marbles.shades import Shade
from vision.marbles.touching import contacts
from vision.pictures import Floats, Picture

RIVAL_NAMINGS = 8  # the next likeliest ways to give the marbles their colours, which are kept as doubts


def _with_unlisted(chances: Floats, unlisted: Floats) -> Floats:
    """Share the chance of an unlisted colour evenly between "no marble" and the nearest listed colour."""
    chances = chances * (1 - unlisted[:, None])
    chances[np.arange(len(chances)), 1 + chances[:, 1:].argmax(1)] += unlisted / 2
    chances[:, 0] += unlisted / 2
    return chances


def _rivals_of_each(things: list[Marble], chances: Floats, names: Sequence[str]) -> Iterator[Rival]:
    """Yield what else each thing may be. Column 0 of `chances` is "no marble"."""
    odds = chances / chances.max(1, keepdims=True)
    odds[np.arange(len(odds)), chances.argmax(1)] = 0
    for row, column in np.argwhere(odds > LEAST_RIVAL_ODDS).tolist():
        yield Rival(float(odds[row, column]), ((things[row].place, (None, *names)[column]),))


def _rival_namings(things: list[Marble], gathered: Gathered, names: Sequence[str], weight: float) -> Iterator[Rival]:
    """A naming that differs in one marble is left out, since that marble's own evidence has it."""
    first, *others = gathered.namings.names[: 1 + RIVAL_NAMINGS].tolist()
    for other, log_odds in zip(others, gathered.namings.log_odds[1:].tolist(), strict=False):
        pairs = zip(gathered.named, first, other, strict=True)
        # In a naming, the index past the last name is an unlisted colour.
        changed = tuple((things[at].place, (*names, None)[name]) for at, was, name in pairs if name != was)
        if len(changed) > 1 and (odds := math.exp(weight * log_odds)) > LEAST_RIVAL_ODDS:
            yield Rival(odds, changed)


def _rival_gaps(gaps: Mapping[Link, float]) -> Iterator[Rival]:
    rivals = (Rival(math.exp(-abs(log_odds)), gap=gap) for gap, log_odds in gaps.items())
    return (rival for rival in rivals if rival.odds > LEAST_RIVAL_ODDS)


def weighed(look: Look, known: Known, gathered: Gathered, weights: Weights) -> MarbleReading:
    due = None if known.due is None else Counter(known.due)
    missed = chance_from(gathered.missed, weights)
    if not gathered.clues:
        return MarbleReading(missed=missed, flaw=look.flaw, due=due)
    chances = _with_unlisted(chances_of_many(gathered.clues, weights), gathered.unlisted)
    measures = zip(look.circles.tolist(), look.shades.tolist(), chances[:, 1:].argmax(1).tolist(), strict=True)
    things = [Marble(x, y, r, known.names[best], tuple(shade)) for (x, y, r), shade, best in measures]
    there = (chances.argmax(1) > 0).tolist()
    pairs = contacts(look.circles, look.ovals, 1 - chances[:, 0])
    gaps = {link(things[a], things[b]): log_odds for a, b, log_odds in pairs}
    rivals = [
        *_rivals_of_each(things, chances, known.names),
        *_rival_namings(things, gathered, known.names, weights["naming"]),
        *_rival_gaps(gaps),
    ]
    in_order = sorted(zip(things, there, strict=True), key=lambda pair: (pair[0].y, pair[0].x))
    return MarbleReading(
        marbles=tuple(thing for thing, is_there in in_order if is_there),
        links=frozenset(gap for gap, log_odds in gaps.items() if log_odds > 0),
        perhaps=tuple(thing for thing, is_there in in_order if not is_there),
        rivals=tuple(rivals),
        missed=missed,
        flaw=look.flaw,
        due=due,
    ).by_the_count()


def _rivals_from(other: MarbleReading, reading: MarbleReading, odds: float) -> tuple[Rival, ...]:
    places = (place for place in reading.things if other.colour_at(place) != reading.colour_at(place))
    changed = tuple((place, other.colour_at(place)) for place in places)
    return (Rival(odds, changed),) if changed and odds > LEAST_RIVAL_ODDS else ()


def _with_and_without_cast(look: Look, known: Known, weights: Weights) -> MarbleReading:
    """A floor may be purple, or the camera may give a colour cast. Read both ways, and keep the likelier."""
    clues = [gather(look, known), gather(look, known, has_cast=True)]
    worse, better = sorted(clues, key=lambda gathered: gathered.namings.log_likelihood)
    other, reading = (weighed(look, known, gathered, weights) for gathered in (worse, better))
    odds = math.exp(weights["naming"] * (worse.namings.log_likelihood - better.namings.log_likelihood))
    return replace(reading, rivals=reading.rivals + _rivals_from(other, reading, odds))


def reading_of(look: Look, known: Known) -> MarbleReading:
    if (look.casts > 1).any():
        return _with_and_without_cast(look, known, fitted_weights())
    return weighed(look, known, gather(look, known), fitted_weights())


def read_marbles(
    picture: Picture,
    *,
    colours: Sequence[str] | None = None,
    diameter: float | None = None,
    empty: Picture | None = None,
    shades: Mapping[str, Shade] | None = None,
    area: Area | None = None,
) -> MarbleReading:
    """Read a picture, or the circle `area` of it. Everything else that is given only helps."""
    return reading_of(look_at(picture, diameter, empty, area), Known(colours or (), shades or {}))

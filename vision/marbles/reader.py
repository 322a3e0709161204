"""Reads the marbles in a picture."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from vision.evidence import Evidence, Weights, chance_from, fitted_weights
from vision.marbles.clues import Gathered, Known, gather
from vision.marbles.looks import Area, Look, look_at
from vision.marbles.reading import FAR_FETCHED, Marble, MarbleReading, Rival, link
from vision.marbles.shades import Shade
from vision.marbles.touching import contacts
from vision.pictures import Picture

RIVAL_NAMINGS = 8
Chances = dict[str | None, float]


def _chances(evidence: Evidence, unlisted: float) -> Chances:
    """What looks like a marble and has no listed colour is as likely to be there by mistake as to be misnamed."""
    chances = {None if outcome is None else str(outcome): (1 - unlisted) * p for outcome, p in evidence.chances.items()}
    for outcome in (None, str(evidence.guesses[0])):
        chances[outcome] += unlisted / 2
    return chances


def _rivals_of_one(marble: Marble, chances: Chances) -> Iterator[Rival]:
    best = max(chances, key=chances.__getitem__)
    for colour, chance in chances.items():
        if colour != best and chance > FAR_FETCHED * chances[best]:
            yield Rival(chance / chances[best], ((marble.place, colour),))


def _rival_namings(things: list[Marble], gathered: Gathered, names: Sequence[str], weight: float) -> Iterator[Rival]:
    """A naming that differs in one marble is left out, since that marble's own evidence has it."""
    first, *others = gathered.namings.names[: 1 + RIVAL_NAMINGS].tolist()
    for other, odds in zip(others, gathered.namings.odds[1:].tolist(), strict=False):
        pairs = zip(gathered.named, first, other, strict=True)
        changed = tuple((things[at].place, (*names, None)[name]) for at, was, name in pairs if name != was)
        if len(changed) > 1 and (odds := math.exp(weight * odds)) > FAR_FETCHED:
            yield Rival(odds, changed)


def weighed(look: Look, known: Known, gathered: Gathered, weights: Weights) -> MarbleReading:
    due = None if known.due is None else Counter(known.due)
    missed = chance_from(gathered.missed, weights)
    if not gathered.clues:
        return MarbleReading(missed=missed, flaw=look.flaw, due=due)
    evidence = [Evidence(known.names, clues, weights) for clues in gathered.clues]
    chances = list(map(_chances, evidence, gathered.unlisted.tolist()))
    measures = zip(look.circles.tolist(), look.shades.tolist(), evidence, strict=True)
    things = [Marble(x, y, r, str(each.guesses[0]), tuple(shade)) for (x, y, r), shade, each in measures]
    there = [each[thing.colour] >= each[None] for thing, each in zip(things, chances, strict=True)]
    pairs = contacts(look.circles, look.ovals, np.array([1 - each[None] for each in chances]))
    gaps = {link(things[a], things[b]): odds for a, b, odds in pairs}
    rivals = [
        *(rival for thing, each in zip(things, chances, strict=True) for rival in _rivals_of_one(thing, each)),
        *_rival_namings(things, gathered, known.names, weights["naming"]),
        *(Rival(math.exp(-abs(odds)), gap=gap) for gap, odds in gaps.items() if -abs(odds) > math.log(FAR_FETCHED)),
    ]
    in_order = sorted(zip(things, there, strict=True), key=lambda pair: (pair[0].y, pair[0].x))
    return MarbleReading(
        marbles=tuple(thing for thing, is_there in in_order if is_there),
        links=frozenset(gap for gap, odds in gaps.items() if odds > 0),
        perhaps=tuple(thing for thing, is_there in in_order if not is_there),
        rivals=tuple(rivals),
        missed=missed,
        flaw=look.flaw,
        due=due,
    ).by_the_count()


def reading_of(look: Look, known: Known) -> MarbleReading:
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

"""Counts the counters in a picture."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from vision.counters.clues import clues_from_the_tray, clues_to, clues_to_a_miss, clues_with_no_tray, counter_of
from vision.counters.finding import MOST_LOOKS, Find, View, find_counters
from vision.counters.reading import Counter, CounterReading
from vision.counters.segmenting import Comparison
from vision.dice.reader import die_at
from vision.evidence import Doubt, Weights, chance_from, fitted_weights
from vision.networks import Spot
from vision.pictures import Box, Picture, is_blurred, is_dark, scaled

WORKING_PX = 960  # a longer picture is shrunk to this
MOST_COUNTERS = MOST_LOOKS * 2 // 3  # with more, the close looks may have run out before the counters did
LEAST_LEFT_OVER = 0.5  # of a counter's radius; anything smaller is a crumb, or the tip of a shadow
SMALLEST_RADIUS = 0.012  # as a share of the picture's long side
LARGEST_RADIUS = 0.06  # as a share of the long side; anything larger is a card, or somebody's purse
DIE_RADII = 1.3  # the width of a die's face, in radii of what it changes with its sides and shadow
MOST_DICE = 4  # unexplained things that are checked for being dice


@dataclass(frozen=True)
class Known:
    """What play adds to a picture."""

    earlier: Sequence[Counter] = ()
    """What lay there at the last reading."""
    radius: float | None = None
    """That of this table's counters."""
    hidden: Sequence[Box] = ()
    """Where a hand is, or something is moving."""


@dataclass(frozen=True)
class Survey:
    """A picture's finds and their clues, not yet weighed."""

    picture: Picture
    comparison: Comparison | None
    finds: list[Find]
    clues: list[dict[str, float]]
    hidden: Sequence[Box] = ()

    def seen(self, weights: Weights) -> list[Counter]:
        pairs = zip(self.finds, self.clues, strict=True)
        return [counter_of(find, chance_from(clues, weights)) for find, clues in pairs]

    def _is_a_die(self, thing: Counter) -> bool:
        return die_at(self.picture, thing.x, thing.y, DIE_RADII * thing.r, with_colour=True).evidence.is_piece

    def clues_to_a_miss(self, counters: Sequence[Counter]) -> dict[str, float]:
        if self.comparison is None:
            return clues_to_a_miss(counters, self.finds, None)
        longest = max(self.picture.shape)
        radius = statistics.median([counter.r for counter in counters] or [SMALLEST_RADIUS * longest])
        in_sight = (thing for thing in self.comparison.left_over(counters) if not thing.meets_any(self.hidden))
        things = [thing for thing in in_sight if LEAST_LEFT_OVER * radius < thing.r < LARGEST_RADIUS * longest]
        if len(things) <= MOST_DICE:
            things = [thing for thing in things if not self._is_a_die(thing)]
        return clues_to_a_miss(counters, self.finds, things)

    def reading(self, weights: Weights) -> CounterReading:
        in_sight = (thing for thing in self.seen(weights) if not thing.meets_any(self.hidden))
        seen = sorted(in_sight, key=lambda thing: (thing.y, thing.x))
        counters = CounterReading(tuple(seen), 0).counters
        return CounterReading(tuple(seen), chance_from(self.clues_to_a_miss(counters), weights), self._flaw(counters))

    def _flaw(self, counters: Sequence[Counter]) -> Doubt | None:
        if is_dark(self.picture):
            return Doubt.DARK
        if not counters and self.comparison is None and is_blurred(self.picture):
            return Doubt.BLURRED
        return Doubt.HEAPED if len(counters) > MOST_COUNTERS else None


def survey_picture(picture: Picture, empty: Picture | None, known: Known = Known()) -> Survey:
    if empty is None:
        finds = find_counters(View.alone(picture), None)
        own_clues = clues_to(picture, finds, known.earlier, known.radius)
        return Survey(picture, None, finds, [own | clues_with_no_tray(own) for own in own_clues])
    comparison, expected = Comparison(picture, empty), [Spot(old.x, old.y, 2 * old.r, 0) for old in known.earlier]
    finds = find_counters(View(picture, comparison.empty), comparison.boxes(known.hidden), expected)
    finds = [find for find in finds if comparison.is_new(counter_of(find))]
    clues = zip(
        clues_to(picture, finds, known.earlier, known.radius), clues_from_the_tray(comparison, finds), strict=True
    )
    return Survey(picture, comparison, finds, [own | more for own, more in clues], known.hidden)


def at_working_size(picture: Picture) -> Picture:
    return scaled(picture, min(WORKING_PX / max(picture.shape), 1))


def read_counters(picture: Picture, empty: Picture | None = None) -> CounterReading:
    """`empty` is the same view before the counters were put in. One of another size is no help."""
    small = at_working_size(picture)
    before = at_working_size(empty) if empty is not None and empty.shape == picture.shape else None
    reading = survey_picture(small, before).reading(fitted_weights())
    seen = tuple(thing.scaled(max(picture.shape[:2]) / max(small.shape[:2])) for thing in reading.seen)
    return CounterReading(seen, reading.missed, reading.flaw)

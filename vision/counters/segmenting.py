"""Sets a picture against the empty tray, to say where to look and what has not been accounted for."""

import math
from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from vision.counters.reading import Counter
from vision.masks import blobs, count, dilated
from vision.pictures import Box, Mask, Picture, merged
from vision.tracking.glimpse import Difference, Glimpse, median_of

# Lengths are in glimpse pixels.
FAINTEST = 4  # levels; a white bean on a white cloth is fainter than anything that the tracker follows
NOISE_MARGIN = 5  # times the median difference, which is noise
LIGHT_PX = 21  # light changes little over this distance
FEWEST_CHANGED = 6  # a change of fewer pixels is noise
JOIN_PX = 2  # changes that are this near each other are one
MARGIN_PX = 9  # around a change, since the finder goes by a counter's surroundings too
OWN_SHADOW = 1.5  # radii from a counter's middle, within which a change is its own side or shadow
LEAST_NEW = 0.15  # the share of a counter's square that must have changed, or it is printed on the cloth
OWN_RIM = 1.15  # a counter with its rim, in radii
CLOSE_BY = 2.0  # radii from a find, within which other changes suggest that it is part of something
THINNEST_PX = 3  # a change that is thinner is the edge of a shadow


def _in_the_light_of(picture: Picture, empty: Picture) -> Picture:
    gains = np.median((picture[::16, ::16] + 1.0) / (empty[::16, ::16] + 1.0), (0, 1))
    return np.asarray(cv2.transform(empty, np.diag(gains)), np.uint8)


class Comparison:
    def __init__(self, picture: Picture, empty: Picture) -> None:
        self.picture, self.empty = picture, _in_the_light_of(picture, empty)
        self._before, self._now = Glimpse.of(self.empty), Glimpse.of(picture)
        self._difference = Difference(self._before, self._now)
        self._scale = picture.shape[1] / self._difference.levels.shape[1]

    @cached_property
    def _changed(self) -> Mask:
        """Where anything at all has changed."""
        difference = self._difference
        detail = cv2.absdiff(difference.levels, cv2.blur(difference.levels, (LIGHT_PX, LIGHT_PX)))
        stands_out = np.asarray(detail > max(FAINTEST, NOISE_MARGIN * median_of(np.asarray(detail, np.uint8))))
        return np.asarray(stands_out | difference.faint | difference.tinted)

    def is_new(self, counter: Counter) -> bool:
        """A ring that is printed on the cloth is not, and nor is a counter that lay there, beside a new one."""
        box = counter.box.scaled(1 / self._scale)
        place = self._changed[box.slices]
        return count(place) > LEAST_NEW * place.size and not self._difference.is_only_shifted(box, most_px=1)

    def boxes(self, hidden: Sequence[Box] = ()) -> list[Box]:
        """Return the parts of the picture that have changed, other than the `hidden` ones."""
        changed = self._changed.copy()
        for box in hidden:
            changed[box.scaled(1 / self._scale).grown(JOIN_PX).slices] = False
        boxes = (box for box, _ in blobs(dilated(changed, JOIN_PX)) if count(changed[box.slices]) >= FEWEST_CHANGED)
        return merged([box.grown(MARGIN_PX).scaled(self._scale) & Box.of(self.picture) for box in boxes])

    @cached_property
    def _things(self) -> Mask:
        """What has a new, sharp outline or another colour, as a shadow has not."""
        rims = self._difference.outlines & self._difference.new_edges
        things = self._difference.tinted.copy()
        for box, inside in blobs(rims | things):
            things[box.slices] |= inside & self._difference.shaded[box.slices]
        return things

    def changed_share(self, counter: Counter) -> float:
        place = self._things[counter.box.scaled(1 / self._scale).slices]
        return count(place) / max(place.size, 1)

    def _without(self, counters: Sequence[Counter], radii: float) -> Picture:
        rest = self._things.astype(np.uint8)
        for counter in (counter.scaled(1 / self._scale) for counter in counters):
            cv2.circle(rest, (round(counter.x), round(counter.y)), math.ceil(radii * counter.r), (0,), cv2.FILLED)
        return rest

    def joined_on(self, things: Sequence[Counter], counters: Sequence[Counter]) -> list[float]:
        """Return how much else has changed close by each thing, in its own areas. A pip has a die around it."""
        rest = self._without(counters, OWN_RIM)
        small = (thing.scaled(1 / self._scale) for thing in things)
        return [count(rest[Box.around(t.x, t.y, CLOSE_BY * t.r).slices] > 0) / (math.pi * t.r**2) for t in small]

    def _has_gained_edges(self, box: Box) -> bool:
        """Where something was taken away, more edges have gone than have come."""
        place = box.grown(JOIN_PX).slices
        return cv2.mean(self._now.edges[place])[0] > cv2.mean(self._before.edges[place])[0]

    def left_over(self, counters: Sequence[Counter]) -> list[Counter]:
        """Return the things that these counters do not account for, each as a circle of its area."""
        rest = self._without(counters, OWN_SHADOW)
        thick = cv2.morphologyEx(rest, cv2.MORPH_OPEN, np.ones((THINNEST_PX, THINNEST_PX), np.uint8))
        parts = (
            Counter(*box.centre, (count(inside) / np.pi) ** 0.5, 0)
            for box, inside in blobs(thick > 0)
            if self._has_gained_edges(box)
        )
        return [part.scaled(self._scale) for part in parts]

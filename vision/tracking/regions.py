"""The connected parts of a mask. Lengths are in the pixels of a glimpse."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.masks import blobs, count, dilated
from vision.pictures import Box, Mask, Picture

JOIN_PX = 2  # parts so near each other are one, as are the pips of a die that has the table's colour
FEWEST_PIXELS = 10  # in a region, before its parts are joined; any fewer are noise
BAND_PX = 16  # the height of each box in a region's shape
SURROUNDINGS_PX = 8  # around a region, with which its colour is compared
LONGEST_COMPACT = 1.7  # times as long as it is wide; a card is 1.4
LEAST_SOLID = 0.75  # the share of its convex hull that a solid thing fills


@dataclass(frozen=True, eq=False)
class Region:
    box: Box
    inside: Mask
    """Its pixels, within the box."""

    @cached_property
    def area(self) -> int:
        return count(self.inside)

    @cached_property
    def place(self) -> tuple[slice, slice]:
        return self.box.slices

    def count(self, mask: Mask) -> int:
        """Count its pixels in a mask of the whole view."""
        return count(mask[self.place] & self.inside)

    def part_of(self, mask: Mask) -> Mask:
        """Return a mask of the whole view, with all that lies outside the region cleared."""
        part = np.zeros_like(mask)
        part[self.place] = mask[self.place] & self.inside
        return part

    def holds(self, other: "Region") -> bool:
        """Say whether the other lies within this one's box, and shares some pixel with it."""
        within = other.box.shifted(-self.box.left, -self.box.top).slices
        return self.box.contains(other.box) and bool((self.inside[within] & other.inside).any())

    @cached_property
    def _hull_points(self) -> NDArray[np.int32]:
        contours = cv2.findContours(self.inside.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        return np.asarray(cv2.convexHull(np.concatenate(contours)), np.int32)

    @cached_property
    def hull(self) -> "Region":
        """Its convex hull. A hand of the table's colour shows only as an outline, which this fills."""
        filled = cv2.fillConvexPoly(np.zeros(self.inside.shape, np.uint8), self._hull_points, (1,))
        return Region(self.box, np.asarray(filled).view(np.bool_))

    @property
    def is_solid(self) -> bool:
        return self.area > LEAST_SOLID * self.hull.area

    @property
    def thickness(self) -> float:
        return min(cv2.minAreaRect(self._hull_points)[1])

    @property
    def is_compact(self) -> bool:
        short, long = sorted(cv2.minAreaRect(self._hull_points)[1])
        return long < LONGEST_COMPACT * short and self.is_solid

    def rim(self, depth: int) -> Mask:
        """Return its outermost pixels, within the box."""
        square = np.ones((2 * depth + 1,) * 2, np.uint8)
        core = cv2.erode(self.inside.view(np.uint8), square, borderValue=(0,))
        return np.asarray(self.inside & (core == 0))

    def colour_contrast(self, colours: Picture) -> float:
        """Return how far its mean colour is from its surroundings'. `colours` has half the size of its mask."""
        own = self.part_of(np.ones(2 * np.array(colours.shape[:2]), np.bool_))[::2, ::2].copy()
        around = dilated(own, SURROUNDINGS_PX // 2) & ~own
        return math.dist(*(cv2.mean(colours, mask.view(np.uint8)) for mask in (own, around)))

    def bands(self) -> Iterator[Box]:
        """Yield its shape as a stack of boxes."""
        for row in range(0, self.box.height, BAND_PX):
            left, top, width, height = cv2.boundingRect(self.inside[row : row + BAND_PX].view(np.uint8))
            if width:
                yield Box(left, top, left + width, top + height).shifted(self.box.left, self.box.top + row)


def regions_in(mask: Mask) -> list[Region]:
    joined = (Region(box, inside) for box, inside in blobs(dilated(mask, JOIN_PX)))
    return [region for region in joined if region.count(mask) >= FEWEST_PIXELS]

"""Questions about one changed region: is it an arm, a hole, a piece, or only the light?"""

import math
from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from vision.masks import eroded
from vision.pictures import Box, Mask
from vision.tracking.blobs import Kind
from vision.tracking.glimpse import Difference, Glimpse
from vision.tracking.regions import FEWEST_PIXELS, Region

# Shares of the view's area.
SMALLEST_HAND = 0.02
SMALLEST_DETACHED_HAND = 0.05
SMALLEST_BODY = 0.005  # what is left of a hand once its thin parts are taken off

# Lengths in the pixels of a glimpse.
THIN_PX = 4  # half the width of what is too thin for an arm
EDGE_PX = 5  # from the edge of the view, within which an arm must show
RIM_PX = 5  # the depth in which a region's outline is looked for
FEWEST_OUTLINED = 3  # any fewer pixels of outline are noise

# Shares of a region's pixels.
TINTED = 0.2  # have another colour, if it is no shadow
STEEP = 0.08  # lie on steep edges, if it stands out
STIRRED = 0.02  # change from one glimpse to the next, if it is moving

LONG = 0.5  # a long region's diagonal, as a share of the view's shorter side
UNCOVERED = 0.5  # a place is bare again if less than this share differs from the table before the arm
HOLES_EDGES = 0.55  # a hole's rim has less than this share of the edges that it had
OTHER_COLOUR = 25  # levels between the mean colours of a place and its surroundings, more than a shadow's worth


class Inspector:
    def __init__(self, background: Glimpse, before: Glimpse, now: Glimpse, earlier: Sequence[Glimpse]) -> None:
        """`before` came just before this glimpse. `earlier` holds the table before arms came to rest on it."""
        self._earlier = earlier
        self._background, self._before, self._now = background, before, now
        self._view = Box.of(now.brightness)
        self.difference = Difference(background, now)

    def is_large(self, region: Region) -> bool:
        return region.box.area > SMALLEST_HAND * self._view.area

    def is_long(self, region: Region) -> bool:
        length = math.hypot(region.box.width, region.box.height)
        return length > LONG * min(self._view.width, self._view.height)

    def is_at_the_edge(self, region: Region) -> bool:
        return not self._view.grown(-1).contains(region.box)

    def is_faint(self, region: Region) -> bool:
        return region.count(self.difference.tinted) < TINTED * region.area

    def is_outlined(self, region: Region) -> bool:
        """A blotch of colour with no outline is the camera's noise, and a soft shadow has none either."""
        return region.count(self.difference.outlines) >= FEWEST_OUTLINED

    def has_marks(self, region: Region) -> bool:
        return region.count(self.difference.steep_edges) >= FEWEST_PIXELS

    def is_distinct(self, region: Region) -> bool:
        is_steep = region.count(self.difference.steep_edges) > STEEP * region.area
        return (is_steep or not self.is_faint(region)) and region.is_solid

    @cached_property
    def _stirred(self) -> Mask:
        return Difference(self._before, self._now).outlines

    def is_moving(self, region: Region) -> bool:
        is_new = self._before is self._background
        return is_new or region.count(self._stirred) >= max(STIRRED * region.area, FEWEST_OUTLINED)

    @cached_property
    def _changes_since_earlier(self) -> list[Mask]:
        return [Difference(table, self._now).changed for table in self._earlier]

    def _is_uncovered(self, region: Region) -> bool:
        """On a grained table, the place that an arm has left is as full of edges as the arm was."""
        if not self.is_large(region) or self.is_moving(region):
            return False
        most = UNCOVERED * region.count(self.difference.changed)
        return any(region.count(changed) < most for changed in self._changes_since_earlier)

    def _has_come(self, region: Region) -> bool:
        """On a patterned cloth a hand takes edges away, as a hole does. But it stands out in colour."""
        if not self.is_large(region):
            return False
        now, before = (region.colour_contrast(each.colours) for each in (self._now, self._background))
        return now > before + OTHER_COLOUR

    def is_an_arm(self, region: Region) -> bool:
        """An arm crosses the edge of the view. The place where one was has no outline there."""
        if not (self.is_large(region) and self.is_at_the_edge(region) and self.is_outlined(region)):
            return False
        at_edge = np.ones(self._now.brightness.shape, np.bool_)
        at_edge[self._view.grown(-EDGE_PX).slices] = False
        is_outlined_there = region.count(at_edge & self.difference.new_edges) >= FEWEST_PIXELS
        is_tinted_there = region.count(at_edge & self.difference.tinted) >= FEWEST_PIXELS
        if not (is_outlined_there or (is_tinted_there and self._has_come(region))):
            return False
        body = self._body(region)
        return body is not None and body.count(at_edge) > 0 and not self._is_uncovered(region)

    def kind_of(self, region: Region) -> Kind:
        """Say what a region is that is no arm."""
        rim = region.rim(RIM_PX).view(np.uint8)
        now, before = (cv2.mean(each.edges[region.place], rim)[0] for each in (self._now, self._background))
        if (now < HOLES_EDGES * before and not self._has_come(region)) or self._is_uncovered(region):
            return Kind.HOLE
        # A sleeve of the table's colour does not show, so its hand seems not to reach in.
        is_hand_sized = region.area > SMALLEST_DETACHED_HAND * self._view.area
        is_a_hand = is_hand_sized and not region.is_compact and self._body(region) is not None
        return Kind.HAND if is_a_hand else Kind.THING

    def _body(self, region: Region) -> Region | None:
        """Return the thick parts of a region, if it has as much of them as a hand."""
        if region.hull.area < SMALLEST_HAND * self._view.area:
            return None
        differs = self.difference.shaded[region.place] | self.difference.faint[region.place]
        body = Region(region.box, eroded(differs & region.hull.inside, THIN_PX))
        return body if body.area > SMALLEST_BODY * self._view.area else None

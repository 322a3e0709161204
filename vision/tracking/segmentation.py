"""Turns the difference between a glimpse and the background into blobs, and tells hands, things and holes apart."""

import math
from collections.abc import Iterator
from functools import cached_property

import cv2
import numpy as np

from vision.masks import count, eroded
from vision.pictures import Box, Mask
from vision.tracking.blobs import Blob, Kind
from vision.tracking.glimpse import Difference, Glimpse
from vision.tracking.regions import FEWEST_PIXELS, JOIN_PX, Region, regions_in

# Shares of the view's area.
SMALLEST_HAND = 0.02
SMALLEST_DETACHED_HAND = 0.05
LARGEST_HAND = 0.8  # a larger change is a new cloth, or a knock to the camera
SMALLEST_BODY = 0.005  # what is left of a hand once its thin parts are taken off

# Lengths in the pixels of a glimpse.
THIN_PX = 4  # half the width of what is too thin for an arm, such as the edge of a patch of sun
EDGE_PX = 5  # from the edge of the view, within which an arm must show
RIM_PX = 5  # the depth in which a region's outline is looked for
THICKEST_LIGHT_PX = 25  # the edge of a patch of sun, with the way that it has crept
SWAY_PX = 2  # by which a stand sways
KNOCK_PX = 8  # by which a knock moves the view
FEWEST_OUTLINED = 3  # pixels

# Shares of a region's pixels.
TINTED = 0.2  # have another colour, if it is no shadow
STEEP = 0.08  # lie on steep edges, if it stands out
STIRRED = 0.02  # change from one glimpse to the next, if it is moving

LONG = 0.5  # of the view's shorter side
KNOCKED_REGIONS = 4  # so many changes at once may be one knock to the camera
HOLES_EDGES = 0.55  # a hole's rim has less than this share of the edges that it had


class Segmentation:
    """One glimpse against the background."""

    def __init__(self, background: Glimpse, before: Glimpse, now: Glimpse) -> None:
        self._background, self._before, self._now = background, before, now
        self._view = Box.of(now.brightness)
        self.difference = Difference(background, now)

    def blobs(self, scale: float) -> dict[Blob, Region]:
        """`scale` is the number of the full picture's pixels to one of a glimpse."""
        return {self._blob(region, kind, scale): region for region, kind in self._regions()}

    def may_be_an_arm(self, region: Region) -> bool:
        return self._is_large(region) and region.thickness > THICKEST_LIGHT_PX

    def _is_large(self, region: Region) -> bool:
        return region.box.area > SMALLEST_HAND * self._view.area

    def _is_at_the_edge(self, region: Region) -> bool:
        return not self._view.grown(-1).contains(region.box)

    def _is_faint(self, region: Region) -> bool:
        return region.count(self.difference.tinted) < TINTED * region.area

    def _regions(self) -> Iterator[tuple[Region, Kind]]:
        difference = self.difference
        if count(difference.outlines) < FEWEST_OUTLINED:
            return
        changed = difference.outlines | difference.tinted
        ignored = np.zeros_like(changed)
        regions = list(filter(self._is_outlined, regions_in(changed)))
        for region in [region for region in regions if self._is_long(region)]:
            if (parts := self._off_an_edge_of_light(region)) is not None:
                regions.remove(region)
                ignored[region.place] |= region.inside
                yield from parts
        if not all(self._is_distinct(region) and not self._is_large(region) for region in regions):
            # They may be all that shows of an arm, so fainter signs of one are looked for.
            arms = list(filter(self._is_an_arm, regions_in((changed | difference.faint) & ~ignored)))
            regions = [region for region in regions if not any(arm.holds(region) for arm in arms)]
            for arm in arms:
                yield from self._parted(arm, Kind.HAND)
        for region in regions:
            if self._has_only_shifted(region, may_be_a_knock=len(regions) >= KNOCKED_REGIONS):
                continue
            kind = self._kind(region)
            if self._is_large(region) and (kind is Kind.HOLE or self._is_at_the_edge(region)):
                yield from self._parted(region, kind)
            else:
                yield region, kind

    def _has_only_shifted(self, region: Region, may_be_a_knock: bool) -> bool:
        if may_be_a_knock:
            return self.difference.is_only_shifted(region.box, KNOCK_PX)
        return self._is_faint(region) and self.difference.is_only_shifted(region.box, SWAY_PX)

    def _is_long(self, region: Region) -> bool:
        length = math.hypot(region.box.width, region.box.height)
        return length > LONG * min(self._view.width, self._view.height)

    def _off_an_edge_of_light(self, whole: Region) -> list[tuple[Region, Kind]] | None:
        """The edge of a patch of sun is long, thin and of the table's colour. Return what lies on it, if it is one."""
        tinted, line = whole.part_of(self.difference.tinted), whole.part_of(self.difference.outlines)
        things = [part for part in regions_in(tinted) if not self._is_long(part) and not self._is_an_arm(part)]
        for thing in things:
            line[thing.box.grown(max(thing.box.width, thing.box.height) // 2).slices] = False
        edge = Region(whole.box, line[whole.place])
        if not edge.area or edge.thickness > THICKEST_LIGHT_PX:
            return None
        parts = [(thing, self._kind(thing)) for thing in things if self._is_outlined(thing)]
        # One that keeps still comes to rest and is read, since a die of the table's colour may lie on it.
        return parts if self._is_moving(edge) else [*parts, (edge, Kind.THING)]

    def _is_distinct(self, region: Region) -> bool:
        stands_out = not self._is_faint(region) or region.count(self.difference.steep_edges) > STEEP * region.area
        return stands_out and region.is_solid

    def _is_outlined(self, region: Region) -> bool:
        """A blotch of colour with no outline is the camera's noise, and a soft shadow has none either."""
        return region.count(self.difference.outlines) >= FEWEST_OUTLINED

    def _parted(self, whole: Region, kind: Kind) -> Iterator[tuple[Region, Kind]]:
        """A hand's shadow joins it to the dice that it has thrown. They have steeper edges, and so can be parted."""
        steep, place = self.difference.steep_edges, whole.place
        # All of a hole has changed its colour, so there only the edges tell.
        plain = steep if kind is Kind.HOLE else steep | self.difference.tinted
        rest = whole.part_of(np.ones_like(steep))
        for part in regions_in(whole.part_of(plain)):
            if not (self._is_large(part) or self._is_at_the_edge(part)) and part.count(steep) >= FEWEST_PIXELS:
                rest[part.place] = False
                yield part, Kind.THING
        if rest.any():
            yield Region(whole.box, rest[place]), kind

    def _kind(self, region: Region) -> Kind:
        rim = region.rim(RIM_PX).view(np.uint8)
        now, before = (cv2.mean(each.edges[region.place], rim)[0] for each in (self._now, self._background))
        if now < HOLES_EDGES * before:
            return Kind.HOLE
        # A sleeve of the table's colour does not show, so its hand seems not to reach in.
        is_hand_sized = region.area > SMALLEST_DETACHED_HAND * self._view.area
        is_a_hand = is_hand_sized and not region.is_compact and self._body(region) is not None
        return Kind.HAND if is_a_hand else Kind.THING

    def _body(self, region: Region) -> Region | None:
        """Return the thick parts of a region, if it has as much of them as a hand."""
        if not SMALLEST_HAND < region.hull.area / self._view.area < LARGEST_HAND:
            return None
        place = region.place
        differs = self.difference.shaded[place] | self.difference.faint[place]
        body = Region(region.box, eroded(differs & region.hull.inside, THIN_PX))
        return body if body.area > SMALLEST_BODY * self._view.area else None

    def _is_an_arm(self, region: Region) -> bool:
        """An arm crosses the edge of the view. The place where one was has no outline there."""
        if not (self._is_large(region) and self._is_at_the_edge(region) and self._is_outlined(region)):
            return False
        crosses_the_view = region.box.width == self._view.width or region.box.height == self._view.height
        if crosses_the_view and self._is_faint(region):  # a band of light does, where an arm has an end
            return False
        at_edge = np.ones(self._now.brightness.shape, np.bool_)
        at_edge[self._view.grown(-EDGE_PX).slices] = False
        if region.count(at_edge & self.difference.new_edges) < FEWEST_PIXELS:
            return False
        return (body := self._body(region)) is not None and body.count(at_edge) > 0

    @cached_property
    def _stirred(self) -> Mask:
        return Difference(self._before, self._now).outlines

    def _is_moving(self, region: Region) -> bool:
        is_new = self._before is self._background
        return is_new or region.count(self._stirred) >= max(STIRRED * region.area, FEWEST_OUTLINED)

    def _blob(self, region: Region, kind: Kind, scale: float) -> Blob:
        shape = region.hull if self._is_large(region) and kind is not Kind.HOLE else region
        width = max(math.sqrt(shape.area) - 2 * JOIN_PX, 1) * scale
        has_marks = region.count(self.difference.steep_edges) >= FEWEST_PIXELS
        return Blob(
            Kind.THING if kind is Kind.HOLE and has_marks else kind,  # such as a plain card on a busy one
            bands=tuple(band.scaled(scale) for band in shape.bands()),
            area=width**2,
            colour=tuple(cv2.mean(self._now.colours[region.box.scaled(1 / 2).slices])[:3]),
            is_moving=self._is_moving(region),
            reaches_in=self._is_at_the_edge(region),
            is_faint=self._is_faint(region),
            has_marks=has_marks,
            is_distinct=kind is not Kind.HOLE and self._is_distinct(region),
        )

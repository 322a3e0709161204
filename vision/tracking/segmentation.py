"""Cuts the difference between a glimpse and the background into blobs."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from vision.masks import count
from vision.pictures import Mask
from vision.tracking.blobs import Blob, Kind
from vision.tracking.glimpse import Glimpse
from vision.tracking.inspection import FEWEST_OUTLINED, Inspector
from vision.tracking.regions import JOIN_PX, Region, regions_in

# Lengths are in the pixels of a glimpse.
THICKEST_LIGHT_PX = 25  # the edge of a patch of sun, with the way that it has crept
SWAY_PX = 2  # how far a swaying stand shifts the view
KNOCK_PX = 8  # how far a knock shifts it
KNOCKED_REGIONS = 4  # so many changes at once may be one knock to the camera

Found = tuple[Region, Kind]


class Segmentation:
    def __init__(self, background: Glimpse, before: Glimpse, now: Glimpse, earlier: Sequence[Glimpse] = ()) -> None:
        self._inspector = Inspector(background, before, now, earlier)
        self.difference = self._inspector.difference

    def blobs(self, scale: float) -> dict[Blob, Region]:
        """`scale` is the number of the full picture's pixels to one of a glimpse."""
        return {self._blob(region, kind, scale): region for region, kind in self._found()}

    def may_cast_a_shadow(self, region: Region) -> bool:
        return self._inspector.is_large(region) and region.thickness > THICKEST_LIGHT_PX

    def _found(self) -> Iterator[Found]:
        """Take out the edges of light, and then the arms. What is left is things and holes."""
        if count(self.difference.outlines) < FEWEST_OUTLINED:
            return
        changed = self.difference.changed
        light, regions = np.zeros_like(changed), []
        for region in filter(self._inspector.is_outlined, regions_in(changed)):
            if (on_it := self._on_an_edge_of_light(region)) is None:
                regions.append(region)
            else:
                light[region.place] |= region.inside
                yield from on_it

        arms = self._arms(regions, changed, light)
        for arm in arms:
            yield from self._parted(arm, Kind.HAND)

        others = [region for region in regions if not any(arm.holds(region) for arm in arms)]
        for region in others:
            if not self._has_only_shifted(region, may_be_a_knock=len(others) >= KNOCKED_REGIONS):
                yield from self._things_and_holes(region)

    def _on_an_edge_of_light(self, whole: Region) -> list[Found] | None:
        """The edge of a patch of sun is long, thin and of the table's colour. Return what lies on it, if it is one."""
        inspector = self._inspector
        if not inspector.is_long(whole):
            return None
        tinted = regions_in(whole.part_of(self.difference.tinted))
        things = [part for part in tinted if not (inspector.is_long(part) or inspector.is_an_arm(part))]
        line = whole.part_of(self.difference.outlines)
        for thing in things:
            with_shadow = thing.box.grown(max(thing.box.width, thing.box.height) // 2)
            line[with_shadow.slices] = False
        edge = Region(whole.box, line[whole.place])
        if not edge.area or edge.thickness > THICKEST_LIGHT_PX:
            return None
        found = [(thing, inspector.kind_of(thing)) for thing in things if inspector.is_outlined(thing)]
        # One that keeps still comes to rest and is read, since a die of the table's colour may lie on it.
        return found if inspector.is_moving(edge) else [*found, (edge, Kind.THING)]

    def _arms(self, regions: list[Region], changed: Mask, light: Mask) -> list[Region]:
        """What is no plain piece may be all that shows of an arm, so fainter signs of one are then looked for."""
        inspector = self._inspector
        if all(inspector.is_distinct(region) and not inspector.is_large(region) for region in regions):
            return []
        return list(filter(inspector.is_an_arm, regions_in((changed | self.difference.faint) & ~light)))

    def _has_only_shifted(self, region: Region, may_be_a_knock: bool) -> bool:
        if may_be_a_knock:
            return self.difference.is_only_shifted(region.box, KNOCK_PX)
        return self._inspector.is_faint(region) and self.difference.is_only_shifted(region.box, SWAY_PX)

    def _things_and_holes(self, region: Region) -> Iterator[Found]:
        inspector = self._inspector
        kind = inspector.kind_of(region)
        if kind is Kind.HOLE and inspector.is_large(region):
            yield from self._parted(region, kind)
        else:
            yield region, kind

    def _parted(self, whole: Region, kind: Kind) -> Iterator[Found]:
        """A hand's shadow joins it to the dice that it has thrown. They have steeper edges, and so can be parted."""
        inspector, steep = self._inspector, self.difference.steep_edges
        # All of a hole has changed its colour, so there only the edges tell.
        plain = steep if kind is Kind.HOLE else steep | self.difference.tinted
        rest = whole.part_of(np.ones_like(steep))
        for part in regions_in(whole.part_of(plain)):
            if inspector.has_marks(part) and not (inspector.is_large(part) or inspector.is_at_the_edge(part)):
                rest[part.place] = False
                yield part, Kind.THING
        if rest.any():
            yield Region(whole.box, rest[whole.place]), kind

    def _blob(self, region: Region, kind: Kind, scale: float) -> Blob:
        inspector, has_marks = self._inspector, self._inspector.has_marks(region)
        shape = region.hull if inspector.is_large(region) and kind is not Kind.HOLE else region
        width = max(math.sqrt(shape.area) - 2 * JOIN_PX, 1) * scale
        return Blob(
            Kind.THING if kind is Kind.HOLE and has_marks else kind,  # such as a plain card on a busy one
            bands=tuple(band.scaled(scale) for band in shape.bands()),
            area=width**2,
            is_moving=inspector.is_moving(region),
            reaches_in=inspector.is_at_the_edge(region),
            is_faint=inspector.is_faint(region),
            has_marks=has_marks,
            is_distinct=kind is not Kind.HOLE and inspector.is_distinct(region),
        )

"""Background subtraction. The background is the table as it last lay at rest, with all that was on it."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.changes import count, spread
from vision.pictures import Box, Mask, Picture
from vision.tracking.blobs import Blob, Kind
from vision.tracking.glimpse import LEAST_STEP, NOISE_MARGIN, ZERO, Difference, Glimpse, median_of, shifted_by

# Lengths are in glimpse pixels.
JOIN_PX = 2  # parts so near each other are one blob, as are the pips of a die that has the table's colour
FEWEST_CHANGED = 10  # pixels in a blob; any fewer are noise
BAND_PX = 16  # the height of each box in a blob's shape
STEEP = 2.2  # times the least step: an edge that a soft shadow does not have
STEEP_SHARE = 0.08
RIM_PX = 5  # the depth of a blob's rim, in which its outline is looked for
SMALLEST_HAND = 0.02  # of the view's area
DETACHED_HAND = 0.05  # of the view's area
LONGEST_COMPACT = 1.7  # times as long as it is wide; a card is 1.4
LEAST_SOLID = 0.75  # of its convex hull is filled by a compact thing
LARGEST_HAND = 0.8  # of the view's area
HOLES_EDGES = 0.55  # a hole's rim has less than this share of the edges that it had
TINTED = 0.2  # of a blob's pixels; with more, it is new whatever its shape
BODY_PX = 9  # an arm is thicker than this, and the edge of a patch of sun is thinner
STIRRED = 0.02  # of a blob's pixels change from frame to frame, if it is moving
FEWEST_STIRRED = 3
UPDATE_SECONDS = 0.25  # so that a patch of sun cannot creep far while something else is moving
MOST_STEP = 30  # levels; noise is never taken to be larger


@dataclass(frozen=True, eq=False)
class _Region:
    """A blob's pixels."""

    box: Box
    inside: Mask

    @cached_property
    def area(self) -> int:
        return count(self.inside)

    def count(self, mask: Mask) -> int:
        """Count its pixels in a mask of the whole view."""
        return count(mask[self.box.slices] & self.inside)

    @cached_property
    def _corners(self) -> cv2.typing.MatLike:
        contours = cv2.findContours(self.inside.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        return cv2.convexHull(np.concatenate(contours))

    @property
    def is_compact(self) -> bool:
        short, long = sorted(cv2.minAreaRect(self._corners)[1])
        return long < LONGEST_COMPACT * short and self.is_solid

    @property
    def is_solid(self) -> bool:
        return self.area > LEAST_SOLID * count(self.hull)

    @cached_property
    def hull(self) -> Mask:
        """A hand of the table's colour shows only as an outline, which is open at the edge of the view."""
        hull = np.zeros(self.inside.shape, np.uint8)
        cv2.fillConvexPoly(hull, self._corners, (1,))
        return hull.view(np.bool_)


def _regions(changed: Mask) -> Iterator[_Region]:
    joined = spread(changed, JOIN_PX).view(np.uint8)
    for contour in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(contour)
        box = Box(left, top, left + width, top + height)
        if count(changed[box.slices]) >= FEWEST_CHANGED:
            inside = np.zeros((height, width), np.uint8)
            cv2.drawContours(inside, [contour], 0, (1,), cv2.FILLED, offset=(-left, -top))
            yield _Region(box, inside.view(np.bool_))


def _bands(box: Box, shape: Mask) -> Iterator[Box]:
    for top in range(0, box.height, BAND_PX):
        left, down, width, height = cv2.boundingRect(shape[top : top + BAND_PX].view(np.uint8))
        if width:
            yield Box(left, down, left + width, down + height).shifted(box.left, box.top + top)


def _rim(inside: Mask) -> Mask:
    square = np.ones((2 * RIM_PX + 1,) * 2, np.uint8)
    core = cv2.erode(inside.view(np.uint8), square)
    return np.asarray(inside & (core == 0))


class Background:
    def __init__(self, glimpse: Glimpse, scale: float) -> None:
        """`scale` is the number of the full picture's pixels to one of a glimpse."""
        self._table = self.before = self.now = glimpse
        self._scale, self._view = scale, Box.of(glimpse.brightness)
        self._updated_at = -math.inf
        self._stirred: Mask | None = None
        self._least_step: float = LEAST_STEP
        self._difference = Difference(glimpse, glimpse)
        self._regions: dict[Blob, _Region] = {}

    def blobs_in(self, glimpse: Glimpse) -> list[Blob]:
        self.before, self.now = self.now, glimpse
        self._difference = Difference(self._table, glimpse)
        self._least_step = min(max(NOISE_MARGIN * median_of(self._difference.steps), LEAST_STEP), MOST_STEP)
        self._stirred = None
        self._regions = {self._blob(region): region for region in self._segment()}
        return list(self._regions)

    def _segment(self) -> Iterator[_Region]:
        outlines = self._difference.outlines(self._least_step)
        if count(outlines) < FEWEST_STIRRED:
            return
        tinted = self._difference.tinted
        changed = outlines | tinted
        for region in _regions(changed | self._difference.faint):
            if (
                self._may_be_an_arm(region)
                and region.count(outlines) >= FEWEST_STIRRED
                and self._kind(region) is Kind.HAND
            ):
                changed[region.box.slices] &= ~region.inside
                yield from self._parted(region)
        for region in _regions(changed):
            if region.count(outlines) < FEWEST_STIRRED:  # a blotch of colour is the camera's noise
                continue
            if region.count(tinted) < TINTED * region.area and self._difference.is_only_shifted(region.box):
                continue
            yield from self._parted(region) if self._may_hide_things(region) else [region]

    def _may_be_an_arm(self, region: _Region) -> bool:
        return region.box.area > SMALLEST_HAND * self._view.area and not self._view.grown(-1).contains(region.box)

    def _may_hide_things(self, region: _Region) -> bool:
        if region.box.area < SMALLEST_HAND * self._view.area:
            return False
        return not self._view.grown(-1).contains(region.box) or self._is_a_hole(region)

    def _parted(self, whole: _Region) -> Iterator[_Region]:
        """A hand's shadow joins it to the dice that it has thrown. They have steeper edges, and so can be parted."""
        steep = self._difference.new_edges(STEEP * self._least_step)
        solid = np.zeros_like(steep)
        # All of a hole has changed its colour, so there only the edges tell.
        plain = steep if self._is_a_hole(whole) else steep | self._difference.tinted
        solid[whole.box.slices] = whole.inside & plain[whole.box.slices]
        rest = whole.inside.copy()
        for part in _regions(solid):
            is_apart = self._view.grown(-1).contains(part.box) and part.box.area < SMALLEST_HAND * self._view.area
            if is_apart and part.count(steep) >= FEWEST_CHANGED:
                rest[part.box.shifted(-whole.box.left, -whole.box.top).slices] = False
                yield part
        if rest.any():
            yield _Region(whole.box, rest)

    def _blob(self, region: _Region) -> Blob:
        kind = self._kind(region)
        is_large = region.box.area > SMALLEST_HAND * self._view.area
        shape = region.hull if kind is Kind.HAND or (is_large and kind is Kind.THING) else region.inside
        bands = tuple(band.scaled(self._scale) for band in _bands(region.box, shape))
        colour = cv2.mean(self.now.colours[region.box.scaled(1 / 2).slices])[:3]
        width = max(math.sqrt(count(shape)) - 2 * JOIN_PX, 1) * self._scale
        is_faint = region.count(self._difference.tinted) < TINTED * region.area
        is_steep = region.count(self._difference.new_edges(STEEP * self._least_step)) > STEEP_SHARE * region.area
        is_distinct = (is_steep or not is_faint) and kind is not Kind.HOLE and region.is_solid
        return Blob(kind, bands, width**2, tuple(colour), self._is_moving(region), is_faint, is_distinct)

    def _kind(self, region: _Region) -> Kind:
        is_large = region.box.area > SMALLEST_HAND * self._view.area
        body = self._body(region) if is_large else None
        if body is not None and self._reaches_in(region, body):
            return Kind.HAND
        if self._is_a_hole(region):
            return Kind.HOLE
        # A sleeve of the table's colour does not show, so its hand seems not to reach in.
        is_detached_hand = body is not None and region.area > DETACHED_HAND * self._view.area and not region.is_compact
        return Kind.HAND if is_detached_hand else Kind.THING

    def _is_a_hole(self, region: _Region) -> bool:
        rim = _rim(region.inside).view(np.uint8)
        now, before = (cv2.mean(each.edges[region.box.slices], rim)[0] for each in (self.now, self._table))
        return now < HOLES_EDGES * before

    def _body(self, region: _Region) -> Mask | None:
        """Return the thick parts of a region, if it has as much of them as a hand."""
        if not SMALLEST_HAND < count(region.hull) / self._view.area < LARGEST_HAND:
            return None
        differs = (self._difference.shaded(self._least_step) | self._difference.faint)[region.box.slices]
        body = cv2.erode((differs & region.hull).view(np.uint8), np.ones((BODY_PX, BODY_PX), np.uint8))
        return body.view(np.bool_) if cv2.countNonZero(body) > SMALLEST_HAND / 4 * self._view.area else None

    def _reaches_in(self, region: _Region, body: Mask) -> bool:
        """An arm crosses the edge of the view. The place where one was has no outline there."""
        at_edge = np.ones(self.now.brightness.shape, np.bool_)
        at_edge[self._view.grown(-BODY_PX).slices] = False
        is_thick = count(at_edge[region.box.slices] & body) > 0
        return is_thick and region.count(at_edge & self._difference.new_edges(self._least_step)) >= FEWEST_CHANGED

    def _is_moving(self, region: _Region) -> bool:
        if self.before is self._table:  # it was not there a moment ago
            return True
        if self._stirred is None:
            self._stirred = Difference(self.before, self.now).outlines(self._least_step)
        return region.count(self._stirred) >= max(STIRRED * region.area, FEWEST_STIRRED)

    def update(self, rested: Iterable[Blob], time: float) -> None:
        """Take in the blobs that have come to rest, and with them whatever else is bare."""
        settled = [self._regions.pop(blob) for blob in rested]
        if not self._regions:
            self._table, self._updated_at = self.now, time
        elif settled or time - self._updated_at > UPDATE_SECONDS:
            self._table, self._updated_at = self._with(settled), time

    def _with(self, settled: list[_Region]) -> Glimpse:
        """Return the present glimpse, but with the old table wherever something is still moving."""
        old, hidden = shifted_by(self._table.brightness, self._difference.gain), self._hidden()
        brightness = np.where(hidden, old, self.now.brightness)
        for region in settled:
            if region.count(hidden):
                self._paste(region, brightness)
                hidden[region.box.slices] &= ~region.inside
        colours = cv2.copyTo(self._table.colours, hidden[::2, ::2].astype(np.uint8), self.now.colours.copy())
        return Glimpse(brightness, np.asarray(colours, np.uint8))

    def _paste(self, region: _Region, brightness: Picture) -> None:
        """Copy a thing that lies in a hand's shadow into the table, without the shadow, which would leave a seam."""
        place = region.box.slices
        core = cv2.erode(region.inside.view(np.uint8), np.ones((3, 3), np.uint8), borderValue=(0,))
        light = np.median(self._difference.levels[place][region.inside & (core == 0)]) - ZERO - self._difference.gain
        unshaded = shifted_by(self.now.brightness[place], -float(light))
        brightness[place][region.inside] = unshaded[region.inside]

    def _hidden(self) -> Mask:
        """Return where the table cannot be seen: under what moves, and in the shadow of a hand."""
        moving, hands = (np.zeros(self.now.brightness.shape, np.bool_) for _ in range(2))
        for region in self._regions.values():
            moving[region.box.slices] |= region.inside
            if region.box.area > SMALLEST_HAND * self._view.area:
                hands[region.box.slices] |= region.inside
        if hands.any():
            for region in _regions(hands | self._difference.shaded(self._least_step)):
                if region.count(hands):
                    moving[region.box.slices] |= region.inside
        return moving

"""Background subtraction. The background is the table as it last lay at rest, with all that was on it.

So a hand that passes over a die and leaves it alone changes nothing, and a die that lands beside another is a blob of
its own.
"""

import math
import statistics
from collections import deque

import cv2
import numpy as np

from vision.pictures import Mask, Picture
from vision.tracking.blobs import Blob, Kind
from vision.tracking.glimpse import ZERO, Glimpse, shifted_by
from vision.tracking.regions import Region, regions_in
from vision.tracking.segmentation import Segmentation

EARLIER_TABLES = 3  # several are kept, since arms come and go in any order
UPDATE_SECONDS = 0.25  # so that a patch of sun cannot creep far while something else is moving


class Background:
    def __init__(self, glimpse: Glimpse, scale: float) -> None:
        """`scale` is the number of the full picture's pixels to one of a glimpse."""
        self._table = self.before = self.now = glimpse
        self._scale, self._updated_at = scale, -math.inf
        self._segmentation = Segmentation(glimpse, glimpse, glimpse)
        self._earlier: deque[Glimpse] = deque(maxlen=EARLIER_TABLES)
        """The table as it was before each of the last arms came to rest on it."""
        self._regions: dict[Blob, Region] = {}

    def blobs_in(self, glimpse: Glimpse) -> list[Blob]:
        self.before, self.now = self.now, glimpse
        self._segmentation = Segmentation(self._table, self.before, glimpse, self._earlier)
        self._regions = self._segmentation.blobs(self._scale)
        return list(self._regions)

    @property
    def has_shifted(self) -> bool:
        """Outlines differ, even if they gave no blob."""
        return bool(self._segmentation.difference.outlines.any())

    def update(self, rested: list[Blob], time: float) -> None:
        """Take in the blobs that have come to rest, and with them whatever else of the table can be seen."""
        settled = [self._regions.pop(blob) for blob in rested]
        if any(map(self._may_be_an_arm, rested, settled)):
            self._earlier.append(self._table)
        if not self._regions:
            self._table, self._updated_at = self.now, time
        elif settled or time - self._updated_at > UPDATE_SECONDS:
            self._table, self._updated_at = self._with(settled), time

    def _may_be_an_arm(self, blob: Blob, region: Region) -> bool:
        """On a patterned cloth, or one of its own colour, an arm may have passed for a thing or a hole."""
        return blob.kind is Kind.HAND or (blob.reaches_in and self._segmentation.may_cast_a_shadow(region))

    def _with(self, settled: list[Region]) -> Glimpse:
        """Return the present glimpse, but with the old table wherever that is hidden."""
        hidden, old = self._hidden(), shifted_by(self._table.brightness, self._segmentation.difference.gain)
        brightness = np.asarray(cv2.copyTo(old, hidden.view(np.uint8), self.now.brightness.copy()), np.uint8)
        for region in settled:
            if region.count(hidden):
                self._paste(region, brightness)
                hidden[region.place] &= ~region.inside
        colours = cv2.copyTo(self._table.colours, hidden[::2, ::2].astype(np.uint8), self.now.colours.copy())
        return Glimpse(brightness, np.asarray(colours, np.uint8))

    def _paste(self, region: Region, brightness: Picture) -> None:
        """Copy in a thing that lies in a hand's shadow. The shadow is taken off, or it would leave a seam."""
        place, difference = region.place, self._segmentation.difference
        shade = statistics.median(difference.levels[place][region.rim(1)].tolist()) - ZERO - difference.gain
        brightness[place][region.inside] = shifted_by(self.now.brightness[place], -shade)[region.inside]

    def _hidden(self) -> Mask:
        """Return where the table cannot be seen: under what is still moving, and in the shadow of a hand."""
        hidden = np.zeros(self.now.brightness.shape, np.bool_)
        hands = hidden.copy()
        for region in self._regions.values():
            (hands if self._segmentation.may_cast_a_shadow(region) else hidden)[region.place] |= region.inside
        if hands.any():
            for with_shadow in regions_in(hands | self._segmentation.difference.shaded):
                if with_shadow.count(hands):
                    hidden[with_shadow.place] |= with_shadow.inside
        return hidden

"""The small picture on which change is judged, and what differs between two of them, whatever the light has done."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.pictures import Box, Mask, Picture

GLIMPSE_PX = 320  # along the long side; the smallest die is then about four pixels wide
SPARSEST = 4  # a resize reads two pixels in so many at worst, so a larger picture is halved first
LEVELS_AN_E = 110  # brightness is held as a logarithm, so that a change of light adds a constant
BLACK_OFFSET = 28  # levels added before the logarithm, which keeps noise in the shadows small
CHROMA_LEVELS = 100  # for a channel that differs from green by as much as the brightest channel holds
CHROMA_OFFSET = 40  # levels added to the brightest channel, for the same reason
ZERO = 128  # the level that stands for no difference
LEAST_STEP = 9  # levels across three pixels: the edge of a thing that is about 15% lighter or darker
STEEP = 2.2  # times the least step
LEAST_TINT = 14  # levels of chroma, which is more than a shadow or a block of compression gives
FAINT_STEP = 7  # levels across six pixels; the shadow of a head is softer
FAINT_TINT = 5  # levels of chroma
NOISE_MARGIN = 3  # times the median of a difference, which is noise
SAME_LOOK = 0.95  # the least correlation between a place and itself, shifted

_LOGARITHMS = np.rint(LEVELS_AN_E * np.log1p(np.arange(256) / BLACK_OFFSET)).astype(np.uint8)
_NEIGHBOURS = np.ones((3, 3), np.uint8)


def _steps_in(levels: Picture) -> Picture:
    """Return the range of levels around each pixel: the morphological gradient."""
    return np.asarray(cv2.morphologyEx(levels, cv2.MORPH_GRADIENT, _NEIGHBOURS), np.uint8)


def _minus(now: Picture, before: Picture) -> Picture:
    return np.asarray(cv2.addWeighted(now, 1, before, -1, ZERO), np.uint8)


def shifted_by(levels: Picture, amount: float) -> Picture:
    return np.asarray(cv2.addWeighted(levels, 1, levels, 0, amount), np.uint8)


def _distance(levels: Picture, level: int) -> Picture:
    return np.asarray(cv2.convertScaleAbs(levels, beta=-level), np.uint8)


def median_of(levels: Picture) -> int:
    sample = np.sort(levels[::12, ::12], None)
    return int(sample[len(sample) // 2])


@dataclass(frozen=True, eq=False)
class Glimpse:
    brightness: Picture
    colours: Picture
    """Blue, green and red, at half the size."""

    @classmethod
    def of(cls, picture: Picture) -> "Glimpse":
        height, width = picture.shape[:2]
        shrink = max(max(height, width) / GLIMPSE_PX, 1)
        half_size = max(round(width / shrink / 2), 1), max(round(height / shrink / 2), 1)
        small = picture
        while max(small.shape) >= SPARSEST * GLIMPSE_PX and min(small.shape[:2]) > 1:
            small = np.asarray(cv2.resize(small, (small.shape[1] // 2, small.shape[0] // 2)), np.uint8)
        colours = cv2.resize(small, (2 * half_size[0], 2 * half_size[1]))
        brightness = cv2.LUT(cv2.blur(cv2.cvtColor(colours, cv2.COLOR_BGR2GRAY), (3, 3)), _LOGARITHMS)
        return cls(np.asarray(brightness, np.uint8), np.asarray(cv2.resize(colours, half_size), np.uint8))

    @cached_property
    def edges(self) -> Picture:
        return _steps_in(self.brightness)

    @cached_property
    def chroma(self) -> tuple[Picture, ...]:
        """How blue and how red each place is, which a shadow hardly changes."""
        blue, green, red = cv2.split(cv2.blur(self.colours, (3, 3)))
        brightest = cv2.max(cv2.max(blue, green), red).astype(np.int16) + CHROMA_OFFSET
        excesses = (cv2.subtract(channel, green, dtype=cv2.CV_16S) for channel in (blue, red))
        shares = (cv2.divide(excess, brightest, scale=CHROMA_LEVELS) for excess in excesses)
        return tuple(np.asarray(cv2.convertScaleAbs(share, beta=ZERO), np.uint8) for share in shares)

    @cached_property
    def chroma_edges(self) -> tuple[Picture, ...]:
        return tuple(map(_steps_in, self.chroma))


class Difference:
    """How two glimpses differ.

    Lamps, shadows and flicker change the brightness smoothly, and hardly change the colour. A thing has a sharp
    outline, or another colour. So this needs no model of the light.
    """

    def __init__(self, before: Glimpse, now: Glimpse) -> None:
        self._before, self._now = before, now
        self.levels = _minus(now.brightness, before.brightness)
        self._steps = _steps_in(self.levels)

    @cached_property
    def gain(self) -> int:
        """The change of light over the view as a whole."""
        return median_of(self.levels) - ZERO

    @cached_property
    def _least_step(self) -> int:
        return max(NOISE_MARGIN * median_of(self._steps), LEAST_STEP)

    @cached_property
    def _shared_edges(self) -> Picture:
        """An edge that is in both glimpses may only have swayed, so as much change as it could cause is forgiven."""
        return np.asarray(cv2.min(self._before.edges, self._now.edges), np.uint8)

    @cached_property
    def outlines(self) -> Mask:
        """Where the difference itself has an edge."""
        if self._steps.max() <= self._least_step:
            return np.zeros(self._steps.shape, np.bool_)
        return np.asarray(cv2.subtract(self._steps, self._shared_edges) > self._least_step)

    @cached_property
    def _gained_edges(self) -> Picture:
        return np.asarray(cv2.subtract(self._now.edges, self._before.edges), np.uint8)

    @cached_property
    def new_edges(self) -> Mask:
        return self._gained_edges > self._least_step

    @cached_property
    def steep_edges(self) -> Mask:
        """The new edges that are too steep for a shadow's."""
        return self._gained_edges > round(STEEP * self._least_step)

    @cached_property
    def _tints(self) -> Picture:
        tints = []
        for axis, (before, now) in enumerate(zip(self._before.chroma, self._now.chroma, strict=True)):
            change = _minus(now, before)
            may_have_swayed = cv2.min(self._before.chroma_edges[axis], self._now.chroma_edges[axis])
            tints.append(cv2.addWeighted(_distance(change, median_of(change)), 1, may_have_swayed, -1 / 2, 0))
        return np.asarray(cv2.max(*tints), np.uint8)

    @cached_property
    def tinted(self) -> Mask:
        """Where the colour has changed: the inside of a thing, and a thing too blurred to have an outline."""
        return np.asarray(cv2.resize(self._tints, self.levels.shape[::-1]) > LEAST_TINT)

    @cached_property
    def changed(self) -> Mask:
        return self.outlines | self.tinted

    @cached_property
    def faint(self) -> Mask:
        """Where there is a soft outline or a slight tint, which is all that shows of a hand on wood.

        At half the size there is less noise, so a smaller change can be believed.
        """
        half = self._tints.shape[::-1]
        may_have_swayed = cv2.resize(self._shared_edges, half)
        steps = _steps_in(np.asarray(cv2.resize(self.levels, half), np.uint8))
        is_outline = cv2.subtract(steps, may_have_swayed) > max(FAINT_STEP, NOISE_MARGIN * median_of(steps))
        is_tinted = self._tints > max(FAINT_TINT, NOISE_MARGIN * median_of(self._tints))
        without_specks = cv2.medianBlur((is_outline | is_tinted).view(np.uint8), 3)
        whole = cv2.resize(without_specks, self.levels.shape[::-1], interpolation=cv2.INTER_NEAREST)
        return np.asarray(whole).view(np.bool_)

    @cached_property
    def shaded(self) -> Mask:
        """All that is lighter or darker than the light as a whole explains, soft shadows included."""
        return np.asarray(_distance(self.levels, ZERO + self.gain) > self._least_step)

    def is_only_shifted(self, box: Box, most_px: int) -> bool:
        """Say whether a place looks as it did, but for its light and a shift of the whole view."""
        view = Box.of(self.levels)
        around = box.grown(most_px) & view
        place = box & view.grown(-most_px)
        if not place.area:
            return False
        before, now = self._before.brightness[around.slices], self._now.brightness[place.slices]
        return bool(np.ptp(now) and cv2.matchTemplate(before, now, cv2.TM_CCOEFF_NORMED).max() > SAME_LOOK)

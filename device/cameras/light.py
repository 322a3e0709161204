"""What every camera measures in its preview to know when to hold its automatics, and when to free them."""

import math

import cv2
import numpy as np

from vision.pictures import Floats, Picture

METERING_SECONDS = 1.5  # for the automatics to settle
LIGHT_CHANGE = 1.25  # in the preview's median level, which is about 1.6 times the light
SAMPLES_ACROSS = 160  # pixels of the preview that are looked at
CELLS = (32, 24)  # into which the view is averaged, to tell whether it is still
CELL_CHANGE = 12  # levels; any less is noise


def _sampled(preview: Picture) -> Picture:
    step = max(preview.shape[1] // SAMPLES_ACROSS, 1)
    return np.ascontiguousarray(preview[::step, ::step])


def light_in(preview: Picture) -> Floats:
    """Return the median level of each colour, which a hand in view hardly moves."""
    return np.asarray(np.median(_sampled(preview)[::2, ::2], axis=(0, 1)) + 1)


def differs(light: Floats, other: Floats, ratio: float = LIGHT_CHANGE) -> bool:
    return bool(np.abs(np.log(light / other)).max() > math.log(ratio))


class Stillness:
    def __init__(self) -> None:
        self._cells: Picture | None = None
        self._since = 0.0

    def seconds(self, now: float, preview: Picture) -> float:
        """Take in a preview, and return for how long the view has not changed."""
        cells = np.asarray(cv2.resize(_sampled(preview), CELLS, interpolation=cv2.INTER_AREA), np.uint8)
        if self._cells is None or cv2.absdiff(cells, self._cells).max() > CELL_CHANGE:
            self._cells, self._since = cells, now
        return now - self._since

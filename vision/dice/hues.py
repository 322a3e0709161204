"""Says how well each colour's name fits the paint of a colour die."""

import colorsys

import numpy as np

from vision.pictures import Floats, Picture

HUES = {
    "red": (-18, 14),
    "orange": (14, 39),
    "yellow": (39, 74),
    "green": (74, 178),
    "blue": (178, 252),
    "purple": (252, 318),
    "pink": (318, 342),
}
"""In degrees."""
COLOURS = (*HUES, "white", "black")
GREY = 0.16  # HSV saturation, under which a paint has no hue
DARKEST_WHITE = 0.45  # HSV value; a darker grey is black
NOISE = 0.05  # added to a brightness, since the saturation of near black is only noise
FAR_OFF = 15  # degrees, past which one name is no worse than another
_FIRST_HUES, _LAST_HUES = np.array(list(HUES.values())).T


def _hsv(pixels: Picture) -> tuple[float, float, float]:
    blue, green, red = np.median(pixels.reshape(-1, 3), 0) / 255
    turns, saturation, value = colorsys.rgb_to_hsv(red, green, blue)
    return 360 * turns, saturation * value / (value + NOISE), value


def is_white(pixels: Picture) -> bool:
    _, saturation, value = _hsv(pixels)
    return saturation < GREY and value > DARKEST_WHITE


def fits(pixels: Picture) -> Floats:
    """Return 0 for the name that fits best, and less for the others. A pale paint's hue says little."""
    hue, saturation, value = _hsv(pixels)
    outside = np.abs((hue - (_FIRST_HUES + _LAST_HUES) / 2 + 180) % 360 - 180) - (_LAST_HUES - _FIRST_HUES) / 2
    greys = np.where([value > DARKEST_WHITE, value <= DARKEST_WHITE], FAR_OFF * (saturation - GREY), FAR_OFF)
    misfits = np.r_[np.clip(outside, 0, FAR_OFF) * saturation, greys]
    return np.asarray(misfits.min() - misfits, np.float32)

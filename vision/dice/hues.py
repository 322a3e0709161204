"""Names the bright paint of a colour die or a spinner."""

import colorsys

import numpy as np

from vision.pictures import Picture

HUES_FROM = {"orange": 14, "yellow": 39, "green": 74, "blue": 178, "purple": 252, "pink": 318, "red": 342}
"""The degree of hue at which each name begins."""
HUE_DOUBT = 3  # degrees
GREY, PASTEL = 0.16, 0.3  # saturations
BLACK, WHITE = 0.12, 0.45  # brightnesses: below the first a hue is noise, and above the second a grey is white


def _name(hue: float) -> str:
    return next((name for name, start in reversed(HUES_FROM.items()) if hue % 360 >= start), "red")


def paint_name(pixels: Picture) -> tuple[str, bool]:
    """Return the name of the pixels' colour, and whether it is well clear of the next name."""
    blue, green, red = np.median(pixels.reshape(-1, 3), 0) / 255
    turns, saturation, value = colorsys.rgb_to_hsv(red, green, blue)
    if saturation < GREY or value < BLACK:
        return "white" if value > WHITE else "black", False
    name = _name(360 * turns)
    if saturation < PASTEL and name in ("red", "orange", "yellow"):  # or white under a warm lamp
        return "pink" if name == "red" else name, False
    return name, _name(360 * turns - HUE_DOUBT) == _name(360 * turns + HUE_DOUBT)

"""The colours of the screen. In every theme, each pairing of text and ground has a contrast of 7 to 1 or more."""

from dataclasses import dataclass, replace
from functools import cache

from device.limits import THEME_NAMES

Colour = tuple[int, int, int]

# The things of the game look the same in every theme, as real ones would.
PAPER: Colour = (255, 247, 230)
INK: Colour = (48, 28, 24)
WHITE: Colour = (255, 255, 255)
NIGHT: Colour = (38, 50, 104)
SUNSHINE: Colour = (255, 208, 64)
GOLD: Colour = (240, 176, 16)
COUNTER: Colour = (244, 136, 44)
WOOD: Colour = (176, 112, 60)
GO: Colour = (16, 96, 56)
ALARM: Colour = (150, 20, 24)


@dataclass(frozen=True)
class Theme:
    paper: Colour
    cloth: Colour
    """The table that the game lies on."""
    tile: Colour
    lit: Colour
    """The ground of the chosen option, and of the player whose turn it is."""
    quiet: Colour
    """The ground of what is not in play."""
    key: Colour
    ink: Colour
    soft_ink: Colour
    edge: Colour
    accent: Colour
    """Arrows, and the rim of what is lit."""
    large: bool = False
    """Show fewer things, and each of them larger."""
    drawings: bool = True
    """Faces, confetti and the pictures in lists."""


LIGHT = Theme(
    paper=PAPER, cloth=(244, 221, 180), tile=(255, 253, 247), lit=(255, 226, 122), quiet=(238, 226, 204),
    key=(104, 62, 44), ink=INK, soft_ink=(88, 58, 44), edge=(208, 176, 130), accent=(150, 58, 16),
)  # fmt: skip
DARK = Theme(
    paper=(26, 22, 34), cloth=(44, 37, 54), tile=(66, 56, 78), lit=(92, 64, 14), quiet=(36, 31, 45),
    key=(82, 68, 98), ink=(255, 246, 226), soft_ink=(240, 226, 204), edge=(14, 12, 20), accent=SUNSHINE,
)  # fmt: skip
LARGE = replace(LIGHT, soft_ink=INK, large=True)
THEMES = dict(zip(THEME_NAMES, (LIGHT, DARK, LARGE), strict=True))

PAINTS: dict[str, Colour] = {
    "red": (176, 16, 24),
    "orange": (255, 150, 40),
    "yellow": (255, 218, 30),
    "green": (0, 102, 44),
    "blue": (16, 70, 190),
    "purple": (108, 36, 156),
    "pink": (255, 160, 196),
    "brown": (104, 58, 24),
    "black": (20, 20, 20),
    "white": (255, 255, 255),
}
SHAPES = {
    "yellow": "triangle", "blue": "square", "red": "circle", "green": "diamond", "orange": "hexagon",
    "purple": "cross", "pink": "arch", "brown": "bar", "black": "bow", "white": "ring",
}  # fmt: skip
"""Each colour's shape, for those who cannot tell the colours apart. The printed cards have the same ones."""
CARD_INKS = {"give": PAINTS["red"], "take": PAINTS["black"], "nothing": PAINTS["blue"]}


def theme_for(name: str, drawings: bool) -> Theme:
    return replace(THEMES[name], drawings=drawings)


def _luminance(colour: Colour) -> float:
    red, green, blue = (c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(a: Colour, b: Colour) -> float:
    """Return the contrast ratio as WCAG 2 defines it."""
    low, high = sorted((_luminance(a), _luminance(b)))
    return (high + 0.05) / (low + 0.05)


@cache
def ink_on(ground: Colour) -> Colour:
    return max((WHITE, INK), key=lambda ink: contrast(ink, ground))


def darker(colour: Colour, share: float) -> Colour:
    return mixed(colour, INK, share)


def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    """Return a colour with a share of another stirred in."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue

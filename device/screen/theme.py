"""The colours of the screen. Every pairing of text and ground has a contrast of 7 to 1 or more."""

Colour = tuple[int, int, int]

PAPER: Colour = (255, 248, 232)
INK: Colour = (27, 33, 58)
SOFT_INK: Colour = (66, 70, 92)
WHITE: Colour = (255, 255, 255)
NIGHT: Colour = (30, 44, 92)
SUNSHINE: Colour = (255, 208, 64)
GOLD: Colour = (240, 176, 16)
GLOW: Colour = (255, 236, 160)
MIST: Colour = (232, 226, 212)
EDGE: Colour = (150, 140, 120)
GO: Colour = (0, 98, 52)
ALARM: Colour = (150, 20, 24)
COUNTER: Colour = (232, 120, 28)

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


def _luminance(colour: Colour) -> float:
    red, green, blue = (c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(a: Colour, b: Colour) -> float:
    """Return the contrast ratio as WCAG 2 defines it."""
    darker, lighter = sorted((_luminance(a), _luminance(b)))
    return (lighter + 0.05) / (darker + 0.05)


def ink_on(ground: Colour) -> Colour:
    return max((WHITE, INK), key=lambda ink: contrast(ink, ground))

"""Paper that falls down both edges of a winner's screen, clear of the words. It settles, and never flashes."""

import random

from pygame import Rect

from device.screen import theme
from device.screen.canvas import Canvas

PIECES = 44
SHAPES = ("star", "circle", "diamond")
COLOURS = [theme.PAINTS[name] for name in ("red", "yellow", "green", "blue", "orange", "pink")]
TOP = 0.03


def draw_confetti(canvas: Canvas, area: Rect, progress: float) -> None:
    scatter = random.Random(0)  # the same pieces in every frame
    for index in range(PIECES):
        from_edge, landing = scatter.uniform(0.012, 0.05), scatter.uniform(TOP, 1 - TOP)
        x = area.left + area.width * (from_edge if index % 2 else 1 - from_edge)
        y = area.top + area.height * (TOP + (landing - TOP) * progress)
        canvas.badge(
            scatter.choice(SHAPES), (x, y), area.height * scatter.choice((0.03, 0.04, 0.05)), scatter.choice(COLOURS)
        )

"""A winner's screen. Its movements settle, and never flash."""

import math
import random
from collections.abc import Sequence

from pygame import Rect

from device.flows.view import Seat, Standing
from device.screen import emblems, theme
from device.screen.canvas import Canvas, part
from device.screen.tile import picture_of

PIECES = 44
SHAPES = ("star", "circle", "diamond")
COLOURS = [theme.PAINTS[name] for name in ("red", "yellow", "green", "blue", "orange", "pink")]
TOP = 0.03


def draw_confetti(canvas: Canvas, area: Rect, progress: float) -> None:
    """It falls down both edges, clear of the words."""
    scatter = random.Random(0)  # the same pieces in every frame
    for index in range(PIECES):
        from_edge, landing = scatter.uniform(0.012, 0.05), scatter.uniform(TOP, 1 - TOP)
        x = area.left + area.width * (from_edge if index % 2 else 1 - from_edge)
        y = area.top + area.height * (TOP + (landing - TOP) * progress)
        canvas.badge(
            scatter.choice(SHAPES), (x, y), area.height * scatter.choice((0.03, 0.04, 0.05)), scatter.choice(COLOURS)
        )


def draw_winners_cup(canvas: Canvas, seats: Sequence[Seat], rect: Rect, progress: float) -> None:
    """A lone winner's picture rises out of the cup."""
    pictures = [picture_of(seat) for seat in seats if seat.standing is Standing.WINNER]
    if len(pictures) == 1 and pictures[0] and canvas.theme.drawings:
        sunk = 0.3 * (1 - math.sin(min(progress * 2, 1) * math.pi / 2))
        emblems.draw_emblem(canvas, pictures[0], part(rect, 0.22, sunk - 0.12, 0.78, sunk + 0.44))
        rect = part(rect, 0.1, 0.28, 0.9, 1.08)
    emblems.draw_emblem(canvas, "trophy", rect)

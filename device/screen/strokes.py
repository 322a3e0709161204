"""Drawings made of round-tipped strokes, in a square from -1 to 1 with y downwards."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import pygame
from pygame import Surface

from device.screen.shapes import Point
from device.screen.theme import Colour

_SUBPIXEL_BITS = 4
_FINE_PIXELS = 200  # a small drawing is painted at about this height and then shrunk, which smooths its edges


@dataclass(frozen=True)
class Stroke:
    colour: Colour
    points: Sequence[Point]
    width: float = 0
    """On a filled shape, this swells it and rounds its corners."""
    filled: bool = True


class Drawing:
    """Strokes from the back to the front."""

    def __init__(self, *strokes: Stroke) -> None:
        self.strokes = strokes


def painted(drawing: Drawing, width: int, height: int) -> Surface:
    fineness = min(max(_FINE_PIXELS // max(width, height), 2), 4)
    pixels = np.empty((fineness * height, fineness * width, 4), np.uint8)
    cv2.rectangle(pixels, (0, 0), pixels.shape[1::-1], (*drawing.strokes[0].colour, 0), cv2.FILLED)
    half = np.array([width, height]) * fineness / 2
    for stroke in drawing.strokes:
        corners = [np.rint(((np.array(stroke.points) + 1) * half - 0.5) * 2**_SUBPIXEL_BITS).astype(np.int32)]
        paint = (*stroke.colour, 255)
        if stroke.filled:
            cv2.fillPoly(pixels, corners, paint, cv2.LINE_8, _SUBPIXEL_BITS)
        if stroke.width:
            thickness = max(round(stroke.width * half[1]), 1)
            cv2.polylines(pixels, corners, stroke.filled, paint, thickness, cv2.LINE_8, _SUBPIXEL_BITS)
    smooth = cv2.resize(pixels, (width, height), interpolation=cv2.INTER_AREA)
    # A surface in pygame's own order of channels is drawn several times faster.
    surface = Surface((width, height), pygame.SRCALPHA, 32)
    surface.get_buffer().write(cv2.cvtColor(smooth, cv2.COLOR_RGBA2BGRA).tobytes())
    return surface

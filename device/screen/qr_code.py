"""Draws an address as a QR code."""

from functools import lru_cache

import pygame
from pygame import Rect

from device.flows.view import Code
from device.screen.canvas import Canvas, square
from device.screen.theme import WHITE


@lru_cache(maxsize=4)
def _cells(address: str) -> list[list[bool]]:
    import qrcode

    code = qrcode.QRCode(border=3, error_correction=qrcode.ERROR_CORRECT_L, mask_pattern=2)
    code.add_data(address)
    return code.get_matrix()


def draw_code(canvas: Canvas, code: Code, rect: Rect) -> None:
    cells = _cells(code.address)
    step = max(min(rect.size) // len(cells), 1)
    whole = square(rect.center, step * len(cells))
    canvas.surface.fill(WHITE, whole)
    for row, line in enumerate(cells):
        for column in (column for column, dark in enumerate(line) if dark):
            pygame.draw.rect(canvas.surface, "black", (whole.left + column * step, whole.top + row * step, step, step))

"""A small copy of a die's face, which tells cheaply whether the die still lies as it did."""

import cv2
import numpy as np

from vision.dice.pieces import Piece
from vision.pictures import Picture, patch

TEMPLATE_PX = 20  # the side of the copy
TEMPLATE_WIDTHS = 1.1  # what it takes in, in widths of the face
SWAY_PX = 3  # how far a swaying stand shifts a die, in the copy's pixels
KNOCK_PX = 12  # how far a knock shifts it
SAME_LOOK = 0.9  # the least correlation with a die that has not moved


class Template:
    def __init__(self, picture: Picture, piece: Piece) -> None:
        self._x, self._y, self._width = piece.x, piece.y, piece.size * TEMPLATE_WIDTHS
        self._pixels = self._crop(picture, piece.x, piece.y, 0)

    def _crop(self, picture: Picture, x: float, y: float, margin: int) -> Picture:
        pixels = TEMPLATE_PX + 2 * margin
        square = patch(picture, x, y, self._width * pixels / TEMPLATE_PX, pixels)
        return np.asarray(cv2.GaussianBlur(cv2.cvtColor(square, cv2.COLOR_BGR2GRAY), (3, 3), 0), np.uint8)

    def is_in(self, picture: Picture, at: Piece | None = None, within_px: int = SWAY_PX) -> bool:
        """Look for it in its own place, or in that of another piece."""
        x, y = (at.x, at.y) if at else (self._x, self._y)
        fits = cv2.matchTemplate(self._crop(picture, x, y, within_px), self._pixels, cv2.TM_CCOEFF_NORMED)
        return bool(fits.max() > SAME_LOOK)

"""The ink on a card, as it is compared with another look: without shadows, fingers, or the cards beneath."""

from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from vision.cards.card import Card
from vision.cards.outline import MARGIN_PX, Corners, face_corners, on_white
from vision.masks import blobs, dilated
from vision.pictures import Floats, Mask, Picture

INSET = MARGIN_PX + 2  # pixels that are cut off each side of a straightened card
RIM = 4  # further pixels that are ignored, since they may belong to the cards beneath
SHADOW_PX = 27  # a dark patch this wide is a shadow, since no pip is
FINGER_PX = 5  # narrower than any finger
SKIN = 0.86  # skin has less blue than this share of its red
DARK = 0.4  # of the paper's light; anything darker is no shadow
SMOOTH = 0.16  # of the paper's light; a finger varies by less across 3 pixels


class Print(NamedTuple):
    corners: Corners
    ink: Floats
    """From 0 for paper to 1 for black."""
    in_sight: Mask

    def turned(self) -> "Print":
        return Print(np.roll(self.corners, 2, 0), self.ink[::-1, ::-1].copy(), self.in_sight[::-1, ::-1].copy())

    @property
    def hidden(self) -> float:
        """The share of it that is under fingers."""
        return 1 - float(self.in_sight[RIM:-RIM, RIM:-RIM].mean())

    @property
    def to_picture(self) -> Floats:
        warp = cv2.getPerspectiveTransform(face_corners() - INSET, self.corners.astype(np.float32))
        return np.asarray(warp, np.float32)


def _square(pixels: int) -> Picture:
    return np.ones((pixels, pixels), np.uint8)


def _under_fingers(white: Floats) -> Mask:
    """Return where something smooth that is neither paper nor shadow reaches over the card's edge."""
    blue, _, red = cv2.split(white)
    plain = ((blue < SKIN * red) | (red < DARK)) & (cv2.morphologyEx(red, cv2.MORPH_GRADIENT, _square(3)) < SMOOTH)
    things = np.asarray(cv2.morphologyEx(plain.view(np.uint8), cv2.MORPH_OPEN, _square(FINGER_PX))).view(np.bool_)
    hidden = np.zeros_like(things)
    for box, inside in blobs(things):
        if 0 in (box.left, box.top) or box.right == things.shape[1] or box.bottom == len(things):
            hidden[box.slices] |= inside
    return dilated(hidden, FINGER_PX + 1)


@lru_cache(8)
def print_of(card: Card) -> Print:
    white = np.asarray(cv2.GaussianBlur(on_white(card.face)[INSET:-INSET, INSET:-INSET], (0, 0), 0.8), np.float32)
    green, within = white[..., 1], np.s_[SHADOW_PX:-SHADOW_PX, SHADOW_PX:-SHADOW_PX]
    paper = cv2.morphologyEx(np.pad(green, SHADOW_PX, "edge"), cv2.MORPH_CLOSE, _square(SHADOW_PX))[within]
    in_sight = np.pad(~_under_fingers(white)[RIM:-RIM, RIM:-RIM], RIM)
    return Print(card.corners, 1 - np.minimum(green / np.maximum(paper, DARK), 1), in_sight)

"""The kit's printed cards, which are known by their marks in any language."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.cards.card import Card
from vision.cards.outline import SQUARE, straightened
from vision.evidence import Evidence
from vision.marks import find_marks
from vision.pictures import Box, Picture

AROUND_THE_MARK = np.array([[-0.89, -1.44], [0.89, -1.44], [0.89, 0.84], [-0.89, 0.84]], np.float32)
"""A card's corners, in widths of its mark."""


def find_printed(picture: Picture, box: Box, sayings: Sequence[str]) -> list[Card]:
    """`sayings` holds what the card with each mark says."""
    cards = []
    for number, square in find_marks(picture[box.slices]).items():
        if number < len(sayings):
            warp = cv2.getPerspectiveTransform(SQUARE, (square + box[:2]).astype(np.float32))
            corners = np.asarray(cv2.perspectiveTransform(AROUND_THE_MARK[None], warp)[0], np.float32)
            evidence = Evidence((sayings[number],), {"card's mark": 1.0})
            cards.append(Card(corners, straightened(picture, corners), evidence, mark=number))
    return cards

"""A picture with its labels."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.pictures import Floats, Picture

SCENE_PX = 256
# The columns of a label. The axes are the piece's two sides in the picture, as a 2x2 matrix.
# A photograph's labels are rough boxes, and their axes are NaN.
KIND = 0
CENTRE = slice(1, 3)
SIZE = 3
AXES = slice(4, 8)
COLUMNS = 8
HIDDEN = -1  # a piece that does not show, which a network is neither asked to find nor blamed for finding
DECOY = 0  # a look-alike
MARBLE = 1


@dataclass(frozen=True)
class Scene:
    picture: Picture
    labels: Floats

    @property
    def is_drawn(self) -> bool:
        return not np.isnan(self.labels).any()


def compressed(picture: Picture, quality: int) -> Picture:
    """Return a picture as it comes back from a JPEG file."""
    jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), np.uint8)

"""A picture with its labels."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.pictures import Floats, Picture

SCENE_PX = 256
# The columns of a label. The axes are the piece's two sides in the picture, as a 2x2 matrix.
# A photograph's labels are rough boxes, and their axes are NaN.
KIND, CENTRE, SIZE, AXES = 0, slice(1, 3), 3, slice(4, 8)
COLUMNS = 8
HIDDEN, DECOY, MARBLE = -1, 0, 1


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    labels: Floats

    @property
    def is_drawn(self) -> bool:
        return not np.isnan(self.labels).any()

    @cached_property
    def picture(self) -> Picture:
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR), np.uint8)

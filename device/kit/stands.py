"""The cameras that the building plans are for, and how high each must be. Lengths are in millimetres."""

import math
from typing import NamedTuple

from device.wording import _

FULL_CIRCLE = 1200  # across, for marbles
SMALL_CIRCLE = 600  # for a camera that is too coarse for the full one
MARGIN = 1.05  # the camera sees this many times what it must


class CameraModel(NamedTuple):
    name: str
    narrow_view: float
    """Degrees, across the picture's shorter side."""
    depth: int
    """From the underside of the arm to the lens."""
    holes: list[tuple[float, float]]
    """Where to drill the arm, from the lens."""
    drill: float
    circle: int = FULL_CIRCLE
    """The largest in which it can read marbles."""

    def height_to_see(self, length: int, step: int) -> int:
        """Return a lens height from which all is in view, whichever way round the camera is fixed."""
        exact = length * MARGIN / 2 / math.tan(math.radians(self.narrow_view / 2))
        return math.ceil(exact / step) * step


def camera_models() -> dict[str, CameraModel]:
    module = [(x, y) for x in (-10.5, 10.5) for y in (0, -12.5)]
    square = [(x, y) for x in (-15.0, 15.0) for y in (-15.0, 15.0)]
    return {
        "wide": CameraModel("Camera Module 3 Wide", 67, 15, module, 2),
        "module-3": CameraModel("Camera Module 3", 41, 15, module, 2),
        "module-2": CameraModel("Camera Module 2", 48.8, 15, module, 2, SMALL_CIRCLE),
        "hq": CameraModel(_("HQ Camera, 6 mm lens"), 43, 60, square, 2.5),
        "webcam": CameraModel(_("1080p webcam, 78°"), 43, 60, [(0, 0)], 6.5, SMALL_CIRCLE),
    }

"""The sizes of a wooden stand that suits each camera, in millimetres."""

import math
from dataclasses import dataclass

from device.wording import _

TRAY_LENGTH = 400
TRAY_WIDTH = 300
MARBLE_CIRCLE = 600  # across
MARGIN = 1.05  # the camera sees this many times what it must
TIMBER = 44  # the side of the square post
BOARD = 18  # the thickness of the base and the arm
GAP = 30  # between the post and what the camera must see
OVERHANG = 26  # of the arm beyond the lens


@dataclass(frozen=True)
class CameraModel:
    name: str
    narrow_view: float
    """Degrees, across the picture's shorter side."""
    depth: int
    """From the underside of the arm to the lens."""
    holes: tuple[tuple[float, float], ...]
    """Where to drill the arm, from the lens."""
    drill: float


def camera_models() -> dict[str, CameraModel]:
    module = tuple((x, y) for x in (-10.5, 10.5) for y in (0, -12.5))
    square = tuple((x, y) for x in (-15, 15) for y in (-15, 15))
    return {
        "wide": CameraModel("Camera Module 3 Wide", 67, 15, module, 2),
        "module-3": CameraModel("Camera Module 3", 41, 15, module, 2),
        "module-2": CameraModel("Camera Module 2", 48.8, 15, module, 2),
        "hq": CameraModel(_("HQ Camera, 6 mm lens"), 43, 60, square, 2.5),
        "webcam": CameraModel(_("1080p webcam, 78°"), 43, 60, ((0, 0),), 6.5),
    }


@dataclass(frozen=True)
class Stand:
    camera: CameraModel
    length: int
    width: int
    """Of what the camera must see. The post stands at the middle of a long side."""

    @property
    def lens_height(self) -> int:
        """High enough that all is in view, whichever way round the camera is fixed."""
        exact = self.length * MARGIN / 2 / math.tan(math.radians(self.camera.narrow_view / 2))
        return math.ceil(exact / 10) * 10

    @property
    def post(self) -> int:
        return self.lens_height + self.camera.depth

    @property
    def reach(self) -> int:
        """From the post's face to the lens."""
        return GAP + self.width // 2

    @property
    def arm(self) -> int:
        return TIMBER + self.reach + OVERHANG

    @property
    def base(self) -> tuple[int, int]:
        return self.length + 2 * GAP, TIMBER + self.width + 2 * GAP


def for_dice(camera: CameraModel) -> Stand:
    return Stand(camera, TRAY_LENGTH, TRAY_WIDTH)


def for_marbles(camera: CameraModel) -> Stand:
    return Stand(camera, MARBLE_CIRCLE, MARBLE_CIRCLE)

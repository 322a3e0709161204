"""The sizes of the wooden stand for dice, and of the bridge for marbles, that suit each camera, in millimetres."""

import math
from dataclasses import dataclass

from device.wording import _

TRAY_LENGTH = 400
TRAY_WIDTH = 300
FULL_CIRCLE = 1200  # across
SMALL_CIRCLE = 600  # for a camera that is too coarse for the full one
BEHIND_THE_PLAYERS = 500  # from the circle to each leg of the bridge; players sit up to 300 outside it
BEAM_DEPTH = 69  # of the bridge's beam, which stands on edge so that it does not sag
FOOT = 800  # the length of each of the bridge's feet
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
    circle: int = FULL_CIRCLE
    """The largest in which it can read marbles."""

    def height_to_see(self, length: int, step: int) -> int:
        """Return a lens height from which all is in view, whichever way round the camera is fixed."""
        exact = length * MARGIN / 2 / math.tan(math.radians(self.narrow_view / 2))
        return math.ceil(exact / step) * step


def camera_models() -> dict[str, CameraModel]:
    module = tuple((x, y) for x in (-10.5, 10.5) for y in (0, -12.5))
    square = tuple((x, y) for x in (-15, 15) for y in (-15, 15))
    return {
        "wide": CameraModel("Camera Module 3 Wide", 67, 15, module, 2),
        "module-3": CameraModel("Camera Module 3", 41, 15, module, 2),
        "module-2": CameraModel("Camera Module 2", 48.8, 15, module, 2, SMALL_CIRCLE),
        "hq": CameraModel(_("HQ Camera, 6 mm lens"), 43, 60, square, 2.5),
        "webcam": CameraModel(_("1080p webcam, 78°"), 43, 60, ((0, 0),), 6.5, SMALL_CIRCLE),
    }


@dataclass(frozen=True)
class Stand:
    camera: CameraModel
    length: int
    width: int
    """Of what the camera must see. The post stands at the middle of a long side."""

    @property
    def lens_height(self) -> int:
        return self.camera.height_to_see(self.length, step=10)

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


@dataclass(frozen=True)
class Bridge:
    """A beam on two legs, which stand further out than the players sit."""

    camera: CameraModel

    @property
    def lens_height(self) -> int:
        return self.camera.height_to_see(self.camera.circle, step=50)

    @property
    def leg(self) -> int:
        """It stands on its foot, and the beam lies on top of it."""
        return self.lens_height + self.camera.depth - TIMBER

    @property
    def span(self) -> int:
        """Between the legs."""
        return self.camera.circle + 2 * BEHIND_THE_PLAYERS

    @property
    def beam(self) -> int:
        return self.span + 2 * TIMBER

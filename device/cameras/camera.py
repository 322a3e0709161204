"""What every camera offers."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from enum import Enum, auto

from vision.frames import FRAMES_A_SECOND, Frame

Frames = Generator[Frame, None, None]
FRAME_SECONDS = 0.92 / FRAMES_A_SECOND  # between the frames worth decoding; a little early, to allow for jitter


class Lull(Enum):
    """A time when nothing is being read, so that a camera may measure its light and focus again."""

    BETWEEN_TURNS = auto()
    AIMING = auto()


class Camera(ABC):
    name = ""
    """What kind of source it is, or an attached camera's own name. The one that is found automatically has none."""
    _lull: Lull | None = None

    @abstractmethod
    def frames(self) -> Frames:
        """Open the camera and yield frames until closed. A camera that fails raises Problem, and can be tried again."""

    def in_lull(self, lull: Lull) -> None:
        self._lull = lull

    def take_lull(self) -> Lull | None:
        """Return the lull that there has been since the last frame, if any."""
        lull, self._lull = self._lull, None
        return lull

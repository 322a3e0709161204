"""What every camera offers."""

from collections.abc import Generator
from enum import Enum, auto
from typing import Protocol

from vision.frames import FRAMES_A_SECOND, Frame

Frames = Generator[Frame, None, None]
FRAME_SECONDS = 0.92 / FRAMES_A_SECOND  # between the frames worth decoding; a little early, to allow for jitter


class Lull(Enum):
    BETWEEN_TURNS = auto()
    AIMING = auto()


class Camera(Protocol):
    def frames(self) -> Frames:
        """Open the camera and yield frames until closed. A camera that fails raises Problem, and can be tried again."""

    def in_lull(self, lull: Lull) -> None:
        """Say that nothing is being read, so that light and focus may be measured again."""

"""What every camera offers."""

from collections.abc import Generator
from typing import Protocol

from vision.watching.motion import Frame

Frames = Generator[Frame, None, None]


class Camera(Protocol):
    def frames(self) -> Frames:
        """Open the camera and yield frames until closed. A camera that fails raises Problem, and can be tried again."""

    def between_turns(self) -> None:
        """Say that nothing is being read, so that the light may be measured again."""

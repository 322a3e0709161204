"""One frame from a camera."""

from collections.abc import Callable
from dataclasses import dataclass

from vision.pictures import Picture, scaled

FRAMES_A_SECOND = 16  # the most that the tracker looks at, so a camera need give no more
LIVE_PX = 480  # the width of a live picture


@dataclass(frozen=True)
class Frame:
    time: float
    preview: Picture
    """The whole view at any size. It is what the tracker looks at."""
    fetch: Callable[[], Picture] | None = None
    """Gets the full picture, where that is dearer than the preview. Good until the next frame is asked for."""

    def picture(self) -> Picture:
        return self.fetch() if self.fetch else self.preview

    def live_picture(self) -> Picture:
        """Return the view, small enough to show on a screen."""
        return scaled(self.preview, min(LIVE_PX / self.preview.shape[1], 1))

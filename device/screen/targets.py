"""What was drawn where, for fingers and for tests."""

from dataclasses import dataclass, field

from pygame import Rect

from device.buttons.presses import Button
from device.flows.view import Photo
from device.screen.canvas import Lettered
from device.screen.photo import place_in_photo
from device.screen.shapes import Point


@dataclass(frozen=True)
class Pick:
    """One of the view's options, under a finger."""

    index: int
    only_points: bool = False
    """Turning a list's page moves the mark, and chooses nothing."""


@dataclass(frozen=True)
class Spot:
    """A place on the view's photo, in the photo's own pixels."""

    x: float
    y: float


@dataclass
class Drawn:
    targets: list[tuple[Rect, Button]] = field(default_factory=list)
    options: list[tuple[Rect, Pick]] = field(default_factory=list)
    photo: tuple[Photo, Rect] | None = None
    words: Rect | None = None
    """A finger on the instruction asks to hear it again."""
    virtual_table: Rect | None = None
    lettered: list[Lettered] = field(default_factory=list)

    def under(self, point: Point) -> Pick | Spot | None:
        if self.photo and (place := place_in_photo(*self.photo, point)):
            return Spot(*place)
        return next((pick for rect, pick in self.options if rect.collidepoint(point)), None)

    @property
    def overflowing(self) -> list[str]:
        """The texts that had to be cut short even in the smallest type. Names are shortened on purpose."""
        return list(dict.fromkeys(line.whole for line in self.lettered if line.cut))

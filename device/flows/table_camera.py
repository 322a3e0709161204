"""What a table knows of the camera above it."""

from dataclasses import dataclass, field
from typing import Protocol

from device.sight.messages import Doing, Look
from device.storage.memory import Stored
from vision.cards.pack import Learnt
from vision.dice.pieces import Make
from vision.watching.view import Activity

LANDMARKS = Stored("device landmarks", "", str)
"""How the table looked when the camera was aimed."""


@dataclass(eq=False)
class TableCamera:
    """At a table with no camera, this never comes to work."""

    name: str = ""
    works: bool = False
    failure: str = ""
    doing: Doing = field(default_factory=lambda: Doing(Activity.WAITING))
    doing_since: float = 0
    known_dice: tuple[Make, ...] = ()
    known_cards: tuple[Learnt, ...] = ()
    look: Look | None = None
    """What it is to look for. The camera's own thread reads this."""


class CameraFinder(Protocol):
    """Finds which camera is above which table."""

    def open_all(self) -> int:
        """Open every camera that is plugged in, and return how many there are."""

    def place(self, tables: dict[str, int]) -> None:
        """Put the cameras of these names at these tables, and remember it."""

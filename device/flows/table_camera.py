"""What a table knows of the camera above it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from device.sight.messages import Doing, Look, SeenPreview
from device.storage.memory import Stored
from device.wording import _
from vision.cards.pack import Learnt
from vision.dice.known import KnownDice
from vision.pictures import Picture
from vision.sightings import Activity

if TYPE_CHECKING:
    from device.flows.table import Table

# What a table may have in place of an attached camera, by the names that --camera takes.
PHONE = "phone"
VIRTUAL = "virtual"
NO_CAMERA = "none"
LANDMARKS = Stored("device landmarks", "", str)
"""How the table looked when the camera was aimed."""
KNOWN_DICE = Stored("device dice", KnownDice(), KnownDice.from_json)


@dataclass(eq=False)
class TableCamera:
    """The state of a table's camera. A table with no camera has one too, whose `works` is never true."""

    name: str = ""
    works: bool = False
    has_worked: bool = False
    failure: str = ""
    doing: Doing = field(default_factory=lambda: Doing(Activity.WAITING))
    doing_since: float = 0
    known_dice: KnownDice | None = None
    """What has been learnt of the dice in this run. It is stored only when it has changed much, to spare the card."""
    known_cards: tuple[Learnt, ...] = ()
    look: Look | None = None
    """What it is to look for. The camera's own thread reads this."""
    preview: SeenPreview | None = None
    """Its latest live picture, with the advice on aiming it."""

    @property
    def is_phone(self) -> bool:
        return self.name == PHONE


class CameraFinder(Protocol):
    """Finds which camera is above which table."""

    def open_all(self) -> int:
        """Open every camera that is plugged in, and return how many there are."""

    def place(self, tables: dict[str, int]) -> None:
        """Put the cameras of these names at these tables, and remember it."""

    def open_for_choice(self) -> None:
        """Open whatever may be a camera."""

    def previews(self, table: "Table") -> dict[str, Picture]:
        """Return the live picture of each attached camera that no other table uses, by its name."""

    def choose(self, table: "Table", name: str) -> None:
        """Give a table one of those, or a phone, the virtual table or no camera, and remember it."""


def view_remedy(activity: Activity) -> str:
    """Say what to do about a view that cannot be trusted, or nothing if it can."""
    remedies = {
        Activity.DARK: _("Too dark. Put on a light"),
        Activity.BLURRED: _("The picture is blurred. Check the camera's lens"),
        Activity.SHAKING: _("The camera is shaking. Steady its stand"),
    }
    return remedies.get(activity, "")

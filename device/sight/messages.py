"""What the flows ask the camera to look for, and what it reports."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from vision.aiming import Advice
from vision.cards.card import Card
from vision.cards.pack import Learnt
from vision.dice.known import KnownDice
from vision.evidence import Doubt
from vision.pictures import Picture
from vision.sightings import Activity, Circle, DieRolledOut, SeenCounters, SeenMarbles, SeenThrow, Wanted

if TYPE_CHECKING:
    from vision.marbles.clues import Known

Counts = tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class LookForCards:
    printed: bool = False
    """They are the kit's, and not playing cards."""
    known: tuple[Learnt, ...] = ()


@dataclass(frozen=True)
class LookForThrow:
    wanted: Wanted
    with_colour: bool = False
    spinner: bool = False
    cards: LookForCards | None = None
    known: KnownDice = field(default_factory=KnownDice)
    fresh_starts: int = 0
    """When this changes, whatever has been thrown so far counts for nothing."""
    counters: int = 0
    """The tray is counted unless this is 0. When it changes, what lies there at that moment no longer counts."""


@dataclass(frozen=True)
class LookForMarbles:
    on_table: Counts
    """How many of each colour in the game should lie on the table before anyone rolls."""
    rolled: Counts = ()
    round: int = 0
    """These three are for the virtual table, which plays the players' part."""
    known: "Known" = field(kw_only=True)
    diameter: float | None = None
    area: Circle | None = None
    request: int = 0
    """The floor is reported once for each new number, and after that whenever it has changed."""
    is_mid_shower: bool = False


@dataclass(frozen=True)
class LookForPreview:
    """Asks for a live picture."""

    advise: bool = False


Look = LookForThrow | LookForMarbles | LookForPreview


@dataclass(frozen=True, eq=False)
class SeenCard:
    guesses: tuple[str, ...]
    """What it says, likeliest first."""
    doubt: Doubt | None = None
    close_up: Picture | None = None
    gives_way: bool = False
    """It may have been no turn, so the next card takes its place."""
    card: Card | None = None


@dataclass(frozen=True, eq=False)
class SeenPreview:
    picture: Picture
    advice: Advice | None
    dice: int
    landmarks: str


@dataclass(frozen=True)
class Doing:
    activity: Activity
    thrown: Wanted = Wanted(0)  # noqa: RUF009 - a flag is immutable


@dataclass(frozen=True)
class Landmarks:
    """How the table looks while nothing is happening on it."""

    marks: str


@dataclass(frozen=True)
class CameraHealth:
    failure: str
    """Empty when frames are coming."""


Sighting = (
    SeenThrow | DieRolledOut | SeenCard | SeenCounters | SeenMarbles | SeenPreview | Doing | Landmarks | CameraHealth
)

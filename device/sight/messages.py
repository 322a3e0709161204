"""What the flows ask the camera to look for, and what it reports."""

from collections import Counter
from dataclasses import dataclass, field

from vision.aiming import Advice
from vision.cards.card import Card
from vision.cards.pack import Learnt
from vision.dice.known import KnownDice
from vision.evidence import Doubt
from vision.marbles.clues import Known
from vision.marbles.reading import Marble, MarbleReading
from vision.marbles.shades import Shade
from vision.pictures import Picture
from vision.watching.counters import SeenCounters
from vision.watching.showers import Circle, Snapshot
from vision.watching.throws import DieRolledOut, SeenThrow, Wanted
from vision.watching.view import Activity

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
    diameter: float | None = None
    shades: tuple[tuple[str, Shade], ...] = ()
    lying: tuple[Marble, ...] = ()
    marks: tuple[Marble, ...] = ()
    """What is to be passed over, if it still lies in the same place."""
    area: Circle | None = None
    attempt: int = 0
    """Nothing is read while this is 0. A reading carries it, so that a late one can be told apart."""
    at_once: bool = False

    @property
    def known(self) -> Known:
        """Before a game, whatever is shown is read: its colour is yet to be learnt."""
        if not self.rolled:
            return Known(marks=self.marks)
        due = Counter(dict(self.on_table)) + Counter(dict(self.rolled))
        return Known([colour for colour, _ in self.on_table], dict(self.shades), due, self.lying, self.marks)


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
class SeenMarbles:
    attempt: int
    reading: MarbleReading
    snapshot: Snapshot
    still_since: float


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

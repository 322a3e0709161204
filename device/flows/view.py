"""What a page wants shown and said. The screen and the phone page both draw from this."""

from dataclasses import dataclass, field
from enum import StrEnum

from device.wording import sentences
from vision.pictures import Picture


@dataclass(frozen=True)
class Die:
    number: int | None


@dataclass(frozen=True)
class Paint:
    colour: str | None
    spinner: bool = False


@dataclass(frozen=True)
class TurnedCard:
    card: str | None


@dataclass(frozen=True)
class Pile:
    count: int


@dataclass(frozen=True)
class Numeral:
    text: str


@dataclass(frozen=True)
class Trophy:
    pass


@dataclass(frozen=True)
class Emblem:
    """The picture of a game or of a player's symbol."""

    name: str


@dataclass(frozen=True)
class Outline:
    """A line around some circles (x, y, radius) of a photo, in its pixels."""

    circles: tuple[tuple[float, float, float], ...]
    colour: str | None = None
    label: str = ""
    bold: bool = False


@dataclass(frozen=True)
class Photo:
    picture: Picture = field(compare=False, repr=False)
    outlines: tuple[Outline, ...] = ()
    dots: tuple[tuple[float, float, float, str], ...] = ()
    """Each marble as it was read: x, y, radius and colour."""
    live: bool = False
    identity: int = field(init=False)
    """Views are compared on every tick, so this stands in for the picture's pixels."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "identity", id(self.picture))


@dataclass(frozen=True)
class Code:
    """An address, shown as a QR code."""

    address: str


Token = Die | Paint | TurnedCard | Pile | Numeral | Trophy | Emblem | Photo


class Standing(StrEnum):
    WAITING = "waiting"
    TURN = "turn"
    OUT = "out"
    RESTING = "resting"
    WINNER = "winner"


class Holding(StrEnum):
    COUNTERS = "counters"
    STICKERS = "stickers"
    POINTS = "points"


@dataclass(frozen=True)
class Seat:
    name: str
    total: int
    standing: Standing = Standing.WAITING
    cards: tuple[tuple[str, int], ...] = ()
    colour: str | None = None
    holds: Holding = Holding.COUNTERS


@dataclass(frozen=True)
class Transfer:
    """Pieces on their way between two of the view's seats. None is the middle of the table."""

    source: int | None
    target: int | None
    count: int


@dataclass(frozen=True)
class View:
    title: str
    instruction: str
    note: str = ""
    tokens: tuple[Token, ...] = ()
    feature: Photo | Code | None = None
    """Something that needs most of the screen."""
    seats: tuple[Seat, ...] = ()
    transfers: tuple[Transfer, ...] = ()
    celebrating: bool = False
    options: tuple[str, ...] = ()
    """What the arrows step through. A finger can pick one directly."""
    chosen: int | None = None
    choice: str = ""
    """The chosen option, where it is the main thing on the screen."""
    next_means: str = ""
    arrows_mean: str = ""
    fix_means: str = ""
    press_wanted: bool = True
    leads_on: bool = False
    """NEXT only confirms the option and goes on, so a tap on an option can do both."""
    can_throw: bool = False
    said: str = ""

    @property
    def spoken(self) -> str:
        return self.said or sentences(self.instruction, self.choice, self.note)

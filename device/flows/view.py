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
    label: str = ""
    """Written under it in place of "Pile: N"."""


@dataclass(frozen=True)
class Numeral:
    text: str


@dataclass(frozen=True)
class Trophy:
    pass


@dataclass(frozen=True)
class Emblem:
    """A picture by name: a game's, a player's (see `wording.symbol_names`) or a sign (see `screen/signs.py`)."""

    name: str


@dataclass(frozen=True)
class Cards:
    """One child's colour cards, each with the markers on it."""

    cards: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Marbles:
    colours: tuple[str, ...]
    touching: bool = True


@dataclass(frozen=True)
class Circle:
    """Players' pictures round a table, clockwise."""

    pictures: tuple[str, ...]


@dataclass(frozen=True)
class Key:
    """One of the four buttons: next, left, right or fix."""

    button: str


@dataclass(frozen=True)
class Outline:
    """A line around some circles (x, y, radius) of a photo, in its pixels."""

    circles: tuple[tuple[float, float, float], ...]
    colour: str | None = None
    label: str = ""
    bold: bool = False
    picture: str = ""
    """Of the player to whom it belongs, shown beside the label."""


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


Token = Die | Paint | TurnedCard | Pile | Numeral | Trophy | Emblem | Cards | Marbles | Circle | Key | Photo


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
    picture: str = ""
    """One of `wording.symbol_names`. Without it, a player named after a symbol has that one."""
    wins: int | None = None
    """Games won in the match, if one is being played."""


@dataclass(frozen=True)
class Transfer:
    """Pieces on their way between two of the view's seats. None is the middle of the table."""

    source: int | None
    target: int | None
    count: int
    source_card: str | None = None
    target_card: str | None = None


@dataclass(frozen=True)
class Row:
    """What a list shows of an option beside its label."""

    picture: Token | None = None
    heading: str = ""
    """The option's group. It is written once, above each run of options that share it."""
    value: str = ""
    """A setting's present value, or a count."""
    note: str = ""
    """For a tablet, where a finger picks an option without stopping on it."""
    is_passed: bool = False
    """The arrows have jumped over it."""


@dataclass(frozen=True)
class Grid:
    """Lays the options out as keys. A key whose row has a picture shows that in place of its label."""

    columns: int
    typed: str | None = None
    """What has been spelt so far, shown with a caret."""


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
    """The chosen option, where choosing is the main thing on the screen. The options are then drawn as a list."""
    next_means: str = ""
    arrows_mean: str = ""
    arrows_adjust: bool = False
    """With no options, one arrow means less and the other more. Otherwise both do the same."""
    fix_means: str = ""
    press_wanted: bool = True
    leads_on: bool = False
    """NEXT only confirms the option and goes on, so a tap on an option can do both."""
    can_throw: bool = False
    said: str = ""
    rows: tuple[Row, ...] = ()
    """One for each option, or none."""
    grid: Grid | None = None
    step: tuple[int, int] | None = None
    """Which page of how many this is, from 1."""
    counted: int | None = None
    """How many pieces of the transfers have moved, while they are counted one by one. None moves them all."""

    @property
    def spoken(self) -> str:
        return self.said or sentences(self.instruction, self.choice, self.note)

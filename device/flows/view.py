"""What a page wants shown and said, as plain data. The kinds of screen are in `screens.py`."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from device.wording import _, sentences, symbol_of
from vision.pictures import Picture


@dataclass(frozen=True)
class Die:
    number: int | None


@dataclass(frozen=True)
class Paint:
    """A colour or, with None, a colour die or spinner that has yet to give one."""

    colour: str | None
    spinner: bool = False
    is_spun: bool = field(default=False, compare=False)
    """The screen's own spinner gives it, and is seen to turn."""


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
class Emblem:
    """A picture by name: a game's, a player's (see `wording.symbol_names`) or a sign (see `screen/emblems.py`)."""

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


Token = Die | Paint | TurnedCard | Pile | Numeral | Emblem | Cards | Marbles | Circle | Key | Photo
"""A thing that is drawn: beside the scores, on a page of a lesson, or beside an option."""
TROPHY = Emblem("trophy")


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
    """One of `wording.symbol_names`, if the player has chosen one."""
    wins: int | None = None
    """Games won in the match, if one is being played."""
    of_own_colour: int = 0
    """How many of a marble player's total have their `colour`."""

    @property
    def portrait(self) -> str:
        return self.picture or symbol_of(self.name) or ""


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
    """One option, as a list shows it."""

    label: str
    picture: Token | None = None
    heading: str = ""
    """The option's group. It is written once, above each run of options that share it."""
    value: str = ""
    """A setting's present value, or a count."""
    note: str = ""
    is_passed: bool = False
    """A search with the arrows has ruled it out, so it is greyed."""

    @property
    def spoken(self) -> str:
        return _("{part}: {value}", part=self.label, value=self.value) if self.value else self.label


@dataclass(frozen=True)
class Choices:
    """What the arrows step through. A finger can pick one directly."""

    rows: tuple[Row, ...] = ()
    chosen: int | None = None
    tap_accepts: bool = False
    """A tap on an option marks it and presses NEXT too, since NEXT would only confirm it."""
    is_for_arrows_only: bool = False
    """The device's screen has no room for the list, and shows only what follows from the marked one."""

    @classmethod
    def of(cls, labels: Iterable[str], chosen: int | None, **how: bool) -> Self:
        return cls(tuple(map(Row, labels)), chosen, **how)

    @property
    def are_shown(self) -> bool:
        return bool(self.rows) and not self.is_for_arrows_only

    @property
    def have_own_notes(self) -> bool:
        return len({row.note for row in self.rows}) > 1

    def after_arrow(self, step: int) -> int:
        """Return the option to which an arrow leads."""
        if self.chosen is None:
            return 0 if step > 0 else len(self.rows) - 1
        return (self.chosen + step) % len(self.rows)


@dataclass(frozen=True)
class Buttons:
    """What each button means just now."""

    next: str
    fix: str
    arrows: str = ""
    arrows_adjust: bool = False
    """Where there are no options, LEFT means less and RIGHT means more. Without this, both mean the same."""
    wants_next: bool = True
    """The device is waiting for NEXT, so its lamp is lit."""


@dataclass(frozen=True)
class View:
    """What all kinds of screen have."""

    title: str
    instruction: str
    buttons: Buttons
    note: str = ""
    choices: Choices = field(default_factory=Choices)
    said: str = ""
    """What is spoken, where that is not simply what is written."""

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(row.label for row in self.choices.rows)

    @property
    def chosen(self) -> int | None:
        return self.choices.chosen

    @property
    def choice(self) -> str:
        """The marked option in words, if a list is on show."""
        return self.choices.rows[self.chosen].spoken if self.choices.are_shown and self.chosen is not None else ""

    @property
    def spoken(self) -> str:
        return self.said or sentences(self.instruction, self.choice, self.note)

    @property
    def in_full(self) -> str:
        """What is said to somebody who asks to hear it again."""
        return self.spoken

    def with_news(self, news: str) -> Self:
        """Return the view with some words before its note and its speech."""
        return replace(self, note=sentences(news, self.note), said=sentences(news, self.spoken)) if news else self

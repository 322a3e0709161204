"""Events that more than one game uses, and their form in a record."""

from dataclasses import asdict, dataclass
from typing import ClassVar, Self

from rules import values
from rules.values import Json

MOST_SEATS = 8
MOST_PIECES = 999
DIE_FACES = 6


def seat_in(line: Json) -> int:
    return values.whole(line.get("seat"), "the seat", 0, MOST_SEATS - 1)


@dataclass(frozen=True)
class Event:
    TYPE: ClassVar[str]

    @classmethod
    def from_json(cls, line: Json) -> Self:
        return cls()

    def to_json(self) -> Json:
        return {"type": self.TYPE, **{key: value for key, value in asdict(self).items() if value is not None}}


@dataclass(frozen=True)
class Throw(Event):
    TYPE = "throw"
    number: int
    colour: str | None = None

    def __post_init__(self) -> None:
        values.whole(self.number, "the number", 1, DIE_FACES)

    @classmethod
    def from_json(cls, line: Json) -> Self:
        colour = line.get("colour")
        return cls(
            values.whole(line.get("number"), "the number", 1, DIE_FACES), colour if isinstance(colour, str) else None
        )


@dataclass(frozen=True)
class Finish(Event):
    """Ends the game at once. Those who hold the most win."""

    TYPE = "finish"


@dataclass(frozen=True)
class _AboutSeat(Event):
    seat: int

    @classmethod
    def from_json(cls, line: Json) -> Self:
        return cls(seat_in(line))


@dataclass(frozen=True)
class Rest(_AboutSeat):
    TYPE = "rest"


@dataclass(frozen=True)
class Rejoin(_AboutSeat):
    TYPE = "rejoin"


@dataclass(frozen=True)
class Rename(Event):
    """A newcomer takes over a seat and what it holds."""

    TYPE = "rename"
    seat: int
    name: str

    @classmethod
    def from_json(cls, line: Json) -> Self:
        return cls(seat_in(line), values.name(line.get("name")))


@dataclass(frozen=True)
class Heap:
    """Some pieces in one place. A seat of None is the middle of the table."""

    seat: int | None
    colour: str | None
    count: int

    def __post_init__(self) -> None:
        values.whole(self.count, "the count", 0, MOST_PIECES)

    @classmethod
    def from_json(cls, value: object) -> Self:
        line = values.fields(value, "each entry")
        seat, colour = None if line.get("seat") is None else seat_in(line), values.word(line.get("colour"))
        count = values.whole(line.get("count"), "the count", 0, MOST_PIECES)
        return cls(seat, None if colour is None else str(colour), count)


@dataclass(frozen=True)
class Recount(Event):
    """Sets heaps to what lies on the real table. It is the only event that makes or loses pieces."""

    TYPE = "recount"
    heaps: tuple[Heap, ...]

    @classmethod
    def from_json(cls, line: Json) -> Self:
        return cls(tuple(map(Heap.from_json, values.listed(line.get("heaps"), '"heaps"'))))

"""What every game has in common: seats, resting, corrections and finishing early."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Generic, Self, TypeVar

from rules import values
from rules.events import MOST_SEATS, Event, Finish, Heap, Recount, Rejoin, Rename, Rest
from rules.values import Illegal, Json

Chance = Callable[[int], int]
"""Given n, returns a whole number below n."""
Key = TypeVar("Key")
G_co = TypeVar("G_co", bound="Game", covariant=True)


@dataclass(frozen=True)
class Happening:
    """Something that followed from an event, for the players to be told."""


@dataclass(frozen=True)
class Moved(Happening):
    """Pieces went from one seat to another. None is the middle of the table."""

    source: int | None
    target: int | None
    count: int
    colour: str | None = None


@dataclass(frozen=True)
class Starts(Happening):
    seat: int


@dataclass(frozen=True)
class Out(Happening):
    seat: int


@dataclass(frozen=True)
class Won(Happening):
    seats: tuple[int, ...]


@dataclass(frozen=True)
class Step(Generic[G_co]):
    state: G_co
    happenings: tuple[Happening, ...] = ()


def leaders(scores: Mapping[Key, int]) -> tuple[Key, ...]:
    """Return those with the highest score, or nobody if nobody has scored."""
    best = max(scores.values(), default=0)
    return tuple(key for key, score in scores.items() if score == best > 0)


@dataclass(frozen=True, kw_only=True)
class Game(ABC):
    NAME: ClassVar[str]
    FEWEST_PLAYERS: ClassVar[int] = 2
    MOST_PLAYERS: ClassVar[int] = MOST_SEATS
    POINTS: ClassVar[bool] = False
    """The heaps hold points, which come from nowhere, and not pieces, whose total stays the same."""
    EVENTS: ClassVar[tuple[type[Event], ...]]

    players: tuple[str, ...]
    turn: int | None = None
    out: frozenset[int] = frozenset()
    resting: frozenset[int] = frozenset()
    over: bool = False
    winners: tuple[int, ...] = ()

    @classmethod
    def start(cls, players: Sequence[object], options: Json | None = None) -> Self:
        values.whole(len(players), "the number of players", cls.FEWEST_PLAYERS, cls.MOST_PLAYERS)
        return cls._start(tuple(map(values.name, players)), options or {})

    def play(self, event: Event) -> Step[Self]:
        """Return what follows from the event, or raise Illegal."""
        if self.over:
            raise Illegal("the game is already over")
        match event:
            case Finish():
                step = Step(self._won_by(self.richest))
            case Rename(seat, name):
                self._check_seat(seat)
                step = Step(replace(self, players=(*self.players[:seat], values.name(name), *self.players[seat + 1 :])))
            case Rest(seat) | Rejoin(seat):
                step = Step(self._with_resting(seat, isinstance(event, Rest))._put_right())
            case Recount(heaps):
                step = Step(self._recounted(heaps)._put_right())
            case _:
                step = self._play(event)
        after = step.state
        news: list[Happening] = [Out(seat) for seat in sorted(after.out - self.out)]
        return Step(after, (*step.happenings, *news, *([Won(after.winners)] if after.over else [])))

    @property
    def seats(self) -> range:
        return range(len(self.players))

    @property
    def playing(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.seats if seat not in self.out and seat not in self.resting)

    @property
    def totals(self) -> tuple[int, ...]:
        heaps = self.heaps
        return tuple(sum(heap.count for heap in heaps if heap.seat == seat) for seat in self.seats)

    @property
    def richest(self) -> tuple[int, ...]:
        return leaders(dict(enumerate(self.totals)))

    def neighbour(self, seat: int, direction: int = 1) -> int:
        """Return the nearest seat still playing: to the left (1, clockwise) or to the right (-1)."""
        playing = self.playing
        around = ((seat + direction * n) % len(self.players) for n in range(1, len(self.players) + 1))
        return next((other for other in around if other in playing), seat)

    def summary(self) -> Json:
        """Return the state as `umpire replay` reports it."""
        return {
            "game": self.NAME,
            "over": self.over,
            "winners": list(self.winners),
            "turn": self.turn,
            **self._holdings(),
        }

    @property
    @abstractmethod
    def options(self) -> Json:
        """The options that the game started with, defaults included."""

    @property
    @abstractmethod
    def heaps(self) -> tuple[Heap, ...]:
        """Every place where pieces may lie, with how many lie there."""

    @abstractmethod
    def random_event(self, chance: Chance) -> Event:
        """Return an event that could come next, for simulations."""

    @classmethod
    @abstractmethod
    def _start(cls, players: tuple[str, ...], options: Json) -> Self: ...

    @abstractmethod
    def _play(self, event: Event) -> Step[Self]: ...

    @abstractmethod
    def _with_counts(self, counts: Sequence[int]) -> Self:
        """Return the state with new counts, given in the order of `heaps`."""

    @abstractmethod
    def _settled(self) -> Self:
        """Return the state once somebody has rested or been recounted: the turn may pass, or the game end."""

    @abstractmethod
    def _holdings(self) -> Json: ...

    def _won_by(self, seats: Iterable[int]) -> Self:
        return replace(self, over=True, winners=tuple(seats), turn=None)

    def _put_right(self) -> Self:
        return self._settled() if len(self.playing) > 1 else self._won_by(self.playing or self.richest)

    def _check_seat(self, seat: int) -> None:
        values.whole(seat, "the seat", 0, len(self.players) - 1)

    def _with_resting(self, seat: int, resting: bool) -> Self:
        self._check_seat(seat)
        if resting == (seat in self.resting):
            raise Illegal(f"{self.players[seat]} is {'already' if resting else 'not'} resting")
        return replace(self, resting=self.resting ^ {seat})

    def _recounted(self, heaps: Iterable[Heap]) -> Self:
        counts = {(heap.seat, heap.colour): heap.count for heap in self.heaps}
        for heap in heaps:
            if (heap.seat, heap.colour) not in counts:
                raise Illegal(f"this game has no heap with seat {heap.seat} and colour {heap.colour}")
            counts[heap.seat, heap.colour] = heap.count
        return self._with_counts(list(counts.values()))

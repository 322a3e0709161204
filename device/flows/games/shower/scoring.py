"""A reading of a shower beside the game: who gets what, which doubt would change that, and how to picture it."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from device.flows.games.shower.memory import Group
from device.flows.view import Outline, Photo, Seat
from rules import MeteorShower, Shower
from rules.shower import Stays
from vision.evidence import Verdict, verdict
from vision.marbles.reading import Marble, MarbleReading, Rival
from vision.sightings import Snapshot

WORTH_ASKING = 0.02  # a rival reading with lower odds gets no question, though several may make a score unsure


def _shower(reading: MarbleReading) -> Shower:
    return Shower(tuple(reading.colours_in(chain) for chain in reading.chains))


def with_marbles(seats: Sequence[Seat], game: MeteorShower) -> tuple[Seat, ...]:
    return tuple(
        replace(seat, total=game.totals[n], colour=game.colours[n], of_own_colour=game.held[n][n])
        for n, seat in enumerate(seats)
    )


@dataclass(frozen=True, eq=False)
class Scoring:
    game: MeteorShower
    reading: MarbleReading
    snapshot: Snapshot

    @classmethod
    def of(cls, game: MeteorShower, reading: MarbleReading, snapshot: Snapshot) -> "Scoring":
        return cls(game, replace(reading, due=game.after_rolling), snapshot)

    def with_reading(self, reading: MarbleReading) -> "Scoring":
        return replace(self, reading=reading)

    @cached_property
    def event(self) -> Shower:
        return _shower(self.reading)

    @property
    def is_legal(self) -> bool:
        """The rules allow this shower. They mind too many of a colour only when those lie in chains."""
        return self.game.allows(self.event)

    @property
    def is_complete(self) -> bool:
        """As many marbles are there as are due, though one may have been given the wrong colour."""
        return len(self.reading.marbles) >= self.game.after_rolling.total()

    @cached_property
    def chains(self) -> list[list[Marble]]:
        """The chains, from left to right."""
        return sorted(map(self.reading.marbles_in, self.reading.chains), key=lambda chain: min(m.x for m in chain))

    @cached_property
    def won(self) -> tuple[Group, ...]:
        return tuple(tuple(chain) for chain in self.chains if self._taker(chain) is not None)

    @property
    def staying(self) -> tuple[Group, ...]:
        """The groups that nobody takes: ties, pairs and single marbles."""
        groups = (tuple(self.reading.marbles_in(group)) for group in self.reading.groups)
        return tuple(group for group in groups if self._taker(group) is None)

    @cached_property
    def awards(self) -> Counter[tuple[int, str]]:
        return self._awards(self.reading)

    def seats_after(self, seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
        """Return the seats with the totals that this score would give them."""
        return with_marbles(seats, self.game.play(self.event).state) if self.is_legal else seats

    def _taker(self, chain: Iterable[Marble]) -> int | None:
        return self.game.taker([marble.colour for marble in chain])

    def _awards(self, reading: MarbleReading) -> Counter[tuple[int, str]]:
        return self.game.awards(_shower(reading))

    @property
    def is_sure(self) -> bool:
        """No likely misreading would change who gets what."""
        return verdict(self.reading.confidence_in(self._awards)) is Verdict.ACCEPT

    def doubt(self) -> Rival | None:
        """Return the likeliest other reading that would change who gets what, if the score is not sure."""
        likely = (rival for odds, rival in self.reading.doubts if odds > WORTH_ASKING)
        awards = self.awards
        deciding = (rival for rival in likely if self._awards(self.reading.taking(rival)) != awards)
        return None if self.is_sure else next(deciding, None)

    def nearest(self, x: float, y: float) -> Marble | None:
        return min(self.reading.things.values(), key=lambda thing: math.dist(thing.place, (x, y)), default=None)

    def _photo(self, *outlines: Outline) -> Photo:
        dots = tuple((*self.snapshot.circle_of(marble), marble.colour) for marble in self.reading.marbles)
        return Photo(self.snapshot.picture, outlines, dots)

    def pointing_at(self, marbles: Iterable[Marble]) -> Photo:
        circles = tuple(map(self.snapshot.circle_of, marbles))
        return self._photo(Outline(circles, bold=True)) if circles else self._photo()

    def in_takers_colours(self, chains: Iterable[Group]) -> Photo:
        takers = ((self._taker(chain), tuple(map(self.snapshot.circle_of, chain))) for chain in chains)
        return self._photo(*(Outline(circles, self.game.colours[seat]) for seat, circles in takers if seat is not None))

    def who_picks_up_what(self, seats: Sequence[Seat]) -> Photo:
        """Outline each chain in its taker's colour, beside their picture and the chain's number."""

        def outline(number: int, chain: list[Marble]) -> Outline:
            circles = tuple(map(self.snapshot.circle_of, chain))
            if (seat := self._taker(chain)) is not None:
                return Outline(circles, self.game.colours[seat], str(number), picture=seats[seat].portrait)
            is_tie = self.game.why_it_stays([marble.colour for marble in chain]) is Stays.TIE
            return Outline(circles, label=f"{number}=" if is_tie else str(number))

        return self._photo(*(outline(number, chain) for number, chain in enumerate(self.chains, 1)))

"""Checks a reading of a shower against what must be on the table, and finds the doubts that matter."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from device.flows.view import Outline, Photo
from rules import MeteorShower, Shower
from vision.marbles.reading import Alternative, Marble, MarbleReading
from vision.pictures import Picture


def circles_of(marbles: Iterable[Marble]) -> tuple[tuple[float, float, float], ...]:
    return tuple((marble.x, marble.y, marble.r) for marble in marbles)


@dataclass(frozen=True, eq=False)
class Scoring:
    game: MeteorShower
    reading: MarbleReading
    picture: Picture

    @classmethod
    def of(cls, game: MeteorShower, reading: MarbleReading, picture: Picture) -> "Scoring":
        """Where there are too many of a colour, and the reader had its own doubts, the count settles them."""
        scoring = cls(game, reading, picture)
        while scoring.too_many:
            cures = [scoring.with_reading(other.reading) for other in scoring.reading.alternatives()]
            cures = [cure for cure in cures if cure.too_many.total() < scoring.too_many.total()]
            # With more cures than marbles too many, choosing among them would be a guess.
            if not 0 < len(cures) <= scoring.too_many.total():
                break
            scoring = cures[0]
        return scoring

    def with_reading(self, reading: MarbleReading) -> "Scoring":
        return replace(self, reading=reading)

    @property
    def too_many(self) -> Counter[str]:
        return self.reading.counts - self.game.after_rolling

    @property
    def missing(self) -> Counter[str]:
        return self.game.after_rolling - self.reading.counts

    @property
    def event(self) -> Shower:
        return Shower(tuple(self.reading.colours_in(chain) for chain in self.reading.chains))

    @property
    def is_legal(self) -> bool:
        """The rules mind too many of a colour only when they lie in chains."""
        return self.game.allows(self.event)

    @property
    def awards(self) -> Counter[tuple[int, str]]:
        return self.game.awards(self.event)

    def doubt(self) -> Alternative | None:
        """Return another reading that fits the count as well as this one, and would change who gets what."""
        awards, too_many = self.awards, self.too_many.total()
        for other in self.reading.alternatives():
            scoring = self.with_reading(other.reading)
            # When every marble is accounted for, none of them is a phantom.
            fits = scoring.too_many.total() <= too_many and (bool(self.missing) or not scoring.missing)
            if fits and scoring.awards != awards:
                return other
        return None

    def marbles_in(self, group: Iterable[int]) -> list[Marble]:
        return [self.reading.marbles[i] for i in group]

    def photo(self, pointed_at: Iterable[Marble] = ()) -> Photo:
        """Return the kept picture with every chain outlined, or with only some marbles marked out."""
        outlines, pointed = [], circles_of(pointed_at)
        for chain in self.reading.chains:
            seat, circles = self.game.taker(self.reading.colours_in(chain)), circles_of(self.marbles_in(chain))
            colour = None if seat is None else self.game.colours[seat]
            outlines.append(Outline(circles, colour, "" if seat is None else str(len(chain))))
        dots = tuple((marble.x, marble.y, marble.r, marble.colour) for marble in self.reading.marbles)
        shown = [Outline(pointed, bold=True)] if pointed else outlines
        return Photo(self.picture, tuple(shown), dots)

"""What the device remembers of a table's marbles: size, shades, playing area, and how the last round left them."""

import itertools
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import Any

from device.flows.table import Table
from device.sight.messages import LookForMarbles
from device.storage.memory import Stored
from vision.marbles.clues import Known
from vision.marbles.reading import Marble
from vision.marbles.shades import Shade, usual_shade
from vision.sightings import Circle


@dataclass(frozen=True)
class Learnt:
    diameter: float | None = None
    shades: dict[str, Shade] = field(default_factory=dict)


def _learnt(stored: Any) -> Learnt:
    shades = {colour: (float(b), float(g), float(r)) for colour, (b, g, r) in stored["shades"].items()}
    return Learnt(float(stored["diameter"]), shades)


Group = tuple[Marble, ...]


@dataclass(frozen=True)
class Aftermath:
    """Where the marbles lay when a round was scored."""

    won: tuple[Group, ...]
    staying: tuple[Group, ...]


def _aftermath(stored: Any) -> tuple[list[int], Aftermath]:
    def marble(m: Any) -> Marble:
        blue, green, red = map(float, m["shade"])
        return Marble(float(m["x"]), float(m["y"]), float(m["r"]), str(m["colour"]), (blue, green, red))

    when, floor = stored
    won, staying = (tuple(tuple(map(marble, group)) for group in floor[key]) for key in ("won", "staying"))
    return when, Aftermath(won, staying)


def _rolled_out(stored: Any) -> tuple[tuple[int, int], Counter[str]]:
    (game, next_round), marbles = stored
    return (game, next_round), Counter({colour: int(count) for colour, count in marbles.items()})


ROLLED_OUT = Stored("rolled out", ((0, 0), Counter[str]()), _rolled_out)
AREA = Stored[Circle | None]("device playing area", None, lambda stored: Circle(*map(float, stored.values())))
MARBLES = Stored("device marbles", Learnt(), _learnt)
AFTERMATH = Stored[tuple[list[int], Aftermath] | None]("marbles after the round", None, _aftermath)
"""The last round's aftermath, after the numbers of its game and of the round that follows."""
new_request = itertools.count(1).__next__
"""Gives a number that no game or page has used. The camera reports afresh only for a number that is new to it."""


def playing_area(table: Table) -> Circle | None:
    return table.room.memory.get(AREA.at(table.number))


def looking_for(table: Table, colours: Sequence[str], request: int) -> LookForMarbles:
    """Return a request for marbles that carries all that has been learnt about them."""
    learnt = table.room.memory.get(MARBLES.at(table.number))
    known = Known(colours, learnt.shades)
    return LookForMarbles((), known=known, diameter=learnt.diameter, area=playing_area(table), request=request)


def knows(table: Table, colours: list[str]) -> bool:
    return set(colours) <= set(table.room.memory.get(MARBLES.at(table.number)).shades)


def learn(table: Table, marbles: Iterable[Marble]) -> None:
    seen = [marble for marble in marbles if marble.was_seen]
    if not seen:
        return
    shades = dict(table.room.memory.get(MARBLES.at(table.number)).shades)
    for colour in {marble.colour for marble in seen}:
        shades[colour] = usual_shade([marble.shade for marble in seen if marble.colour == colour])
    diameter = round(2 * median(marble.r for marble in seen), 1)
    table.room.memory.set(MARBLES.at(table.number), Learnt(diameter, shades))


def note_rolled_out(table: Table, game: int, next_round: int, marbles: Counter[str]) -> None:
    table.room.memory.set(ROLLED_OUT.at(table.number), ((game, next_round), marbles), is_synced=False)


def rolled_out(table: Table, game: int, next_round: int) -> Counter[str]:
    when, marbles = table.room.memory.get(ROLLED_OUT.at(table.number))
    return marbles if when == (game, next_round) else Counter()


def aftermath(table: Table, game: int, next_round: int) -> Aftermath | None:
    kept = table.room.memory.get(AFTERMATH.at(table.number))
    return kept[1] if kept and kept[0] == [game, next_round] else None


def note_aftermath(table: Table, game: int, next_round: int, aftermath: Aftermath) -> None:
    table.room.memory.set(AFTERMATH.at(table.number), ([game, next_round], aftermath))


def forget_aftermath(table: Table) -> None:
    table.room.memory.set(AFTERMATH.at(table.number), None)

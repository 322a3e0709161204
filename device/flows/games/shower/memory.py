"""What the device remembers of a table's marbles: their size and shades, and those that rolled out."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import median
from typing import Any

from device.club.saved_game import SavedGame
from device.flows.games.shower.area import playing_area
from device.flows.table import Table
from device.sight.messages import LookForMarbles
from device.storage.memory import Stored
from vision.marbles.reading import Marble
from vision.marbles.shades import Shade, usual_shade


@dataclass(frozen=True)
class Learnt:
    diameter: float | None = None
    shades: dict[str, Shade] = field(default_factory=dict)


def _learnt(stored: Any) -> Learnt:
    shades = {colour: (float(b), float(g), float(r)) for colour, (b, g, r) in stored["shades"].items()}
    return Learnt(float(stored["diameter"]), shades)


def _rolled_out(stored: Any) -> tuple[tuple[int, int], Counter[str]]:
    (game, before_round), marbles = stored
    return (game, before_round), Counter({colour: int(count) for colour, count in marbles.items()})


MARBLES = Stored("device marbles", Learnt(), _learnt)
ROLLED_OUT = Stored("rolled out", ((0, 0), Counter[str]()), _rolled_out)


def looking_for(table: Table, on_table: dict[str, int]) -> LookForMarbles:
    """Return a request for marbles that carries all that has been learnt about them."""
    learnt = table.room.memory.get(MARBLES.at(table.number))
    shades, area = tuple(learnt.shades.items()), playing_area(table)
    return LookForMarbles(tuple(on_table.items()), diameter=learnt.diameter, shades=shades, area=area)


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


def note_rolled_out(table: Table, saved: SavedGame, before_round: int, marbles: Counter[str]) -> None:
    table.room.memory.set(ROLLED_OUT.at(table.number), ((saved.number, before_round), marbles))


def rolled_out(table: Table, saved: SavedGame, before_round: int) -> Counter[str]:
    when, marbles = table.room.memory.get(ROLLED_OUT.at(table.number))
    return marbles if when == (saved.number, before_round) else Counter()

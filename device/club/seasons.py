"""Adds afternoons up, into a season's table or one person's record."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from device.club.afternoons import Afternoon
from device.club.people import Person
from device.spelling import alphabetical


@dataclass
class Tally:
    afternoons: int = 0
    stickers: int = 0
    titles: int = 0  # afternoons as champion
    place: int = 0
    """Those with as many stickers and titles share one."""


def season_table(afternoons: Iterable[Afternoon]) -> dict[Person, Tally]:
    """Return everyone who came, in order of stickers and then of titles."""
    tallies: dict[Person, Tally] = defaultdict(Tally)
    for afternoon in afternoons:
        champions = afternoon.champions
        for person in afternoon.present:
            tally = tallies[person]
            tally.afternoons += 1
            tally.stickers += afternoon.board[person]
            tally.titles += person in champions
    order = sorted(tallies, key=lambda p: (-tallies[p].stickers, -tallies[p].titles, alphabetical(p.name)))
    table = {person: tallies[person] for person in order}
    places: dict[tuple[int, int], int] = {}
    for place, tally in enumerate(table.values(), 1):
        tally.place = places.setdefault((tally.stickers, tally.titles), place)
    return table

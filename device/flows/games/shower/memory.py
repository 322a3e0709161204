"""What the device remembers of the marbles: their size and shades, and those that rolled out."""

from collections import Counter

import numpy as np

from device.flows.games.shower.area import playing_area
from device.flows.household import Household
from device.sight.messages import LookForMarbles
from device.storage.saved_game import SavedGame
from vision.marbles.reading import MarbleReading

MARBLES = "device marbles"


def looking_for(home: Household, lying: dict[str, int]) -> LookForMarbles:
    """Return a request for marbles that carries all that has been learnt about them."""
    learnt = home.library.recall(MARBLES, {})
    shades = tuple((colour, (blue, green, red)) for colour, (blue, green, red) in learnt.get("shades", {}).items())
    return LookForMarbles(tuple(lying.items()), diameter=learnt.get("diameter"), shades=shades, area=playing_area(home))


def _shades(home: Household) -> dict[str, list[float]]:
    return dict(home.library.recall(MARBLES, {}).get("shades", {}))


def knows(home: Household, colours: list[str]) -> bool:
    return set(colours) <= set(_shades(home))


def learn(home: Household, reading: MarbleReading) -> None:
    seen = [marble for marble in reading.marbles if any(marble.shade)]  # one added by hand has no shade
    if not seen:
        return
    shades = _shades(home)
    for colour in {marble.colour for marble in seen}:
        shades[colour] = np.median([marble.shade for marble in seen if marble.colour == colour], 0).round().tolist()
    diameter = round(2 * float(np.median([marble.r for marble in seen])), 1)
    home.library.remember(MARBLES, {"diameter": diameter, "shades": shades})


def _rolled_out_key(saved: SavedGame) -> str:
    return f"rolled out at table {saved.placing.table}"


def note_rolled_out(home: Household, saved: SavedGame, before_round: int, marbles: Counter[str]) -> None:
    home.library.remember(_rolled_out_key(saved), [[saved.number, before_round], marbles])


def rolled_out(home: Household, saved: SavedGame, before_round: int) -> Counter[str]:
    when, marbles = home.library.recall(_rolled_out_key(saved)) or (None, {})
    return Counter(marbles if when == [saved.number, before_round] else {})

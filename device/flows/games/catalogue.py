"""The flow of each game, by the game's name."""

import pkgutil
from collections.abc import Iterator, Mapping
from typing import Any

from device.flows.game_flow import GameFlow

CLASSES = {
    "gather": "device.flows.games.gather.flow:GatherFlow",
    "give-and-take": "device.flows.games.give_and_take:GiveAndTakeFlow",
    "shower": "device.flows.games.shower.flow:ShowerFlow",
}


class _Flows(Mapping[str, type[GameFlow[Any]]]):
    """A flow is imported when it is first asked for, so that resuming one game does not wait for the others."""

    def __getitem__(self, name: str) -> type[GameFlow[Any]]:
        flow: type[GameFlow[Any]] = pkgutil.resolve_name(CLASSES[name])
        return flow

    def __iter__(self) -> Iterator[str]:
        return iter(CLASSES)

    def __len__(self) -> int:
        return len(CLASSES)


FLOWS = _Flows()

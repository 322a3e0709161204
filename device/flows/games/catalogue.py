"""The flow of each game, by the game's name."""

from typing import Any

from device.flows.game_flow import GameFlow
from device.flows.games.gather.flow import GatherFlow
from device.flows.games.give_and_take import GiveAndTakeFlow
from device.flows.games.shower.flow import ShowerFlow

_FLOWS: tuple[type[GameFlow[Any]], ...] = (GatherFlow, GiveAndTakeFlow, ShowerFlow)
FLOWS = {flow.RULES.NAME: flow for flow in _FLOWS}

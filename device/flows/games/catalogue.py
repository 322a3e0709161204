"""The flow of each game, by the game's name."""

from typing import Any

from device.flows.game_page import GamePage
from device.flows.games.gather.turn import GatherTurn
from device.flows.games.give_and_take import GiveAndTakeTurn
from device.flows.games.shower.round import ShowerRound

_FLOWS: tuple[type[GamePage[Any]], ...] = (GatherTurn, GiveAndTakeTurn, ShowerRound)
FLOWS = {flow.RULES.NAME: flow for flow in _FLOWS}

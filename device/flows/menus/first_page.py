"""The page at the bottom of every console: the table's game, its winner, or the choice of a game."""

from typing import Any

from device.flows.console import SCREENS_TABLE, Console, Controls, Page
from device.flows.game_flow import GameFlow, flow_at
from device.flows.menus import same_afternoon
from device.flows.menus.ending import Ending
from device.flows.menus.fix_list import open_fix_list
from device.flows.menus.home import Home
from device.flows.menus.missing_magnets import still_missing
from device.flows.room import Room
from device.flows.table import Table
from device.flows.view import View
from device.wording import _


class Playing(Page):
    def __init__(self, console: Console, flow: GameFlow[Any]) -> None:
        super().__init__(console)
        self._flow = flow

    def view(self) -> View:
        return self._flow.view(self.console)

    def on_next(self) -> None:
        self._flow.on_next(self.console)

    def on_arrow(self, step: int) -> None:
        self._flow.on_arrow(self.console, step)

    def on_fix(self) -> None:
        open_fix_list(self.console)

    def choose(self, index: int) -> None:
        self._flow.choose(index)

    def touch_photo(self, x: float, y: float) -> None:
        self._flow.touch_photo(self.console, x, y)

    def throw(self) -> None:
        self._flow.throw()


def _first_page(console: Console) -> Page:
    if same_afternoon.is_due(console):
        return same_afternoon.SameAfternoon(console)
    if (flow := flow_at(console.table)) is None:
        return Home(console)
    return Ending(console, flow) if flow.game.over else Playing(console, flow)


def console_at(room: Room, table: Table, controls: Controls) -> Console:
    return Console(room, table, _first_page, controls)


def device_console(room: Room) -> Console:
    table = room.tables.get(room.memory.get(SCREENS_TABLE), room.tables[1])
    console = Console(room, table, _first_page, Controls.BUTTONS, at_device=True)
    # A game that carries on from last time never passes the page that tells of a lost magnet.
    if (warning := still_missing(room)) and warning not in console.view().note:
        table.tell(_("The missing magnets"), warning)
    return console

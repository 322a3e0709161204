"""The choice of a game."""

from dataclasses import replace
from functools import partial
from typing import Any

from device.flows.choices import Choice, Option, ask, notice
from device.flows.console import Console
from device.flows.game_flow import GameFlow
from device.flows.menus.fix_list import open_fix_list
from device.flows.menus.set_up import SetUp
from device.flows.menus.sticker_board import board_option
from device.flows.view import Emblem, View
from device.storage.saved_game import SavedGame
from device.storage.saved_games import Result
from device.wording import _, joined

RESULTS_SHOWN = 30


class Home(Choice):
    def __init__(self, console: Console) -> None:
        number, options = console.table.number, list[Option]()
        title = "Umpire" if number == 1 else _("Table {number}", number=number)
        super().__init__(console, title, _("What shall we play?"), lambda: options)
        options += [Option(f.title(), partial(self._set_up, f), (Emblem(name),)) for name, f in self.room.flows.items()]
        if saved := self.room.games.unfinished(number):
            options.append(self._carrying_on(saved))
        options += [board_option(console), Option(_("Past results"), self._results)]

    def _set_up(self, flow: type[GameFlow[Any]]) -> None:
        self.console.open(SetUp(self.console, flow))

    def _carrying_on(self, saved: SavedGame) -> Option:
        def carry_on() -> None:
            self.table.show_game(saved)
            self.table.welcome_back()

        name = saved.state.NAME
        note = f"{self.room.flows[name].title()}: {joined(saved.state.players)}"
        return Option(_("Carry on a game"), carry_on, (Emblem(name),), note)

    def _result(self, result: Result) -> Option:
        names = joined([person.name for person in result.winners])
        verdict = _("{names} won", names=names) if names else _("Nobody won")
        return notice(verdict, f"{self.room.flows[result.game].title()}, {result.day}", (Emblem(result.game),))

    def _results(self) -> None:
        options = [self._result(result) for result in self.room.games.results(RESULTS_SHOWN)]
        ask(self.console, self.title, _("Past results"), options or [notice(_("None yet"))])

    def view(self) -> View:
        return replace(super().view(), fix_means=_("Fix"))

    def on_fix(self) -> None:
        open_fix_list(self.console)

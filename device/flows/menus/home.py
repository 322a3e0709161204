"""The choice of a game."""

from dataclasses import replace
from functools import partial
from typing import Any

from device.club.saved_game import SavedGame
from device.club.saved_games import Result
from device.flows.choices import Choice, Option, ask, notice
from device.flows.console import Console
from device.flows.game_flow import GameFlow
from device.flows.menus.fix_list import open_fix_list
from device.flows.menus.set_up import SetUp, play_again_option
from device.flows.menus.sticker_board import board_option
from device.flows.view import Emblem
from device.wording import _, joined, ngettext

RESULTS_SHOWN = 30


class Home(Choice):
    def __init__(self, console: Console) -> None:
        number, options = console.table.number, list[Option]()
        title = "Umpire" if number == 1 else _("Table {number}", number=number)
        super().__init__(console, title, _("What shall we play?"), lambda: options)
        options += play_again_option(console)
        for name, flow in self.room.flows.items():
            options.append(Option(flow.title(), partial(self._set_up, flow), picture=Emblem(name)))
        if saved := self.room.games.unfinished(number):
            options.append(self._carrying_on(saved))
        if self.room.afternoons.board():
            options.append(replace(board_option(console), heading=""))
        if self.room.games.results(1):
            options.append(Option(_("Past results"), self._results, picture=Emblem("book")))

    def _set_up(self, flow: type[GameFlow[Any]]) -> None:
        self.console.open(SetUp(self.console, flow))

    def _carrying_on(self, saved: SavedGame) -> Option:
        def carry_on() -> None:
            self.table.show_game(saved)
            self.table.welcome_back()

        name = saved.state.NAME
        note = _("{game}: {names}", game=self.room.flows[name].title(), names=joined(saved.state.players))
        return Option(_("Carry on a game"), carry_on, note=note, picture=Emblem("clock"))

    def _result(self, result: Result) -> Option:
        names = joined([person.name for person in result.winners])
        verdict = ngettext("{names} won", "{names} won", len(result.winners), names=names) if names else _("Nobody won")
        return replace(
            notice(verdict, self.room.flows[result.game].title()), picture=Emblem(result.game), value=result.day
        )

    def _results(self) -> None:
        options = [self._result(result) for result in self.room.games.results(RESULTS_SHOWN)]
        ask(self.console, self.title, _("Past results"), options or [notice(_("None yet"))])

    def on_fix(self) -> None:
        open_fix_list(self.console)

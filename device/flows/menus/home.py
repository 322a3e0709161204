"""The first page."""

from dataclasses import replace
from functools import partial
from typing import Any

from device.flows.choices import Choice, Option, ask, notice
from device.flows.console import Console
from device.flows.game_page import GamePage, counts_read_out
from device.flows.games.catalogue import FLOWS
from device.flows.menus.set_up import SetUp
from device.flows.menus.sticker_board import board_option
from device.flows.view import Emblem, View
from device.storage.library import Result
from device.storage.saved_game import SavedGame
from device.wording import _, joined

RESULTS_SHOWN = 30


def carry_on(console: Console, saved: SavedGame) -> None:
    console.show_game(saved)
    if not saved.state.over:
        console.tell(_("Welcome back"), counts_read_out(saved.state))


def _carrying_on(console: Console, saved: SavedGame) -> Option:
    def reload() -> None:  # another console may have played on since this menu was made
        carry_on(console, console.home.library.game(saved.number))

    name = saved.state.NAME
    return Option(
        _("Carry on a game"), reload, (Emblem(name),), f"{FLOWS[name].title()}: {joined(saved.state.players)}"
    )


def _result(result: Result) -> Option:
    verdict = _("{names} won", names=joined(result.winners)) if result.winners else _("Nobody won")
    return notice(verdict, f"{FLOWS[result.game].title()}, {result.day}", (Emblem(result.game),))


class Home(Choice):
    def __init__(self, console: Console) -> None:
        title = "Umpire" if console.table == 1 else _("Table {number}", number=console.table)
        options = [Option(flow.title(), partial(self._set_up, flow), (Emblem(name),)) for name, flow in FLOWS.items()]
        if saved := console.home.library.unfinished(console.table):
            options.append(_carrying_on(console, saved))
        options.append(board_option(console))
        options.append(Option(_("Past results"), self._results))
        super().__init__(console, title, _("What shall we play?"), lambda: options)

    def _set_up(self, flow: type[GamePage[Any]]) -> None:
        self.console.open(SetUp(self.console, flow))

    def _results(self) -> None:
        options = [_result(result) for result in self.home.library.results(RESULTS_SHOWN)]
        ask(self.console, self.title, _("Past results"), options or [notice(_("None yet"))])

    def view(self) -> View:
        return replace(super().view(), fix_means=_("Fix"))

    def on_fix(self) -> None:
        self.console.open_fix()

"""The first page, and the FIX list."""

from dataclasses import replace
from functools import partial
from typing import Any

from device.flows import afternoon
from device.flows.choices import Choice, Option, ask, confirm, pick
from device.flows.console import Console
from device.flows.corrections import Recounting, correct, open_players
from device.flows.game_page import GamePage, counts_read_out
from device.flows.games.catalogue import FLOWS
from device.flows.household import MOST_TABLES
from device.flows.preferences import open_settings
from device.flows.set_up import SetUp
from device.flows.undo import undo_option
from device.flows.view import Emblem, Trophy, View
from device.storage.saved_game import SavedGame
from device.wording import _, joined
from rules import Finish

RESULTS_SHOWN = 30


def carry_on(console: Console, saved: SavedGame) -> None:
    console.show_game(saved)
    if not saved.state.over:
        console.tell(_("Welcome back"), counts_read_out(saved.state))


class Home(Choice):
    def __init__(self, console: Console) -> None:
        title = "Umpire" if console.table == 1 else _("Table {number}", number=console.table)
        options = [Option(flow.title(), partial(self._set_up, flow), (Emblem(name),)) for name, flow in FLOWS.items()]
        if saved := console.home.library.unfinished(console.table):
            name = saved.state.NAME
            note = f"{FLOWS[name].title()}: {joined(saved.state.players)}"
            options.append(
                Option(
                    _("Carry on a game"),
                    lambda: carry_on(console, console.home.library.game(saved.number)),
                    (Emblem(name),),
                    note,
                )
            )
        options.append(Option(_("Sticker board"), partial(afternoon.open_board, console), (Trophy(),)))
        options.append(Option(_("Past results"), self._results))
        super().__init__(console, title, _("What shall we play?"), lambda: options)

    def _set_up(self, flow: type[GamePage[Any]]) -> None:
        self.console.open(SetUp(self.console, flow))

    def _results(self) -> None:
        options = [
            Option(
                _("{names} won", names=joined(result.winners)) if result.winners else _("Nobody won"),
                lambda: None,
                (Emblem(result.game),),
                f"{FLOWS[result.game].title()}, {result.day}",
            )
            for result in self.home.library.results(RESULTS_SHOWN)
        ]
        ask(self.console, self.title, _("Past results"), options or [Option(_("None yet"), lambda: None)])

    def view(self) -> View:
        return replace(super().view(), fix_means=_("Fix"))

    def on_fix(self) -> None:
        self.console.open_fix()


def fix_list(console: Console, page: GamePage[Any] | None) -> Choice:
    home, title = console.home, _("Fix")
    options = undo_option(console, page.saved if page else None)
    if page and not page.game.over:
        options += [*page.corrections(), Option(_("Counters"), lambda: console.open(Recounting(console, page.saved)))]
    if page:
        options.append(Option(_("Players"), partial(open_players, console, page.saved)))

    def table_label(table: int) -> str:
        saved = home.game_at(table)
        return _("Table {number}", number=table) + (f": {FLOWS[saved.state.NAME].title()}" if saved else "")

    tables = [table for table in range(1, MOST_TABLES + 1) if table != console.table]
    if console.at_device:
        options.append(
            Option(
                _("Other table"),
                lambda: pick(console, title, _("Which table?"), tables, None, console.move_to, table_label),
            )
        )
    if page and not page.game.over:
        finish = partial(correct, console, page.saved, Finish())
        options.append(
            Option(
                _("Finish now"),
                partial(confirm, console, title, _("Finish this game now?"), finish, _("Whoever holds the most wins")),
            )
        )
    if page:
        options.append(
            Option(
                _("Choose another game"),
                console.go_home,
                note="" if page.game.over else _("This one is kept for later"),
            )
        )
    if console.at_device:
        switch_off = partial(setattr, home, "switching_off", True)
        options.append(Option(_("Settings"), partial(open_settings, console)))
        options.append(
            Option(
                _("Switch off"), partial(confirm, console, title, _("Switch off?"), switch_off, _("The game is kept"))
            )
        )
    options.append(Option(_("Nothing, go back"), console.close))
    return Choice(console, title, _("What needs fixing?"), lambda: options)

"""The FIX list."""

from functools import partial
from typing import Any

from device.flows.choices import Choice, Option, confirm, pick
from device.flows.console import Console
from device.flows.game_page import GamePage
from device.flows.games.catalogue import FLOWS
from device.flows.household import MOST_TABLES
from device.flows.menus.corrections import Recounting, correct, open_players
from device.flows.menus.preferences import open_settings
from device.flows.menus.undo import undo_option
from device.wording import _
from rules import Finish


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

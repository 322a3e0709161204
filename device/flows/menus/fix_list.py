"""The FIX list."""

from functools import partial
from typing import Any

from device.flows.choices import Choice, Option, confirm, pick
from device.flows.console import Console
from device.flows.game_page import GamePage
from device.flows.games.catalogue import FLOWS
from device.flows.household import TABLES
from device.flows.menus.players import PlayersMenu
from device.flows.menus.preferences import open_settings_menu
from device.flows.menus.recounting import Recounting, recount_label
from device.flows.menus.undo import undo_option
from device.storage.saved_game import SavedGame
from device.wording import _
from rules import Finish


def _other_table(console: Console) -> Option:
    def label(table: int) -> str:
        name, saved = _("Table {number}", number=table), console.home.game_at(table)
        return f"{name}: {FLOWS[saved.state.NAME].title()}" if saved else name

    others = [table for table in TABLES if table != console.table]
    return Option(
        _("Other table"), partial(pick, console, _("Fix"), _("Which table?"), others, None, console.move_to, label)
    )


def _finish_now(console: Console, saved: SavedGame) -> Option:
    finish, note = partial(console.correct, saved, Finish()), _("Whoever holds the most wins")
    return Option(_("Finish now"), partial(confirm, console, _("Fix"), _("Finish this game now?"), finish, note))


def _switch_off(console: Console) -> Option:
    sure = partial(confirm, console, _("Fix"), _("Switch off?"), console.home.switch_off, _("The game is kept"))
    return Option(_("Switch off"), sure)


def fix_list(console: Console, page: GamePage[Any] | None) -> Choice:
    in_play = page if page and not page.game.over else None
    options = undo_option(console, page.saved if page else None)
    if in_play:
        options += in_play.corrections()
        options.append(Option(recount_label(in_play.game), lambda: console.open(Recounting(console, in_play.saved))))
    if page:
        options.append(Option(_("Players"), lambda: PlayersMenu(console, page.saved).open()))
    if console.at_device:
        options.append(_other_table(console))
    if in_play:
        options.append(_finish_now(console, in_play.saved))
    if page:
        note = _("This one is kept for later") if in_play else ""
        options.append(Option(_("Choose another game"), console.go_home, note=note))
    if console.at_device:
        options += [Option(_("Settings"), partial(open_settings_menu, console)), _switch_off(console)]
    options.append(Option(_("Nothing, go back"), console.close))
    return Choice(console, _("Fix"), _("What needs fixing?"), lambda: options)

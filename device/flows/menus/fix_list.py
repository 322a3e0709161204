"""The FIX list."""

from functools import partial

from device.flows.choices import Choice, Option, confirm, pick
from device.flows.console import Console
from device.flows.menus.players import PlayersMenu
from device.flows.menus.preferences import open_settings_menu
from device.flows.menus.recounting import Recounting, recount_label
from device.flows.menus.undo import undo_option
from device.flows.room import TABLES
from device.wording import _
from rules import Finish


def _other_table(console: Console) -> Option:
    def label(number: int) -> str:
        flow = console.room.tables[number].flow
        return (
            _("Table {number}: {game}", number=number, game=flow.title())
            if flow
            else _("Table {number}", number=number)
        )

    others = [number for number in TABLES if number != console.table.number]
    return Option(
        _("Other table"), partial(pick, console, _("Fix"), _("Which table?"), others, None, console.move_to, label)
    )


def _finish_now(console: Console) -> Option:
    finish, note = partial(console.table.correct, Finish()), _("Whoever holds the most wins")
    return Option(_("Finish now"), partial(confirm, console, _("Fix"), _("Finish this game now?"), finish, note))


def _switch_off(console: Console) -> Option:
    sure = partial(confirm, console, _("Fix"), _("Switch off?"), console.room.switch_off, _("The game is kept"))
    return Option(_("Switch off"), sure)


def open_fix_list(console: Console) -> None:
    flow = console.table.flow
    in_play = flow if flow and not flow.game.over else None
    options = undo_option(console.table)
    if in_play:
        options += in_play.corrections(console)
        options.append(Option(recount_label(in_play.game), lambda: console.open(Recounting(console, in_play.saved))))
    if flow:
        options.append(Option(_("Players"), lambda: PlayersMenu(console, flow.saved).open()))
    if console.at_device:
        options.append(_other_table(console))
    if in_play:
        options.append(_finish_now(console))
    if flow:
        note = _("This one is kept for later") if in_play else ""
        options.append(Option(_("Choose another game"), console.table.put_game_away, note=note))
    if console.at_device:
        options += [Option(_("Settings"), partial(open_settings_menu, console)), _switch_off(console)]
    options.append(Option(_("Nothing, go back"), console.close))
    console.open(Choice(console, _("Fix"), _("What needs fixing?"), lambda: options))

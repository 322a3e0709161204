"""The FIX list. It opens on an entry that does no harm, with the commonest ones a press away on either side."""

from dataclasses import replace
from functools import partial
from typing import Any

from device.flows.choices import Choice, Option, ask, confirm
from device.flows.console import Console
from device.flows.game_flow import GameFlow, Plan
from device.flows.lesson import lesson_option
from device.flows.menus.players import PlayersMenu
from device.flows.menus.preferences import open_settings_menu
from device.flows.menus.recounting import Recounting, recount_label
from device.flows.menus.set_up import play_again_option
from device.flows.menus.sticker_board import board_option
from device.flows.menus.undo import undo_option
from device.flows.table import Table
from device.flows.view import Emblem
from device.wording import _, sentences
from rules import Finish


def _under(heading: str, options: list[Option]) -> list[Option]:
    return [replace(option, heading=heading) for option in options]


def _going_to(console: Console, table: Table) -> Option:
    label, note = _("Table {number}", number=table.number), table.flow.title() if table.flow else ""
    return Option(label, partial(console.move_to, table.number), note=note, picture=Emblem("table"))


def _other_tables(console: Console) -> list[Table]:
    """The next table comes first, so that FIX and NEXT go round the room."""
    others = (table for table in console.room.tables.values() if table is not console.table)
    return sorted(others, key=lambda table: table.number < console.table.number) if console.at_device else []


def _this_game(console: Console, flow: GameFlow[Any]) -> list[Option]:
    table, is_over = console.table, flow.game.over
    kept = "" if is_over else _("This one is kept for later")
    another = Option(_("Choose another game"), table.put_game_away, note=kept, picture=Emblem("play"))
    if is_over:
        return [another]

    def say_totals() -> None:
        console.close_all()
        table.tell(flow.totals_read_out())

    finish, note = partial(table.correct, Finish()), _("Whoever holds the most wins")
    note = sentences(_("This turn will not count"), note) if flow.unconfirmed() else note
    sure = partial(confirm, console, _("Fix"), _("Finish this game now?"), finish, note)
    plan = Plan([console.room.people[number] for number in flow.saved.people], flow.setup)
    return [
        Option(_("Say the totals"), say_totals, picture=Emblem("speaker")),
        *lesson_option(console, flow.title(), flow.lesson(console, plan), console.close_all),
        Option(_("Finish now"), sure, picture=Emblem("flag")),
        another,
    ]


def _starting_afresh(console: Console, flow: GameFlow[Any] | None) -> list[Option]:
    """A game that was left unfinished on another day comes back by itself, but may not be wanted."""
    is_left_over = flow and flow.is_as_loaded and flow.saved.occasion.day != console.room.today()
    return [replace(again, marked=True) for again in play_again_option(console)] if is_left_over else []


def _the_device(console: Console) -> list[Option]:
    tables = [_going_to(console, table) for table in _other_tables(console)]
    sure = partial(confirm, console, _("Fix"), _("Switch off?"), console.room.switch_off, _("The game is kept"))
    return [
        Option(_("Settings"), partial(open_settings_menu, console), picture=Emblem("settings")),
        Option(_("Other table"), partial(ask, console, _("Fix"), _("Which table?"), tables), picture=Emblem("table")),
        Option(_("Switch off"), sure, picture=Emblem("power")),
    ]


def open_fix_list(console: Console) -> None:
    flow = console.table.flow
    added, mending = list[Option](), undo_option(console)
    if flow and not flow.game.over:
        added = flow.corrections(console)
        recount = partial(console.open, Recounting(console, flow.saved))
        mending.insert(0, Option(recount_label(flow.game), recount, picture=Emblem("pencil")))
    tables = [replace(_going_to(console, table), marked=True) for table in _other_tables(console) if table.flow]
    game = [*_starting_afresh(console, flow), *_this_game(console, flow)] if flow else [board_option(console)]
    before = [
        *_under(_("This turn"), [option for option in added if not option.heading]),
        *_under(_("Put right"), mending),
    ]
    options = [
        *before,
        *_under(_("Go to"), tables),
        *_under(_("Players"), PlayersMenu(console, flow.saved).shortcuts() if flow else []),
        *_under(_("Game"), [*game, *(option for option in added if option.heading)]),
        *_under(_("Umpire"), _the_device(console) if console.at_device else []),
    ]
    marked = (index for index, option in enumerate(options) if option.marked and not tables)
    console.open(Choice(console, _("Fix"), _("What needs fixing?"), lambda: options, next(marked, len(before))))

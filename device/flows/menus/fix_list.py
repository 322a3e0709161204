"""The FIX list: the few entries that fit this table at this moment, and More, which has all the rest."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from device.flows.choices import Choice, Option, ask, closing, confirm
from device.flows.console import Console
from device.flows.game_flow import GameFlow, Plan, flow_at
from device.flows.lesson import lesson_option
from device.flows.menus import tally
from device.flows.menus.players import PlayersMenu
from device.flows.menus.preferences import open_settings_menu
from device.flows.menus.set_up import play_again_option
from device.flows.menus.sticker_board import board_option
from device.flows.menus.undo import undo_option
from device.flows.menus.upkeep import confirm_stopping
from device.flows.table import Table
from device.flows.view import Emblem
from device.wording import _, sentences
from rules import Finish

MOST_ENTRIES = 9  # the list is no longer than this, counting More


def _under(heading: str, options: list[Option]) -> list[Option]:
    return [replace(option, heading=heading) for option in options]


def _going_to(console: Console, table: Table) -> Option:
    label, note = _("Table {number}", number=table.number), table.flow.title() if table.flow else ""
    return Option(label, partial(console.move_to, table.number), note=note, picture=Emblem("table"))


def _other_tables(console: Console) -> list[Table]:
    """Return the tables that this console can go to, the next first, so that FIX and NEXT go round the room."""
    others = (table for table in console.room.tables.values() if table is not console.table)
    return sorted(others, key=lambda table: table.number < console.table.number) if console.at_device else []


def _saying(console: Console, flow: GameFlow[Any]) -> list[Option]:
    def say_again() -> None:
        console.close_all()
        console.say_again()

    def say_totals() -> None:
        console.close_all()
        console.table.tell(flow.totals_read_out())

    return [
        Option(_("Say it again"), say_again, picture=Emblem("speaker")),
        Option(_("Say the totals"), say_totals, picture=Emblem("speaker")),
    ]


def _leaving(console: Console, flow: GameFlow[Any]) -> list[Option]:
    table, is_over = console.table, flow.game.over
    kept = "" if is_over else _("This one is kept for later")
    another = Option(_("Choose another game"), table.put_game_away, note=kept, picture=Emblem("play"))
    if is_over:
        return [another]
    finish, note = partial(table.correct, Finish()), _("Whoever holds the most wins")
    note = sentences(_("This turn will not count"), note) if flow.unconfirmed() else note
    sure = partial(confirm, console, _("Fix"), _("Finish this game now?"), finish, note)
    return [Option(_("Finish now"), sure, picture=Emblem("flag")), another]


def _teaching(console: Console, flow: GameFlow[Any]) -> list[Option]:
    plan = Plan(flow.people, flow.setup)
    return lesson_option(console, flow.title(), flow.lesson(console, plan), console.close_all)


def _starting_afresh(console: Console, flow: GameFlow[Any]) -> list[Option]:
    """Offer Play again over a game from another day, which has come back by itself and may not be wanted."""
    is_left_over = flow.is_as_loaded and flow.saved.occasion.day != console.room.today()
    return play_again_option(console) if is_left_over else []


def _the_device(console: Console) -> list[Option]:
    if not console.at_device:
        return []
    tables = [_going_to(console, table) for table in _other_tables(console)]
    stop = partial(_switch_off, console)
    sure = partial(confirm_stopping, console, _("Fix"), _("Switch off?"), stop, _("The game is kept"))
    options = [
        Option(_("Settings"), partial(open_settings_menu, console), picture=Emblem("settings")),
        Option(_("Other table"), partial(ask, console, _("Fix"), _("Which table?"), tables), picture=Emblem("table")),
        Option(_("Switch off"), sure, picture=Emblem("power")),
    ]
    return _under(_("Umpire"), options)


def _switch_off(console: Console) -> None:
    """Put finished games away and switch off. A Pi may not know next time that they are from another day."""
    for table in console.room.tables.values():
        if table.flow and table.flow.is_done_with:
            table.put_game_away()
    console.room.switch_off()


class _Entries(NamedTuple):
    in_order: list[Option]
    by_need: list[Option]
    """The list opens on the first, which must do no harm. Those that are last, or left out, go under More."""


def _between_games(console: Console, flow: GameFlow[Any] | None, tables: list[Option]) -> _Entries:
    if flow:
        menu = PlayersMenu(console, flow.saved)
        players = _under(_("Players"), [*menu.shortcuts(), menu.option()])
        game = _under(_("Game"), _leaving(console, flow))
    else:
        players, game = [], _under(_("Game"), [board_option(console)])
    undo, rest = _under(_("Put right"), undo_option(console)), [*tables, *players, *game, *_the_device(console)]
    return _Entries([*undo, *rest], [*rest[:1], *undo, *rest[1:]])


def _in_play(console: Console, flow: GameFlow[Any], tables: list[Option]) -> _Entries:
    """Return the entries during a game. To save presses, the most wanted lie beside the one that the list opens on."""
    menu, (again, totals) = PlayersMenu(console, flow.saved), _saying(console, flow)
    *corrections, again = _under(_("This turn"), [*flow.corrections(console), again])
    likely = [option for option in corrections if option.is_likely]
    less_likely = [option for option in corrections if not option.is_likely]
    by_hand, *quick = _under(_("Put right"), [tally.by_hand(console, flow), *tally.quick_ways(console, flow)])
    undo = _under(_("Put right"), undo_option(console))
    afresh = _under(_("Game"), _starting_afresh(console, flow))
    leaving = _under(_("Game"), _leaving(console, flow))
    game = _under(_("Game"), [totals, *_teaching(console, flow), *flow.game_options(console)])
    device = _the_device(console)

    # Where NEXT would commit a move, FIX and NEXT say it again. While a throw is awaited, NEXT alone does that.
    if flow.proposed or likely:
        openers = [*tables[:1], again]
    else:
        openers = [*tables[:1], *afresh, *(option for option in corrections if option.opens_the_list)]
    opens_on_resting = not openers and menu.can_spare_a_player
    players = _under(_("Players"), [*menu.shortcuts(opens_on_resting), menu.option()])
    rest_the_next = _under(_("Players"), menu.rest_the_next_player() if opens_on_resting else [])
    openers = openers or [players[0] if opens_on_resting else again]

    turn = [*less_likely, *reversed(likely[1:]), again, *likely[:1]]
    mending = [*quick[:1], *rest_the_next, *undo, by_hand, *quick[1:]]
    if openers[0] is not again:  # it then opens after these, and not before them
        mending.reverse()
    needed_most = [*openers, *undo, *(quick[:1] or [by_hand]), *likely, *less_likely, by_hand, *rest_the_next]
    return _Entries(
        in_order=[*turn, *mending, *tables, *players, *afresh, *leaving, *game, *device],
        by_need=[*needed_most, *players, *leaving, *device, *game],
    )


def _up_to_date(console: Console, options: list[Option]) -> list[Option]:
    """Return the options with their present values, so that a setting that has just been changed shows it."""
    flow = flow_at(console.table)
    values = {option.label: option for option in flow.game_options(console) if option.value} if flow else {}
    return [replace(values.get(option.label, option), heading=option.heading) for option in options]


def open_fix_list(console: Console) -> None:
    flow = flow_at(console.table)
    tables = _under(_("Go to"), [_going_to(console, table) for table in _other_tables(console) if table.flow])
    entries = _in_play(console, flow, tables) if flow and not flow.game.over else _between_games(console, flow, tables)
    options = entries.in_order
    if len(options) > MOST_ENTRIES:
        needed = list(dict.fromkeys(entries.by_need))[: MOST_ENTRIES - 1]
        rest = [option for option in options if option not in needed]
        more = Choice(console, _("Fix"), _("What else?"), partial(_up_to_date, console, rest))
        options = [option for option in options if option in needed]
        options.append(Option(_("More"), closing(console, partial(console.open, more)), picture=Emblem("plus")))
    # So few need no headings, and without them they fit on one page.
    listed = [replace(option, heading="") for option in options]
    console.open(Choice(console, _("Fix"), _("What needs fixing?"), lambda: listed, options.index(entries.by_need[0])))

"""The page at the bottom of every console: the table's game, its winner, or the choice of a game."""

from dataclasses import replace
from functools import partial
from typing import Any

from device.club.stickers import THIS_AFTERNOON
from device.flows.attendance import settle_the_afternoon
from device.flows.choices import Choice, Option
from device.flows.console import SCREENS_TABLE, Console, Controls, Page
from device.flows.game_flow import GameFlow, Plan, flow_at
from device.flows.menus.home import Home, open_fix_list
from device.flows.menus.missing_magnets import still_missing
from device.flows.menus.names import bring_all
from device.flows.menus.set_up import SetUp
from device.flows.menus.sticker_board import champion_line
from device.flows.room import Room
from device.flows.screens import StandingsView
from device.flows.table import Table
from device.flows.view import Emblem, View
from device.wording import _, joined, ngettext, sentences


def _is_the_afternoon_in_doubt(console: Console) -> bool:
    """Say whether to ask now. No game without stickers is interrupted, nor one begun since the doubt arose."""
    first_since, saved = console.room.afternoons.in_doubt_from, console.table.saved
    if first_since is None or console.controls is Controls.NONE:
        return False
    return not saved or (saved.occasion.sitting == THIS_AFTERNOON and (saved.state.over or saved.number < first_since))


class SameAfternoon(Choice):
    """Asked after a restart or a long gap, since a Pi may not know the date."""

    def __init__(self, console: Console) -> None:
        room = console.room
        stay, ends = _("The stickers stay"), _("The last one ends")
        same = Option(_("Yes, carry on"), partial(self._answer, True), note=stay, picture=Emblem("play"))
        new = Option(_("No, a new one"), partial(self._answer, False), note=ends, picture=Emblem("flag"))
        is_a_later_day = room.calendar.is_sure and room.afternoons.day < room.today()
        question = _("Is it still the same afternoon?")
        super().__init__(console, _("Sticker board"), question, lambda: [same, new], int(is_a_later_day))

    def _answer(self, is_the_same: bool) -> None:
        ended = settle_the_afternoon(self.room, is_the_same)
        self.table.welcome_back()
        if ended:
            self.table.tell(sentences(_("The afternoon has ended"), champion_line(ended)))

    def on_fix(self) -> None:
        open_fix_list(self.console)


class Ending(Choice):
    """The winner's page."""

    def __init__(self, console: Console, flow: GameFlow[Any]) -> None:
        super().__init__(console, flow.heading, "", self._options)
        self._flow = flow

    def _options(self) -> list[Option]:
        again = Option(_("Play again"), self._again, picture=Emblem("play"))
        another = Option(_("Choose another game"), self.table.put_game_away, picture=Emblem("table"))
        return [*self._flow.duties(self.console), again, *self._flow.closing_options(self.console), another]

    def _again(self) -> None:
        flow, people = self._flow, self.table.next_players[: self._flow.game.MOST_PLAYERS]
        if len(people) < flow.game.FEWEST_PLAYERS:  # a rest ended the game, and is over with it
            people = self.table.seated_at_the_start[: flow.game.MOST_PLAYERS]
        if len(people) < flow.game.FEWEST_PLAYERS:
            self.console.open(SetUp(self.console, type(flow)))
        else:
            plan = Plan(people, flow.answers_for(people), follows=flow.saved)
            bring_all(self.console, people, partial(flow.begin, self.table, plan))

    def view(self) -> View:
        game, choices, warning = self._flow.game, self.choices(), self._flow.closing_warning()
        note = warning or self._flow.closing_note()
        if not self._flow.saved.has_result:
            game, note = replace(game, winners=()), warning or _("Nothing had moved, so this game does not count")
        names = [game.players[seat] for seat in game.winners]
        won = ngettext("{names} wins!", "{names} share the win!", len(names), names=joined(names))
        verdict = won if names else _("Nobody wins this time")
        return StandingsView(
            self.title,
            verdict,
            self.buttons(choices),
            note,
            choices,
            self.speech(choices, sentences(verdict, note)),
            seats=self._flow.seats(game),
            has_cup=bool(names),
            celebrating=bool(names) and not warning,
        )

    def on_fix(self) -> None:
        open_fix_list(self.console)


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
    if _is_the_afternoon_in_doubt(console):
        return SameAfternoon(console)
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

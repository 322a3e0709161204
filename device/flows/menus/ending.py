"""The winner's page."""

from dataclasses import replace
from functools import partial
from typing import Any

from device.flows.choices import Choice, Option
from device.flows.console import Console
from device.flows.game_flow import GameFlow, Plan
from device.flows.menus.fix_list import open_fix_list
from device.flows.menus.names import bring_all
from device.flows.menus.set_up import SetUp
from device.flows.screens import (
    StandingsView,
)
from device.flows.view import View
from device.wording import _, joined, ngettext, sentences


class Ending(Choice):
    def __init__(self, console: Console, flow: GameFlow[Any]) -> None:
        super().__init__(console, flow.heading, "", self._options)
        self._flow = flow

    def _options(self) -> list[Option]:
        again, another = (
            Option(_("Play again"), self._again),
            Option(_("Choose another game"), self.table.put_game_away),
        )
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

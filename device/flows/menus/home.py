"""The choice of a game."""

from dataclasses import replace
from functools import partial
from typing import Any

from device.club.saved_game import SavedGame
from device.club.saved_games import Result
from device.flows.choices import Choice, Option, ask, notice
from device.flows.console import Console
from device.flows.game_flow import GameFlow, flows_in
from device.flows.menus.missing_magnets import found_option
from device.flows.menus.names import bring_all
from device.flows.menus.set_up import SetUp, last_answers, play_again_option, seats_to_fill
from device.flows.menus.sticker_board import board_option
from device.flows.menus.undo import in_brief
from device.flows.seating import players_of
from device.flows.unconfirmed import GAMES_KEPT, in_mid_turn
from device.flows.view import Emblem
from device.wording import _, joined, ngettext

RESULTS_SHOWN = 30  # only the latest are listed; the organiser's page has them all


def open_fix_list(console: Console) -> None:
    from device.flows.menus import fix_list  # only now, so that the first screen does not wait for all its menus

    fix_list.open_fix_list(console)


class Home(Choice):
    def __init__(self, console: Console) -> None:
        number = console.table.number
        title = "Umpire" if number == 1 else _("Table {number}", number=number)
        super().__init__(console, title, _("What shall we play?"), self._options)
        # These read the database, so they are worked out once and not at every refresh.
        unfinished = self.room.games.unfinished(number, in_mid_turn(self.room.memory, number))
        self._again, self._others = play_again_option(console), self._carrying_on(unfinished[:GAMES_KEPT])
        if self.room.afternoons.board():
            self._others.append(board_option(console))
        if self.room.games.results(1):
            self._others.append(Option(_("Past results"), self._results, picture=Emblem("book")))

    def _options(self) -> list[Option]:
        return [*found_option(self.console), *self._again, *self._games(), *self._others]

    def _games(self) -> list[Option]:
        return [
            Option(flow.title(), partial(self._set_up, flow), note=self._length(flow), picture=Emblem(name))
            for name, flow in flows_in(self.room).items()
        ]

    def _length(self, flow: type[GameFlow[Any]]) -> str:
        """Say how long the game is likely to take those who are seated, with the options of last time."""
        players = seats_to_fill(self.table, flow)
        return flow.likely_length(players, self.room.memory.get(last_answers(flow)))

    def _set_up(self, flow: type[GameFlow[Any]]) -> None:
        self.console.open(SetUp(self.console, flow))

    def _carry_on(self, saved: SavedGame) -> None:
        def carry_on() -> None:
            self.table.show_game(saved)
            self.table.welcome_back()

        bring_all(self.console, players_of(saved, self.room.people), carry_on)

    def _unfinished(self, saved: SavedGame) -> Option:
        name, day = saved.state.NAME, saved.occasion.day
        title, players = self.room.flows[name].title(), joined(saved.state.players)
        return Option(title, partial(self._carry_on, saved), note=players, picture=Emblem(name), value=day)

    def _ask_which(self, numbers: list[int]) -> None:
        games = [self._unfinished(saved) for saved in map(self.room.games.find, numbers) if saved]
        ask(self.console, self.title, _("Which game?"), games or [notice(_("None yet"))])

    def _carrying_on(self, numbers: list[int]) -> list[Option]:
        label, picture = _("Carry on a game"), Emblem("clock")
        if len(numbers) > 1:
            return [Option(label, partial(self._ask_which, numbers), picture=picture)]
        if not (numbers and (saved := self.room.games.find(numbers[0]))):
            return []
        return [Option(label, partial(self._carry_on, saved), note=in_brief(self.console, saved), picture=picture)]

    def _result(self, result: Result) -> Option:
        names = joined([person.name for person in result.winners])
        verdict = ngettext("{names} won", "{names} won", len(result.winners), names=names) if names else _("Nobody won")
        return replace(notice(verdict, self.room.flows[result.game].title(), Emblem(result.game)), value=result.day)

    def _results(self) -> None:
        options = [self._result(result) for result in self.room.games.results(RESULTS_SHOWN)]
        ask(self.console, self.title, _("Past results"), options or [notice(_("None yet"))])

    def on_fix(self) -> None:
        open_fix_list(self.console)

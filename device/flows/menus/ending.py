"""The winner's page."""

from dataclasses import replace
from typing import Any

from device.flows.choices import Choice, Option
from device.flows.game_page import GamePage, Plan
from device.flows.view import Trophy, View
from device.wording import _, joined, ngettext, sentences


class Ending(Choice):
    def __init__(self, page: GamePage[Any]) -> None:
        super().__init__(page.console, page.heading, "", self._options)
        self._page = page

    def _options(self) -> list[Option]:
        again, another = Option(_("Play again"), self._again), Option(_("Choose another game"), self.console.go_home)
        return [*self._page.duties(), again, *self._page.closing_options(), another]

    def _again(self) -> None:
        game, saved = self._page.game, self._page.saved
        here = [name for seat, name in enumerate(game.players) if seat not in game.resting]
        if len(here) < game.FEWEST_PLAYERS:
            here = list(game.players)
        players = (self.home.next_seating(self.console.table) or here)[: game.MOST_PLAYERS]
        self._page.begin(self.console, Plan(players, self._page.answers_for(players), follows=saved))

    def view(self) -> View:
        game, view, note = self._page.game, super().view(), self._page.closing_note()
        names = [game.players[seat] for seat in game.winners]
        won = ngettext("{names} wins!", "{names} share the win!", len(names), names=joined(names))
        verdict = won if names else _("Nobody wins this time")
        return replace(
            view,
            instruction=verdict,
            note=note,
            tokens=(Trophy(),) if names else (),
            seats=self._page.seats(game),
            celebrating=bool(names),
            fix_means=_("Fix"),
            said=view.said or sentences(verdict, note, view.choice),
        )

    def on_fix(self) -> None:
        self.console.open_fix()

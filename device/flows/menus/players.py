"""Players coming and going: resting, handing over a seat, and joining or leaving for the next game."""

from functools import partial

from device.flows.choices import Option, ask, notice
from device.flows.console import Console
from device.flows.menus.names import ask_name
from device.storage.saved_game import SavedGame
from device.wording import _
from rules import Rejoin, Rename, Rest


class PlayersMenu:
    def __init__(self, console: Console, saved: SavedGame) -> None:
        self._console, self._home, self._saved, self._game = console, console.home, saved, saved.state
        self._next_players = self._home.next_seating(console.table) or list(self._game.players)

    def open(self) -> None:
        options = [Option(name, partial(self._ask_about, seat)) for seat, name in enumerate(self._game.players)]
        if len(self._next_players) < self._game.MOST_PLAYERS:
            who = partial(ask_name, self._console, _("Who joins the next game?"), None, self._next_players, self._join)
            options.append(Option(_("Somebody new"), who))
        ask(self._console, _("Players"), _("Who is coming or going?"), options)

    def _ask_about(self, seat: int) -> None:
        name = self._game.players[seat]
        options = [] if self._game.over else [self._resting(seat), self._handing_over(seat)]
        if name in self._next_players and len(self._next_players) > self._game.FEWEST_PLAYERS:
            options.append(Option(_("Leaves after this game"), partial(self._leave, name)))
        ask(self._console, _("Players"), name, options or [notice(_("Back"))])

    def _resting(self, seat: int) -> Option:
        name, correct = self._game.players[seat], partial(self._console.correct, self._saved)
        if seat in self._game.resting:
            return Option(_("Is back"), partial(correct, Rejoin(seat), _("Welcome back, {name}", name=name)))
        rest = partial(correct, Rest(seat), _("{name} is resting", name=name))
        note = _("That ends this game") if self._game.play(Rest(seat)).state.over else _("They keep what they have")
        return Option(_("Rests, or has left"), rest, note=note)

    def _handing_over(self, seat: int) -> Option:
        rename = partial(self._rename, seat)
        who = partial(ask_name, self._console, _("Who takes this seat?"), None, self._game.players, rename)
        return Option(_("Gives the seat to somebody"), who)

    def _rename(self, seat: int, name: str) -> None:
        table, leaver = self._console.table, self._game.players[seat]
        if self._home.next_seating(table) and name not in self._next_players:
            self._home.seat_next(table, [name if other == leaver else other for other in self._next_players])
        self._console.correct(self._saved, Rename(seat, name), _("Welcome, {name}", name=name))

    def _join(self, name: str) -> None:
        self._seat_next([*self._next_players, name], _("{name} joins the next game", name=name))

    def _leave(self, name: str) -> None:
        staying = [other for other in self._next_players if other != name]
        self._seat_next(staying, _("{name} leaves after this game", name=name))

    def _seat_next(self, players: list[str], news: str) -> None:
        self._home.seat_next(self._console.table, players)
        self._console.close_all()
        self._console.tell(news)

"""Players coming and going: resting, handing over a seat, and joining or leaving for the next game."""

from functools import partial

from device.flows.choices import Option, ask, notice
from device.flows.console import Console
from device.flows.menus.names import ask_who
from device.storage.people import Person
from device.storage.saved_game import SavedGame
from device.wording import _
from rules import Rejoin, Rest


class PlayersMenu:
    def __init__(self, console: Console, saved: SavedGame) -> None:
        self._console, self._table, self._saved, self._game = console, console.table, saved, saved.state
        self._people = [console.room.people[number] for number in saved.people]

    def open(self) -> None:
        options = [Option(name, partial(self._ask_about, seat)) for seat, name in enumerate(self._game.players)]
        if len(staying := self._table.next_players) < self._game.MOST_PLAYERS:
            who = partial(ask_who, self._console, _("Who joins the next game?"), None, staying, self._join)
            options.append(Option(_("Somebody new"), who))
        ask(self._console, _("Players"), _("Who is coming or going?"), options)

    def _ask_about(self, seat: int) -> None:
        options = [] if self._game.over else [self._resting(seat), self._handing_over(seat)]
        if self._people[seat] in self._table.next_players:
            options.append(Option(_("Leaves after this game"), partial(self._leave, self._people[seat])))
        ask(self._console, _("Players"), self._game.players[seat], options or [notice(_("Back"))])

    def _resting(self, seat: int) -> Option:
        name, correct = self._game.players[seat], self._table.correct
        if seat in self._game.resting:
            return Option(_("Is back"), partial(correct, Rejoin(seat), _("Welcome back, {name}", name=name)))
        rest = partial(correct, Rest(seat), _("{name} is resting", name=name))
        note = _("That ends this game") if self._game.play(Rest(seat)).state.over else _("They keep what they have")
        return Option(_("Rests, or has left"), rest, note=note)

    def _handing_over(self, seat: int) -> Option:
        hand_over = partial(self._hand_over, seat)
        who = partial(ask_who, self._console, _("Who takes this seat?"), None, self._people, hand_over)
        return Option(_("Gives the seat to somebody"), who)

    def _hand_over(self, seat: int, person: Person) -> None:
        self._saved.hand_over(seat, person)
        self._table.show_game(self._saved)
        self._table.tell(_("Welcome, {name}", name=person.name))

    def _join(self, person: Person) -> None:
        staying = [other for other in self._table.next_players if other != person]
        self._seat([*staying, person], _("{name} joins the next game", name=person.name))

    def _leave(self, person: Person) -> None:
        staying = [other for other in self._table.next_players if other != person]
        self._seat(staying, _("{name} leaves after this game", name=person.name))

    def _seat(self, people: list[Person], news: str) -> None:
        self._table.seat(people)
        self._console.close_all()
        self._table.tell(news)

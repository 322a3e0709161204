"""Players coming and going: resting, handing over a seat, and joining or leaving for the next game."""

from dataclasses import replace
from functools import partial

from device.club.people import Person
from device.club.saved_game import SavedGame
from device.flows.choices import Option, ask, confirm
from device.flows.console import Console
from device.flows.game_flow import flow_at
from device.flows.menus.members import picture_option
from device.flows.menus.names import ask_who, bring, picture_of
from device.flows.view import Emblem
from device.wording import _
from rules import Rejoin, Rest


class PlayersMenu:
    def __init__(self, console: Console, saved: SavedGame) -> None:
        self._console, self._table, self._saved, self._game = console, console.table, saved, saved.state
        self._people = [console.room.people[number] for number in saved.people]

    def shortcuts(self) -> list[Option]:
        """Return the commonest changes, for the FIX list. A rest that would end the game is not among them."""
        game, turn = self._game, self._game.turn
        newcomer = self._newcomer(_("Seat a newcomer"))
        if game.over:
            return newcomer
        back = [self._named(seat, _("{name} is back", name=game.players[seat])) for seat in sorted(game.resting)]
        if len(game.playing) <= game.FEWEST_PLAYERS:
            return [*newcomer, *back]
        rest = Option(_("Rest a player"), self._ask_who_rests, picture=Emblem("nothing"), marked=True)
        at_hand = [] if turn is None else [self._named(turn, _("Rest {name}", name=game.players[turn]))]
        return [rest, *newcomer, *at_hand, *back]

    def option(self) -> Option:
        return Option(
            _("Players"), self._open, note=_("Rest, swap, leave or choose a picture"), picture=Emblem("people")
        )

    def _named(self, seat: int, label: str) -> Option:
        return replace(self._resting(seat), label=label, picture=picture_of(self._people[seat]))

    def _ask_who_rests(self) -> None:
        # The player whose turn it is has an entry of their own, so this starts in the midst of the others.
        seats = self._game.playing
        opposite = (seats.index(self._game.turn or seats[0]) + len(seats) // 2) % len(seats)
        options = [self._named(seat, self._game.players[seat]) for seat in seats]
        ask(self._console, _("Players"), _("Who rests?"), options, opposite)

    def _newcomer(self, label: str) -> list[Option]:
        staying = self._table.next_players
        who = partial(ask_who, self._console, _("Who joins the next game?"), None, staying, self._join)
        return [Option(label, who, picture=Emblem("plus"))] if len(staying) < self._game.MOST_PLAYERS else []

    def _open(self) -> None:
        seats = enumerate(zip(self._game.players, self._people, strict=True))
        options = [Option(name, partial(self._ask_about, n), picture=picture_of(person)) for n, (name, person) in seats]
        ask(self._console, _("Players"), _("Who is coming or going?"), [*options, *self._newcomer(_("Somebody new"))])

    def _ask_about(self, seat: int) -> None:
        person = self._people[seat]
        options = [] if self._game.over else [self._resting(seat), self._handing_over(seat)]
        if person in self._table.next_players:
            options.append(Option(_("Leaves after this game"), partial(self._leave, person), picture=Emblem("clock")))
        ask(self._console, _("Players"), self._game.players[seat], [*options, picture_option(self._console, person)])

    def _resting(self, seat: int) -> Option:
        name, correct = self._game.players[seat], self._table.correct
        if seat in self._game.resting:
            rejoin = partial(correct, Rejoin(seat), _("Welcome back, {name}", name=name))
            back = partial(bring, self._console, lambda _person: rejoin(), self._people[seat])
            return Option(_("Is back"), back, picture=Emblem("play"))
        rest = partial(self._rest, seat)
        if not self._game.play(Rest(seat)).state.over:
            return Option(_("Rests, or has left"), rest, note=_("They keep what they have"), picture=Emblem("nothing"))
        question, note = _("Rest {name}?", name=name), _("That ends this game")
        sure = partial(confirm, self._console, _("Players"), question, rest, note)
        return Option(_("Rests, or has left"), sure, note=note, picture=Emblem("nothing"))

    def _rest(self, seat: int) -> None:
        if flow := flow_at(self._table):
            flow.rest(seat)

    def _handing_over(self, seat: int) -> Option:
        hand_over = partial(self._hand_over, seat)
        who = partial(ask_who, self._console, _("Who takes this seat?"), None, self._people, hand_over)
        return Option(_("Gives the seat to somebody"), who, picture=Emblem("people"))

    def _hand_over(self, seat: int, person: Person) -> None:
        self._note_arrival(person)
        self._saved.hand_over(seat, person)
        self._table.show_game(self._saved)
        self._table.tell(_("Welcome, {name}", name=person.name))

    def _note_arrival(self, person: Person) -> None:
        if (room := self._table.room).afternoons.began_on():
            room.afternoons.tick([person], room.today())

    def _join(self, person: Person) -> None:
        self._note_arrival(person)
        staying = [other for other in self._table.next_players if other != person]
        self._seat([*staying, person], _("{name} joins the next game", name=person.name))

    def _leave(self, person: Person) -> None:
        staying = [other for other in self._table.next_players if other != person]
        self._seat(staying, _("{name} leaves after this game", name=person.name))

    def _seat(self, people: list[Person], news: str) -> None:
        self._table.seat(people)
        self._console.close_all()
        self._table.tell(news)

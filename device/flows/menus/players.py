"""Players coming and going: resting, handing over a seat, and joining or leaving for the next game."""

from dataclasses import replace
from functools import partial

from device.club.people import Person
from device.club.saved_game import SavedGame
from device.flows.choices import Option, ask, confirm, notice
from device.flows.console import Console, Controls
from device.flows.game_flow import flow_at
from device.flows.menus.members import picture_option
from device.flows.menus.names import ask_who, bring, picture_of
from device.flows.view import Emblem
from device.wording import _
from rules import Rejoin, Rest

BESIDE_NOBODY = 2  # in "Who rests?", so many players are one arrow away from "Nobody"


class PlayersMenu:
    def __init__(self, console: Console, saved: SavedGame) -> None:
        self._console, self._table, self._saved, self._game = console, console.table, saved, saved.state
        self._people = [console.room.people[number] for number in saved.people]

    @property
    def can_spare_a_player(self) -> bool:
        """Somebody could rest without ending the game."""
        return not self._game.over and len(self._game.playing) > self._game.FEWEST_PLAYERS

    def shortcuts(self, opens_the_list: bool = False) -> list[Option]:
        """Return the commonest changes, for the FIX list, which may open on the first."""
        game, newcomer = self._game, self._newcomer(_("Seat a newcomer"))
        if game.over:
            return newcomer
        back = [self._named(seat, _("{name} is back", name=game.players[seat])) for seat in sorted(game.resting)]
        if not self.can_spare_a_player:
            return [*newcomer, *back]
        rest = Option(_("Rest a player"), partial(self._ask_who_rests, opens_the_list), picture=Emblem("nothing"))
        return [rest, *newcomer, *self._rest_by_name(0), *back]

    def rest_the_next_player(self) -> list[Option]:
        """Return a second entry by name, if "Who rests?" cannot have all the others beside "Nobody"."""
        is_needed = self._console.controls is Controls.BUTTONS and len(self._game.playing) > 1 + BESIDE_NOBODY
        return self._rest_by_name(1) if is_needed else []

    def option(self) -> Option:
        note = _("Rest, swap, leave or choose a picture")
        return Option(_("Players"), self._open, note=note, picture=Emblem("people"))

    def _named(self, seat: int, label: str) -> Option:
        return replace(self._resting(seat), label=label, picture=picture_of(self._people[seat]))

    @property
    def _in_turn(self) -> list[int]:
        """The seats of those who are playing, from the one whose turn it is."""
        return sorted(self._game.playing, key=lambda seat: seat < (self._game.turn or 0))

    def _rest_by_name(self, turns_ahead: int) -> list[Option]:
        if self._game.turn is None:
            return []
        seat = self._in_turn[turns_ahead]
        return [self._named(seat, _("Rest {name}", name=self._game.players[seat]))]

    def _ask_who_rests(self, starts_at_nobody: bool) -> None:
        """Ask who rests, starting halfway round, since the first in turn have their own entries in the FIX list."""
        options = [self._named(seat, self._game.players[seat]) for seat in self._in_turn]
        start = len(options) // 2
        if starts_at_nobody:  # so that FIX, NEXT, NEXT changes nothing
            start += 1
            options.insert(start, notice(_("Nobody"), picture=Emblem("cross-out")))
        ask(self._console, _("Players"), _("Who rests?"), options, start)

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

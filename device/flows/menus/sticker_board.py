"""The sticker board, and the Champion Taker's page."""

from functools import partial

from device.club.afternoons import Afternoon
from device.club.people import Person
from device.club.stickers import Board
from device.flows.attendance import end_afternoon
from device.flows.choices import Choice, Option, confirm, pick
from device.flows.console import Console, Controls, consoles_at
from device.flows.menus.names import ask_who
from device.flows.room import Room
from device.flows.screens import StandingsView
from device.flows.view import TROPHY, Holding, Seat, Standing, View
from device.wording import _, joined, ngettext, sentences, standings
from rules.game import leaders

MOST_TILES = 8  # the first so many winners have tiles
ALSO_NAMED = 4  # so many more are named in the note


def champion_line(afternoon: Afternoon) -> str:
    if not (names := [person.name for person in afternoon.champions]):
        return ""
    count, listed = len(names), joined(names)
    return ngettext("{names} is the Champion Taker!", "{names} are the Champion Takers!", count, names=listed)


def _seats(board: Board) -> tuple[Seat, ...]:
    best = leaders(board)
    return tuple(
        Seat(p.name, n, Standing.WINNER if p in best else Standing.WAITING, holds=Holding.STICKERS, picture=p.picture)
        for p, n in board.most_common(MOST_TILES)
    )


def _ranked(board: Board) -> list[tuple[str, int]]:
    return [(person.name, count) for person, count in board.most_common()]


def _also_named(board: Board) -> str:
    return standings(_ranked(board)[MOST_TILES : MOST_TILES + ALSO_NAMED])


class _Champion(Choice):
    def __init__(self, console: Console, afternoon: Afternoon) -> None:
        thanks = [Option(_("Thank you, everyone"), console.table.put_game_away)]
        super().__init__(console, _("Sticker board"), champion_line(afternoon), lambda: thanks)
        self._board = afternoon.board

    def view(self) -> View:
        board, choices = self._board, self.choices()
        words = self.title, self.question, self.buttons(choices), _also_named(board)
        said = sentences(self.question, standings(_ranked(board)[:MOST_TILES]))
        return StandingsView(*words, choices, said, seats=_seats(board), has_cup=True, celebrating=True)


def show_champion(console: Console, afternoon: Afternoon) -> None:
    console.close_all()
    console.open(_Champion(console, afternoon))


def announce_champion(room: Room, afternoon: Afternoon) -> None:
    """Tell every table who is the champion. One that is still playing hears it, and is not interrupted."""
    for table in room.tables.values():
        if table.saved and not table.saved.state.over:
            table.tell(champion_line(afternoon))
            continue
        for console in consoles_at(table):
            if console.controls is not Controls.NONE:
                show_champion(console, afternoon)


class _Board(Choice):
    def __init__(self, console: Console) -> None:
        super().__init__(console, _("Sticker board"), "", self._options)

    def _options(self) -> list[Option]:
        console = self.console
        add = partial(ask_who, console, _("Who won a game?"), None, (), partial(self._change, 1), is_for_a_seat=False)
        options = [Option(_("Back"), console.close), Option(_("Add a winner"), add)]
        if names := {person: person.name for person in self.room.afternoons.board()}:
            whose = partial(pick, console, self.title, _("Whose sticker?"), names, None, partial(self._change, -1))
            note = _("Games still being played count for the next afternoon")
            end = partial(confirm, console, self.title, _("End the afternoon?"), self._end, note)
            options += [Option(_("Take a sticker back"), whose), Option(_("End the afternoon"), end)]
        return options

    def _change(self, by: int, person: Person) -> None:
        self.room.afternoons.change_stickers(person, by)
        self.index = 0

    def _end(self) -> None:
        if self.room.afternoons.board():
            announce_champion(self.room, ended := end_afternoon(self.room))
            self.table.news = ""
            show_champion(self.console, ended)

    def view(self) -> View:
        board, choices = self.room.afternoons.board(), self.choices()
        instruction = _("Stickers so far") if board else _("No stickers yet")
        words = self.title, instruction, self.buttons(choices), _also_named(board)
        said = self.speech(choices, sentences(instruction, standings(_ranked(board))))
        return StandingsView(*words, choices, said, seats=_seats(board))


def board_option(console: Console) -> Option:
    return Option(_("Sticker board"), lambda: console.open(_Board(console)), picture=TROPHY)

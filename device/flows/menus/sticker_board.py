"""The sticker board, and the Champion Taker's page."""

from collections import Counter
from dataclasses import replace
from functools import partial

from device.flows import afternoon
from device.flows.choices import Choice, Option, confirm, pick
from device.flows.console import Console
from device.flows.menus.names import ask_name
from device.flows.view import Holding, Seat, Standing, Trophy, View
from device.wording import _, sentences, standings
from rules.game import leaders

SHOWN, ALSO_NAMED = 8, 4  # as tiles, and in the note below them


def _seats(board: Counter[str]) -> tuple[Seat, ...]:
    best = leaders(board)
    return tuple(
        Seat(name, n, Standing.WINNER if name in best else Standing.WAITING, holds=Holding.STICKERS)
        for name, n in board.most_common(SHOWN)
    )


class _Champion(Choice):
    def __init__(self, console: Console, board: Counter[str]) -> None:
        thanks = [Option(_("Thank you, everyone"), console.go_home)]
        super().__init__(console, _("Sticker board"), afternoon.champion_line(board), lambda: thanks)
        self._board = board

    def view(self) -> View:
        return replace(super().view(), tokens=(Trophy(),), seats=_seats(self._board), celebrating=True)


class _Board(Choice):
    def __init__(self, console: Console) -> None:
        super().__init__(console, _("Sticker board"), "", self._options)
        self._library = console.home.library

    def _options(self) -> list[Option]:
        console = self.console
        add = partial(ask_name, console, _("Who won a game?"), None, (), self._add)
        options = [Option(_("Back"), console.close), Option(_("Add a winner"), add)]
        if names := sorted(set(afternoon.given_by_hand(self._library))):
            remove = partial(pick, console, self.title, _("Whose sticker?"), names, None, self._remove)
            options.append(Option(_("Take a sticker back"), remove))
        if afternoon.stickers(self._library):
            note = _("Games still being played count for the next afternoon")
            end = partial(confirm, console, self.title, _("End the afternoon?"), self._end, note)
            options.append(Option(_("End the afternoon"), end))
        return options

    def _add(self, name: str) -> None:
        afternoon.give_sticker(self._library, name)
        self.index = 0

    def _remove(self, name: str) -> None:
        afternoon.take_sticker_back(self._library, name)
        self.index = 0

    def _end(self) -> None:
        if board := afternoon.stickers(self._library):
            afternoon.end(self._library)
            self.console.close()
            self.console.open(_Champion(self.console, board))

    def view(self) -> View:
        board, view = afternoon.stickers(self._library), super().view()
        instruction, ranked = _("Stickers so far") if board else _("No stickers yet"), board.most_common()
        said = view.said or sentences(instruction, standings(ranked), view.choice)
        note = standings(ranked[SHOWN : SHOWN + ALSO_NAMED])
        return replace(view, instruction=instruction, note=note, seats=_seats(board), said=said)


def board_option(console: Console) -> Option:
    return Option(_("Sticker board"), lambda: console.open(_Board(console)), (Trophy(),))

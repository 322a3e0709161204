"""An afternoon of Give and Take: one sticker board for all tables, and the Champion Taker at its end."""

from collections import Counter
from dataclasses import replace
from functools import partial

from device.flows.choices import Choice, Option, confirm, pick
from device.flows.console import Console
from device.flows.household import Household
from device.flows.menus.names import ask_name
from device.flows.view import Seat, Standing, Trophy, View
from device.wording import _, joined, ngettext, sentences
from rules.game import leaders

SHOWN = 8
OPEN = "afternoon"
"""The present sitting. The date may be wrong, so it ends only when somebody says so, and then gets a number."""


def _by_hand(home: Household, afternoon: str) -> list[str]:
    return list(home.library.recall(f"stickers of {afternoon}", []))


def stickers(home: Household, afternoon: str = OPEN) -> Counter[str]:
    return home.library.wins(afternoon) + Counter(_by_hand(home, afternoon))


def champion_line(board: Counter[str]) -> str:
    names = leaders(board)
    return (
        ngettext("{names} is the Champion Taker!", "{names} are the Champion Takers!", len(names), names=joined(names))
        if names
        else ""
    )


def last_champion(home: Household) -> str:
    """Return the announcement for the afternoon just ended, until somebody wins a sticker in the next."""
    return "" if stickers(home) else champion_line(stickers(home, f"{OPEN} {home.library.recall('afternoons', 0)}"))


def _seats(board: Counter[str]) -> tuple[Seat, ...]:
    best = leaders(board)
    return tuple(
        Seat(name, n, Standing.WINNER if name in best else Standing.WAITING, stickers=True)
        for name, n in board.most_common(SHOWN)
    )


class _Champion(Choice):
    def __init__(self, console: Console, board: Counter[str]) -> None:
        super().__init__(
            console,
            _("Sticker board"),
            champion_line(board),
            lambda: [Option(_("Thank you, everyone"), console.go_home)],
        )
        self._board = board

    def view(self) -> View:
        return replace(super().view(), tokens=(Trophy(),), seats=_seats(self._board), celebrating=True)


class _Board(Choice):
    def __init__(self, console: Console) -> None:
        super().__init__(console, _("Sticker board"), "", self._options)

    def _options(self) -> list[Option]:
        console, by_hand = self.console, _by_hand(self.home, OPEN)
        options = [
            Option(_("Back"), console.close),
            Option(_("Add a winner"), partial(ask_name, console, _("Who won a game?"), None, (), self._add)),
        ]
        if by_hand:
            names = sorted(set(by_hand))
            options.append(
                Option(
                    _("Take a sticker back"),
                    lambda: pick(console, self.title, _("Whose sticker?"), names, None, self._remove),
                )
            )
        if stickers(self.home):
            note = _("Games still being played count for the next afternoon")
            options.append(
                Option(
                    _("End the afternoon"),
                    partial(confirm, console, self.title, _("End the afternoon?"), self._end, note),
                )
            )
        return options

    def _add(self, name: str) -> None:
        self.home.library.remember(f"stickers of {OPEN}", [*_by_hand(self.home, OPEN), name])
        self.index = 0

    def _remove(self, name: str) -> None:
        left = Counter(_by_hand(self.home, OPEN)) - Counter([name])
        self.home.library.remember(f"stickers of {OPEN}", list(left.elements()))
        self.index = 0

    def _end(self) -> None:
        if board := stickers(self.home):
            number = self.home.library.recall("afternoons", 0) + 1
            ended = f"{OPEN} {number}"
            memories = {
                "afternoons": number,
                f"stickers of {ended}": _by_hand(self.home, OPEN),
                f"stickers of {OPEN}": [],
            }
            self.home.library.close_sitting(OPEN, ended, memories)
            self.console.close()
            self.console.open(_Champion(self.console, board))

    def view(self) -> View:
        board, view = stickers(self.home), super().view()
        lines = [_("{name} has {count}", name=name, count=count) for name, count in board.most_common()]
        instruction = _("Stickers so far") if board else _("No stickers yet")
        said = view.said or sentences(instruction, joined(lines), view.choice)
        return replace(view, instruction=instruction, note=joined(lines[SHOWN:][:4]), seats=_seats(board), said=said)


def open_board(console: Console) -> None:
    console.open(_Board(console))

"""Undo: it names what it takes back, crosses turns and wins, and says which pieces to return."""

from collections.abc import Sequence

from device.flows.choices import Option
from device.flows.console import Console
from device.flows.game_page import counts_read_out, transfers_in
from device.flows.view import Transfer
from device.storage.saved_game import Played, SavedGame
from device.wording import _, sentences
from rules import Finish, Recount, Rejoin, Rename, Rest, Throw


def _what(step: Played) -> str:
    players = step.before.players
    match step.events[0]:
        case Throw(number):
            return _("Undo {name}'s {number}", name=players[step.before.turn or 0], number=number)
        case Finish():
            return _("Undo the finish")
        case Recount():
            return _("Undo the recount")
        case Rest(seat) | Rejoin(seat) | Rename(seat):
            return _("Undo the change to {name}'s seat", name=players[seat])
    return _("Undo the last turn")


def _giving_back(move: Transfer, players: Sequence[str]) -> str:
    if move.target is None:
        return ""
    name = players[move.target]
    if move.source is None:
        return _("{name}, put {count} back in the middle", name=name, count=move.count)
    return _("{name}, give {count} back to {other}", name=name, count=move.count, other=players[move.source])


def _returns(step: Played) -> str:
    if isinstance(step.events[0], Recount) or step.before.POINTS:
        return counts_read_out(step.before)
    return sentences(*(_giving_back(move, step.before.players) for move in transfers_in(step.happenings)))


def _last_played(console: Console, saved: SavedGame | None) -> SavedGame | None:
    """Return this game, or the one that ended just before it began."""
    if saved and saved.steps:
        return saved
    before = console.home.library.latest(console.table, before=saved.number if saved else None)
    return before if before and before.state.over else None


def undo_option(console: Console, saved: SavedGame | None) -> list[Option]:
    if (last := _last_played(console, saved)) is None:
        return []

    def undo() -> None:
        if saved and saved is not last:
            console.home.library.discard(saved)
        step = last.undo()
        console.show_game(last)
        console.tell(_("Undone"), _returns(step))

    return [Option(_what(last.steps[-1]), undo, note="" if last is saved else _("That is in the last game"))]

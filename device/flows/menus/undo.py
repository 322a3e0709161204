"""Undo: it names what it takes back, crosses turns and wins, and says which pieces to return."""

from collections.abc import Sequence
from functools import partial

from device.flows.choices import Option, confirm
from device.flows.console import Console
from device.flows.game_flow import counts_read_out, transfers_in
from device.flows.table import Table
from device.flows.view import Emblem, Transfer
from device.storage.saved_game import Played, SavedGame
from device.wording import _, joined, sentences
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


def _last_played(table: Table) -> SavedGame | None:
    """Return this game, or the one that ended just before it began. An afternoon that has ended stands."""
    last = saved = table.saved
    if not (saved and saved.steps):
        before = table.room.games.latest(table.number, before=saved.number if saved else None)
        last = before if before and before.state.over else None
    return None if last and table.room.afternoons.has_ended(last.occasion.sitting) else last


def undo_option(console: Console) -> list[Option]:
    table = console.table
    saved, last = table.saved, _last_played(table)
    if last is None:
        return []

    def undo() -> None:
        if last is not _last_played(table):  # the afternoon was ended while the list was open
            return
        if saved and saved is not last:
            table.seat(table.next_players, last)
            table.room.games.discard(saved)
        step = last.undo()
        table.show_game(last)
        table.tell(_("Undone"), (table.flow and table.flow.returns(step)) or _returns(step))

    label = _what(last.steps[-1])
    if last is saved and not (last.state.over and table.flow and table.flow.is_as_loaded):
        return [Option(label, undo, picture=Emblem("undo"))]
    game = _("{game}: {names}", game=table.room.flows[last.state.NAME].title(), names=joined(last.state.players))
    sure = partial(confirm, console, _("Fix"), _("Reopen the last game?"), undo, game)
    return [Option(label, sure, note=_("That is in the last game"), picture=Emblem("undo"))]

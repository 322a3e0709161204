"""Undo: it names what it takes back, crosses turns and wins, and says which pieces to return."""

from device.flows.choices import Option
from device.flows.console import Console
from device.flows.game_page import counts_read_out, transfers_in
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


def _returns(step: Played) -> str:
    players, lines = step.before.players, []
    for move in transfers_in(step.happenings):
        if move.target is None:
            continue
        if move.source is None:
            lines.append(_("{name}, put {count} back in the middle", name=players[move.target], count=move.count))
        else:
            lines.append(
                _(
                    "{name}, give {count} back to {other}",
                    name=players[move.target],
                    count=move.count,
                    other=players[move.source],
                )
            )
    return counts_read_out(step.before) if isinstance(step.events[0], Recount) else sentences(*lines)


def undo_option(console: Console, saved: SavedGame | None) -> list[Option]:
    """Offer to undo the last step: of this game, or of the one that ended just before it began."""
    library, target = console.home.library, saved
    if saved is None or not saved.steps:
        target = library.latest(console.table, before=saved.number if saved else None)
        if target is None or not target.state.over:
            return []
    assert target is not None
    last = target

    def undo() -> None:
        if saved and saved is not last:
            library.discard(saved)
        step = last.undo()
        console.show_game(last)
        console.tell(_("Undone"), _returns(step))

    return [Option(_what(last.steps[-1]), undo, note="" if last is saved else _("That is in the last game"))]

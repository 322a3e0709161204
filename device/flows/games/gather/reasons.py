"""Why a move differs from what the throw seems to ask for. Each reason is keyed by its kind, for `Proposal.reasons`."""

from device.club.saved_game import Played
from device.wording import _, colour_word, joined, ngettext
from rules import Gather, Throw


def for_placing(game: Gather, number: int) -> dict[str, str]:
    if number <= game.pile:
        return {}
    reason = ngettext("Only {count} is left in the pile", "Only {count} are left in the pile", game.pile)
    return {"last of the pile": reason}


def for_taking(thrown: Gather) -> dict[str, str]:
    assert thrown.thrown is not None
    number, colour, cards = thrown.thrown.number, colour_word(thrown.thrown.colour or ""), thrown.open_cards
    if cards[0].colour != thrown.thrown.colour:
        if any(heap.count and heap.colour == thrown.thrown.colour for heap in thrown.heaps):
            return {"any card": _("Nobody else has {colour}, so take from any card", colour=colour)}
        return {"any card": _("Nobody has {colour}, so take from any card", colour=colour)}
    if thrown.due < number:
        return {"too few": _("The others have only {count} on {colour}", count=thrown.due, colour=colour)}
    if cards[0].count < number:
        return {"several": _("No card has {number}, so take from several", number=number)}
    return {}


def tie_in(played: Played) -> str:
    """Announce a tie for the start, if this throw made one."""
    before, after, throw = played.before, played.after, played.events[0]
    if not (isinstance(before, Gather) and isinstance(after, Gather) and isinstance(throw, Throw)):
        return ""
    if not after.contenders or any(number for _seat, number in after.contenders):
        return ""
    highest = max(throw.number, *(number for _seat, number in before.contenders))
    names = joined([after.players[seat] for seat, _number in after.contenders])
    return _("A tie! {names} each threw {number}, so they throw again", names=names, number=highest)

"""What the device says when a throw is late, bad or in doubt."""

from device.flows.console import Console, Controls
from device.flows.dice.parts import CARD, COLOUR, NUMBER, Part
from device.flows.dice.turn import Phase, Turn
from device.flows.poor_view import view_remedy
from device.sight.messages import LookForThrow
from device.wording import _, capital, colour_word
from vision.evidence import Doubt
from vision.watching.throws import Wanted
from vision.watching.view import Activity

HALF_SECONDS, HAND_SECONDS, LOST_DIE_SECONDS = 2, 5, 25  # long enough that an ordinary turn brings no hint


def remedy(doubt: Doubt | None, activity: Activity) -> str:
    remedies = {
        Doubt.DARK: view_remedy(activity),
        Doubt.CUT: _("Roll again in the tray"),
        Doubt.COCKED: _("It is not flat. Roll again"),
        Doubt.ON_LINE: _("On the line. Spin again"),
    }
    return remedies.get(doubt, "") if doubt else ""


def question(turn: Turn) -> str:
    if turn.phase is not Phase.CLAIMING and not turn.doubt:
        return ""
    reading = turn.focus.labels[turn.entries[turn.focus.key].value]
    if turn.phase is Phase.CLAIMING:
        return _("Is this {reading} yours?", reading=reading)
    return _("Is it {reading}?", reading=reading)


def reason(doubt: Doubt | None) -> str:
    reasons = {
        Doubt.BLURRED: _("The picture is blurred"),
        Doubt.JOKER: _("That looks like a joker"),
        Doubt.ODD_WORD: _("The word and the colour disagree"),
        Doubt.HANDLED: _("If nobody turned it, turn a card"),
    }
    return reasons.get(doubt, "") if doubt else ""


def trouble(turn: Turn, spinner: bool) -> str:
    """Say why what was seen of the missing part is of no use."""
    if (seen := turn.seen.get(turn.focus.key)) is None:
        return ""
    if seen.part == CARD:
        return _("I could not read that card. Please enter it")
    if spinner and seen.part == COLOUR and seen.guesses:
        return _("I cannot tell the colour. Spin again")
    if seen.is_one_of_several:
        return _("Use just one number die") if seen.part == NUMBER else _("Use just one colour die")
    if seen.shows is None:
        return _("I could not read that. Throw again, or enter it")
    return _("{colour}! Throw the colour die again", colour=capital(colour_word(str(seen.shows))))


def by_hand(console: Console, waiting_since: float) -> str:
    """Say how to enter a card that no camera will read."""
    ways = {Controls.BUTTONS: _("Then choose it with the arrows"), Controls.TOUCH: _("Then tap what it shows")}
    is_needed = not console.table.camera.works or console.room.clock() - waiting_since > LOST_DIE_SECONDS
    return ways.get(console.controls, "") if is_needed else ""


def hint(console: Console, look: LookForThrow, waiting_since: float) -> str:
    now, camera = console.room.clock(), console.table.camera
    if not camera.works:
        ways = {Controls.BUTTONS: _("Enter the throw with the arrows"), Controls.TOUCH: _("Then tap what it shows")}
        return ways.get(console.controls, "")
    if poor_view := view_remedy(camera.doing.activity):
        return poor_view
    if camera.doing.activity is Activity.HAND and now - camera.doing_since > HAND_SECONDS:
        return _("Move your hand away, so that I can see")
    # One of the two always stops first, so a half is missing only when all has been still for a while.
    is_still = camera.doing.activity is Activity.WAITING and now - max(camera.doing_since, waiting_since) > HALF_SECONDS
    if is_still and look.wanted is Wanted.BOTH and camera.doing.thrown is Wanted.NUMBER:
        return _("Now spin") if look.spinner else _("Now throw the colour die")
    if is_still and look.wanted is Wanted.BOTH and camera.doing.thrown is Wanted.COLOUR:
        return _("Now throw the die") if look.spinner else _("Now throw the number die")
    missed = {
        Controls.BUTTONS: _("If I missed it, roll again in the tray or use the arrows"),
        Controls.TOUCH: _("If I missed it, roll again in the tray or tap what it shows"),
    }
    return missed.get(console.controls, "") if now - waiting_since > LOST_DIE_SECONDS else ""


def other_choices(console: Console, part: Part, chosen: object) -> str:
    if not part.is_choice or console.controls is not Controls.BUTTONS:
        return ""
    other, *more = (label for value, label in part.labels.items() if value != chosen)
    return _("The arrows show other choices") if more else _("Or, with an arrow: {other}", other=other)

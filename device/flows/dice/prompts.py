"""What the device says when a throw is late, bad or in doubt."""

from device.flows.console import Console
from device.flows.dice.draft import NUMBER, Draft, Part
from device.flows.poor_view import view_remedy
from device.wording import _
from vision.evidence import Doubt
from vision.watching.throws import Wanted
from vision.watching.view import Activity

HAND_SECONDS, LOST_DIE_SECONDS = 5, 25  # long enough that an ordinary turn brings no hint


def remedy(doubt: Doubt | None, activity: Activity) -> str:
    remedies = {
        Doubt.DARK: view_remedy(activity),
        Doubt.CUT: _("Roll again in the tray"),
        Doubt.COCKED: _("It is not flat. Roll again"),
        Doubt.ON_LINE: _("On the line. Spin again"),
    }
    return remedies.get(doubt, "") if doubt else ""


def question(draft: Draft, part: Part) -> str:
    if not draft.is_theirs:
        return _("Is this {number} yours?", number=draft.entered[NUMBER])
    return _("Is it {reading}?", reading=part.labels[draft.entered[part.key]]) if part.key in draft.doubted else ""


def reason(doubt: Doubt | None) -> str:
    return _("The picture is blurred") if doubt is Doubt.BLURRED else ""


def hint(console: Console, wanted: Wanted, waiting_since: float) -> str:
    now, doing = console.home.clock(), console.doing
    if not console.camera_works:
        return _("Enter the throw with the arrows") if console.at_device else _("Then tap what it shows")
    if poor_view := view_remedy(doing.activity):
        return poor_view
    if doing.activity is Activity.HAND and now - console.doing_since > HAND_SECONDS:
        return _("Move your hand away, so that I can see")
    if wanted is Wanted.BOTH and doing.thrown in (Wanted.NUMBER, Wanted.COLOUR):
        return _("Now the colour") if doing.thrown is Wanted.NUMBER else _("Now the number die")
    if now - waiting_since > LOST_DIE_SECONDS:
        return _("If I missed it, roll again in the tray or use the arrows")
    return ""


def other_choices(part: Part, chosen: object) -> str:
    if not part.is_choice:
        return ""
    other, *more = (label for value, label in part.labels.items() if value != chosen)
    return _("The arrows show other choices") if more else _("Or, with an arrow: {other}", other=other)

"""What set-up offers for every dice game: playing to the clock, and hands-free."""

from functools import partial

from device.flows.choices import Option, ask
from device.flows.console import Console, Controls
from device.flows.game_flow import Question
from device.flows.view import Emblem
from device.wording import _, ngettext

MINUTES = "minutes"
TIME_LIMITS = (5, 10, 15, 20, 30, 45)  # minutes


def time_question() -> Question:
    limits = {0: _("To the end")} | {n: ngettext("{count} minute", "{count} minutes", n) for n in TIME_LIMITS}
    notes = dict.fromkeys(TIME_LIMITS, _("Then we finish the round, and whoever holds the most wins"))
    pictures = dict.fromkeys(limits, Emblem("clock"))
    return Question(MINUTES, _("Time"), _("How long shall we play?"), limits, 0, pictures={**pictures}, notes=notes)


def hands_free_option(console: Console) -> Option:
    """Each table has its own answer."""
    table, title = console.table, _("Hands-free")
    by_button = (
        _("Press NEXT to end each turn") if console.controls is Controls.BUTTONS else _("Tap Done to end each turn")
    )
    ways = [
        Option(_("Off"), partial(table.set_hands_free, False), note=by_button),
        Option(
            _("On"), partial(table.set_hands_free, True), note=_("The next player's throw ends a turn, if I am sure")
        ),
    ]
    now = int(table.is_hands_free)
    change = partial(ask, console, title, title, ways, now)
    return Option(title, change, picture=Emblem("eye"), value=ways[now].label)

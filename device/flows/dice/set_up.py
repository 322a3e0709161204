"""What set-up offers in the dice games: playing to the clock, hands-free, and paying in the tray."""

from collections.abc import Callable
from functools import partial

from device.flows.choices import Option, ask
from device.flows.console import Console, Controls
from device.flows.game_flow import Question
from device.flows.view import Emblem
from device.storage.memory import Stored
from device.wording import _, ngettext

MINUTES = "minutes"
PAYS_THROUGH_THE_TRAY = Stored("pays through the tray", False, bool)
TIME_LIMITS = (5, 10, 15, 20, 30, 45)  # minutes


def time_question() -> Question:
    limits = {0: _("To the end")} | {n: ngettext("{count} minute", "{count} minutes", n) for n in TIME_LIMITS}
    notes = dict.fromkeys(TIME_LIMITS, _("Then we finish the round, and whoever holds the most wins"))
    pictures = dict.fromkeys(limits, Emblem("clock"))
    return Question(MINUTES, _("Time"), _("How long shall we play?"), limits, 0, pictures={**pictures}, notes=notes)


def _switch(
    console: Console, title: str, is_on: bool, set_to: Callable[[bool], None], notes: tuple[str, str]
) -> Option:
    """`notes` says what Off does, and what On does."""
    ways = [
        Option(_("Off"), partial(set_to, False), note=notes[0]),
        Option(_("On"), partial(set_to, True), note=notes[1]),
    ]
    change = partial(ask, console, title, title, ways, int(is_on))
    return Option(title, change, picture=Emblem("eye"), value=ways[is_on].label)


def hands_free_option(console: Console) -> Option:
    """Each table has its own answer."""
    has_buttons = console.controls is Controls.BUTTONS
    off = _("Press NEXT to end each turn") if has_buttons else _("Tap Done to end each turn")
    on = _("The next player's throw ends a turn, if I am sure")
    return _switch(console, _("Hands-free"), console.table.is_hands_free, console.table.set_hands_free, (off, on))


def paying_option(console: Console) -> list[Option]:
    """Each table with a camera has its own answer."""
    memory, stored = console.room.memory, PAYS_THROUGH_THE_TRAY.at(console.table.number)
    notes = _("Hand the counters straight over"), _("Put each payment in the tray, and I check it")
    option = _switch(console, _("Pay in the tray"), memory.get(stored), partial(memory.set, stored), notes)
    return [option] if console.table.camera.works else []

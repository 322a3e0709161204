"""Asks whether it is still the same afternoon, after a restart or a long gap."""

from functools import partial

from device.club.stickers import THIS_AFTERNOON
from device.flows.attendance import settle_the_afternoon
from device.flows.choices import Choice, Option
from device.flows.console import Console, Controls
from device.flows.menus.fix_list import open_fix_list
from device.flows.menus.sticker_board import champion_line
from device.flows.view import Emblem
from device.wording import _, sentences


def is_due(console: Console) -> bool:
    """It keeps out of the other games, and of one that has begun since."""
    first_since, saved = console.room.afternoons.in_doubt_from, console.table.saved
    if first_since is None or console.controls is Controls.NONE:
        return False
    return not saved or (saved.occasion.sitting == THIS_AFTERNOON and (saved.state.over or saved.number < first_since))


class SameAfternoon(Choice):
    def __init__(self, console: Console) -> None:
        room = console.room
        same = Option(
            _("Yes, carry on"), partial(self._answer, True), note=_("The stickers stay"), picture=Emblem("play")
        )
        new = Option(
            _("No, a new one"), partial(self._answer, False), note=_("The last one ends"), picture=Emblem("flag")
        )
        is_a_later_day = room.calendar.is_sure and room.afternoons.day < room.today()
        question = _("Is it still the same afternoon?")
        super().__init__(console, _("Sticker board"), question, lambda: [same, new], int(is_a_later_day))

    def _answer(self, is_the_same: bool) -> None:
        ended = settle_the_afternoon(self.room, is_the_same)
        self.table.welcome_back()
        if ended:
            self.table.tell(sentences(_("The afternoon has ended"), champion_line(ended)))

    def on_fix(self) -> None:
        open_fix_list(self.console)

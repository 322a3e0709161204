"""One count of the real counters that are put in the tray."""

import itertools
from collections.abc import Callable

from device.flows.console import Console
from device.flows.poor_view import view_remedy
from device.flows.view import Outline, Photo
from device.wording import _, ngettext, sentences
from vision.evidence import Doubt
from vision.tracking.view import Activity
from vision.watching.counters import SeenCounters

RESTING_SECONDS = 4.0  # after which a hand that has brought nothing more is only resting in view

_attempts = itertools.count(1)  # one series for all tables and pages, since the camera starts afresh for each number


class Tray:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.attempt = next(_attempts)
        self.judged = 0
        """The last count that was left lying long enough to be an answer."""
        self.has_slipped = False
        """Some answer was not the number that is due."""
        self.lay_before = 0
        """The count when the player was told how many are due."""
        self._due: int | None = None
        self._right_for: int | None = None
        self._seen: SeenCounters | None = None
        self._without_a_hand: SeenCounters | None = None
        self._changed_at = clock()

    def see(self, seen: SeenCounters) -> None:
        if seen.attempt == self.attempt:
            self._seen, self._changed_at = seen, self._clock()
            self._without_a_hand = self._without_a_hand if seen.has_hand else seen

    @property
    def count(self) -> int:
        return len(self._seen.counters) if self._seen else 0

    @property
    def is_sure(self) -> bool:
        """No hand is in the tray, and what lies there can be counted."""
        return self._seen is not None and not self._seen.has_hand and self._seen.doubt is None

    @property
    def seconds_unchanged(self) -> float:
        return self._clock() - self._changed_at

    @property
    def _has_a_resting_hand(self) -> bool:
        return self._seen is not None and self._seen.has_hand and self.seconds_unchanged >= RESTING_SECONDS

    @property
    def trouble(self) -> str:
        if self.count and self._has_a_resting_hand:
            return _("Move your hand away, so that I can see")
        if self._seen is None or self._seen.has_hand or self._seen.doubt is None:
            return ""
        return view_remedy(Activity.DARK) if self._seen.doubt is Doubt.DARK else _("Spread them out")

    def answer(self, patience: float) -> int:
        """Return the count once it has lain still for so many seconds, and until then 0."""
        return self.count if self.is_sure and self.seconds_unchanged >= patience else 0

    def is_right(self, due: int) -> bool:
        """It stays so while the counters are taken out again."""
        return self._right_for == due

    def judge(self, due: int, patience: float, is_right_at_once: bool) -> None:
        if due != self._due:  # the throw has been put right, so what went before was no slip
            self._due, self.lay_before, self._changed_at = due, self.count, self._clock()
            self.judged, self.has_slipped = 0, False
        if self.is_sure and self.count > due:
            self._right_for = None
        if self.is_right(due):
            return
        if self.count == due and self._has_a_resting_hand:  # it may hide a counter, so nothing else is judged
            self.judged = self._right_for = due
        elif answer := self.answer(0 if is_right_at_once and self.count == due else patience):
            self.judged = answer
            self._right_for = due if answer == due else None
            self.has_slipped |= answer != due

    def photo(self, console: Console) -> Photo | None:
        """Ring and number each counter. Only the device's own screen is shown a picture with a hand in it."""
        seen = self._seen if console.at_device else self._without_a_hand
        if seen is None or not (seen.counters or self.trouble):
            return None
        rings = (
            Outline(((counter.x, counter.y, counter.r),), label="" if seen.doubt else str(number))
            for number, counter in enumerate(seen.counters, 1)
        )
        return Photo(seen.picture, tuple(rings))


def how_to_mend(count: int, due: int) -> str:
    if count < due:
        mend = ngettext("One more!", "{count} more!", due - count)
    else:
        mend = ngettext("Take one back", "Take {count} back", count - due)
    return sentences(_("That's {count}", count=count), mend)

"""Real counters in the tray: what the camera sees there, and whether it is the number that is due."""

import itertools
from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from device.flows.console import Console
from device.flows.table_camera import view_remedy
from device.flows.view import Outline, Photo
from device.wording import _, ngettext, sentences
from rules.values import Json
from vision.evidence import Doubt
from vision.sightings import Activity, SeenCounters

RESTING_SECONDS = 4.0  # a hand that has brought nothing more for so long is only resting there
SPREADING_SECONDS = 7.0  # a player gets so long to hear "Spread them out", and to begin
OVERLAPPING_WIDTHS = 0.9  # counters whose centres are nearer than this overlap; those that only touch are at 1

_attempts = itertools.count(1)  # one series for all tables and pages, since the camera starts afresh for each number


def _asking_if_any_hide(count: int) -> str:
    return ngettext("I see {count}. Is another hiding?", "I see {count}. Are any hiding? Spread them out", count)


class Tray:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.start_counting()

    def start_counting(self) -> None:
        """Begin a new attempt, in which the camera counts only what comes, or is moved, from now on."""
        self.attempt = next(_attempts)
        self._seen: SeenCounters | None = None
        self._without_a_hand: SeenCounters | None = None
        self._changed_at = self._clock()

    def see(self, seen: SeenCounters) -> None:
        if seen.attempt == self.attempt:
            self._seen, self._changed_at = seen, self._clock()
            self._without_a_hand = self._without_a_hand if seen.has_hand else seen

    @property
    def count(self) -> int:
        return len(self._seen.counters) if self._seen else 0

    @property
    def may_hold_more(self) -> bool:
        """Some overlap, and may hide another, or something was put in before counting began."""
        if self._seen is None:
            return False
        pairs = itertools.combinations(self._seen.counters, 2)
        return self._seen.has_uncounted or any(a.widths_from(b) < OVERLAPPING_WIDTHS for a, b in pairs)

    @property
    def seconds_unchanged(self) -> float:
        return self._clock() - self._changed_at

    @property
    def has_a_resting_hand(self) -> bool:
        """A hand lies still in the tray. It brings no more counters, but it may be hiding one."""
        return self._seen is not None and self._seen.has_hand and self.seconds_unchanged >= RESTING_SECONDS

    @property
    def is_settled(self) -> bool:
        """No hand is at work in the tray, and what shows there can be counted."""
        seen = self._seen
        return seen is not None and seen.doubt is None and (not seen.has_hand or self.has_a_resting_hand)

    @property
    def stays_heaped(self) -> bool:
        """There has been time to spread the counters out, and the camera is still unsure of its count."""
        seen = self._seen
        is_heaped = seen is not None and seen.doubt is Doubt.HEAPED and not seen.has_hand
        return is_heaped and self.seconds_unchanged >= SPREADING_SECONDS

    @property
    def trouble(self) -> str:
        """What to do so that every counter can be seen."""
        if self.count and self.has_a_resting_hand:
            return _("Move your hand away, so that I can see")
        if self._seen is None or self._seen.has_hand or self._seen.doubt is None:
            return ""
        if self._seen.doubt is Doubt.DARK:
            return view_remedy(Activity.DARK)
        return _asking_if_any_hide(1) if self.count == 1 else _("Spread them out")  # one cannot be spread out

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


class Verdict(Enum):
    RIGHT = auto()
    WRONG = auto()
    SEEMS_SHORT = auto()
    """Too few show, but the tray may hold more. Spreading them out would show those."""
    STILL_SEEMS_SHORT = auto()
    """There has been time for that, and it has not settled the matter."""


class CheckedTray(Tray):
    """Judges the count against the number that is due. It calls none too few while the tray may hold more."""

    def __init__(self, clock: Callable[[], float]) -> None:
        super().__init__(clock)
        self.must_be_emptied = False
        """Counters lay in it when counting broke off, and the new count leaves them out."""
        self._was_interrupted = False
        """Counting broke off for a while, so the camera may not have seen all that was put in."""
        self._expect(0)

    def _expect(self, due: int) -> None:
        self.due, self._changed_at = due, self._clock()
        self.lay_before = self.count
        """The count when the player was told how many are due."""
        self.verdict: Verdict | None = None
        self.judged = 0
        """The count that the verdict is about."""
        self.was_right_first_time: bool | None = None
        """None while the camera cannot tell."""
        self._judged_at = self._clock()

    def see(self, seen: SeenCounters) -> None:
        super().see(seen)
        self.must_be_emptied &= not self.count

    def break_off(self) -> None:
        """The camera has stopped counting, for the moment."""
        self.must_be_emptied |= self.count > 0
        self._was_interrupted = True
        self.start_counting()

    def is_right(self, due: int) -> bool:
        """Say whether this number was counted rightly. That stays so while the counters are taken out again."""
        return self.verdict is Verdict.RIGHT and due == self.due

    @property
    def trouble(self) -> str:
        """As for any tray, but a hand is no trouble once enough counters show."""
        return "" if self.is_settled and self.count >= self.due > 0 else super().trouble

    def _verdict_now(self) -> Verdict:
        if self.count == self.due:
            return Verdict.RIGHT
        if self.count > self.due or not (self.may_hold_more or self._was_interrupted):
            return Verdict.WRONG
        if self.count != self.judged or self.verdict is Verdict.WRONG:
            return Verdict.SEEMS_SHORT
        is_waiting = self.verdict is Verdict.SEEMS_SHORT and self._clock() - self._judged_at < SPREADING_SECONDS
        return Verdict.SEEMS_SHORT if is_waiting else Verdict.STILL_SEEMS_SHORT

    def judge(self, due: int, patience: float) -> None:
        """Take the count as an answer, once it has lain unchanged for `patience` seconds."""
        if due != self.due:  # the throw has been put right, so what went before was no slip
            self._expect(due)
        if not (self.count and self.is_settled) or (self.is_right(due) and self.count <= due):
            return
        if self.verdict is Verdict.RIGHT:  # more have come since
            self.verdict = None
        if self.seconds_unchanged < patience or (self.count < due and self.has_a_resting_hand):
            return
        verdict = self._verdict_now()
        if verdict is self.verdict and self.count == self.judged:
            return
        if verdict is Verdict.WRONG:
            self.was_right_first_time = False
        elif verdict is Verdict.RIGHT and not self.judged and self.was_right_first_time is None:
            self.was_right_first_time = True
        self.verdict, self.judged, self._judged_at = verdict, self.count, self._clock()

    @property
    def remark(self) -> str:
        """What to say of a count that is not the right one."""
        count = self.judged
        if self.verdict in (None, Verdict.RIGHT) or not self.count:
            return ""
        if self.verdict is Verdict.SEEMS_SHORT:
            return _asking_if_any_hide(count)
        if self.verdict is Verdict.STILL_SEEMS_SHORT:
            return ngettext("If none is hiding, one more!", "If none is hiding, {count} more!", self.due - count)
        if count < self.due:
            mend = ngettext("One more!", "{count} more!", self.due - count)
        else:
            mend = ngettext("Take one back", "Take {count} back", count - self.due)
        return sentences(_("That's {count}", count=count), mend)

    def to_json(self) -> Json:
        """Return what must outlast a restart, or nothing while the tray has not been used."""
        has_counters, is_right = self.must_be_emptied or self.count > 0, self.verdict is Verdict.RIGHT
        if not (has_counters or is_right or self.was_right_first_time is not None):
            return {}
        return {"due": self.due, "right": is_right, "first time": self.was_right_first_time, "lying": has_counters}

    def restore(self, stored: Any) -> None:
        """Carry on with a turn that a restart broke off."""
        self._was_interrupted = True
        if isinstance(stored, dict):
            self.due, self.was_right_first_time = stored.get("due", 0), stored.get("first time")
            self.verdict = Verdict.RIGHT if stored.get("right") else None
            self.must_be_emptied = bool(stored.get("lying"))

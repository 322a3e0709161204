"""Decides what is worth saying aloud, and when."""

from device.flows.screens import TurnView
from device.flows.view import View

REMINDER_GAPS = (30, 60, 120, 240, 480)  # seconds of silence before each reminder; then the table has surely gone


class Narrator:
    def __init__(self) -> None:
        self._said: View | None = None
        self._repeats, self._pressed_since = 0, False
        self._spoke_at, self._reminders = 0.0, 0

    def note_press(self) -> None:
        self._pressed_since = True

    def speech(self, view: View, repeats: int, now: float) -> str:
        """Return what to say now, if anything. `repeats` rises whenever somebody asks to hear it again."""
        is_asked_for = self._said is not None and repeats != self._repeats
        if not (is_asked_for or self._is_news(view)):
            return self._reminder(view, now)
        self._said, self._repeats, self._pressed_since = view, repeats, False
        self._spoke_at, self._reminders = now, 0
        return view.in_full if is_asked_for else view.spoken

    def _is_news(self, view: View) -> bool:
        if (said := self._said) is None:
            return True
        # A hint that goes away is no reason to say the rest again.
        has_lost_a_hint = view.instruction == said.instruction and view.note != said.note and view.note in said.note
        return view.spoken != said.spoken and (self._pressed_since or not has_lost_a_hint)

    def _reminder(self, view: View, now: float) -> str:
        if not isinstance(view, TurnView) or not view.reminder or self._reminders >= len(REMINDER_GAPS):
            return ""
        if now - self._spoke_at < REMINDER_GAPS[self._reminders]:
            return ""
        self._spoke_at, self._reminders = now, self._reminders + 1
        return view.reminder

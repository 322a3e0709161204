"""The date. A Pi with no network loses all the time that it is off, so its own may be wrong."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple

from device.clocks import Clock
from device.storage.memory import Memory, Stored

LONG_GAP = timedelta(hours=3)  # longer than any lunch, and shorter than a night
LAST_TOLD = Stored("device time last told", str(datetime.min), lambda stored: str(datetime.fromisoformat(stored)))


class WallClock(NamedTuple):
    now: Callable[[], datetime]
    is_right: Callable[[], bool]


class Calendar:
    """Once told the time, it corrects the system's clock by the difference. It never starts earlier than that."""

    def __init__(self, memory: Memory, wall_clock: WallClock, clock: Clock) -> None:
        self._memory, self._wall_clock, self._clock = memory, wall_clock, clock
        self._slow_by = max(datetime.fromisoformat(memory.get(LAST_TOLD)) - wall_clock.now(), timedelta())
        self._was_told = False
        self.note_play()

    @property
    def is_sure(self) -> bool:
        return self._was_told or self._wall_clock.is_right()

    def today(self) -> str:
        slow_by = timedelta() if self._wall_clock.is_right() else self._slow_by
        return str((self._wall_clock.now() + slow_by).date())

    def set(self, now: datetime) -> None:
        self._slow_by = now - self._wall_clock.now()
        self._was_told = True
        self._memory.set(LAST_TOLD, str(now))

    def note_play(self) -> None:
        self._played_at = self._clock(), self._wall_clock.now()

    def has_been_a_long_gap(self) -> bool:
        """Both clocks are asked, since the steady one stops while a laptop sleeps."""
        seconds, time = self._played_at
        return max(timedelta(seconds=self._clock() - seconds), self._wall_clock.now() - time) > LONG_GAP

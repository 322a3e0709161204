"""Playing to the clock. Time counts only while the game is on the table and the device is on."""

import math

from device.wording import _, ngettext

STORED_STEP_SECONDS = 10  # the time played is stored in steps of this, which divide a minute evenly


class GameClock:
    def __init__(self, minutes: int, seconds_played: float, now: float) -> None:
        """With no minutes, the game has no limit."""
        self._limit, self._played, self._now = 60 * minutes, seconds_played, now

    def tick(self, now: float, is_running: bool) -> None:
        if is_running:
            self._played = min(self._played + (now - self._now), self._limit)
        self._now = now

    @property
    def is_up(self) -> bool:
        return 0 < self._limit <= self._played

    @property
    def seconds_to_store(self) -> int:
        return int(self._played // STORED_STEP_SECONDS) * STORED_STEP_SECONDS

    @property
    def in_words(self) -> str:
        if not self._limit:
            return ""
        if self.is_up:
            return _("Last round")
        return ngettext("{count} minute left", "{count} minutes left", math.ceil((self._limit - self._played) / 60))

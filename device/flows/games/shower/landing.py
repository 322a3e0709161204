"""Follows one shower from the countdown until there is a score to offer."""

import itertools
import math

from device.flows.games.shower.score_sheet import ScoreSheet
from device.flows.games.shower.scoring import Scoring
from device.sight.messages import SeenMarbles
from rules import MeteorShower
from vision.watching.view import Activity

COUNT_FROM, SECONDS_A_COUNT = 3, 0.9
PATIENCE_SECONDS, ARM_PATIENCE_SECONDS = 3.5, 10.0
"""How long the table must be still before a score is offered with marbles missing, and how long under an arm."""
_attempts = itertools.count(1)  # one count for all games, since the camera reads once for each number


class Landing:
    def __init__(self, game: MeteorShower, lay_before: int) -> None:
        """`lay_before` is how many marbles are thought to lie there already. A still table at "Go" corrects it."""
        self._game, self._lay_before = game, lay_before
        self.go_at: float | None = None
        self.attempt = 0
        """Zero until "Go"."""
        self.at_once = False
        self.is_resumed = False
        """The marbles landed earlier, and their picture was not kept."""
        self.sheet: ScoreSheet | None = None
        self._latest: SeenMarbles | None = None
        self._provisional = False

    @property
    def marbles_seen(self) -> int:
        return len(self._latest.reading.marbles) if self._latest else 0

    @property
    def _arrived(self) -> int:
        return self.marbles_seen - self._lay_before

    @property
    def has_landed(self) -> bool:
        return self.is_resumed or self.is_final

    @property
    def is_final(self) -> bool:
        """A score offered with most marbles missing is withdrawn if more arrive, unless somebody has amended it."""
        return self.sheet is not None and (not self._provisional or self.sheet.amended)

    def count_down(self, now: float) -> None:
        self.go_at = now + COUNT_FROM * SECONDS_A_COUNT

    def count(self, now: float) -> int:
        return min(max(math.ceil(((self.go_at or 0) - now) / SECONDS_A_COUNT), 1), COUNT_FROM)

    def look_again(self) -> None:
        self.attempt, self.at_once, self.sheet, self._latest = next(_attempts), True, None, None

    def resume(self) -> None:
        self.go_at, self.attempt, self.is_resumed = 0.0, next(_attempts), True

    def bring_back(self, sheet: ScoreSheet, now: float) -> None:
        self.go_at, self.attempt, self.sheet = now, next(_attempts), sheet
        self.follow(self._game)

    def follow(self, game: MeteorShower) -> None:
        """Score by a game that has been recounted, or whose players have changed."""
        self._game = game
        if self.sheet:
            self.sheet.show(Scoring.of(game, self.sheet.scoring.reading, self.sheet.scoring.snapshot))

    def see(self, seen: SeenMarbles) -> None:
        if not self.attempt or seen.attempt != self.attempt or self.is_final:
            return
        if self.sheet and len(seen.reading.marbles) <= len(self.sheet.scoring.reading.marbles):
            return
        self._latest, self.sheet, self._provisional = seen, None, False
        if seen.still_since < (self.go_at or 0):
            self._lay_before = min(self.marbles_seen, sum(self._game.table))
        scoring = Scoring.of(self._game, seen.reading, seen.snapshot)
        if self.at_once or not scoring.reading.missing:
            self._offer(scoring)

    def tick(self, now: float, activity: Activity) -> None:
        if self.go_at is not None and now >= self.go_at and not self.attempt:
            self.attempt = next(_attempts)
        if (latest := self._latest) is None or self.sheet or activity is Activity.READING:
            return
        patience = ARM_PATIENCE_SECONDS if activity is Activity.HAND else PATIENCE_SECONDS
        if now - latest.still_since >= patience and self._arrived > 0:
            self._offer(Scoring.of(self._game, latest.reading, latest.snapshot))

    def _offer(self, scoring: Scoring) -> None:
        self._provisional = bool(scoring.reading.missing) and 2 * self._arrived < sum(self._game.rolls)
        self.sheet, self.at_once = ScoreSheet(scoring), False

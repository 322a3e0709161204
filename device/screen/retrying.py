"""The device's own screen, which may come late, fail or be absent. Play goes on meanwhile, on whatever is left."""

import logging
from collections.abc import Callable, Sequence

import pygame

from device.clocks import Clock
from device.problem import Problem
from device.screen.displays import Display
from device.wording import _

Way = Callable[[], Display]
FIRST_RETRY_SECONDS = 1.0
LONGEST_RETRY_SECONDS = 15.0  # so that a screen that is plugged in late soon lights
log = logging.getLogger(__name__)


class RetryingDisplay(Display):
    """Uses the first of some ways that opens, or else draws off screen, and keeps trying the better ones."""

    def __init__(self, ways: Sequence[Way], clock: Clock) -> None:
        self._ways, self._clock = ways, clock
        self._pause, self._retry_at = FIRST_RETRY_SECONDS, 0.0
        self._use(Display(), len(ways))
        self._try_better_ways()

    def _use(self, display: Display, rank: int) -> None:
        self._display, self._rank = display, rank
        self.surface, self.animates, self.is_dark = display.surface, display.animates, rank == len(self._ways)

    def _try_better_ways(self) -> None:
        for rank, way in enumerate(self._ways[: self._rank]):
            try:
                better = way()
            except Problem as problem:
                if rank == 0:
                    self._note(problem)
            else:
                self._display.close()
                self._use(better, rank)
                self.why_not = self.why_not if rank else ""
                break
        self._retry_at, self._pause = self._clock() + self._pause, min(2 * self._pause, LONGEST_RETRY_SECONDS)

    def _note(self, problem: Problem) -> None:
        if str(problem) != self.why_not:
            log.warning("%s", problem)
        self.why_not = str(problem)

    def _lose(self, problem: Problem) -> None:
        self._note(problem)
        self._display.close()
        self._use(Display(), len(self._ways))
        self._pause = FIRST_RETRY_SECONDS
        self._try_better_ways()

    @property
    def warning(self) -> str:
        if self.is_dark:
            return _("I have no screen. The buttons and the phone page still work")
        return _("The usual screen did not open, so touch and keys may not work") if self._rank else ""

    def show(self) -> None:
        try:
            self._display.show()
        except Problem as problem:
            self._lose(problem)

    def events(self) -> list[pygame.event.Event]:
        if self._rank and self._clock() >= self._retry_at:
            self._try_better_ways()
        events = self._display.events()
        self.surface = self._display.surface
        return events

    def point(self, position: tuple[float, float]) -> tuple[float, float]:
        return self._display.point(position)

    def touched(self, x: float, y: float) -> tuple[float, float]:
        return self._display.touched(x, y)

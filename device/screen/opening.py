"""Chooses where the picture goes: a window, a screen through KMSDRM, or a framebuffer."""

import logging
import math
import os
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import pygame

from device.clocks import Clock
from device.problem import Problem
from device.screen.displays import USUAL_SIZE, Display, SdlDisplay, Size
from device.screen.framebuffer import Framebuffer
from device.settings.declared import Settings
from device.wording import _

WITH_VIRTUAL_TABLE = (1250, 480)  # pixels, which leaves the usual size for the game
LARGEST_MODE = (1920, 1080)  # a 4K screen would take five times as long to draw
FIRST_RETRY_SECONDS = 1.0
LONGEST_RETRY_SECONDS = 15.0  # so that a screen that is plugged in late soon lights
NO_DISPLAY = """There is no display to open the game on. Without one, Umpire can:
  umpire play --headless --web 127.0.0.1:8080    be played in a browser
  umpire gallery DIR                             save every screen as a picture
  umpire read dice PICTURE...                    read photographs (or: read marbles)
  umpire watch VIDEO                             list the throws in a video
  umpire replay RECORD...                        check a game's record"""
NO_KMS = (
    "the screen cannot be opened through KMSDRM ({why}). Check that it is connected, that no desktop is "
    "running, that this user is in the video and render groups, and that python3-pygame, "
    "libegl1, libgles2 and libgl1-mesa-dri come from apt"
)
log = logging.getLogger(__name__)


class NoDisplay(Problem):
    pass


class RetryingDisplay(Display):
    """The device's own screen, which may come late, fail or be absent. Play goes on meanwhile.

    It uses the first display that opens, or else draws off screen, and keeps trying the ones before that.
    """

    def __init__(self, openers: Sequence[Callable[[], Display]], clock: Clock) -> None:
        self._openers, self._clock, self._display = openers, clock, Display()
        self._start_again()

    def _start_again(self) -> None:
        self._use(Display(), rank=len(self._openers))
        self._pause = FIRST_RETRY_SECONDS
        self._try_better_ones()

    def _use(self, display: Display, rank: int) -> None:
        self._display.close()
        self._display, self._rank = display, rank
        self.surface, self.animates, self.is_dark = display.surface, display.animates, rank == len(self._openers)
        if rank == 0:
            self.why_not = ""

    def _try_better_ones(self) -> None:
        for rank, opener in enumerate(self._openers[: self._rank]):
            try:
                self._use(opener(), rank)
                break
            except Problem as problem:
                if rank == 0:
                    self._note(problem)
        self._retry_at = self._clock() + self._pause
        self._pause = min(2 * self._pause, LONGEST_RETRY_SECONDS)

    def _note(self, problem: Problem) -> None:
        if str(problem) != self.why_not:
            log.warning("%s", problem)
        self.why_not = str(problem)

    @property
    def warning(self) -> str:
        if self.is_dark:
            return _("I have no screen. The buttons and the phone page still work")
        return _("The usual screen did not open, so touch and keys may not work") if self._rank else ""

    def show(self) -> None:
        try:
            self._display.show()
        except Problem as problem:
            self._note(problem)
            self._start_again()

    def events(self) -> list[pygame.event.Event]:
        if self._rank and self._clock() >= self._retry_at:
            self._try_better_ones()
        events = self._display.events()
        self.surface = self._display.surface  # a change of size makes a new one
        return events

    def point(self, position: tuple[float, float]) -> tuple[float, float]:
        return self._display.point(position)

    def touched(self, x: float, y: float) -> tuple[float, float]:
        return self._display.touched(x, y)


def _mode() -> Size:
    """Return the screen's own size, or for a larger one than full HD the largest mode that it offers up to that."""
    own = pygame.display.get_desktop_sizes()[0]
    most_pixels = math.prod(LARGEST_MODE)
    if math.prod(own) <= most_pixels:
        return own
    return next((mode for mode in pygame.display.list_modes() if math.prod(mode) <= most_pixels), own)


def _kms(settings: Settings) -> Display:
    # Without the second setting the screen can stay black, with no error.
    os.environ.update(SDL_VIDEODRIVER="kmsdrm", SDL_RENDER_DRIVER="opengles2")
    try:
        pygame.display.init()
        display = SdlDisplay(_mode(), pygame.FULLSCREEN, settings.rotation)
    except pygame.error as error:
        pygame.display.quit()
        raise Problem(NO_KMS.format(why=error)) from error
    pygame.mouse.set_visible(False)
    return display


def _window(settings: Settings, size: Size) -> Display:
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplay(NO_DISPLAY) from error
    # With nothing to draw on, SDL quietly picks a driver that shows nothing.
    if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
        raise NoDisplay(NO_DISPLAY)
    return SdlDisplay(size, pygame.RESIZABLE, settings.rotation)


def open_display(settings: Settings, on_console: bool, virtual_table: bool, clock: Clock = time.monotonic) -> Display:
    """`on_console` says that a screen is expected even though no desktop is running."""
    driver = os.environ.get("SDL_VIDEODRIVER", "").lower()
    desktop = sys.platform != "linux" or driver or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    kms, any_framebuffer = partial(_kms, settings), partial(Framebuffer, replace(settings, framebuffer=""))
    if settings.screen == "none":
        return Display()
    # A wrong setting must not leave the device dark, so the other ways are tried after it.
    if settings.screen == "framebuffer":
        return RetryingDisplay([partial(Framebuffer, settings), kms, any_framebuffer], clock)
    if settings.screen == "kms" or driver == "kmsdrm" or (on_console and not desktop):
        return RetryingDisplay([kms, any_framebuffer], clock)
    if not desktop:
        raise NoDisplay(NO_DISPLAY)
    return _window(settings, WITH_VIRTUAL_TABLE if virtual_table else USUAL_SIZE)

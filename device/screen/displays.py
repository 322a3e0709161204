"""Where the picture goes: a window, a screen through KMSDRM, a framebuffer, or nowhere."""

import logging
import os
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import Surface

from device.problem import Problem, reason
from device.storage.settings import Settings

Size = tuple[int, int]
USUAL_SIZE, WITH_VIRTUAL_TABLE = (800, 480), (1250, 480)
RGB565 = (0xF800, 0x07E0, 0x001F, 0)
XRGB = (0xFF0000, 0x00FF00, 0x0000FF, 0)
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


class Display:
    """Draws off screen. The others turn the picture themselves, since the kernel turns only its own console."""

    animates = False

    def __init__(self, size: Size = USUAL_SIZE, rotation: int = 0) -> None:
        self._rotation = rotation
        self._resize(size)

    def _resize(self, size: Size) -> None:
        self._size = size
        self.surface = Surface(size[::-1] if self._rotation % 180 else size, 0, 32, XRGB)

    def _turned(self) -> Surface:
        return pygame.transform.rotate(self.surface, -self._rotation) if self._rotation else self.surface

    def show(self) -> None:
        pass

    def events(self) -> list[pygame.event.Event]:
        return []

    def point(self, position: tuple[float, float]) -> tuple[float, float]:
        """Return the point of the surface that lies under a point of the screen."""
        (x, y), (width, height) = position, self._size
        return {0: (x, y), 90: (y, width - x), 180: (width - x, height - y), 270: (height - y, x)}[self._rotation]


class SdlDisplay(Display):
    animates = True

    def __init__(self, size: Size, flags: int, rotation: int) -> None:
        pygame.display.set_caption("Umpire")
        super().__init__(pygame.display.set_mode(size, flags).get_size(), rotation)

    def show(self) -> None:
        pygame.display.get_surface().blit(self._turned(), (0, 0))
        pygame.display.flip()

    def events(self) -> list[pygame.event.Event]:
        events = pygame.event.get()
        size = tuple(map(max, pygame.display.get_surface().get_size(), (320, 240)))
        if size != self._size:
            self._resize((size[0], size[1]))
        return events


class Framebuffer(Display):
    """An SPI screen, which is too slow for animation."""

    def __init__(self, settings: Settings, root: Path = Path("/")) -> None:
        folders = sorted(root.glob("sys/class/graphics/fb[0-9]*"))
        named = [folder for folder in folders if settings.framebuffer.lower() in (folder / "name").read_text().lower()]
        if not named:
            raise Problem(
                f"no framebuffer has {settings.framebuffer!r} in its name; check the screen's overlay in config.txt"
            )
        width, height = map(int, (named[-1] / "virtual_size").read_text().split(","))
        self._stride, bits = (int((named[-1] / fact).read_text()) for fact in ("stride", "bits_per_pixel"))
        if bits not in (16, 32):
            raise Problem(f"the framebuffer has {bits} bits a pixel; set it to 16 or 32")
        self._device, self._native = (
            root / "dev" / named[-1].name,
            Surface((width, height), 0, bits, RGB565 if bits == 16 else XRGB),
        )
        super().__init__((width, height), settings.rotation)
        self.show()

    def show(self) -> None:
        self._native.blit(self._turned(), (0, 0))
        pixels, pitch = self._native.get_buffer().raw, self._native.get_pitch()
        rows = (
            pixels[start : start + min(pitch, self._stride)].ljust(self._stride, b"\0")
            for start in range(0, len(pixels), pitch)
        )
        try:
            with self._device.open("r+b") as device:
                device.write(b"".join(rows))
        except OSError as error:
            raise Problem(
                f"{self._device} cannot be written: {reason(error)}; add this user to the video group"
            ) from error


def _kms(settings: Settings) -> Display:
    # Without the second setting the screen can stay black, with no error.
    os.environ.update(SDL_VIDEODRIVER="kmsdrm", SDL_RENDER_DRIVER="opengles2")
    try:
        pygame.display.init()
        display = SdlDisplay((0, 0), pygame.FULLSCREEN, settings.rotation)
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


def _first_that_opens(*ways: Callable[[], Display]) -> Display:
    for way in ways:
        try:
            return way()
        except Problem as problem:
            log.warning("%s", problem)
    raise Problem("no screen can be opened")


def open_display(settings: Settings, on_console: bool, virtual_table: bool) -> Display:
    """`on_console` says that a screen is expected even though no desktop is running."""
    driver = os.environ.get("SDL_VIDEODRIVER", "").lower()
    desktop = sys.platform != "linux" or driver or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    kms, any_framebuffer = partial(_kms, settings), partial(Framebuffer, replace(settings, framebuffer=""))
    # A wrong setting must not leave the device dark, so the other ways are tried after it.
    if settings.screen == "framebuffer":
        return _first_that_opens(partial(Framebuffer, settings), kms, any_framebuffer)
    if settings.screen == "kms" or driver == "kmsdrm" or (on_console and not desktop):
        return _first_that_opens(kms, any_framebuffer)
    if not desktop:
        raise NoDisplay(NO_DISPLAY)
    return _window(settings, WITH_VIRTUAL_TABLE if virtual_table else USUAL_SIZE)

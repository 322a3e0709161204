"""A surface to draw on, and the means to show it."""

import pygame
from pygame import Surface

Size = tuple[int, int]
USUAL_SIZE = (800, 480)  # pixels, as on the 7-inch touch screen
SMALLEST_SIZE = (320, 240)  # pixels; the layouts fit no less
XRGB = (0xFF0000, 0x00FF00, 0x0000FF, 0)  # the masks of a 32-bit pixel


class Display:
    """Draws off screen. Subclasses show it, and rotate it themselves, since the kernel rotates only its own console."""

    animates = False
    is_dark = False
    """A screen is expected, and there is none."""
    why_not = ""
    """Why the screen that the settings ask for is not in use."""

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

    def close(self) -> None:
        pass

    @property
    def warning(self) -> str:
        return ""

    def events(self) -> list[pygame.event.Event]:
        return []

    def touched(self, x: float, y: float) -> tuple[float, float]:
        """Return the point of the surface under a finger, whose place is given in shares of the screen."""
        return self.point((x * self._size[0], y * self._size[1]))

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

    def close(self) -> None:
        pygame.display.quit()

    def events(self) -> list[pygame.event.Event]:
        events = pygame.event.get()
        width, height = map(max, pygame.display.get_surface().get_size(), SMALLEST_SIZE)
        if (width, height) != self._size:
            self._resize((width, height))
        return events

"""What keys, clicks and touches mean."""

from dataclasses import dataclass
from enum import Enum, auto

import pygame

from device.buttons.presses import Button
from device.screen.displays import Display
from device.screen.shapes import Point
from device.screen.targets import Drawn, Pick, Spot

KEYS = {
    pygame.K_RETURN: Button.NEXT,
    pygame.K_KP_ENTER: Button.NEXT,
    pygame.K_LEFT: Button.LEFT,
    pygame.K_RIGHT: Button.RIGHT,
    pygame.K_f: Button.FIX,
    pygame.K_BACKSPACE: Button.FIX,
    pygame.K_ESCAPE: Button.FIX,
}
CONSOLE_KEYS = range(pygame.K_F1, pygame.K_F6 + 1)  # with Alt, these switch to a login on any other Linux machine


class Wish(Enum):
    THROW = auto()
    DROP_COUNTER = auto()
    TAKE_COUNTER_BACK = auto()
    SAY_AGAIN = auto()
    RUB_OUT = auto()
    QUIT = auto()
    LOG_IN = auto()
    REDRAW = auto()


VIRTUAL_TABLE_KEYS = {
    pygame.K_SPACE: Wish.THROW,
    pygame.K_t: Wish.THROW,
    pygame.K_c: Wish.DROP_COUNTER,
    pygame.K_x: Wish.TAKE_COUNTER_BACK,
}


@dataclass(frozen=True)
class Touch:
    """A finger on a drawn button. It may tremble on glass as it does on a real one."""

    button: Button


@dataclass(frozen=True)
class Tap:
    """A finger or a click on one of the view's options, or on its photo."""

    target: Pick | Spot
    finger: Point | None


@dataclass(frozen=True)
class Typed:
    letters: str


Meaning = Button | Touch | Tap | Typed | Wish | None


def _pointed_at(point: Point, drawn: Drawn, by_finger: bool) -> Meaning:
    if target := drawn.under(point):
        return Tap(target, point if by_finger else None)
    if button := next((button for rect, button in drawn.targets if rect.collidepoint(point)), None):
        return Touch(button) if by_finger else button
    if drawn.words and drawn.words.collidepoint(point):
        return Wish.SAY_AGAIN
    return Wish.THROW if drawn.virtual_table and drawn.virtual_table.collidepoint(point) else None


def meaning(event: pygame.event.Event, display: Display, drawn: Drawn, is_typing: bool = False) -> Meaning:
    if is_typing and event.type == pygame.TEXTINPUT:
        return Typed(event.text)
    if (
        is_typing
        and event.type == pygame.KEYDOWN
        and event.key in (pygame.K_f, pygame.K_BACKSPACE, *VIRTUAL_TABLE_KEYS)
    ):
        return Wish.RUB_OUT if event.key == pygame.K_BACKSPACE else None
    if event.type == pygame.KEYDOWN and event.key in CONSOLE_KEYS and event.mod & pygame.KMOD_ALT:
        return Wish.LOG_IN
    if event.type == pygame.KEYDOWN:
        return VIRTUAL_TABLE_KEYS.get(event.key) or KEYS.get(event.key)
    # Without a desktop SDL reports only the finger. With one it makes up a click as well, which must not count twice.
    if event.type == pygame.FINGERDOWN:
        return _pointed_at(display.touched(event.x, event.y), drawn, by_finger=True)
    if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT and not event.dict.get("touch"):
        return _pointed_at(display.point(event.pos), drawn, by_finger=False)
    return {pygame.QUIT: Wish.QUIT, pygame.WINDOWEXPOSED: Wish.REDRAW}.get(event.type)

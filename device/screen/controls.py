"""What was drawn where, and so what keys, clicks and touches mean."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

import pygame
from pygame import Rect

from device.buttons.presses import Button
from device.flows.view import Photo
from device.screen.canvas import TextLine
from device.screen.displays import Display
from device.screen.photo import place_in_photo
from device.screen.shapes import Point


class Wish(Enum):
    """An input that is none of the four buttons."""

    THROW = auto()
    DROP_COUNTER = auto()
    TAKE_COUNTER_BACK = auto()
    SAY_AGAIN = auto()
    RUB_OUT = auto()
    QUIT = auto()
    LOG_IN = auto()
    REDRAW = auto()


KEYS: dict[int, Button | Wish] = {
    pygame.K_RETURN: Button.NEXT,
    pygame.K_KP_ENTER: Button.NEXT,
    pygame.K_LEFT: Button.LEFT,
    pygame.K_RIGHT: Button.RIGHT,
    pygame.K_ESCAPE: Button.FIX,
}
KEYS_WHILE_TYPING: dict[int, Button | Wish] = KEYS | {pygame.K_BACKSPACE: Wish.RUB_OUT}
KEYS_OTHERWISE: dict[int, Button | Wish] = KEYS | {
    pygame.K_BACKSPACE: Button.FIX,
    pygame.K_f: Button.FIX,
    pygame.K_SPACE: Wish.THROW,
    pygame.K_t: Wish.THROW,
    pygame.K_c: Wish.DROP_COUNTER,
    pygame.K_x: Wish.TAKE_COUNTER_BACK,
}
CONSOLE_KEYS = range(pygame.K_F1, pygame.K_F6 + 1)  # with Alt, these switch to a login on any other Linux machine


class Pick(NamedTuple):
    """A tap on one of the view's options."""

    option: int
    only_points: bool = False
    """The option is marked and not chosen, as when a list's page is turned."""


class Spot(NamedTuple):
    """A place on the view's photo, in the photo's own pixels."""

    x: float
    y: float


class Tap(NamedTuple):
    """A click, or a finger with its place."""

    target: Pick | Spot
    finger: Point | None


class Touch(NamedTuple):
    """A finger on a drawn button. It may tremble on glass as it does on a real one."""

    button: Button


class Typed(NamedTuple):
    letters: str


Meaning = Button | Touch | Tap | Typed | Wish | None


@dataclass
class Drawn:
    buttons: list[tuple[Rect, Button]] = field(default_factory=list)
    options: list[tuple[Rect, Pick]] = field(default_factory=list)
    photo: tuple[Photo, Rect] | None = None
    wishes: list[tuple[Rect, Wish]] = field(default_factory=list)
    lettered: list[TextLine] = field(default_factory=list)

    def meaning_at(self, point: Point, by_finger: bool) -> Meaning:
        finger = point if by_finger else None
        if self.photo and (place := place_in_photo(*self.photo, point)):
            return Tap(Spot(*place), finger)
        if pick := next((pick for rect, pick in self.options if rect.collidepoint(point)), None):
            return Tap(pick, finger)
        if button := next((button for rect, button in self.buttons if rect.collidepoint(point)), None):
            return Touch(button) if by_finger else button
        return next((wish for rect, wish in self.wishes if rect.collidepoint(point)), None)


def meaning(event: pygame.event.Event, display: Display, drawn: Drawn, is_typing: bool = False) -> Meaning:
    match event.type:
        case pygame.TEXTINPUT if is_typing:
            return Typed(event.text)
        case pygame.KEYDOWN if event.key in CONSOLE_KEYS and event.mod & pygame.KMOD_ALT:
            return Wish.LOG_IN
        case pygame.KEYDOWN:
            return (KEYS_WHILE_TYPING if is_typing else KEYS_OTHERWISE).get(event.key)
        case pygame.FINGERDOWN:
            return drawn.meaning_at(display.touched(event.x, event.y), by_finger=True)
        # On a desktop SDL makes up a click for each finger, which must not count as well.
        case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT and not event.dict.get("touch"):
            return drawn.meaning_at(display.point(event.pos), by_finger=False)
    return {pygame.QUIT: Wish.QUIT, pygame.WINDOWEXPOSED: Wish.REDRAW}.get(event.type)

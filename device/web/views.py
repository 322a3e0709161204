"""Turns views into what the page draws. The page holds no game logic and no wording of its own."""

from dataclasses import asdict
from typing import Any

import cv2
import numpy as np
import pygame

from device.files.pictures import encoded
from device.flows.view import Paint, Photo, Pile, Seat, Standing, Token, TurnedCard, View
from device.screen import theme
from device.screen.canvas import Canvas
from device.screen.photo import draw_photo
from device.wording import _, card_word, colour_word, symbol_of

PICTURE_SIZE = (960, 640)
PLAIN_FIELDS = (
    "title", "instruction", "note", "options", "chosen", "choice", "next_means", "arrows_mean", "fix_means",
    "celebrating", "can_throw", "leads_on", "spoken",
)  # fmt: skip


def scored_photo(view: View) -> Photo | None:
    """Return the kept picture of a shower. No other picture from the camera is ever served."""
    return view.feature if isinstance(view.feature, Photo) and view.feature.dots and not view.feature.live else None


def as_jpeg(photo: Photo) -> bytes:
    surface = pygame.Surface(PICTURE_SIZE)
    surface.fill(theme.PAPER)
    draw_photo(Canvas(surface), photo, surface.get_rect())
    pixels = pygame.surfarray.array3d(surface).swapaxes(0, 1)
    return encoded(np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR), np.uint8))


def _token(token: Token) -> dict[str, Any]:
    label = ""
    if isinstance(token, Paint) and token.colour:
        label = colour_word(token.colour)
    elif isinstance(token, TurnedCard) and token.card:
        label = card_word(token.card)
    elif isinstance(token, Pile):
        label = _("Pile: {count}", count=token.count)
    return {"kind": type(token).__name__, "label": label, **asdict(token)}


def _seat(seat: Seat) -> dict[str, Any]:
    label = {Standing.OUT: _("Out"), Standing.RESTING: _("Resting")}.get(seat.standing, "")
    symbol = symbol_of(seat.name)
    return {**vars(seat), "label": label, "symbol": symbol}


def view_json(view: View) -> dict[str, Any]:
    return {
        **{name: getattr(view, name) for name in PLAIN_FIELDS},
        "tokens": [_token(token) for token in view.tokens if not isinstance(token, Photo)],
        "seats": [_seat(seat) for seat in view.seats],
    }

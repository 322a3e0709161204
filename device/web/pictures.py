"""Names the pictures in views, and draws each when it is first asked for, as the device's own screen would."""

import secrets
from collections import OrderedDict
from dataclasses import dataclass

import cv2
import numpy as np
import pygame

from device.flows.view import Photo, Token
from device.screen import tokens
from device.screen.canvas import Canvas
from device.screen.photo import draw_photo, place_in_photo
from device.screen.theme import THEMES
from device.settings.file import SettingsFile
from vision.pictures import as_jpeg

FRAME = pygame.Rect(0, 0, 880, 660)  # in which a photo is drawn for the page
TOKEN_HEIGHT = 256  # pixels
TOKENS_KEPT = 200
PHOTOS_KEPT = 6  # few, since each holds a whole frame in memory


@dataclass
class _Picture:
    token: Token
    is_feature: bool
    name: str
    drawn: bytes = b""


class _Shelf:
    def __init__(self, most: int) -> None:
        self._most, self.pictures = most, OrderedDict[object, _Picture]()

    def name(self, key: object, token: Token, is_feature: bool) -> str:
        if key not in self.pictures:
            self.pictures[key] = _Picture(token, is_feature, secrets.token_hex(6))
        self.pictures.move_to_end(key)
        if len(self.pictures) > self._most:
            self.pictures.popitem(last=False)
        return self.pictures[key].name


def touched(photo: Photo, across: float, down: float) -> tuple[float, float] | None:
    """Return the photo's own pixel at so many shares of the picture that was served."""
    return place_in_photo(photo, FRAME, (across * FRAME.width, down * FRAME.height))


class Pictures:
    """A name always means the same picture, so browsers keep them."""

    def __init__(self, settings: SettingsFile) -> None:
        self._settings = settings
        self._tokens, self._photos = _Shelf(TOKENS_KEPT), _Shelf(PHOTOS_KEPT)

    def name(self, token: Token, is_feature: bool = False) -> str:
        shelf, now = self._photos if isinstance(token, Photo) else self._tokens, self._settings.now
        return shelf.name((token, is_feature, now.theme, now.language), token, is_feature)

    def file(self, name: str) -> tuple[bytes, str] | None:
        """Return a picture with its media type."""
        known = (*self._photos.pictures.values(), *self._tokens.pictures.values())
        if (picture := next((picture for picture in known if picture.name == name), None)) is None:
            return None
        picture.drawn = picture.drawn or self._draw(picture)
        return picture.drawn, "image/jpeg" if picture.is_feature else "image/png"

    def _draw(self, picture: _Picture) -> bytes:
        theme = THEMES[self._settings.now.theme]
        if not (picture.is_feature and isinstance(picture.token, Photo)):
            return tokens.as_png(picture.token, TOKEN_HEIGHT, theme)
        surface = pygame.Surface(FRAME.size)
        surface.fill(theme.cloth)
        draw_photo(Canvas(surface, theme), picture.token, FRAME)
        pixels = pygame.surfarray.array3d(surface).swapaxes(0, 1)
        return as_jpeg(np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR), np.uint8))

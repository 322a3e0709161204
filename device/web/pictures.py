"""Names the pictures in views, and draws each when it is first asked for, as the device's own screen would."""

import io
import secrets
from functools import cached_property, lru_cache
from weakref import WeakValueDictionary

import pygame

from device.flows.view import Photo, Token
from device.limits import MOST_TABLES
from device.screen import tokens
from device.screen.canvas import Canvas
from device.screen.photo import draw_photo, place_in_photo
from device.screen.theme import Theme, theme_for
from device.settings.file import SettingsFile

FRAME = pygame.Rect(0, 0, 880, 660)  # a photo is drawn for the page in a rectangle of this size
TOKEN_HEIGHT = 256  # pixels
TOKENS_KEPT = 200
PHOTOS_KEPT = 2 * MOST_TABLES  # a die and a tray at each; no more, since each holds a whole frame in memory


class _Picture:
    def __init__(self, token: Token, is_large: bool, theme: Theme) -> None:
        self.name = secrets.token_hex(6)
        self._token, self._is_large, self._theme = token, is_large, theme

    @cached_property
    def file(self) -> tuple[bytes, str]:
        if not (self._is_large and isinstance(self._token, Photo)):
            size = TOKEN_HEIGHT * tokens.aspect(self._token), TOKEN_HEIGHT
            return tokens.as_png([self._token], size, self._theme), "image/png"
        surface = pygame.Surface(FRAME.size)
        surface.fill(self._theme.cloth)
        draw_photo(Canvas(surface, self._theme), self._token, FRAME)
        pygame.image.save(surface, jpeg := io.BytesIO(), "jpg")
        return jpeg.getvalue(), "image/jpeg"


def touched(photo: Photo, across: float, down: float) -> tuple[float, float] | None:
    """Return the photo's own pixel at so many shares of the picture that was served."""
    return place_in_photo(photo, FRAME, (across * FRAME.width, down * FRAME.height))


class Pictures:
    """Gives each picture a name that never means another, so browsers can keep it. Names last while they are cached."""

    def __init__(self, settings: SettingsFile) -> None:
        self._settings, self._by_name = settings, WeakValueDictionary[str, _Picture]()
        self._tokens, self._photos = lru_cache(TOKENS_KEPT)(self._new), lru_cache(PHOTOS_KEPT)(self._new)

    def _new(self, token: Token, is_large: bool, theme: str, drawings: bool, _language: str) -> _Picture:
        picture = _Picture(token, is_large, theme_for(theme, drawings))
        self._by_name[picture.name] = picture
        return picture

    def name(self, token: Token, is_large: bool = False) -> str:
        cache, now = self._photos if isinstance(token, Photo) else self._tokens, self._settings.now
        return cache(token, is_large, now.theme, now.drawings, now.language).name

    def file(self, name: str) -> tuple[bytes, str] | None:
        """Return a picture with its media type."""
        return picture.file if (picture := self._by_name.get(name)) else None

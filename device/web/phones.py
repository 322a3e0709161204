"""The tables as phones see them. Everything here is called on the app's own thread."""

import itertools
import json
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from device.buttons.presses import Button
from device.flows.console import Console, Controls
from device.flows.menus.first_page import console_at
from device.flows.menus.sticker_board import champion_line
from device.flows.room import MOST_TABLES, TABLES, Room
from device.flows.view import Photo, View
from device.web import views
from device.web.organiser import Organiser
from rules import values
from rules.values import Json

ROOM, ORGANISER = "room", "organiser"
FEEDS = (ROOM, ORGANISER, *map(str, TABLES))


ACTIONS = (*(button.value for button in Button), "option", "throw")
MOST_OPTIONS = 9999
PHOTOS_KEPT = 3  # a phone may ask for one just after it has been replaced


@dataclass
class _Screen:
    """What a table's phones were last shown, and the last tap taken from them."""

    view: View | None = None
    revision: str = ""
    tap: object = None
    tapped_at: float = 0


class Phones:
    def __init__(self, room: Room) -> None:
        self._room, self.organiser = room, Organiser(room)
        self._consoles: dict[tuple[int, Controls], Console] = {}
        self._screens = {table: _Screen() for table in TABLES}
        self._photos: dict[str, tuple[Photo, bytes | None]] = {}
        # A tap made before a restart must not match a revision made after it.
        self._revisions = (f"{boot}-{n}" for boot in [secrets.token_hex(4)] for n in itertools.count())

    def _console(self, table: int, controls: Controls = Controls.TOUCH) -> Console:
        """Tablets share one console at each table, and watchers another, on which no menu is ever open."""
        if (table, controls) not in self._consoles:
            self._consoles[table, controls] = console_at(self._room.tables[table], controls)
        return self._consoles[table, controls]

    def _screen(self, table: int) -> _Screen:
        screen, view = self._screens[table], self._console(table).view()
        if view != screen.view:
            screen.view, screen.revision = view, next(self._revisions)
        return screen

    def _view(self, view: View) -> dict[str, Any]:
        name = None
        if photo := views.scored_photo(view):
            name = next((name for name, (known, _) in self._photos.items() if known == photo), None)
            if name is None:
                self._photos = dict(list(self._photos.items())[1 - PHOTOS_KEPT :])
                self._photos[name := next(self._revisions)] = photo, None
        return {**views.view_json(view), "picture": name}

    def picture(self, name: str) -> bytes | None:
        if name not in self._photos:
            return None
        photo, jpeg = self._photos[name]
        self._photos[name] = photo, jpeg or views.as_jpeg(photo)
        return self._photos[name][1]

    def _table_feed(self, table: int) -> Json:
        screen, settings = self._screen(table), self._room.settings.now
        assert screen.view is not None
        voice = {"language": settings.language, "speed": settings.speed, "repeats": self._room.tables[table].repeats}
        return {
            "revision": screen.revision,
            "view": self._view(screen.view),
            "voice": voice,
            "warnings": self._room.warnings,
        }

    def _room_feed(self) -> Json:
        playing = [number for number, table in self._room.tables.items() if table.flow]
        board, last = self._room.afternoons.board(), self._room.afternoons.last()
        return {
            "tables": [self._view(self._console(number, Controls.NONE).view()) for number in playing],
            "stickers": [(person.name, count) for person, count in board.most_common()],
            "champion": champion_line(last) if last and not board else "",
        }

    def feeds(self, wanted: Iterable[str]) -> dict[str, str]:
        makers = {ROOM: self._room_feed, ORGANISER: self.organiser.feed}
        return {name: json.dumps(makers[name]() if name in makers else self._table_feed(int(name))) for name in wanted}

    def tap(self, request: Json) -> bool:
        """Act on a tap, unless it was made on a stale screen or is a finger's repeat."""
        table = values.whole(request.get("table"), "table", 1, MOST_TABLES)
        action = values.one_of(request.get("action"), "action", ACTIONS)
        index = values.whole(request.get("index"), "index", 0, MOST_OPTIONS) if action == "option" else None
        screen, console, now = self._screen(table), self._console(table), self._room.clock()
        repeated = screen.tap == (action, index) and now - screen.tapped_at < self._room.settings.now.repeat_delay
        if repeated:
            screen.tapped_at = now
        if request.get("revision") != screen.revision or repeated:
            return False
        screen.tap, screen.tapped_at, screen.revision = (action, index), now, next(self._revisions)
        if index is not None:
            console.pick(index)
        elif action == "throw":
            console.throw()
        else:
            console.press(Button(action))
        return True

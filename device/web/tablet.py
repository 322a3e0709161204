"""The tablets at one table, as its screen, voice and buttons. They share one console."""

import secrets
from collections.abc import Callable
from functools import partial

from device.buttons.presses import Button
from device.flows.console import Controls
from device.flows.menus.first_page import console_at
from device.flows.narrator import Narrator
from device.flows.room import Room
from device.flows.screens import PhotoView
from device.flows.view import Photo, View
from device.screen.status import camera_state
from device.web.pictures import Pictures, touched
from device.web.privacy import served_view
from device.web.views import view_json
from rules import values
from rules.values import Json

ACTIONS = (*(button.value for button in Button), "option", "throw", "type", "photo", "again")
MOST_OPTIONS = 9999
PLACES = 1000  # a tap on a photo comes in thousandths of its width and height


class Tablet:
    def __init__(self, room: Room, table: int, pictures: Pictures, is_the_camera: bool) -> None:
        self._is_the_camera = is_the_camera
        self._table, self._pictures = room.tables[table], pictures
        self._console, self._narrator = console_at(room, self._table, Controls.TOUCH), Narrator()
        self._view: View | None = None
        self._revision = ""
        """Names what is on the screen. It is random, so that no tap from before a restart can match it."""
        self._speech: Json = {}
        self._last_action, self._tapped_at = "", 0.0

    def _refresh(self) -> View:
        view = served_view(self._console, self._is_the_camera)
        if view != self._view:
            self._view, self._revision = view, secrets.token_hex(4)
        speech = self._narrator.speech(view, self._table.repeats, self._table.room.clock())
        if speech and not self._table.is_deserted:
            self._speech = {"text": speech, "name": secrets.token_hex(4)}
        return view

    def feed(self) -> Json:
        view, camera = self._refresh(), self._table.camera
        return {
            "revision": self._revision,
            "view": view_json(view, self._pictures),
            "speech": self._speech,
            "camera": camera_state(camera) if camera.works and camera.look else "",
        }

    def _touch_photo(self, across: int, down: int) -> None:
        photo = self._view.feature if isinstance(self._view, PhotoView) else None
        if isinstance(photo, Photo) and (pixel := touched(photo, across / PLACES, down / PLACES)):
            self._console.touch_photo(*pixel)

    def _meaning(self, action: str, request: Json) -> Callable[[], None]:
        match action:
            case "option":
                index = values.whole(request.get("index"), "index", 0, MOST_OPTIONS)
                return partial(self._console.pick, index, str(request["text"]) if "text" in request else None)
            case "again":
                return self._console.say_again
            case "throw":
                return self._console.throw
            case "type":
                return partial(self._console.type, str(request.get("text", "")))
            case "photo":
                return partial(self._touch_photo, *(values.whole(request.get(axis), axis, 0, PLACES) for axis in "xy"))
        return partial(self._console.press, Button(action))

    def _is_a_repeat(self, action: str) -> bool:
        """Say whether NEXT comes too soon after a throw or a NEXT. The page itself cannot tell that of two tablets."""
        room = self._table.room
        is_soon = room.clock() - self._tapped_at < room.settings.now.repeat_delay
        return is_soon and action == "next" and self._last_action in ("throw", "next")

    def tap(self, request: Json) -> bool:
        """Act on a tap, unless it was made on a screen that has since changed, or is a repeat."""
        action = values.one_of(request.get("action"), "action", ACTIONS)
        act = self._meaning(action, request)
        self._refresh()
        if request.get("revision") != self._revision or self._is_a_repeat(action):
            return False
        self._last_action, self._tapped_at, self._revision = action, self._table.room.clock(), secrets.token_hex(4)
        self._narrator.note_press()
        act()
        return True

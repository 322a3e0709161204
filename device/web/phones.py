"""All that the page is told, and all that it can do. Everything here is called on the app's own thread."""

import json
from collections.abc import Iterable

from device.flows.menus.first_start import aiming_advice
from device.flows.menus.phone_codes import camera_role
from device.flows.room import Room
from device.limits import MOST_TABLES, TABLES
from device.screen.status import camera_state
from device.sight.messages import LookForPreview
from device.web.big_view import BigView
from device.web.organiser import Organiser
from device.web.pictures import Pictures
from device.web.tablet import Tablet
from rules import values
from rules.values import Json

ROOM = "room"
ORGANISER = "organiser"
CAMERAS = {camera_role(table): table for table in TABLES}
FEEDS = (ROOM, ORGANISER, *map(str, TABLES), *CAMERAS)


class Phones:
    def __init__(self, room: Room) -> None:
        self.room, self.pictures = room, Pictures(room.settings)
        self._big_view = BigView(room, self.pictures)
        self.organiser = Organiser(room, self._big_view.view_of)
        self._tablets: dict[tuple[int, bool], Tablet] = {}

    def _tablet(self, table: int, is_the_camera: bool = False) -> Tablet:
        if (table, is_the_camera) not in self._tablets:
            self._tablets[table, is_the_camera] = Tablet(
                self.room, self.room.tables[table], self.pictures, is_the_camera
            )
        return self._tablets[table, is_the_camera]

    def _camera_feed(self, table: int) -> Json:
        camera = self.room.tables[table].camera
        is_aimed_now = isinstance(camera.look, LookForPreview) and camera.works
        advice = aiming_advice(camera.preview) if is_aimed_now else camera_state(camera)
        return {**self._tablet(table, is_the_camera=True).feed(), "advice": advice}

    def _feed(self, name: str) -> Json:
        now = self.room.settings.now
        settings = {key: getattr(now, key) for key in ("language", "theme", "animations", "speed", "repeat_delay")}
        if name == ROOM:
            return {**self._big_view.feed(), "settings": settings, "warnings": []}
        if name in CAMERAS:
            return {**self._camera_feed(CAMERAS[name]), "settings": settings, "warnings": []}
        feed = self.organiser.feed() if name == ORGANISER else self._tablet(int(name)).feed()
        return {**feed, "settings": settings, "warnings": self.room.warnings}

    def feeds(self, wanted: Iterable[str]) -> dict[str, str]:
        return {name: json.dumps(self._feed(name)) for name in wanted}

    def tap(self, request: Json, table_filmed: int | None = None) -> bool:
        """A phone that is a camera can play only at its own table."""
        table = table_filmed or values.whole(request.get("table"), "table", 1, MOST_TABLES)
        return self._tablet(table, is_the_camera=bool(table_filmed)).tap(request)

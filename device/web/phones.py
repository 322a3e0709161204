"""The feeds, which are all that each kind of page is told, and the taps that come back. It runs on the app's thread."""

import json
from collections.abc import Iterable
from functools import cache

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
CAMERAS = {camera_role(table): table for table in TABLES}  # a camera's role, which also names its feed, to its table
FEEDS = (ROOM, ORGANISER, *map(str, TABLES), *CAMERAS)
PAGE_SETTINGS = ("language", "theme", "drawings", "animations", "speed", "repeat_delay")


class Phones:
    def __init__(self, room: Room) -> None:
        self.room, self.pictures = room, Pictures(room.settings)
        self._big_view = BigView(room, self.pictures)
        self.organiser = Organiser(room, self._big_view.view_of)
        self._tablet = cache(lambda table: Tablet(room, table, self.pictures, is_the_camera=False))
        self._filming_phone = cache(lambda table: Tablet(room, table, self.pictures, is_the_camera=True))

    def _camera_feed(self, table: int) -> Json:
        camera = self.room.tables[table].camera
        is_being_aimed = isinstance(camera.look, LookForPreview) and camera.works
        advice = aiming_advice(camera.preview) if is_being_aimed else camera_state(camera)
        return {**self._filming_phone(table).feed(), "advice": advice}

    def _feed(self, name: str) -> Json:
        room, warnings = self.room, []
        if name == ROOM:
            feed = self._big_view.feed()
        elif name in CAMERAS:
            feed = self._camera_feed(CAMERAS[name])
        else:
            feed = self.organiser.feed() if name == ORGANISER else self._tablet(int(name)).feed()
            warnings = room.warnings  # only those with the code to play see these
        settings = {key: getattr(room.settings.now, key) for key in PAGE_SETTINGS}
        return {**feed, "settings": settings, "warnings": warnings}

    def feeds(self, wanted: Iterable[str]) -> dict[str, str]:
        return {name: json.dumps(self._feed(name)) for name in wanted}

    def tap(self, request: Json, table_filmed: int | None = None) -> bool:
        """Act on a tap, and say whether it counted. A phone that is a camera can play only at its own table."""
        if table_filmed:
            return self._filming_phone(table_filmed).tap(request)
        return self._tablet(values.whole(request.get("table"), "table", 1, MOST_TABLES)).tap(request)

"""All that the page is told, and all that it can do. Everything here is called on the app's own thread."""

import json
from collections.abc import Iterable

from device.flows.room import MOST_TABLES, TABLES, Room
from device.web.big_view import BigView
from device.web.organiser import Organiser
from device.web.pictures import Pictures
from device.web.tablet import Tablet
from rules import values
from rules.values import Json

ROOM, ORGANISER = "room", "organiser"
FEEDS = (ROOM, ORGANISER, *map(str, TABLES))


class Phones:
    def __init__(self, room: Room) -> None:
        self.room, self.pictures = room, Pictures(room.settings)
        self._big_view = BigView(room, self.pictures)
        self.organiser = Organiser(room, self._big_view.view_of)
        self._tablets: dict[int, Tablet] = {}

    def _tablet(self, table: int) -> Tablet:
        if table not in self._tablets:
            self._tablets[table] = Tablet(self.room.tables[table], self.pictures)
        return self._tablets[table]

    def _feed(self, name: str) -> Json:
        now = self.room.settings.now
        settings = {key: getattr(now, key) for key in ("language", "theme", "animations", "speed", "repeat_delay")}
        if name == ROOM:
            return {**self._big_view.feed(), "settings": settings, "warnings": []}
        feed = self.organiser.feed() if name == ORGANISER else self._tablet(int(name)).feed()
        return {**feed, "settings": settings, "warnings": self.room.warnings}

    def feeds(self, wanted: Iterable[str]) -> dict[str, str]:
        return {name: json.dumps(self._feed(name)) for name in wanted}

    def tap(self, request: Json) -> bool:
        return self._tablet(values.whole(request.get("table"), "table", 1, MOST_TABLES)).tap(request)

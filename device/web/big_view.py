"""The whole room, for a TV: every table, the sticker board, and the Champion Taker."""

from device.club.saved_game import SavedGame
from device.club.stickers import THIS_AFTERNOON
from device.flows.console import Console, Controls
from device.flows.menus.first_page import console_at
from device.flows.room import Room
from device.flows.table import Table
from device.flows.view import TROPHY, View
from device.web.pictures import Pictures
from device.web.privacy import served_view
from device.web.results import afternoon_json, board_json
from device.web.views import token_json, view_json
from device.wording import _
from rules.values import Json


class BigView:
    def __init__(self, room: Room, pictures: Pictures) -> None:
        self._room, self._pictures = room, pictures
        self._consoles: dict[Table, Console] = {}

    def view_of(self, table: Table) -> View:
        """Return a table's view as a TV shows it: with no menu open, and asking for no press or tap."""
        if table not in self._consoles:
            self._consoles[table] = console_at(self._room, table, Controls.NONE)
        return served_view(self._consoles[table])

    def _is_stale(self, saved: SavedGame) -> bool:
        """Say whether a finished game is an earlier afternoon's. One that outlasted its afternoon stays on show."""
        afternoons = self._room.afternoons
        has_outlasted_it = saved.occasion.sitting == THIS_AFTERNOON and afternoons.just_ended()
        return saved.state.over and afternoons.is_from_an_earlier_one(saved.number) and not has_outlasted_it

    def _tables(self) -> list[Json]:
        """A table with no game shows who is to sit there, so that they can find their seats."""
        here, tables = set(self._room.afternoons.here()), list[Json]()
        for number, table in self._room.tables.items():
            if table.flow and not self._is_stale(table.flow.saved):
                title = _("Table {number}: {game}", number=number, game=table.flow.title())
                view = view_json(self.view_of(table), self._pictures)
                tables.append({"number": number, "title": title, "view": view})
            elif here.intersection(seated := table.next_players):
                tables.append({"number": number, "seated": [person.name for person in seated]})
        return tables

    def _is_playing_on(self) -> bool:
        """Say whether a table plays on after the afternoon has ended, which the ceremony must not hide."""
        games = (table.saved for table in self._room.tables.values())
        has_such_a_game = any(saved and saved.occasion.sitting == THIS_AFTERNOON for saved in games)
        return has_such_a_game and self._room.afternoons.has_play_followed_the_end()

    def feed(self) -> Json:
        ended = self._room.afternoons.just_ended()
        return {
            "tables": self._tables(),
            "is_playing_on": self._is_playing_on(),
            "board": board_json(self._room.afternoons.board()),
            "ended": ended and afternoon_json(ended),
            "trophy": token_json(TROPHY, self._pictures),
        }

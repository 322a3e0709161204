"""The console of one table: it knows which page comes first, and follows changes made at other consoles."""

from typing import Any

from device.flows.console import Console
from device.flows.game_page import GamePage
from device.flows.games.catalogue import FLOWS
from device.flows.household import Household
from device.flows.menus import first_start
from device.flows.menus.ending import Ending
from device.flows.menus.fix_list import fix_list
from device.flows.menus.home import Home, carry_on
from device.sight.messages import CameraHealth, Landmarks, Sighting
from device.storage.saved_game import SavedGame
from device.wording import _, sentences
from vision import aiming

DEVICE_TABLE = "device table"


class Table(Console):
    def __init__(self, home: Household, table: int | None = None) -> None:
        """With no table given, this is the device's own console, which can move between tables."""
        super().__init__(home, table or home.library.recall(DEVICE_TABLE, 1), at_device=table is None)
        self._page: GamePage[Any] | None = None
        self._shown: object = None
        self._resume()

    def _resume(self) -> None:
        saved = self.home.game_at(self.table)
        if saved is None:
            self.go_home()
        else:
            carry_on(self, saved)

    def _standing(self) -> object:
        saved = self.home.game_at(self.table)
        return self.home.erasures, saved, saved and id(saved.state)  # the page keeps that state alive

    def go_home(self) -> None:
        self.home.put_at(self.table, None)
        self._page, self.pages, self._shown = None, [Home(self)], self._standing()

    def show_game(self, saved: SavedGame) -> None:
        self.home.put_at(self.table, saved)
        if self._page is None or self._page.saved is not saved:
            self._page = FLOWS[saved.state.NAME](self, saved)
        self._page.catch_up()
        self.pages, self._shown = [Ending(self._page) if saved.state.over else self._page], self._standing()

    def move_to(self, table: int) -> None:
        self.table = table
        self.home.library.remember(DEVICE_TABLE, table)
        self._resume()

    def open_fix(self) -> None:
        self.open(fix_list(self, self._page))

    def follow_others(self) -> None:
        """Catch up with what another console has done at this table."""
        if self._shown != self._standing():
            saved = self.home.game_at(self.table)
            self.news = ""
            if saved is None:
                self.go_home()
            else:
                self.show_game(saved)

    def see(self, sighting: Sighting) -> None:
        if isinstance(sighting, CameraHealth):
            self._note_health(sighting.failure)
        elif isinstance(sighting, Landmarks):
            self._note_landmarks(sighting.marks)
        super().see(sighting)

    def _note_health(self, failure: str) -> None:
        self.camera_works = not failure
        if failure:
            if "camera" not in self.home.faults:
                self.tell(_("The camera has stopped. We can play on with the arrows"))
            self.home.faults["camera"] = _("No camera: {why}", why=failure)
        elif self.home.faults.pop("camera", None):
            self.news = sentences(_("The camera is back"))

    def _note_landmarks(self, marks: str) -> None:
        aimed = self.home.library.recall(first_start.LANDMARKS)
        if not aimed or not aiming.has_moved(aimed, marks):
            return
        # The readers need no calibration, so this is said once and play goes on.
        self.home.library.remember(first_start.LANDMARKS, marks)
        self.tell(_("The camera has moved. Check that it still sees the whole tray"))

"""Finding which camera is above which table, by a throw at each."""

from device.flows.console import Console, Page
from device.flows.screens import PictureView
from device.flows.table_camera import CameraFinder
from device.flows.view import Buttons, Die, View
from device.limits import MOST_TABLES
from device.wording import _, joined, ngettext, sentences


class CameraSearch(Page):
    """While this page is open, every camera watches for a throw and none for its table."""

    def __init__(self, console: Console, finder: CameraFinder, cameras: int) -> None:
        super().__init__(console)
        self._finder, self._cameras = finder, cameras
        self._number, self._found = 1, dict[str, int]()

    def view(self) -> View:
        instruction = _("Throw a die at Table {number}", number=self._number)
        note = ngettext("{count} camera is plugged in", "{count} cameras are plugged in", self._cameras)
        note = sentences(_("The other tables must wait"), note)
        buttons = Buttons(_("No camera there"), _("Back"))
        return PictureView(_("Cameras"), instruction, buttons, note, tokens=(Die(None),))

    def throw_seen_by(self, camera: str) -> None:
        if camera not in self._found:
            self._found[camera] = self._number
            self.table.news = ""
            self.table.tell(_("I can see Table {number}", number=self._number))
            self._go_on(is_done=len(self._found) == self._cameras)

    def on_next(self) -> None:
        self._go_on(is_done=False)

    def _go_on(self, is_done: bool) -> None:
        self._number += 1
        if self._number <= MOST_TABLES and not is_done:
            return
        self.console.close()
        if not self._found:
            self.table.tell(_("No camera saw a throw, so nothing has changed"))
            return
        self._finder.place(self._found)
        tables = [str(number) for number in self._found.values()]
        self.table.news = ""
        count, numbers = len(tables), joined(tables)
        found = ngettext("Table {numbers} has a camera", "Tables {numbers} have cameras", count, numbers=numbers)
        self.table.tell(found)


def open_camera_search(console: Console, finder: CameraFinder) -> None:
    if cameras := finder.open_all():
        console.open(CameraSearch(console, finder, cameras))
    else:
        console.table.tell(_("No camera is plugged in"))

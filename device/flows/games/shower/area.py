"""The playing area, outside which marbles have rolled out."""

from dataclasses import replace
from functools import partial

from device.flows.choices import Option, ask
from device.flows.console import Console, Page
from device.flows.screens import PhotoView
from device.flows.table import Table
from device.flows.view import Buttons, Outline, Photo, View
from device.sight.messages import LookForPreview, SeenPreview, Sighting
from device.storage.memory import Stored
from device.wording import _
from vision.watching.showers import Circle

AREA = Stored[Circle | None]("device playing area", None, lambda stored: Circle(*map(float, stored.values())))
STEP = 0.02  # of the view, for each press of an arrow
LEAST_SHARE = 0.1  # of the view, for the circle's radius and for its centre
MOST_SHARE = 0.9


def playing_area(table: Table) -> Circle | None:
    return table.room.memory.get(AREA.at(table.number))


class AreaPage(Page):
    """The circle is moved across, moved down, and sized, over the live picture."""

    def __init__(self, console: Console, title: str) -> None:
        super().__init__(console)
        self._title, self._circle, self._steps = title, playing_area(console.table) or Circle(), ["x", "y", "radius"]
        self._seen: SeenPreview | None = None

    def look(self) -> LookForPreview:
        return LookForPreview()

    def see(self, sighting: Sighting) -> None:
        if isinstance(sighting, SeenPreview):
            self._seen = sighting

    def view(self) -> View:
        asks = {
            "x": _("Move the circle sideways"),
            "y": _("Move the circle up or down"),
            "radius": _("Set the circle's size"),
        }
        photo = None
        if self._seen:
            circle = Outline((self._circle.in_pixels(self._seen.picture.shape),), bold=True)
            photo = Photo(self._seen.picture, (circle,), live=True)
        buttons = Buttons(_("Done"), _("Back"), _("Adjust"), arrows_adjust=True)
        note = _("Marbles outside it have rolled out")
        return PhotoView(self._title, asks[self._steps[0]], buttons, note, feature=photo)

    def on_arrow(self, step: int) -> None:
        moved = getattr(self._circle, self._steps[0]) + step * STEP
        self._circle = replace(self._circle, **{self._steps[0]: round(min(max(moved, LEAST_SHARE), MOST_SHARE), 2)})

    def on_next(self) -> None:
        self._steps = self._steps[1:]
        if not self._steps:
            self.room.memory.set(AREA.at(self.table.number), self._circle)
            self.console.close()


def ask_area(console: Console, title: str) -> None:
    options = [
        Option(_("The whole view"), partial(console.room.memory.set, AREA.at(console.table.number), None)),
        Option(_("A circle"), lambda: console.open(AreaPage(console, title))),
    ]
    ask(console, title, _("Where do marbles count?"), options, int(playing_area(console.table) is not None))

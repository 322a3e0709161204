"""The playing area, outside which marbles have rolled out."""

from dataclasses import astuple, replace
from functools import partial

from device.flows.choices import Option, ask
from device.flows.console import Console, Page
from device.flows.household import Household
from device.flows.view import Outline, Photo, View
from device.sight.messages import LookAround, SeenAround, Sighting
from device.wording import _
from vision.watching.showers import Circle

AREA = "device playing area"
STEP, LEAST, MOST = 0.02, 0.1, 0.9  # shares of the view


def playing_area(home: Household) -> Circle | None:
    return Circle(*stored) if (stored := home.library.recall(AREA)) else None


class AreaPage(Page):
    """The circle is moved across, moved down, and sized, over the live picture."""

    def __init__(self, console: Console, title: str) -> None:
        super().__init__(console)
        self._title, self._circle, self._steps = title, playing_area(console.home) or Circle(), ["x", "y", "radius"]
        self._seen: SeenAround | None = None

    def look(self) -> LookAround:
        return LookAround()

    def see(self, sighting: Sighting) -> None:
        if isinstance(sighting, SeenAround):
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
        view = View(self._title, asks[self._steps[0]], _("Marbles outside it have rolled out"), feature=photo)
        return replace(view, next_means=_("Done"), arrows_mean=_("Adjust"), fix_means=_("Back"))

    def on_arrow(self, step: int) -> None:
        moved = getattr(self._circle, self._steps[0]) + step * STEP
        self._circle = replace(self._circle, **{self._steps[0]: round(min(max(moved, LEAST), MOST), 2)})

    def on_next(self) -> None:
        self._steps = self._steps[1:]
        if not self._steps:
            self.home.library.remember(AREA, astuple(self._circle))
            self.console.close()


def ask_area(console: Console, title: str) -> None:
    options = [
        Option(_("The whole view"), partial(console.home.library.remember, AREA, None)),
        Option(_("A circle"), lambda: console.open(AreaPage(console, title))),
    ]
    ask(console, title, _("Where do marbles count?"), options, int(playing_area(console.home) is not None))

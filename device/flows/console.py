"""A console is one view of a table: the device's screen, a tablet or a TV. Only its open menus are its own."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Enum, auto

from device.buttons.presses import Button
from device.flows.room import Room
from device.flows.table import Table
from device.flows.view import View
from device.sight.messages import Look, Sighting
from device.storage.memory import Stored

SCREENS_TABLE = Stored("device table", 1, int)


class Controls(Enum):
    """How those who look at a console can answer it, which decides how its prompts are worded."""

    BUTTONS = auto()
    TOUCH = auto()
    NONE = auto()


class Page(ABC):
    takes_typing = False
    """A keyboard's letters are text here, and stand for no buttons."""

    def __init__(self, console: "Console") -> None:
        self.console, self.room, self.table = console, console.room, console.table

    @abstractmethod
    def view(self) -> View: ...

    def on_next(self) -> None:
        self.console.close()

    def on_arrow(self, step: int) -> None:
        if (choices := self.view().choices).rows:
            self.choose(choices.after_arrow(step))

    def on_fix(self) -> None:
        self.console.close()

    def on_close(self) -> None:  # noqa: B027 - not every page has something to put back
        """Tidy up, whether the page closed itself or a move on another screen closed it."""

    def choose(self, index: int) -> None:  # noqa: B027 - not every page has options
        """Mark one of the view's options, as the arrows would."""

    def touch_photo(self, x: float, y: float) -> None:  # noqa: B027 - not every page has a photo
        """Take a finger on the view's photo, in the photo's own pixels."""

    def type_letters(self, letters: str) -> None:  # noqa: B027 - not every page takes typing
        """Take what was typed on a keyboard."""

    def rub_out(self) -> None:  # noqa: B027 - not every page takes typing
        """Delete the last letter."""

    def set_text(self, text: str) -> None:  # noqa: B027 - not every page takes typing
        """Take what stands in a text box, which is not yet the whole answer."""

    def on_typed(self, text: str) -> None:  # noqa: B027 - not every page takes typing
        """Take a whole answer from a text box."""

    def throw(self) -> None:  # noqa: B027 - not every page has dice
        """Throw for a table that has no dice."""

    def see(self, sighting: Sighting) -> None:  # noqa: B027 - not every page uses the camera
        """Take in what the camera saw."""

    def tick(self) -> None:  # noqa: B027 - not every page minds the time
        """Let time pass."""

    def look(self) -> Look | None:
        return None


class Console:
    def __init__(
        self,
        room: Room,
        table: Table,
        first_page: "Callable[[Console], Page]",
        controls: Controls,
        at_device: bool = False,
    ) -> None:
        """`at_device` is for the console on the device's own screen, which alone changes settings and tables."""
        self.table, self.room, self.controls, self.at_device = table, room, controls, at_device
        self._first_page = first_page
        self.pages = [first_page(self)]
        """A stack: the game or the choice of one, and then any open menus. The last one shows."""
        table.consoles.append(self)

    def follow_table(self) -> None:
        self.pages[0] = self._first_page(self)

    def move_to(self, number: int) -> None:
        self.table.consoles.remove(self)
        self.table = self.room.tables[number]
        self.table.consoles.append(self)
        self.room.memory.set(SCREENS_TABLE, number)
        self.pages = [self._first_page(self)]
        self.table.welcome_back()

    @property
    def is_in_a_menu(self) -> bool:
        return len(self.pages) > 1

    def by_controls(self, buttons: str, touch: str = "") -> str:
        """Return the words that suit how this console is answered. A TV is not answered, and gets none."""
        return {Controls.BUTTONS: buttons, Controls.TOUCH: touch}.get(self.controls, "")

    def open(self, page: Page) -> None:
        self.pages.append(page)

    def close(self) -> None:
        if self.is_in_a_menu:
            self.pages.pop().on_close()

    def close_all(self) -> None:
        while self.is_in_a_menu:
            self.close()

    def view(self) -> View:
        return self.pages[-1].view().with_news(self.table.news)

    def press(self, button: Button) -> None:
        self.table.news = ""
        page = self.pages[-1]
        if button is Button.NEXT:
            page.on_next()
        elif button is Button.FIX:
            page.on_fix()
        else:
            page.on_arrow(1 if button is Button.RIGHT else -1)

    def say_again(self) -> None:
        self.table.repeats += 1

    def pick(self, index: int, typed: str | None = None) -> None:
        """Put a finger on one of the view's options. `typed` is what then stood in a tablet's text box."""
        page = self.pages[-1]
        if typed is not None:
            page.set_text(typed)
        if 0 <= index < len(page.view().options):
            self.table.news = ""
            page.choose(index)
            if page.view().choices.tap_accepts:
                page.on_next()

    def touch_photo(self, x: float, y: float) -> None:
        self.table.news = ""
        self.pages[-1].touch_photo(x, y)

    def type(self, text: str) -> None:
        self.table.news = ""
        self.pages[-1].on_typed(text)

    def throw(self) -> None:
        self.table.news = ""
        self.pages[-1].throw()


def consoles_at(table: Table) -> list[Console]:
    return [viewer for viewer in table.consoles if isinstance(viewer, Console)]

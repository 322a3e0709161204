"""A console is one set of buttons with one screen. It holds a stack of pages, of which the top one shows."""

from abc import ABC, abstractmethod
from dataclasses import replace

from device.buttons.presses import Button
from device.flows.household import Household
from device.flows.view import View
from device.sight.messages import Doing, Look, Sighting
from device.storage.saved_game import SavedGame
from device.wording import sentences
from rules.events import Event
from vision.dice.pieces import Make
from vision.watching.view import Activity


class Page(ABC):
    def __init__(self, console: "Console") -> None:
        self.console, self.home = console, console.home

    @abstractmethod
    def view(self) -> View: ...

    @abstractmethod
    def on_next(self) -> None: ...

    def on_arrow(self, step: int) -> None:
        view = self.view()
        if view.options:
            before_first = -1 if step > 0 else 0
            self.choose(((before_first if view.chosen is None else view.chosen) + step) % len(view.options))

    def on_fix(self) -> None:
        self.console.close()

    def choose(self, index: int) -> None:  # noqa: B027 - not every page has options
        """Pick one of the view's options, as the arrows would."""

    def throw(self) -> None:  # noqa: B027 - not every page has dice
        """Throw for a table that has no dice."""

    def see(self, sighting: Sighting) -> None:  # noqa: B027 - not every page uses the camera
        """Take in what the camera saw."""

    def tick(self) -> None:  # noqa: B027 - not every page minds the time
        """Let time pass."""

    def look(self) -> Look | None:
        return None


class Console(ABC):
    def __init__(self, home: Household, table: int, at_device: bool) -> None:
        self.home, self.table, self.at_device = home, table, at_device
        self.pages: list[Page] = []
        self.camera_works = False
        self.doing, self.doing_since = Doing(Activity.WAITING), home.clock()
        self.known_dice: tuple[Make, ...] = ()
        self.news = ""
        """Said and shown with the next view, until the next press."""
        self.repeats = 0
        """Rises when the view should be spoken again."""

    @abstractmethod
    def go_home(self) -> None: ...

    @abstractmethod
    def open_fix(self) -> None: ...

    @abstractmethod
    def show_game(self, saved: SavedGame) -> None:
        """Put a game on this table and show it as it stands, closing any other page."""

    @abstractmethod
    def move_to(self, table: int) -> None: ...

    def open(self, page: Page) -> None:
        self.pages.append(page)

    def close(self) -> None:
        if len(self.pages) > 1:
            self.pages.pop()

    def close_all(self) -> None:
        del self.pages[1:]

    def tell(self, *news: str) -> None:
        self.news = sentences(self.news, *news)

    def correct(self, saved: SavedGame, event: Event, news: str = "") -> None:
        """Make the game match the real table, and show it."""
        saved.play(event)
        self.show_game(saved)
        self.tell(news)

    def view(self) -> View:
        view = self.pages[-1].view()
        if not self.news:
            return view
        return replace(view, note=sentences(self.news, view.note), said=sentences(self.news, view.spoken))

    def look(self) -> Look | None:
        return self._watching()[1]

    def _watching(self) -> tuple[Page, Look | None]:
        # A game keeps watching beneath a menu, so that no throw is lost.
        return next(((page, look) for page in reversed(self.pages) if (look := page.look())), (self.pages[-1], None))

    def press(self, button: Button) -> None:
        self.news = ""
        page = self.pages[-1]
        if button is Button.NEXT:
            page.on_next()
        elif button is Button.FIX:
            page.on_fix()
        else:
            page.on_arrow(1 if button is Button.RIGHT else -1)

    def tap(self, index: int) -> None:
        page = self.pages[-1]
        if 0 <= index < len(page.view().options):
            self.news = ""
            page.choose(index)
            if page.view().leads_on:
                page.on_next()

    def throw(self) -> None:
        self.news = ""
        self.pages[-1].throw()

    def see(self, sighting: Sighting) -> None:
        if isinstance(sighting, Doing):
            if sighting.activity != self.doing.activity:
                self.doing_since = self.home.clock()
            self.doing = sighting
        self._watching()[0].see(sighting)

    def tick(self) -> None:
        for page in self.pages:
            page.tick()

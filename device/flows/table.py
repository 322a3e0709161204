"""A table: its game, its turn in progress, its seating and its camera. Every screen and tablet is a view of this."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from device.club.people import Person
from device.club.saved_game import SavedGame
from device.flows.seating import SEATING, Seating, players_of, seats_in
from device.flows.shared import Shared
from device.flows.table_camera import LANDMARKS, TableCamera
from device.sight.messages import CameraHealth, Doing, Landmarks, Look, Sighting
from device.storage.memory import Stored
from device.wording import _, joined, sentences
from rules import Game
from rules.events import Event
from vision import landmarks
from vision.pictures import Picture

GAME = Stored[int | None]("game", None, int)
HANDS_FREE = Stored("hands free", False, bool)
log = logging.getLogger(__name__)


class Watcher(Protocol):
    """A game, or a page of a menu, which may use the table's camera."""

    def look(self) -> Look | None: ...

    def see(self, sighting: Sighting) -> None: ...

    def tick(self) -> None: ...


class Viewer(Protocol):
    """What a table needs of a console."""

    @property
    def pages(self) -> Sequence[Watcher]: ...

    @property
    def is_in_a_menu(self) -> bool: ...

    def close_all(self) -> None: ...

    def follow_table(self) -> None: ...


class Play(Watcher, ABC):
    """What a table needs of the game on it. `GameFlow` adds what is shown, and what the buttons do."""

    def __init__(self, table: "Table", saved: SavedGame) -> None:
        self.table, self.room, self.saved = table, table.room, saved

    @classmethod
    @abstractmethod
    def title(cls) -> str: ...

    @classmethod
    @abstractmethod
    def begin_with(cls, table: "Table", people: list[Person], answers: dict[str, Any]) -> SavedGame: ...

    @property
    @abstractmethod
    def is_done_with(self) -> bool: ...

    @abstractmethod
    def counts_read_out(self) -> str: ...

    @abstractmethod
    def catch_up(self) -> None: ...

    @abstractmethod
    def keep_unconfirmed(self) -> None: ...

    @abstractmethod
    def forget_unconfirmed(self) -> None: ...


class Table:
    def __init__(self, room: Shared, flows: Mapping[str, type[Play]], number: int) -> None:
        self.room, self._flows, self.number = room, flows, number
        self.camera = TableCamera()
        self.consoles: list[Viewer] = []
        self.flow: Play | None = None
        self.news = ""
        """Said and shown with the next view, until the next press."""
        self._greeting = ""
        self.repeats = 0
        """Rises when the view should be spoken again."""
        self.is_hands_free = room.memory.get(HANDS_FREE.at(number))
        """The next player's throw ends a turn that is complete and sure."""
        if saved := room.games.find(room.memory.get(GAME.at(number))):
            self.show_game(saved)
        self._greet()
        self._noted_state, self._played_on = self._state, ""
        """The game as it was at the last tick, and the day on which it last changed."""

    @property
    def _state(self) -> Game | None:
        return self.flow.saved.state if self.flow else None

    @property
    def is_in_use_today(self) -> bool:
        """Its game has been moved or chosen today, and was not just found here at the start."""
        return self._state is not self._noted_state or self._played_on == self.room.today()

    @property
    def saved(self) -> SavedGame | None:
        return self.flow.saved if self.flow else None

    @property
    def has_a_menu_open(self) -> bool:
        return any(console.is_in_a_menu for console in self.consoles)

    def set_hands_free(self, is_hands_free: bool) -> None:
        self.is_hands_free = is_hands_free
        self.room.memory.set(HANDS_FREE.at(self.number), is_hands_free)

    def _greet(self) -> None:
        """Welcome the players at the start. A game that was won on an earlier day is put away first."""
        if self.flow and self.flow.is_done_with and self.flow.saved.occasion.day != self.room.today():
            self.put_game_away()
        if self.flow:
            self.welcome_back()
        else:
            self._say_hello()

    def _say_hello(self) -> None:
        if names := [person.name for person in self.next_players]:
            self.tell(_("Hello, {names}!", names=joined(names)))

    def end_the_day(self) -> None:
        """Replace the last winner with a greeting for whoever comes next, since nobody has played for hours."""
        if self.flow and self.flow.is_done_with:
            self.put_game_away()
            self.news = ""
            self._say_hello()
            self._greeting = self.news

    @property
    def is_deserted(self) -> bool:
        """The news is still the greeting after a long gap. It is not spoken, since the room may be empty, at night."""
        return bool(self.news) and self.news is self._greeting

    def tell(self, *news: str) -> None:
        self.news = sentences(self.news, *news)

    def welcome_back(self) -> None:
        if self.flow and not self.flow.saved.state.over:
            self.news = sentences(_("Welcome back"), self.flow.counts_read_out())

    def start(self, game: str, names: Sequence[str], **answers: object) -> SavedGame:
        """Start a game without the menus."""
        return self._flows[game].begin_with(self, self.room.people.each_named(names), answers)

    def show_game(self, saved: SavedGame) -> None:
        """Put a game on this table and show it as it stands, closing any menu."""
        if self.flow and self.saved is saved:
            self.flow.catch_up()
        else:
            self._seat_for(saved)
            self.flow = self._flows[saved.state.NAME](self, saved)
        self._show(saved.number)

    def correct(self, event: Event, news: str = "") -> None:
        """Make the game match the real table, and show it."""
        assert self.saved is not None
        self.saved.play(event)
        self.show_game(self.saved)
        self.tell(news)

    def put_game_away(self) -> None:
        self.flow = None
        self._show(None)

    def _show(self, game: int | None) -> None:
        self.room.memory.set(GAME.at(self.number), game)
        for console in self.consoles:
            console.close_all()
            console.follow_table()

    def show_afresh(self) -> None:
        """Follow a change of names, language or afternoon."""
        self.news = ""
        if self.flow:
            self.flow.catch_up()
        for console in self.consoles:
            console.follow_table()

    def start_again(self) -> None:
        """Show the game as it was last saved, without the turn in progress."""
        if flow := self.flow:
            self.flow = None
            flow.forget_unconfirmed()
            self.show_game(flow.saved)
        else:
            self.put_game_away()

    @property
    def next_players(self) -> list[Person]:
        seating = self.room.memory.get(SEATING.at(self.number))
        saved = self.room.games.find(seating.game) if seating.game else None
        return self._people(seating.following(seats_in(saved)) if saved else seating.people)

    @property
    def seated_at_the_start(self) -> list[Person]:
        """The next players, with any who have only rested since they were seated."""
        return self._people(self.room.memory.get(SEATING.at(self.number)).people)

    def _people(self, numbers: Sequence[int]) -> list[Person]:
        people = (self.room.people[number] for number in numbers)
        return [person for person in people if not person.is_removed]

    def seat(self, people: Sequence[Person], saved: SavedGame | None = None) -> None:
        """Choose who plays the next game. Those who leave or join the present game still count."""
        saved, numbers = saved or self.saved, tuple(person.number for person in people)
        seating = Seating(numbers, saved.number, seats_in(saved)) if saved else Seating(numbers)
        self.room.memory.set(SEATING.at(self.number), seating)

    def _seat_for(self, saved: SavedGame) -> None:
        seating = self.room.memory.get(SEATING.at(self.number))
        if seating.game != saved.number:
            self.seat(self.next_players if seating.was_chosen else players_of(saved, self.room.people), saved)

    def _watcher(self) -> Watcher | None:
        # A game keeps watching beneath a menu that does not, so that no throw is lost.
        menus = (page for console in self.consoles for page in reversed(console.pages))
        return next((page for page in menus if page.look()), self.flow)

    def look(self) -> Look | None:
        return watcher.look() if (watcher := self._watcher()) else None

    def see(self, sighting: Sighting) -> None:
        if isinstance(sighting, CameraHealth):
            self._note_health(sighting.failure)
        elif isinstance(sighting, Landmarks):
            self._note_landmarks(sighting.marks)
        elif isinstance(sighting, Doing):
            if sighting != self.camera.doing:
                self.camera.doing_since = self.room.clock()
            self.camera.doing = sighting
        elif watcher := self._watcher():
            watcher.see(sighting)

    def tick(self) -> None:
        if self._state is not self._noted_state:
            self._noted_state, self._played_on = self._state, self.room.today()
        if self.flow:
            self.flow.tick()
        for console in self.consoles:
            for page in console.pages:
                page.tick()

    def keep_picture(self, kind: str, picture: Picture, label: Mapping[str, object]) -> None:
        """Keep a misread picture if the owner has agreed, but never a phone's, since whoever lent it has not."""
        if not self.camera.is_phone:
            self.room.pictures.keep(kind, picture, label)

    def _note_health(self, failure: str) -> None:
        """Tell the players when the camera stops or comes back. A phone that has yet to send a picture does neither."""
        camera, is_back = self.camera, sentences(_("The camera is back"))
        camera.has_worked |= camera.works
        if failure and (camera.works or not camera.is_phone):
            log.warning("Table %d is playing without the camera: %s", self.number, failure)
            if not camera.failure:
                self.news = self.news.replace(is_back, "").strip()
                self.tell(_("The camera has stopped. We can play on without it"))
        elif not failure and camera.failure and (camera.has_worked or not camera.is_phone):
            self.news = is_back
        camera.works, camera.failure = not failure, failure

    def _note_landmarks(self, marks: str) -> None:
        aimed = self.room.memory.get(LANDMARKS.at(self.number))
        if aimed and landmarks.has_moved(aimed, marks):
            # The readers need no calibration, so this is said once and play goes on.
            self.room.memory.set(LANDMARKS.at(self.number), marks)
            self.tell(_("The camera has moved. Check that it still sees the whole tray"))

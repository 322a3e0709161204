"""Plays at a device that has only mock pins and the virtual table. The gallery, the tests and the benchmarks use it."""

import random
from pathlib import Path

from device import data_folder
from device.app import App
from device.buttons import pins
from device.buttons.presses import Button, Contact
from device.clocks import SetClock
from device.club.saved_game import SavedGame
from device.flows.lesson import Lesson
from device.flows.view import Emblem, View
from device.screen.displays import Display
from device.sight.messages import CameraHealth, Sighting
from device.sight.watchers import TableWatcher
from device.virtual.table import FRAMES_A_SECOND, VirtualTable
from device.wording import _
from rules.events import Event


class Player:
    def __init__(self, data: Path, camera: bool = False, seed: int = 1, display: Display | None = None) -> None:
        self.clock, self.heard = SetClock(), list[str]()
        self.room = data_folder.open_room(data, self.clock, seed)
        self.table = VirtualTable(random.Random(seed), self.clock)
        self.app = App(self.room, display or Display(), lambda text, _table: self.heard.append(text))
        self._camera = self.app.add_camera(self.app.table, virtual=self.table if camera else None)
        self.buttons = pins.ButtonBox(pins.mock_pins(), self.room.settings.now, self.clock, self.app.post_contact)
        self._watcher = TableWatcher() if camera else None
        if camera:
            self.app.post_sighting(self._camera, CameraHealth(""))
        self.app.step()

    @property
    def view(self) -> View:
        return self.app.view

    @property
    def saved(self) -> SavedGame:
        saved = self.app.table.saved
        assert saved is not None, "no game is on the table"
        return saved

    def start(self, game: str, players: list[str], **answers: object) -> None:
        """Start a game as --game does."""
        self.app.table.start(game, players, **answers)
        self.app.step()
        self.settle()

    def play(self, *events: Event) -> None:
        """Move the game on without the presses that would take."""
        self.saved.play(*events)
        self.app.table.news = ""
        self.app.table.show_game(self.saved)
        self.app.step()

    def sees(self, happening: Sighting | Contact) -> None:
        if isinstance(happening, Contact):
            self.app.post_contact(happening)
        else:
            self.app.post_sighting(self._camera, happening)
        self.app.step()

    def wait(self, seconds: float) -> None:
        for _frame in range(max(round(seconds * FRAMES_A_SECOND), 1) if self._watcher else 1):
            self.clock.now += 1 / FRAMES_A_SECOND if self._watcher else seconds
            for sighting in self._watcher.see(self.table.frame(), self._camera.look) if self._watcher else ():
                self.app.post_sighting(self._camera, sighting)
            self.app.step()

    def settle(self) -> None:
        while self._watcher and self.table.busy:
            self.wait(0)
        self.wait(0.8)

    def throw(self) -> None:
        self.table.throw()
        self.settle()

    def drop_counters(self, count: int) -> None:
        """Put counters in the virtual tray one at a time or, with a negative count, take some back."""
        for _counter in range(abs(count)):
            (self.table.drop_counter if count > 0 else self.table.take_counter_back)()
            self.settle()

    def press(self, *buttons: str) -> None:
        for button in buttons:
            self.clock.now += self.room.settings.now.repeat_delay + 0.01
            self.buttons.strike(Button(button))
            self.app.step()

    def point_at(self, label: str) -> None:
        """Use the arrows until an option that starts with the label is on show."""
        options = self.view.options
        starting = [index for index, option in enumerate(options) if option.startswith(label)]
        assert starting, f"{label!r} is not on offer at {self.view.instruction!r}: {options}"
        wanted = options.index(label) if label in options else starting[0]
        while self.view.chosen != wanted:
            self.press("left" if self.view.chosen is not None and wanted < self.view.chosen else "right")

    def pick(self, *labels: str, stay_for_lesson: bool = False) -> None:
        """Choose each in turn, and skip a lesson that was not asked for."""
        for label in labels:
            self.point_at(label)
            self.press("next")
            if isinstance(self.app.console.pages[-1], Lesson) and label != _("How to play") and not stay_for_lesson:
                self.press("fix")

    def spell(self, name: str) -> None:
        self.pick(_("Spell a new name"), *name.upper(), _("Done"))

    def fix(self, *labels: str) -> None:
        """Open the FIX list, and look under More for what is not on it."""
        self.press("fix")
        if not any(option.startswith(labels[0]) for option in self.view.options):
            self.pick(_("More"))
        self.pick(*labels)

    def undo(self) -> None:
        """Its label tells of the turn, so it is known by its picture."""
        self.press("fix")
        self.pick(self.view.options[[row.picture for row in self.view.choices.rows].index(Emblem("undo"))])

    def close(self) -> None:
        self.buttons.close()
        self.room.database.close()

"""Plays at a device that has only mock pins and the virtual table. The gallery, the tests and the benchmarks use it."""

import random
from pathlib import Path

from device import data_folder
from device.app import App
from device.buttons import pins
from device.buttons.presses import Button, Contact
from device.clocks import SetClock
from device.flows.game_page import Plan
from device.flows.games.catalogue import FLOWS
from device.flows.view import View
from device.screen.displays import Display
from device.sight.eyes import Eyes
from device.sight.messages import CameraHealth, Sighting
from device.storage.saved_game import SavedGame
from device.virtual.table import FRAMES_A_SECOND, VirtualTable


class Player:
    def __init__(self, data: Path, camera: bool = False, seed: int = 1, display: Display | None = None) -> None:
        self.clock, self.heard = SetClock(), list[str]()
        self.home = data_folder.open_household(data, self.clock, seed)
        self.table = VirtualTable(random.Random(seed), self.clock)
        self.app = App(self.home, display or Display(), self.heard.append, self.table if camera else None)
        self.buttons = pins.ButtonBox(pins.mock_pins(), self.home.settings.now, self.clock, self.app.inputs.put)
        self._eyes = Eyes() if camera else None
        if camera:
            self.app.inputs.put(CameraHealth(""))
        self.app.step()

    @property
    def view(self) -> View:
        return self.app.view

    @property
    def saved(self) -> SavedGame:
        saved = self.home.game_at(self.app.table.table)
        assert saved is not None, "no game is on the table"
        return saved

    def start(self, game: str, players: list[str], **answers: object) -> None:
        """Start a game as --game does."""
        FLOWS[game].begin(self.app.table, Plan(players, answers))
        self.app.step()
        self.settle()

    def sees(self, happening: Sighting | Contact) -> None:
        self.app.inputs.put(happening)
        self.app.step()

    def wait(self, seconds: float) -> None:
        for _ in range(max(round(seconds * FRAMES_A_SECOND), 1) if self._eyes else 1):
            self.clock.now += 1 / FRAMES_A_SECOND if self._eyes else seconds
            for sighting in self._eyes.see(self.table.frame(), self.app.look) if self._eyes else ():
                self.app.inputs.put(sighting)
            self.app.step()

    def settle(self) -> None:
        while self._eyes and self.table.busy:
            self.wait(0)
        self.wait(0.8)

    def throw(self) -> None:
        self.table.throw()
        self.settle()

    def press(self, *buttons: str) -> None:
        for button in buttons:
            self.clock.now += self.home.settings.now.repeat_delay + 0.01
            self.buttons.strike(Button(button))
            self.app.step()

    def point_at(self, label: str) -> None:
        """Use the arrows until an option that starts with the label is on show."""
        options = self.view.options or (self.view.choice,)
        starting = [index for index, option in enumerate(options) if option.startswith(label)]
        assert starting, f"{label!r} is not on offer at {self.view.instruction!r}: {options}"
        wanted = options.index(label) if label in options else starting[0]
        while self.view.options and self.view.chosen != wanted:
            self.press("left" if self.view.chosen is not None and wanted < self.view.chosen else "right")

    def pick(self, *labels: str) -> None:
        for label in labels:
            self.point_at(label)
            self.press("next")

    def fix(self, *labels: str) -> None:
        self.press("fix")
        self.pick(*labels)

    def close(self) -> None:
        self.buttons.close()
        self.home.library.database.close()

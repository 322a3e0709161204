"""The main loop. Presses, sightings and taps meet in one queue, and one thread acts on them in order."""

import queue
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import pygame

from device.buttons.presses import Button, Contact, TremorFilter
from device.flows.household import Household
from device.flows.narrator import Narrator
from device.flows.table import Table
from device.flows.view import Photo
from device.screen import controls, layout
from device.screen.controls import Touch, Wish
from device.screen.displays import Display
from device.screen.status import Status, Timing, camera_state
from device.sight.messages import Look, Sighting
from device.virtual.table import VirtualTable
from device.wording import _

Task = Callable[[], object]
STUCK_SECONDS = 10.0


class App:
    def __init__(
        self, home: Household, display: Display, say: Callable[[str], None], virtual: VirtualTable | None = None
    ) -> None:
        self.home, self.display, self.virtual = home, display, virtual
        self.table = Table(home)
        self.inputs: queue.SimpleQueue[Contact | Sighting | Task] = queue.SimpleQueue()
        self.look: Look | None = None
        """What the camera should look for. Its thread reads this."""
        self.after_step: list[Task] = []
        self.stopping = False
        self.inputs_taken = 0
        self.view, self.status, self.drawn = self.table.view(), Status(), layout.Drawn()
        self._tremor, self._timing, self._narrator = TremorFilter(), Timing(), Narrator(say)
        self._screen_is_behind = False
        self._on_screen: object = None

    def stop(self) -> None:
        self.stopping = True

    def step(self, wait: float = 0) -> None:
        """Act on all that has come in, waiting so long for the first of it, and bring the outputs up to date."""
        for event in self.display.events():
            self._queue(event)
        with suppress(queue.Empty):
            self._act(self.inputs.get(timeout=wait) if wait else self.inputs.get_nowait())
            while True:
                self._act(self.inputs.get_nowait())
        self.table.follow_others()
        self._refresh()
        for task in list(self.after_step):
            task()

    def recover(self) -> None:
        """Show the game again as it was last saved, so that a fault in a page costs at most the turn in progress."""
        camera_works, self.table = self.table.camera_works, Table(self.home)
        self.table.camera_works = camera_works
        self.table.tell(_("Sorry, I lost my place"))

    def _act(self, item: Contact | Sighting | Task) -> None:
        self.inputs_taken += 1
        self.table.follow_others()
        if isinstance(item, Contact):
            if self._tremor.is_press(item, self.home.settings.now.repeat_delay):
                self.press(item.button)
        elif callable(item):
            item()
        else:
            self._see(item)

    def _see(self, sighting: Sighting) -> None:
        before = self.table.view().instruction
        self.table.see(sighting)
        self._screen_is_behind |= self.table.view().instruction != before

    def press(self, button: Button) -> None:
        self._timing.note_press(button, self.home.clock())
        self._narrator.note_press()
        # NEXT must not accept what the camera reported a moment ago, and nobody has yet seen.
        if button is not Button.NEXT or not self._screen_is_behind:
            self.table.press(button)

    def _queue(self, event: pygame.event.Event) -> None:
        match controls.meaning(event, self.display, self.drawn):
            case Button() as button:
                self.inputs.put(partial(self.press, button))
            case Touch(button):
                for closed in (True, False):
                    self.inputs.put(Contact(button, closed, self.home.clock()))
            case Wish.THROW if self.virtual:
                self.inputs.put(self.virtual.throw)
            case Wish.REDRAW:
                self._on_screen = None
            case Wish.QUIT:
                self.stop()

    def _status(self) -> Status:
        now = self.home.clock()
        stuck = self._tremor.held_since(now - STUCK_SECONDS)
        warnings = [*self.home.warnings, *(_("The {button} button is stuck", button=button.name) for button in stuck)]
        return Status(
            camera=camera_state(self.table) if self.look else "",
            warning=self._timing.warning(warnings, now),
            pressed=self._timing.pressed(now),
            virtual=Photo(self.virtual.picture) if self.virtual else None,
            progress=self._timing.progress(self.view, now) if self.display.animates else 1,
        )

    def _refresh(self) -> None:
        self.table.tick()
        self.view, self.look, self._screen_is_behind = self.table.view(), self.table.look(), False
        if self.virtual:
            self.virtual.follow(self.look)
        self.status = self._status()
        if (picture := (self.view, self.status, self.display.surface)) != self._on_screen:
            self._on_screen, self.drawn = picture, layout.draw(self.display.surface, self.view, self.status)
            self.display.show()
        self._narrator.follow(self.view, self.table.repeats)

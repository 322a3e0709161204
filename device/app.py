"""The main loop. Presses, sightings and taps meet in one queue, and one thread acts on them in order."""

import queue
from collections.abc import Callable
from contextlib import suppress

import pygame

from device.buttons.presses import Button, Contact, TremorFilter
from device.flows.household import Household
from device.flows.table import Table
from device.flows.view import Photo, View
from device.screen import layout
from device.screen.displays import Display
from device.screen.frame import Status
from device.sight.messages import Look, Sighting
from device.virtual.table import VirtualTable
from device.wording import _
from vision.watching.throws import Activity

Task = Callable[[], object]
KEYS = {
    pygame.K_RETURN: Button.NEXT,
    pygame.K_KP_ENTER: Button.NEXT,
    pygame.K_LEFT: Button.LEFT,
    pygame.K_RIGHT: Button.RIGHT,
    pygame.K_f: Button.FIX,
    pygame.K_BACKSPACE: Button.FIX,
    pygame.K_ESCAPE: Button.FIX,
}
THROW_KEYS = (pygame.K_SPACE, pygame.K_t)
PRESS_SHOWN_SECONDS, MOVE_SECONDS, CELEBRATION_SECONDS = 0.25, 0.7, 2.5
WARNING_SECONDS, STUCK_SECONDS = 6.0, 10.0


class App:
    def __init__(
        self, home: Household, display: Display, say: Callable[[str], None], virtual: VirtualTable | None = None
    ) -> None:
        self.home, self.display, self.virtual, self._say = home, display, virtual, say
        self.table = Table(home)
        self.inputs: queue.SimpleQueue[Contact | Sighting | Task] = queue.SimpleQueue()
        self.look: Look | None = None
        """What the camera should look for. Its thread reads this."""
        self.after_step: list[Task] = []
        self.stopping = False
        self.inputs_taken = 0
        self.view, self.status, self.drawn = self.table.view(), Status(), layout.Drawn()
        self._tremor, self._is_behind = TremorFilter(), False
        self._pressed, self._pressed_at, self._view_since = Button.NEXT, -1e9, home.clock()
        self._on_screen: object = None
        self._spoken = "", 0, self._pressed_at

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
            before = self.table.view().instruction
            self.table.see(item)
            self._is_behind |= self.table.view().instruction != before

    def press(self, button: Button) -> None:
        self._pressed, self._pressed_at = button, self.home.clock()
        # NEXT must not accept what the camera reported a moment ago, and nobody has yet seen.
        if button is not Button.NEXT or not self._is_behind:
            self.table.press(button)

    def _queue(self, event: pygame.event.Event) -> None:
        if event.type == pygame.QUIT:
            self.stopping = True
        elif event.type == pygame.WINDOWEXPOSED:
            self._on_screen = None
        elif event.type == pygame.KEYDOWN and event.key in KEYS:
            self.inputs.put(lambda: self.press(KEYS[event.key]))
        elif event.type == pygame.KEYDOWN and event.key in THROW_KEYS and self.virtual:
            self.inputs.put(self.virtual.throw)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._touch(self.display.point(event.pos), by_finger=getattr(event, "touch", False))

    def _touch(self, point: tuple[float, float], by_finger: bool) -> None:
        button = next((button for rect, button in self.drawn.targets if rect.collidepoint(point)), None)
        if button and by_finger:  # a finger may tremble on glass as it does on a button
            for closed in (True, False):
                self.inputs.put(Contact(button, closed, self.home.clock()))
        elif button:
            self.inputs.put(lambda: self.press(button))
        elif self.virtual and self.drawn.virtual_table and self.drawn.virtual_table.collidepoint(point):
            self.inputs.put(self.virtual.throw)

    def _warnings(self, now: float) -> list[str]:
        stuck = [
            _("The {button} button is stuck", button=button.name)
            for button in self._tremor.held_since(now - STUCK_SECONDS)
        ]
        return [*self.home.warnings, *stuck]

    def _status(self, now: float, warnings: list[str]) -> Status:
        doing = {
            Activity.WAITING: _("Watching"),
            Activity.HAND: _("Hand"),
            Activity.READING: _("Reading"),
            Activity.DARK: _("Too dark"),
        }
        camera = (
            "" if self.look is None else doing[self.table.doing.activity] if self.table.camera_works else _("No camera")
        )
        seconds = CELEBRATION_SECONDS if self.view.celebrating else MOVE_SECONDS if self.view.transfers else 0
        return Status(
            camera=camera,
            warning=warnings[int(now / WARNING_SECONDS) % len(warnings)] if warnings else "",
            pressed=self._pressed if now - self._pressed_at < PRESS_SHOWN_SECONDS else None,
            virtual=Photo.of(self.virtual.picture) if self.virtual else None,
            progress=min((now - self._view_since) / seconds, 1) if seconds and self.display.animates else 1,
        )

    def _refresh(self) -> None:
        now = self.home.clock()
        self.table.tick()
        self._is_behind = False
        before, self.view, self.look = self.view, self.table.view(), self.table.look()
        if (self.view.transfers, self.view.celebrating) != (before.transfers, before.celebrating):
            self._view_since = now
        if self.virtual:
            self.virtual.follow(self.look)
        status = self.status = self._status(now, self._warnings(now))
        if (picture := (self.view, status, self.display.surface)) != self._on_screen:
            self._on_screen, self.drawn = picture, layout.draw(self.display.surface, self.view, status)
            self.display.show()
        self._speak(self.view)

    def _speak(self, view: View) -> None:
        text, (said, repeats, pressed_at) = view.spoken, self._spoken
        # A hint that goes away is no reason to say the rest again.
        is_old = text == said or (text in said and pressed_at == self._pressed_at and view.instruction in text)
        if not is_old or repeats != self.table.repeats:
            self._spoken = text, self.table.repeats, self._pressed_at
            self._say(text)

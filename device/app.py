"""The main loop. Presses, sightings and taps meet in one queue, and one thread acts on them in order."""

import queue
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import pygame

from device.buttons.presses import Button, Contact, FingerFilter
from device.flows.button_set import ButtonSet
from device.flows.console import Console, Controls
from device.flows.menus.camera_choice import CameraChoice
from device.flows.menus.cameras import CameraSearch
from device.flows.menus.first_page import console_at, device_console
from device.flows.menus.upkeep import ask_to_leave_for_login
from device.flows.room import Room
from device.flows.screens import SpellingView
from device.flows.table import Table
from device.flows.table_camera import TableCamera
from device.flows.view import Photo, View
from device.screen import controls, layout
from device.screen.controls import Drawn, Pick, Spot, Tap, Touch, Typed, Wish
from device.screen.displays import Display
from device.screen.status import Status, Timing, camera_state
from device.screen.theme import theme_for
from device.sight.messages import CameraHealth, Look, LookForPreview, LookForThrow, SeenPreview, Sighting
from device.wording import _
from vision.sightings import SeenThrow, Wanted

if TYPE_CHECKING:
    from device.virtual.table import VirtualTable

Task = Callable[[], object]
STUCK_SECONDS = 10.0  # a button that is held for so long is stuck
IDLE_REFRESH_SECONDS = 0.2  # between refreshes of a still screen
SLOWEST_REFRESH_SECONDS = 1.0  # so that hints and reminders come on time
PAUSE_PER_REFRESH = 3  # times as long as the last took, so that a slow board drops animation frames, not the camera's
DELAY_WHILE_SPELLING = 0.25  # of the button delay, so that a double letter gets through
TREMOR_REACH = 0.1  # of the screen's height; a second touch within this may be a tremor


class App:
    def __init__(self, room: Room, display: Display, say: Callable[[str, int], None]) -> None:
        """`say` is given the words, and the number of the table that they are for."""
        self.room, self.display, self._say = room, display, say
        self.inputs: queue.SimpleQueue[Task] = queue.SimpleQueue()
        self.inputs_taken = 0
        self.after_step: list[Task] = []
        self.stopping = False
        self.button_sets: list[ButtonSet] = []
        self._main = self._add_buttons(device_console(room))  # the device's own
        self._shown = self._main  # whose view is on the screen
        self.cameras: list[TableCamera] = []
        self._virtual: dict[TableCamera, VirtualTable] = {}
        self.status, self.drawn, self._timing = Status(), Drawn(), Timing()
        self._on_screen: object = None
        self._waited = self._refresh_took = 0.0
        self._finger = FingerFilter()
        self.shows_keys = False
        """Whether a keyboard stands in for the buttons."""
        self.voice_failure: Callable[[], str] = lambda: ""
        if loss := room.database.loss:  # it is spoken too, since there may be no screen to show it
            self.inputs.put(lambda: self.table.tell(loss.in_brief))

    @property
    def console(self) -> Console:
        return self._main.console

    @property
    def table(self) -> Table:
        """The table that the screen and the device's own buttons are at."""
        return self.console.table

    @property
    def view(self) -> View:
        return self._shown.view

    @property
    def look(self) -> Look | None:
        return self.table.camera.look

    @property
    def virtual(self) -> "VirtualTable | None":
        return self._virtual.get(self.table.camera)

    @property
    def camera_search(self) -> CameraSearch | None:
        return page if isinstance(page := self.console.pages[-1], CameraSearch) else None

    @property
    def needs_every_camera(self) -> bool:
        return any(isinstance(page, CameraSearch | CameraChoice) for page in self.console.pages)

    def add_buttons(self, table: Table) -> ButtonSet:
        return self._add_buttons(console_at(self.room, table, Controls.BUTTONS))

    def _add_buttons(self, console: Console) -> ButtonSet:
        self.button_sets.append(ButtonSet(console, self._say))
        return self.button_sets[-1]

    def add_camera(self, table: Table | None, name: str = "", virtual: "VirtualTable | None" = None) -> TableCamera:
        self.cameras.append(camera := TableCamera(name))
        if table:
            table.camera = camera
        if virtual:
            self._virtual[camera] = virtual
        return camera

    def remove_camera(self, camera: TableCamera) -> None:
        self.cameras.remove(camera)
        self._virtual.pop(camera, None)

    def table_under(self, camera: TableCamera) -> Table | None:
        return next((table for table in self.room.tables.values() if table.camera is camera), None)

    def post_sighting(self, camera: TableCamera, sighting: Sighting) -> None:
        self.inputs.put(partial(self._on_sighting, camera, sighting))

    def post_contact(self, contact: Contact, buttons: ButtonSet | None = None) -> None:
        self.inputs.put(partial(self._on_contact, contact, buttons or self._main))

    def stop(self) -> None:
        self.stopping = True

    def step(self, wait: float = 0) -> None:
        """Act on all that has come in, waiting so long for the first of it, and bring the outputs up to date."""
        taken_before = self.inputs_taken
        for event in self.display.events():
            if event.type == pygame.KEYDOWN:  # what a key means depends on the page that earlier ones have led to
                self._take_inputs(wait=0)
            self._queue_event(event)
        self._take_inputs(wait)
        self._waited += wait
        if wait and self.inputs_taken == taken_before and self._waited < self._refresh_interval():
            return
        began = self.room.clock()
        self._refresh()
        self._waited, self._refresh_took = 0.0, self.room.clock() - began
        for table in self.room.tables.values():
            if table.flow:
                table.flow.keep_unconfirmed()  # after drawing, so that an arrow does not wait for the disk
        for task in list(self.after_step):
            task()

    def _refresh_interval(self) -> float:
        """Return the seconds for which the views need not be worked out again, if nothing comes in."""
        is_moving = self.status.progress < 1 or self.status.pressed or self.virtual or self._on_screen is None
        pause = min(self._refresh_took * PAUSE_PER_REFRESH, SLOWEST_REFRESH_SECONDS)
        return pause if is_moving else max(pause, IDLE_REFRESH_SECONDS)

    def _take_inputs(self, wait: float) -> None:
        while True:
            try:
                task = self.inputs.get(timeout=wait)
            except queue.Empty:
                return
            self.inputs_taken += 1
            task()
            wait = 0

    def recover(self) -> None:
        """Show each game again as it was last saved, so that a fault in a page costs at most the turn in progress."""
        for table in self.room.tables.values():
            table.start_again()
        self.table.tell(_("Sorry, I lost my place"))

    def _on_sighting(self, camera: TableCamera, sighting: Sighting) -> None:
        if isinstance(sighting, SeenPreview):
            camera.preview = sighting
        if (search := self.camera_search) and not isinstance(sighting, CameraHealth):
            if isinstance(sighting, SeenThrow) and sighting.reading.dice:
                search.throw_seen_by(camera.name)
        elif table := self.table_under(camera):
            before = {each: each.console.view().instruction for each in self.button_sets if each.console.table is table}
            table.see(sighting)
            for buttons, instruction in before.items():
                buttons.is_behind |= buttons.console.view().instruction != instruction
        elif isinstance(sighting, CameraHealth):
            camera.works, camera.failure = not sighting.failure, sighting.failure

    def _on_contact(self, contact: Contact, buttons: ButtonSet) -> None:
        if buttons.tremor.is_press(contact, self.room.settings.now.repeat_delay):
            self.press(contact.button, buttons)

    def press(self, button: Button, buttons: ButtonSet | None = None) -> None:
        buttons = buttons or self._main
        buttons.press(button)
        # A table with buttons and no screen borrows this one for its menus, if it is free.
        if buttons is self._main or (buttons.console.is_in_a_menu and not self.console.is_in_a_menu):
            self._shown = buttons
            self._timing.note_press(button, self.room.clock())

    def _is_tap(self, finger: tuple[float, float]) -> bool:
        reach = TREMOR_REACH * self.display.surface.get_height()
        share = DELAY_WHILE_SPELLING if isinstance(self.view, SpellingView) else 1
        return self._finger.is_tap(finger, reach, self.room.clock(), share * self.room.settings.now.repeat_delay)

    def _queue_event(self, event: pygame.event.Event) -> None:
        page = self._shown.console.pages[-1]
        match controls.meaning(event, self.display, self.drawn, page.takes_typing):
            case Button() as button:
                self.inputs.put(partial(self.press, button, self._shown))
            case Touch(button):
                for closed in (True, False):
                    self.post_contact(Contact(button, closed, self.room.clock()), self._shown)
            case Tap(_, finger) if finger and not self._is_tap(finger):
                pass
            case Tap(Pick(index, only_points)):
                self.inputs.put(partial(self._shown.pick, index, only_points))
            case Tap(Spot(x, y)):
                self.inputs.put(partial(self._shown.console.touch_photo, x, y))
            case Typed(letters):
                self.inputs.put(partial(page.type_letters, letters))
            case Wish.SAY_AGAIN:
                self.inputs.put(self._shown.console.say_again)
            case Wish.RUB_OUT:
                self.inputs.put(page.rub_out)
            case Wish.THROW if self.virtual:
                self.inputs.put(self.virtual.throw)
            case Wish.DROP_COUNTER if self.virtual:
                self.inputs.put(self.virtual.drop_counter)
            case Wish.TAKE_COUNTER_BACK if self.virtual:
                self.inputs.put(self.virtual.take_counter_back)
            case Wish.REDRAW:
                self._on_screen = None
            case Wish.LOG_IN if self.room.has_login:
                self.inputs.put(partial(ask_to_leave_for_login, self.console))
            case Wish.QUIT:
                self.stop()

    def _status(self) -> Status:
        now, camera = self.room.clock(), self._shown.console.table.camera
        stuck = {button for buttons in self.button_sets for button in buttons.tremor.held_since(now - STUCK_SECONDS)}
        settings = self.room.settings.now
        warnings = [*self.room.warnings, *filter(None, [self.display.warning])]
        warnings += [_("The {button} button is stuck", button=button.name) for button in stuck]
        animates = self.display.animates and settings.animations
        return Status(
            camera=camera_state(camera) if camera.look else "",
            warning=self._timing.warning(warnings, now),
            pressed=self._timing.pressed(now),
            virtual=Photo(self.virtual.picture) if self.virtual else None,
            virtual_is_counting=bool(self.virtual and self.virtual.is_counting),
            spin=self._timing.spin(self.view, now) if animates else 1,
            progress=self._timing.progress(self.view, now) if animates else 1,
            theme=theme_for(settings.theme, settings.drawings),
            keys=self.shows_keys,
        )

    def _direct_cameras(self) -> None:
        """Tell each camera what to look for."""
        # The virtual table is drawn on the screen, so when it is the only camera it goes where the screen goes.
        if self._virtual and len(self.cameras) == 1 and (was_at := self.table_under(self.cameras[0])):
            was_at.camera, self.table.camera = self.table.camera, was_at.camera
        for table in self.room.tables.values():
            if table is self.table or table.camera in self.cameras:
                table.camera.look = table.look()
        for camera in self.cameras:
            if self.camera_search:
                camera.look = LookForThrow(Wanted.NUMBER)
            elif (under := self.table_under(camera)) is None:  # it is on offer in the choice of cameras
                camera.look = LookForPreview()
            elif camera.is_phone and not (camera.look or under.flow):
                camera.look = LookForPreview(advise=True)  # for the phone's own screen
        for camera, virtual in self._virtual.items():
            virtual.follow(camera.look)

    def _draw(self, status: Status) -> None:
        view, surface, before = self.view, self.display.surface, self.status
        if self._shown is not self._main:
            number = self._shown.console.table.number
            view = replace(view, title=_("Table {number}: {game}", number=number, game=view.title))
        is_drawn = (view, surface) == self._on_screen
        self._on_screen, self.status = (view, surface), status
        if is_drawn and status == before:
            return
        if not (is_drawn and layout.touch_up(surface, view, before, status)):
            self.drawn = layout.draw(surface, view, status)
        self.display.show()

    def _refresh(self) -> None:
        self.room.tick()
        for buttons in self.button_sets:
            buttons.refresh()
        if not self._shown.console.is_in_a_menu:
            self._shown = self._main
        self._direct_cameras()
        self._draw(self._status())
        for buttons in self.button_sets:
            if buttons is self._shown or buttons.console.table is not self._shown.console.table:
                buttons.speak(among_others=len(self.button_sets) > 1)

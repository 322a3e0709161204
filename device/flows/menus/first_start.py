"""The first start: aim the camera and, for those who want to, try each button and throw a test die."""

from device.buttons.presses import Button
from device.flows.console import Console, Page
from device.flows.menus.cameras import CameraSearch
from device.flows.menus.language import choose_language, other_languages
from device.flows.screens import PhotoView, PictureView
from device.flows.table_camera import LANDMARKS
from device.flows.view import Buttons, Choices, Die, Key, Photo, View
from device.sight.messages import LookForPreview, LookForThrow, SeenPreview, Sighting
from device.storage.memory import Stored
from device.wording import _
from vision.aiming import Advice
from vision.sightings import SeenThrow, Wanted

DONE = Stored("device first start", False, bool)
BUTTON_PATIENCE = 3  # after so many presses of other buttons, the one asked for is passed over as dead


class _Buttons(Page):
    def __init__(self, console: Console) -> None:
        super().__init__(console)
        self._to_press, self._misses = list(Button), 0

    def view(self) -> View:
        names = {Button.NEXT: _("NEXT"), Button.LEFT: _("LEFT"), Button.RIGHT: _("RIGHT"), Button.FIX: _("FIX")}
        note = _("That was another button. Check the wiring") if self._misses else _("Let us try the buttons")
        test, step = _("Test"), (len(Button) + 1 - len(self._to_press), len(Button))
        instruction, key = _("Press {button}", button=names[self._to_press[0]]), Key(self._to_press[0].value)
        return PictureView(_("Buttons"), instruction, Buttons(test, test, test), note, tokens=(key,), step=step)

    def _pressed(self, button: Button) -> None:
        self._misses += 1
        if button is self._to_press[0] or self._misses >= BUTTON_PATIENCE:
            self._to_press, self._misses = self._to_press[1:], 0
        if not self._to_press:
            self.console.close()

    def on_next(self) -> None:
        self._pressed(Button.NEXT)

    def on_arrow(self, step: int) -> None:
        self._pressed(Button.RIGHT if step > 0 else Button.LEFT)

    def on_fix(self) -> None:
        self._pressed(Button.FIX)


def aiming_advice(seen: SeenPreview | None) -> str:
    if seen is None:
        return _("There is no picture yet")
    return {
        Advice.TOO_DARK: _("Too dark. Put on a light"),
        Advice.GLARE: _("There is glare. Move the lamp to one side"),
        Advice.TOO_FAR: _("Too far away. Lower the camera"),
        Advice.BLURRED: _("It is blurred. Clean or focus the lens"),
        None: _("That looks good") if seen.dice else _("Put a die in the tray"),
    }[seen.advice]


class _Aim(Page):
    def __init__(self, console: Console) -> None:
        super().__init__(console)
        self._seen: SeenPreview | None = None
        self._aimed = False

    def look(self) -> LookForPreview:
        return LookForPreview(advise=True)

    def see(self, sighting: Sighting) -> None:
        if isinstance(sighting, SeenPreview):
            self._seen = sighting

    def _advice(self) -> str:
        if not (self._aimed and self._seen):
            return aiming_advice(self._seen)
        return _("I can still see a die") if self._seen.dice else _("I look at the table only, and keep no pictures")

    @property
    def _live_picture(self) -> Photo | None:
        return Photo(self._seen.picture, live=True) if self._seen else None

    def view(self) -> View:
        instruction = _("Now clear the tray") if self._aimed else _("Aim the camera at the tray")
        buttons = Buttons(_("Done"), _("Skip"))
        return PhotoView(_("Camera"), instruction, buttons, self._advice(), feature=self._live_picture)

    def on_next(self) -> None:
        if not self._aimed:
            self._aimed = True
            return
        self.console.close()
        self._note_landmarks()
        if self._seen:
            self.console.open(_TestThrow(self.console))

    def _note_landmarks(self) -> None:
        if self._seen:
            self.room.memory.set(LANDMARKS.at(self.table.number), self._seen.landmarks)


class _Welcome(_Aim):
    PLAY, TEST, LANGUAGE = range(3)

    def __init__(self, console: Console, finds_tables: bool) -> None:
        super().__init__(console)
        self._finds_tables = finds_tables
        self._chosen = self.PLAY

    def view(self) -> View:
        options = _("Let us play"), _("Test it all first"), other_languages(self.console)
        return PhotoView(
            _("Hello!"),
            _("Aim the camera at the tray"),
            Buttons(_("Choose"), _("Skip"), _("Change")),
            self._advice(),
            Choices.of(options, self._chosen, tap_accepts=True),
            feature=self._live_picture,
        )

    def choose(self, index: int) -> None:
        self._chosen = index

    def on_next(self) -> None:
        if self._chosen == self.LANGUAGE:
            self._chosen = self.PLAY
            choose_language(self.console)
            return
        self.room.memory.set(DONE, True)
        self.console.close()
        self._note_landmarks()
        if self._chosen == self.TEST:
            check_camera(self.console)
        if self._finds_tables and (finder := self.room.camera_finder) and (cameras := finder.open_all()) > 1:
            self.console.open(CameraSearch(self.console, finder, cameras))
        if self._chosen == self.TEST:
            check_buttons(self.console)


class _TestThrow(Page):
    _seen: SeenThrow | None = None

    def look(self) -> LookForThrow:
        return LookForThrow(Wanted.NUMBER)

    def see(self, sighting: Sighting) -> None:
        if isinstance(sighting, SeenThrow) and sighting.reading.dice:
            self._seen = sighting

    def view(self) -> View:
        if self._seen is None:
            buttons = Buttons(_("Skip"), _("Skip"), wants_next=False)
            return PictureView(_("Camera"), _("Throw a die"), buttons, tokens=(Die(None),))
        number = self._seen.reading.values[0]
        note = _("We are ready to play") if self._seen.reading.sure else _("I am not sure. More light may help")
        instruction, tokens = _("I see {number}", number=number), (Photo(self._seen.close_up), Die(number))
        return PictureView(_("Camera"), instruction, Buttons(_("Done"), _("Back")), note, tokens=tokens)


def check_camera(console: Console) -> None:
    console.open(_Aim(console))


def check_buttons(console: Console) -> None:
    console.open(_Buttons(console))


def guide_if_new(console: Console, finds_tables: bool = False) -> None:
    """With `finds_tables`, several cameras are taken to be above several tables."""
    if not console.room.memory.get(DONE):
        console.open(_Welcome(console, finds_tables))


def aim(console: Console) -> None:
    """Aim a camera that has just been chosen."""
    console.open(_Aim(console) if console.room.memory.get(DONE) else _Welcome(console, finds_tables=False))

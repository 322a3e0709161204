"""Choosing a table's camera by its live picture, and letting a phone in to be one."""

from collections.abc import Callable
from functools import partial

from device.flows.choices import Choice, Option
from device.flows.console import Console, Page
from device.flows.menus import first_start
from device.flows.menus.language import choose_language, other_languages
from device.flows.menus.phone_codes import camera_key, joining_advice
from device.flows.screens import PhotoView
from device.flows.table_camera import NO_CAMERA, PHONE, VIRTUAL, CameraFinder
from device.flows.view import Buttons, Code, Emblem, Photo, View
from device.sight.messages import LookForPreview
from device.wording import _


class PhoneCode(Page):
    """Shows the code that makes a phone the camera, until the phone's pictures come."""

    def __init__(self, console: Console, then: Callable[[Console], None]) -> None:
        super().__init__(console)
        self._then = then

    def view(self) -> View:
        address = self.room.camera_address(self.table.number)
        note = joining_advice(self.room) if address else _("The phone page is not running")
        buttons = Buttons(_("Skip"), _("Back"), wants_next=False)
        code = Code(address) if address else None
        return PhotoView(_("Camera"), _("Scan this with the phone"), buttons, note, feature=code)

    def tick(self) -> None:
        camera = self.table.camera
        if camera.failure:  # a phone that has yet to come is no fault
            camera.failure = self.table.news = ""
        if camera.works and self.console.pages[-1] is self:
            self.console.close()
            self._then(self.console)


class CameraChoice(Choice):
    """While this page is open, every camera that no other table uses gives its picture."""

    def __init__(self, console: Console, finder: CameraFinder) -> None:
        super().__init__(console, _("Camera"), "", self._options)
        self._finder = finder
        self._cameras: list[str] = []
        self._is_first_page = not console.is_in_a_menu
        finder.open_for_choice()

    def look(self) -> LookForPreview:
        return LookForPreview()

    def tick(self) -> None:
        """List each camera once it gives a picture, keeping the mark on the option that the player has moved it to."""
        for name in self._finder.previews(self.table):
            if name not in self._cameras:
                if self.has_stepped and self.index >= len(self._cameras):
                    self.index += 1
                self._cameras.append(name)

    def view(self) -> View:
        self.question = _("Which camera shall I use?")  # the language may have just been changed
        return super().view()

    def _options(self) -> list[Option]:
        previews, options = self._finder.previews(self.table), []
        for number, name in enumerate(self._cameras, 1):
            live = Photo(previews[name], live=True) if name in previews else None
            label = _("Camera {number}", number=number)
            beside = (live,) if live and not self.room.settings.now.drawings else ()  # lists then have no pictures
            options.append(Option(label, partial(self._use, name), beside, picture=live))
        for name, label, note, sign in (
            (PHONE, _("Use a phone"), _("It needs no app, only a pile of books to lie on"), "phone"),
            (VIRTUAL, _("Pretend table"), _("Try the games with drawn dice"), "table"),
            (NO_CAMERA, _("No camera"), _("Enter each throw with the buttons"), "cross-out"),
        ):
            options.append(Option(label, partial(self._use, name), note=note, picture=Emblem(sign)))
        if self._is_first_page:
            languages = partial(choose_language, self.console)
            options.append(Option(other_languages(self.console), languages, picture=Emblem("globe")))
        return options

    def _use(self, name: str) -> None:
        if name == PHONE and not self.table.camera.is_phone:
            camera_key(self.room, self.table.number, renew=True)  # so that last month's phone is not still let in
        self._finder.choose(self.table, name)
        self.console.close_all()
        if name == PHONE:
            self.console.open(PhoneCode(self.console, first_start.aim))
        elif name not in (VIRTUAL, NO_CAMERA):
            first_start.aim(self.console)


def choose_camera(console: Console, finder: CameraFinder) -> None:
    console.open(CameraChoice(console, finder))

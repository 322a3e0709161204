"""The cameras that are open, each on a thread of its own, and which table each is above."""

import sys
from collections.abc import Callable, Collection
from functools import partial
from typing import TYPE_CHECKING, cast

from device.app import App
from device.cameras.camera import Camera
from device.cameras.finding import camera_called
from device.cameras.phone import PhoneCamera
from device.cameras.stream import Stream
from device.cameras.video import Video
from device.flows.room import Room
from device.flows.table import Table
from device.flows.table_camera import NO_CAMERA, PHONE, VIRTUAL, TableCamera
from device.sight.camera_thread import CameraThread
from device.storage.memory import Stored
from device.system import board
from vision.pictures import Picture

if TYPE_CHECKING:
    from device.virtual.table import VirtualTable

PLACES = Stored("device cameras", dict[str, int](), lambda stored: {name: int(n) for name, n in stored.items()})
"""The table that each attached camera is above, by a name that outlasts replugging."""
OTHER_CHOICE = Stored("device camera choice", "", str)
"""What a table has chosen in place of an attached camera: a phone, the virtual table or none."""
NOT_ATTACHED = (PHONE, VIRTUAL, Stream.name, Video.name)
"""Any other name is that of a camera module or a webcam."""
NUMBERS_TRIED = 4  # on macOS and Windows, where OpenCV cannot list the webcams


def may_be_virtual(room: Room) -> bool:
    """Say whether a laptop's Table 1 has chosen the virtual table, or has yet to choose."""
    choice = room.memory.get(OTHER_CHOICE.at(1))
    return choice == VIRTUAL or not (choice or room.memory.get(PLACES))


class OpenCameras:
    """The menus use this as their `CameraFinder`, which says what those methods do."""

    def __init__(self, app: App, plugged_in: Callable[[], list[str]], by_name: Callable[[str], Camera]) -> None:
        self._app, self._room, self._plugged_in, self._by_name = app, app.room, plugged_in, by_name
        self._threads: dict[TableCamera, CameraThread] = {}
        self._phones: dict[TableCamera, PhoneCamera] = {}
        app.after_step.append(self._close_spares)

    @property
    def videos_have_ended(self) -> bool:
        ended = [thread.ended for camera, thread in self._threads.items() if camera.name == Video.name]
        return bool(ended) and all(ended)

    def phones(self) -> dict[int, PhoneCamera]:
        tables = self._room.tables.items()
        return {number: self._phones[table.camera] for number, table in tables if table.camera in self._phones}

    def longest_silence(self) -> float:
        return max((thread.check_silence() for thread in self._threads.values()), default=0)

    def _attached(self) -> dict[str, TableCamera]:
        return {camera.name: camera for camera in self._threads if camera.name not in NOT_ATTACHED}

    def _places(self) -> dict[str, Table]:
        tables = self._room.tables
        return {name: tables[number] for name, number in self._room.memory.get(PLACES).items() if number in tables}

    def _other_choice(self, table: Table) -> str:
        return self._room.memory.get(OTHER_CHOICE.at(table.number))

    def is_any_known(self, table: Table) -> bool:
        """Say whether anybody has chosen for this table, or placed an attached camera at any."""
        return bool(self._places() or self._other_choice(table))

    def open(self, source: Camera, table: Table | None, name: str = "") -> None:
        app = self._app
        virtual = cast("VirtualTable", source) if source.name == VIRTUAL else None
        camera = app.add_camera(table, name or source.name, virtual)
        post = partial(app.post_sighting, camera)
        self._threads[camera] = CameraThread(source, lambda: camera.look, post, app.room.clock)
        if isinstance(source, PhoneCamera):
            self._phones[camera] = source

    def _open_by_name(self, name: str, table: Table | None) -> None:
        self.open(self._by_name(name), table, name)

    def open_as_remembered(self, automatic: Camera, usual_table: Table) -> None:
        """A Pi's lone camera is opened with no name, so that another can take its place without any set-up.

        A laptop's always has one, or its own camera would stand in for a webcam that is missing.
        """
        places = self._places()
        if not places:
            if not self._other_choice(usual_table):
                self.open(automatic, usual_table)
        elif len(places) > 1 or not board.is_appliance() or places.keys() < set(self._plugged_in()):
            self.open_attached()
        else:
            [its_table] = places.values()
            self.open(automatic, its_table)

    def open_attached(self, but_not_at: Collection[Table] = ()) -> None:
        """Open each attached camera at the table where it was placed."""
        for name, table in self._places().items():
            if table not in but_not_at:
                self._open_by_name(name, table)

    def open_phones_and_virtual(self, but_not_at: Collection[Table]) -> None:
        """Open those that were chosen in the menu, at the tables that have no camera yet."""
        for table in self._room.tables.values():
            choice = self._other_choice(table)
            if choice in (PHONE, VIRTUAL) and table not in but_not_at and table.camera not in self._threads:
                self._open_by_name(choice, table)

    def _open_the_rest(self, names: list[str]) -> None:
        for camera in self._attached().values():
            if found := camera_called(camera.name):
                camera.name = found.name  # it may have been asked for as usb:2
        for name in names:
            if name not in self._attached():
                table = None
                if unnamed := self._attached().get(""):  # it is opened again, with a name
                    table = self._app.table_under(unnamed)
                    self._close(unnamed)
                self._open_by_name(name, table)

    def open_all(self) -> int:
        self._open_the_rest(names := self._plugged_in())
        return len(names)

    def open_for_choice(self) -> None:
        guesses = [] if sys.platform == "linux" else [f"usb:{number}" for number in range(NUMBERS_TRIED)]
        self._open_the_rest(self._plugged_in() or guesses)

    def previews(self, table: Table) -> dict[str, Picture]:
        free = [camera for camera in self._attached().values() if self._app.table_under(camera) in (None, table)]
        return {camera.name: camera.preview.picture for camera in free if camera.preview}

    def choose(self, table: Table, name: str) -> None:
        is_attached = name not in (PHONE, VIRTUAL, NO_CAMERA)
        if is_attached:
            table.camera = self._attached()[name]
        elif name == NO_CAMERA:
            table.camera = TableCamera()
        elif name != table.camera.name:
            self._open_by_name(name, table)
        places = {other: at.number for other, at in self._places().items() if at is not table}
        for at in self._room.tables.values():  # a camera that was alone until now has no place yet
            if at.camera.name and at.camera.name not in NOT_ATTACHED:
                places[at.camera.name] = at.number
        self._room.memory.set(PLACES, places)
        self._room.memory.set(OTHER_CHOICE.at(table.number), "" if is_attached else name)
        if table.number == 1 or is_attached:
            self._override_the_setting()

    def place(self, tables: dict[str, int]) -> None:
        above = {tables[camera.name]: camera for camera in self._threads if camera.name in tables}
        for number, table in self._room.tables.items():
            if number in above:
                table.camera = above[number]
                self._room.memory.set(OTHER_CHOICE.at(number), "")
            elif table.camera.name not in NOT_ATTACHED:
                table.camera = TableCamera()
        self._room.memory.set(PLACES, tables)
        self._override_the_setting()

    def _override_the_setting(self) -> None:
        """A camera that is named in the settings would undo the choice at the next start.

        A stream that is still in use stays there, since its address is kept nowhere else.
        """
        first = self._room.tables[1].camera.name
        if self._room.settings.now.camera != "auto" and first != Stream.name:
            self._room.change_setting("camera", "auto")
            if first in (PHONE, VIRTUAL):
                self._room.memory.set(OTHER_CHOICE.at(1), first)

    def _close_spares(self) -> None:
        for camera in list(self._threads):
            if not self._app.needs_every_camera and not self._app.table_under(camera):
                self._close(camera)

    def _close(self, camera: TableCamera) -> None:
        if phone := self._phones.pop(camera, None):
            phone.close()
        self._threads.pop(camera).close()
        self._app.remove_camera(camera)

    def close(self) -> None:
        for camera in list(self._threads):
            self._close(camera)

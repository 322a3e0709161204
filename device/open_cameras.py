"""The cameras that are open, each on a thread of its own, and which table each is above."""

import sys
from collections.abc import Callable, Collection
from functools import partial

from device.app import App
from device.cameras.camera import Camera
from device.cameras.finding import camera_called
from device.cameras.named import NamedCamera
from device.cameras.phone import PhoneCamera
from device.cameras.stream import Stream
from device.cameras.video import Video
from device.flows.room import Room
from device.flows.table import Table
from device.flows.table_camera import NO_CAMERA, PHONE, VIRTUAL, TableCamera
from device.sight.camera_thread import CameraThread
from device.storage.memory import Stored
from device.system import board
from device.virtual.table import VirtualTable
from vision.pictures import Picture

PLACES = Stored("device cameras", dict[str, int](), lambda stored: {name: int(n) for name, n in stored.items()})
"""The table that each attached camera is above, by a name that outlasts replugging."""
IN_PLACE_OF_ONE = Stored("device camera choice", "", str)
"""A table's choice of a phone, the virtual table or no camera."""
KINDS: dict[type, str] = {PhoneCamera: PHONE, VirtualTable: VIRTUAL, Stream: "stream", Video: "video"}
"""The names of the sources that are not attached."""
NUMBERS_TRIED = 4  # on macOS and Windows, where OpenCV cannot list the webcams


def may_be_virtual(room: Room) -> bool:
    """Say whether a laptop's Table 1 has chosen the virtual table, or has yet to choose."""
    choice = room.memory.get(IN_PLACE_OF_ONE.at(1))
    return choice == VIRTUAL or not (choice or room.memory.get(PLACES))


class OpenCameras:
    def __init__(self, app: App, plugged_in: Callable[[], list[str]], by_name: Callable[[str], Camera]) -> None:
        self._app, self._room, self._plugged_in, self._by_name = app, app.room, plugged_in, by_name
        self._threads: dict[TableCamera, CameraThread] = {}
        self._phones: dict[TableCamera, PhoneCamera] = {}
        self._videos: list[CameraThread] = []
        app.after_step.append(self.close_spares)

    @property
    def videos_have_ended(self) -> bool:
        return bool(self._videos) and all(thread.ended for thread in self._videos)

    def phones(self) -> dict[int, PhoneCamera]:
        tables = self._room.tables.items()
        return {number: self._phones[table.camera] for number, table in tables if table.camera in self._phones}

    def open(self, source: Camera, table: Table | None, name: str = "") -> None:
        app = self._app
        if isinstance(source, NamedCamera) and source.name != "auto":
            name = source.name
        virtual = source if isinstance(source, VirtualTable) else None
        name = next((kind for base, kind in KINDS.items() if isinstance(source, base)), name)
        camera = app.add_camera(table, name, virtual)
        thread = CameraThread(source, lambda: camera.look, partial(app.post_sighting, camera), app.room.clock)
        self._threads[camera] = thread
        if isinstance(source, PhoneCamera):
            self._phones[camera] = source
        if isinstance(source, Video):
            self._videos.append(thread)

    def _places(self) -> dict[str, Table]:
        tables = self._room.tables
        return {name: tables[number] for name, number in self._room.memory.get(PLACES).items() if number in tables}

    def _choice(self, table: Table) -> str:
        return self._room.memory.get(IN_PLACE_OF_ONE.at(table.number))

    def is_any_known(self, table: Table) -> bool:
        """Say whether anybody has chosen for this table, or placed an attached camera at any."""
        return bool(self._places() or self._choice(table))

    def open_as_remembered(self, usual: Camera, usual_table: Table) -> None:
        """A Pi's lone camera needs no name, so that another can take its place without any set-up.

        A laptop's always has one, or its own camera would stand in for a webcam that is missing.
        """
        places = self._places()
        if places and (len(places) > 1 or not board.is_appliance() or places.keys() < set(self._plugged_in())):
            self.open_attached()
        elif places or not self._choice(usual_table):
            self.open(usual, next(iter(places.values()), usual_table))

    def open_attached(self, but_not_at: Collection[Table] = ()) -> None:
        """Open each attached camera at the table where it was placed."""
        for name, table in self._places().items():
            if table not in but_not_at:
                self.open(self._by_name(name), table, name)

    def open_phones_and_virtual(self, but_not_at: Collection[Table]) -> None:
        """Open those that were chosen in the menu, at the tables that have no camera yet."""
        for table in self._room.tables.values():
            if table not in but_not_at and table.camera not in self._threads and self._choice(table) in KINDS.values():
                self.open(self._by_name(self._choice(table)), table)

    def _open_each(self, names: list[str]) -> None:
        for camera in self._threads:
            if camera.name not in KINDS.values() and (found := camera_called(camera.name)):
                camera.name = found.name  # it may have been asked for as usb:2
        for name in names:
            if name not in {camera.name for camera in self._threads}:
                # The camera that was opened without a name is opened again with one.
                unnamed = next((camera for camera in self._threads if not camera.name), None)
                table = self._app.table_under(unnamed) if unnamed else None
                if unnamed:
                    self._close(unnamed)
                self.open(self._by_name(name), table, name)

    def open_all(self) -> int:
        self._open_each(names := self._plugged_in())
        return len(names)

    def open_for_choice(self) -> None:
        guesses = [] if sys.platform == "linux" else [f"usb:{number}" for number in range(NUMBERS_TRIED)]
        self._open_each(self._plugged_in() or guesses)

    def previews(self, table: Table) -> dict[str, Picture]:
        return {
            camera.name: camera.preview.picture
            for camera in self._threads
            if camera.preview and camera.name not in KINDS.values() and self._app.table_under(camera) in (None, table)
        }

    def choose(self, table: Table, name: str) -> None:
        is_attached = name not in (PHONE, VIRTUAL, NO_CAMERA)
        if is_attached:
            table.camera = next(camera for camera in self._threads if camera.name == name)
        elif name == NO_CAMERA:
            table.camera = TableCamera()
        elif name != table.camera.name:
            self.open(self._by_name(name), table)
        places = {other: at.number for other, at in self._places().items() if at is not table}
        for at in self._room.tables.values():  # a camera that was alone until now has no place yet
            if at.camera.name and at.camera.name not in KINDS.values():
                places[at.camera.name] = at.number
        self._room.memory.set(PLACES, places)
        self._room.memory.set(IN_PLACE_OF_ONE.at(table.number), "" if is_attached else name)
        if table.number == 1 or is_attached:
            self._override_the_setting()

    def place(self, tables: dict[str, int]) -> None:
        above = {tables[camera.name]: camera for camera in self._threads if camera.name in tables}
        for number, table in self._room.tables.items():
            if number in above:
                table.camera = above[number]
                self._room.memory.set(IN_PLACE_OF_ONE.at(number), "")
            elif table.camera.name not in KINDS.values():
                table.camera = TableCamera()
        self._room.memory.set(PLACES, tables)
        self._override_the_setting()

    def _override_the_setting(self) -> None:
        """A camera that is named in the settings would undo the choice at the next start.

        A stream that is still in use stays there, since its address is kept nowhere else.
        """
        first = self._room.tables[1].camera.name
        if self._room.settings.now.camera != "auto" and first != KINDS[Stream]:
            self._room.change_setting("camera", "auto")
            if first in (PHONE, VIRTUAL):
                self._room.memory.set(IN_PLACE_OF_ONE.at(1), first)

    def close_spares(self) -> None:
        for camera in list(self._threads):
            if not self._app.needs_every_camera and not self._app.table_under(camera):
                self._close(camera)

    def longest_silence(self) -> float:
        return max((thread.check_silence() for thread in self._threads.values()), default=0)

    def _close(self, camera: TableCamera) -> None:
        if phone := self._phones.pop(camera, None):
            phone.close()
        self._threads.pop(camera).close()
        self._app.remove_camera(camera)

    def close(self) -> None:
        for camera in list(self._threads):
            self._close(camera)

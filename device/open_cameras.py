"""The cameras that are open, each on a thread of its own, and which table each is above."""

from collections.abc import Callable
from functools import partial

from device.app import App
from device.cameras.camera import Camera
from device.cameras.video import Video
from device.flows.table import Table
from device.flows.table_camera import TableCamera
from device.sight.camera_thread import CameraThread
from device.storage.memory import Stored
from device.virtual.table import VirtualTable

PLACES = Stored("device cameras", dict[str, int](), lambda stored: {name: int(n) for name, n in stored.items()})
"""The table that each camera was found above, by a name that outlasts replugging."""


class OpenCameras:
    def __init__(self, app: App, plugged_in: Callable[[], list[str]], by_name: Callable[[str], Camera]) -> None:
        self._app, self._plugged_in, self._by_name = app, plugged_in, by_name
        self._threads: dict[TableCamera, CameraThread] = {}
        self._videos: list[CameraThread] = []
        app.after_step.append(self.close_spares)

    @property
    def videos_have_ended(self) -> bool:
        return bool(self._videos) and all(thread.ended for thread in self._videos)

    def open(self, source: Camera, table: Table | None, name: str = "") -> None:
        app = self._app
        camera = app.add_camera(table, name, source if isinstance(source, VirtualTable) else None)
        thread = CameraThread(source, lambda: camera.look, partial(app.post_sighting, camera), app.room.clock)
        self._threads[camera] = thread
        self._videos += [thread] if isinstance(source, Video) else []

    def open_as_remembered(self, usual: Camera, usual_table: Table) -> None:
        """A lone camera needs no name, so that another can take its place without any set-up."""
        tables = self._app.room.tables
        places = {name: tables[n] for name, n in self._app.room.memory.get(PLACES).items() if n in tables}
        if len(places) > 1 or (places and places.keys() < set(self._plugged_in())):
            for name, table in places.items():
                self.open(self._by_name(name), table, name)
        else:
            self.open(usual, next(iter(places.values()), usual_table))

    def open_all(self) -> int:
        names = self._plugged_in()
        for name in names:
            if name not in {camera.name for camera in self._threads}:
                # The camera that was opened without a name is opened again with one.
                unnamed = next((camera for camera in self._threads if not camera.name), None)
                table = self._app.table_under(unnamed) if unnamed else None
                if unnamed:
                    self._close(unnamed)
                self.open(self._by_name(name), table, name)
        return len(names)

    def place(self, tables: dict[str, int]) -> None:
        above = {tables[camera.name]: camera for camera in self._threads if camera.name in tables}
        for number, table in self._app.room.tables.items():
            table.camera = above.get(number) or TableCamera()
        self._app.room.memory.set(PLACES, tables)

    def close_spares(self) -> None:
        for camera in list(self._threads):
            if not self._app.camera_search and not self._app.table_under(camera):
                self._close(camera)

    def longest_silence(self) -> float:
        return max((thread.check_silence() for thread in self._threads.values()), default=0)

    def _close(self, camera: TableCamera) -> None:
        self._threads.pop(camera).close()
        self._app.cameras.remove(camera)

    def close(self) -> None:
        for camera in list(self._threads):
            self._close(camera)

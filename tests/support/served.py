"""A live device with its phone page on loopback, and a client for it."""

import http.client
import json
import queue
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar
from urllib.parse import urlencode, urlsplit

from websockets.sync.client import ClientConnection, connect

from device import assembly, data_folder
from device.app import App
from device.clocks import Clock
from device.diagnosis import ChecksInPlay
from device.flows.menus.phone_codes import web_keys
from device.running import RunningClock, run_live
from device.screen.displays import Display
from device.web.service import WebService
from device.web.streams import BEAT

T = TypeVar("T")
PATIENCE = 30


class Client:
    def __init__(self, address: tuple[str, int], keys: dict[str, str]) -> None:
        self.address, self.keys = address, keys

    def url(self, role: str) -> str:
        return f"http://{self.address[0]}:{self.address[1]}/?key={self.keys[role]}"

    def request(
        self, path: str, body: object = None, headers: dict[str, str] | None = None, **query: str
    ) -> tuple[int, bytes]:
        with closing(http.client.HTTPConnection(*self.address, timeout=PATIENCE)) as connection:
            content = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
            address = f"{path}?{urlencode({'key': self.keys['play'], **query})}"
            connection.request("GET" if body is None else "POST", address, content, headers or {})
            with connection.getresponse() as response:
                return response.status, response.read()

    def organise(self, action: str, **fields: object) -> Any:
        return json.loads(self.request("/organise", {"action": action, **fields})[1])

    def socket(self, feed: str) -> ClientConnection:
        address = f"ws://{self.address[0]}:{self.address[1]}/events?key={self.keys['play']}&feed={feed}"
        return connect(address, proxy=None, max_queue=None)

    @contextmanager
    def stream(self, feed: str) -> Iterator[Iterator[Any]]:
        with self.socket(feed) as socket:
            yield (json.loads(message) for message in socket if message != BEAT)


class Served(Client):
    def __init__(self, data: Path, display: Display | None = None, clock: Clock | None = None) -> None:
        super().__init__(("127.0.0.1", 0), {})
        self._data, self._display = data, display or Display((320, 240))
        self._clock = clock

    def __enter__(self) -> Self:
        self.switch_on()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def switch_on(self) -> None:
        started: queue.SimpleQueue[App] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, args=(started,), daemon=True)
        self._thread.start()
        self.app = started.get(timeout=PATIENCE)

    def _run(self, started: "queue.SimpleQueue[App]") -> None:
        app = App(data_folder.open_room(self._data, self._clock or RunningClock(), 1), self._display, lambda *_: None)
        self.cameras = app.room.camera_finder = assembly.open_cameras(app)
        app.room.check_up = lambda: list(ChecksInPlay(self._data, app).findings())
        web = WebService(app, self.address, self.cameras)
        with closing(app.room.database), closing(self.cameras), closing(web):
            app.after_step.append(web.update)
            play_at, _watch_at = web.addresses() or ("", "")
            self.address, self.keys = (self.address[0], urlsplit(play_at).port or 0), web_keys(app.room)
            started.put(app)
            run_live(app)

    def stop(self) -> None:
        self.app.stop()
        self._thread.join(PATIENCE)

    def call(self, work: Callable[[], T]) -> T:
        """Do something on the app's thread, and return once the feeds have caught up with it."""
        done: Future[T] = Future()

        def task() -> None:
            result = work()

            def report() -> None:
                self.app.after_step.remove(report)
                done.set_result(result)

            self.app.after_step.append(report)

        self.app.inputs.put(task)
        return done.result(PATIENCE)

    def start(self, table: int, game: str, players: Sequence[str] = ("Star", "Moon"), **answers: object) -> None:
        self.call(lambda: self.app.room.tables[table].start(game, players, **answers))

    def feed(self, name: str) -> Any:
        self.call(lambda: None)
        with self.stream(name) as stream:
            return next(stream)

    def tap(self, table: int, action: str, index: int | None = None) -> int:
        revision = self.feed(str(table))["revision"]
        return self.request("/tap", {"table": table, "action": action, "index": index, "revision": revision})[0]

    def pick(self, table: int, *labels: str) -> None:
        for label in labels:
            offered = [option["label"] for option in self.feed(str(table))["view"]["options"]]
            assert self.tap(table, "option", offered.index(label)) == http.client.NO_CONTENT

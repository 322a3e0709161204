"""Reads the camera on a thread of its own, so that the screen and the buttons never wait for it."""

import logging
import threading
from collections.abc import Callable
from contextlib import closing

from device.cameras.camera import Camera, Lull
from device.clocks import Clock
from device.problem import Problem
from device.sight.eyes import Eyes
from device.sight.messages import CameraHealth, Look, LookAround, Sighting

RETRY_SECONDS = 2.0
log = logging.getLogger(__name__)


class Lookout:
    def __init__(
        self,
        camera: Camera,
        look: Callable[[], Look | None],
        post: Callable[[Sighting], None],
        clock: Clock,
    ) -> None:
        self.ended = False
        """The camera had only so many frames, and they are all read."""
        self._camera, self._look, self._post, self._clock = camera, look, post, clock
        self._failure: str | None = None
        self._heard_at = clock()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._thread.start()

    @property
    def silent_for(self) -> float:
        """Seconds since the camera last gave a frame or an error. It grows while a driver hangs."""
        return self._clock() - self._heard_at

    def close(self) -> None:
        self._stop.set()
        self._thread.join(3)

    def _hear(self, failure: str) -> None:
        self._heard_at = self._clock()
        self.report(failure)

    def report(self, failure: str) -> None:
        if failure != self._failure:
            if failure:
                log.warning("playing without the camera: %s", failure)
            self._failure = failure
            self._post(CameraHealth(failure))

    def _run(self) -> None:
        while not self._stop.is_set() and not self.ended:
            try:
                self._watch()
            except Problem as problem:
                self._hear(str(problem))
                self._stop.wait(RETRY_SECONDS)
            except Exception as error:  # a fault in a reader must not end the game
                log.exception("reading the camera failed")
                self._hear(f"reading failed ({type(error).__name__})")
                self._stop.wait(RETRY_SECONDS)

    def _watch(self) -> None:
        eyes = Eyes()
        with closing(self._camera.frames()) as frames:
            for frame in frames:
                if self._stop.is_set():
                    return
                self._hear("")
                for sighting in eyes.see(frame, look := self._look()):
                    self._post(sighting)
                if isinstance(look, LookAround) or eyes.idle:
                    self._camera.in_lull(Lull.AIMING if isinstance(look, LookAround) else Lull.BETWEEN_TURNS)
        self.ended = True

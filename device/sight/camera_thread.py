"""Reads a camera on a thread of its own, so that the screen and the buttons never wait for it."""

import logging
import threading
from collections.abc import Callable
from contextlib import closing

from device.cameras.camera import Camera, Lull
from device.clocks import Clock
from device.problem import Problem
from device.sight.messages import CameraHealth, Look, LookForPreview, SeenCard, Sighting
from device.wording import _
from vision.sightings import SeenMarbles, SeenThrow

RETRY_SECONDS = 2.0
STEADY_FRAMES = 15  # before a camera that failed is said to be back
STALLED_SECONDS = 12.0  # with neither a frame nor an error
log = logging.getLogger(__name__)


class CameraThread:
    def __init__(
        self, camera: Camera, look: Callable[[], Look | None], post: Callable[[Sighting], None], clock: Clock
    ) -> None:
        self.ended = False
        """The camera had only so many frames, and they are all read."""
        self._camera, self._look, self._post, self._clock = camera, look, post, clock
        self._failure: str | None = None
        self._reader_failed, self._good_frames = False, STEADY_FRAMES
        self._heard_at = clock()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._thread.start()

    def check_silence(self) -> float:
        """Announce a driver that has hung, and return the seconds since the camera last gave a frame or an error."""
        silent_for = 0 if self.ended else self._clock() - self._heard_at
        if silent_for > STALLED_SECONDS:
            self._report(_("it gives no pictures; check its cable"))
        return silent_for

    def close(self) -> None:
        self._stop.set()
        self._thread.join(3)

    def _report(self, failure: str) -> None:
        if failure:
            self._good_frames = 0
        if failure != self._failure:
            self._failure = failure
            self._post(CameraHealth(failure))

    def _run(self) -> None:
        while not self._stop.is_set() and not self.ended:
            try:
                self._watch()
                continue
            except Problem as problem:
                self._report(str(problem))
            except Exception as error:  # a fault in a reader must not end the game
                if not self._reader_failed:
                    log.exception("reading the camera failed")
                self._reader_failed = True
                self._report(_("reading failed ({error})", error=type(error).__name__))
            self._heard_at = self._clock()
            self._stop.wait(RETRY_SECONDS)

    def _watch(self) -> None:
        from device.sight.watchers import TableWatcher  # on this thread, so that the screen need not wait for it

        watcher = TableWatcher()
        with closing(self._camera.frames()) as frames:
            for frame in frames:
                if self._stop.is_set():
                    return
                self._heard_at = self._clock()
                sightings = list(watcher.see(frame, look := self._look()))
                self._note_success(sightings)
                for sighting in sightings:
                    self._post(sighting)
                if isinstance(look, LookForPreview) or watcher.idle:
                    self._camera.in_lull(Lull.AIMING if isinstance(look, LookForPreview) else Lull.BETWEEN_TURNS)
        self.ended = True

    def _note_success(self, sightings: list[Sighting]) -> None:
        """A reader that failed is back only when it has read something: frames alone prove nothing."""
        self._good_frames += 1
        if any(isinstance(sighting, SeenThrow | SeenCard | SeenMarbles) for sighting in sightings):
            self._reader_failed, self._good_frames = False, STEADY_FRAMES
        if self._good_frames >= STEADY_FRAMES and not self._reader_failed:
            self._report("")

"""Makes the sounds of phrases on a thread of its own.

Those that are waited for come first, then those that are likely to be, and last the stock of Umpire's own phrases.
"""

import logging
import queue
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future

from device.problem import Problem
from device.settings.file import SettingsFile
from device.system.plain_voice import in_plain_voice
from device.system.synthesiser import Synthesiser

QUIET_SECONDS = 10.0  # without speech, before the stock is recorded; a phrase that is being made cannot be broken off
log = logging.getLogger(__name__)


class PhraseMaker:
    def __init__(
        self, settings: SettingsFile, synthesiser: Synthesiser, stock: Callable[[], Iterable[str]] = tuple
    ) -> None:
        self._settings, self._synthesiser, self._stock = settings, synthesiser, stock
        self._orders: queue.SimpleQueue[tuple[str, Future[bytes]]] = queue.SimpleQueue()
        self._likely: Iterator[str] = iter(())
        self._unrecorded: Iterator[str] = iter(())
        self._stocked_for: object = None
        self._ordered_at = time.monotonic()
        self._is_closed = False
        self._has_work = threading.Event()
        self._thread = threading.Thread(target=self._run, name="phrases", daemon=True)
        self._thread.start()

    def order(self, phrase: str) -> Future[bytes]:
        """A recording comes at once, whatever is being made. An order that is cancelled in time costs nothing."""
        sound, settings = Future[bytes](), self._settings.now
        self._ordered_at = time.monotonic()
        if recorded := self._synthesiser.recorded(phrase, settings):
            sound.set_result(recorded)
        elif self._synthesiser.is_loading(settings):  # a plain voice is better than seconds of silence
            sound.set_result(in_plain_voice(phrase, settings))
        else:
            self._orders.put((phrase, sound))
        self._has_work.set()
        return sound

    def expect(self, likely: Iterable[str]) -> None:
        """Prepare these, in place of any that were expected before. They are read only if the voice is a slow one."""
        self._likely = iter(likely)
        self._has_work.set()

    def close(self) -> None:
        self._is_closed = True
        self._has_work.set()
        self._synthesiser.stop()
        self._thread.join(2)

    def _run(self) -> None:
        while not self._is_closed:
            if not self._orders.empty():
                self._make(*self._orders.get())
            elif not self._prepare_one():
                self._has_work.wait(QUIET_SECONDS)
                self._has_work.clear()
        self._synthesiser.close()

    def _make(self, phrase: str, sound: Future[bytes]) -> None:
        if sound.set_running_or_notify_cancel():
            try:
                sound.set_result(self._synthesiser.wav(phrase, self._settings.now))
            except Problem as problem:
                sound.set_exception(problem)

    def _prepare_one(self) -> bool:
        """Say whether there was anything to prepare."""
        settings = self._settings.now
        if not (settings.volume and (voice := self._synthesiser.piper_voice(settings))):
            return False
        if self._synthesiser.is_loading(settings):
            self._synthesiser.by_piper("1.", settings)  # any phrase loads the voice
            return True
        if phrase := next(self._likely, None):
            self._synthesiser.prepare(phrase, settings)
            return True
        if time.monotonic() - self._ordered_at < QUIET_SECONDS:
            return False
        if (manner := (voice, settings.language, settings.speed)) != self._stocked_for:
            self._stocked_for, self._unrecorded = manner, iter(self._stock())
        try:
            if phrase := next(self._unrecorded, None):
                self._synthesiser.record(phrase, settings)
        except Problem as problem:
            log.warning("the voice's phrases cannot be kept: %s", problem)
            self._unrecorded = iter(())
        return bool(phrase)

"""Speaks phrase by phrase. Tables take turns, a table's new speech replaces its old, and without sound play goes on."""

import io
import logging
import threading
import time
import wave
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

from device.problem import Problem
from device.settings.file import SettingsFile
from device.system.chimes import Chime
from device.system.phrase_maker import PhraseMaker
from device.system.speaker import Speaker
from device.wording import phrases

log = logging.getLogger(__name__)
AFTER_A_CLAUSE = 0.08  # seconds of silence after a comma or a colon
AFTER_A_SENTENCE = 0.25  # seconds of silence after any other phrase


def seconds_of(wav: bytes) -> float:
    with suppress(wave.Error, EOFError), wave.open(io.BytesIO(wav)) as sound:
        return float(sound.getnframes() / sound.getframerate())
    return 0


class Voice:
    def __init__(self, settings: SettingsFile, maker: PhraseMaker, speaker: Speaker) -> None:
        self.failure = ""
        self._settings, self._maker, self._speaker = settings, maker, speaker
        self._changed = threading.Condition()
        self._waiting: dict[int, str] = {}
        """What each table has yet to hear, in the order of their turns."""
        self._chime: Chime | None = None
        self._is_closed = False
        self._thread = threading.Thread(target=self._run, name="voice", daemon=True)
        self._thread.start()

    def say(self, text: str, table: int) -> None:
        """Queue a table's speech. If it cuts that table short, it goes last, so that no table can hog the voice."""
        with self._changed:
            self._waiting[table] = text
            self._changed.notify()

    def chime(self, chime: Chime) -> None:
        if self._settings.now.sounds and self._settings.now.volume:
            with self._changed:
                self._chime = chime
                self._changed.notify()

    def close(self) -> None:
        self._is_closed = True
        self._wake()
        self._thread.join(2)

    def _wake(self, _sound: Future[bytes] | None = None) -> None:
        with self._changed:
            self._changed.notify()

    def _run(self) -> None:
        while True:
            try:
                self._wait(lambda: bool(self._waiting))
                with self._changed:
                    if self._is_closed:
                        return
                    table = next(iter(self._waiting))
                    text = self._waiting.pop(table)
                self._speak(text, table)
            except Problem as problem:
                if self.failure != str(problem):
                    log.warning("playing without speech: %s", problem)
                self.failure = str(problem)

    def _speak(self, text: str, table: int) -> None:
        def is_replaced() -> bool:
            return self._is_closed or table in self._waiting

        audible = phrases(text) if self._settings.now.volume else []
        sounds = [(phrase, self._maker.order(phrase)) for phrase in audible]
        try:
            self._speaker.hush()
            for phrase, sound in sounds:
                self._wait_for_sound(sound, is_replaced)
                if is_replaced():
                    return
                self._speaker.play(sound.result(), self._settings.now.volume)
                self.failure = ""
                pause = AFTER_A_CLAUSE if phrase[-1] in ",:" else AFTER_A_SENTENCE
                self._wait(is_replaced, until=time.monotonic() + seconds_of(sound.result()) + pause)
        finally:
            for _phrase, sound in sounds:
                sound.cancel()

    def _wait_for_sound(self, sound: Future[bytes], is_replaced: Callable[[], bool]) -> None:
        sound.add_done_callback(self._wake)
        self._wait(lambda: sound.done() or is_replaced())

    def _wait(self, is_over: Callable[[], bool], until: float | None = None) -> None:
        """Wait until `is_over` or the time, playing any chimes. Opening a speaker for one would hold up the screen."""
        while True:
            with self._changed:
                seconds = None if until is None else until - time.monotonic()
                self._changed.wait_for(lambda: self._is_closed or is_over() or self._chime, seconds)
                if self._is_closed or is_over() or not (chime := self._chime):
                    return
                self._chime = None
            self._speaker.play(chime.wav(), self._settings.now.volume)

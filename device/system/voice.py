"""Speaks offline, on a thread of its own. New speech replaces old, and without sound play goes on."""

import logging
import threading

from device.problem import Problem
from device.storage.settings import Settings
from device.storage.settings_file import SettingsFile
from device.system.speaker import Speaker
from device.system.synthesiser import Synthesiser

log = logging.getLogger(__name__)


class Voice:
    def __init__(self, settings: SettingsFile, synthesiser: Synthesiser, speaker: Speaker) -> None:
        self.failure = ""
        self._settings, self._synthesiser, self._speaker = settings, synthesiser, speaker
        self._wanted: str | None = ""
        self._changed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="voice", daemon=True)
        self._thread.start()

    def say(self, text: str) -> None:
        # Both engines would read what stands in [[ ]] as phonemes.
        self._wanted = text.replace("[", " ").replace("]", " ")
        self._changed.set()

    def close(self) -> None:
        self._wanted = None
        self._changed.set()
        self._thread.join(2)

    def _run(self) -> None:
        while self._changed.wait():
            self._changed.clear()
            if (text := self._wanted) is None:
                return
            try:
                self._speak(text, self._settings.now)
                self.failure = ""
            except Problem as problem:
                if self.failure != str(problem):
                    log.warning("playing without speech: %s", problem)
                self.failure = str(problem)

    def _speak(self, text: str, settings: Settings) -> None:
        self._speaker.hush()
        if text.strip() and settings.volume:
            wav = self._synthesiser.wav(text, settings)
            if not self._changed.is_set():
                self._speaker.play(wav, settings.volume)

"""Speaks offline, on a thread of its own. New speech replaces old, and without sound play goes on."""

import io
import logging
import threading
import wave
from pathlib import Path

import pygame

from device.problem import Problem
from device.storage.settings import Settings
from device.storage.settings_file import SettingsFile
from device.system.synthesiser import Synthesiser

log = logging.getLogger(__name__)


class Voice:
    def __init__(self, settings: SettingsFile, voices: Path) -> None:
        self.failure = ""
        self._settings, self._synthesiser = settings, Synthesiser(voices)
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
            except (Problem, pygame.error, wave.Error, EOFError) as error:
                if self.failure != str(error):
                    log.warning("playing without speech: %s", error)
                self.failure = str(error)
                pygame.mixer.quit()  # so that a speaker plugged in later is found

    def _speak(self, text: str, settings: Settings) -> None:
        if not pygame.mixer.get_init():
            pygame.mixer.init()
        pygame.mixer.stop()
        if text.strip() and settings.volume:
            sound = pygame.mixer.Sound(file=io.BytesIO(self._synthesiser.wav(text, settings)))
            if not self._changed.is_set():
                sound.set_volume(settings.volume / 100)
                sound.play()

"""Plays sounds through pygame's mixer."""

import importlib
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

import pygame

from device.problem import Problem


class Speaker:
    def __init__(self, cards: Path = Path("/dev/snd")) -> None:
        self._cards, self._failure = cards, ""

    @contextmanager
    def _mixer(self) -> Iterator[ModuleType]:
        try:
            mixer = importlib.import_module("pygame.mixer")
        except ImportError as error:  # pygame's wheel needs a library that a bare system lacks
            raise Problem(f"pygame cannot play sound ({error}); run: sudo apt install libglib2.0-0") from error
        # ALSA prints eight lines for each try, so with no sound card at all there is only one.
        if self._failure and sys.platform == "linux" and not any(self._cards.glob("pcm*p")):
            raise Problem(self._failure)
        try:
            if not mixer.get_init():
                mixer.init()
            self._failure = ""
            yield mixer
        except pygame.error as error:
            mixer.quit()  # so that a speaker plugged in later is found
            self._failure = f"no sound device opens ({error}); plug in a speaker, and add this user to the audio group"
            raise Problem(self._failure) from error

    def hush(self) -> None:
        with self._mixer() as mixer:
            mixer.stop()

    def play(self, wav: bytes, percent: int) -> None:
        with self._mixer() as mixer:
            sound = mixer.Sound(file=io.BytesIO(wav))
            sound.set_volume(percent / 100)
            sound.play()

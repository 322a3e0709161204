"""Plays sounds through pygame's mixer."""

import importlib
import io
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

import pygame

from device.problem import Problem


@contextmanager
def _mixer() -> Iterator[ModuleType]:
    try:
        mixer = importlib.import_module("pygame.mixer")
    except ImportError as error:  # pygame's wheel needs a library that a bare system lacks
        raise Problem(f"pygame cannot play sound ({error}); run: sudo apt install libglib2.0-0") from error
    try:
        if not mixer.get_init():
            mixer.init()
        yield mixer
    except pygame.error as error:
        mixer.quit()  # so that a speaker plugged in later is found
        remedy = "plug in a speaker, and add this user to the audio group"
        raise Problem(f"no sound device opens ({error}); {remedy}") from error


class Speaker:
    def hush(self) -> None:
        with _mixer() as mixer:
            mixer.stop()

    def play(self, wav: bytes, percent: int) -> None:
        with _mixer() as mixer:
            sound = mixer.Sound(file=io.BytesIO(wav))
            sound.set_volume(percent / 100)
            sound.play()

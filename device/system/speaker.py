"""Plays sounds through pygame's mixer, on the speaker that is there now. Any thread may call it."""

import importlib
import io
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

import pygame

from device.clocks import Clock
from device.problem import Problem
from device.system import board
from device.system.sound_cards import SoundCard, is_any_card_playing, owner_has_chosen, sound_cards
from device.wording import _

IDLE_SECONDS = 10.0  # of silence, after which the device is checked before the next sound


class Speaker:
    def __init__(self, wanted: str = "auto", clock: Clock = time.monotonic) -> None:
        """`wanted` is part of a card's name. A desktop, and a device whose owner has set ALSA up, keep their choice."""
        self.card: SoundCard | None = None
        """The card that is open, unless the system chose it."""
        self._wanted, self._clock = wanted.lower(), clock
        is_set_up = owner_has_chosen() or not board.is_appliance()
        self._chooses = "AUDIODEV" not in os.environ and (self._wanted != "auto" or not is_set_up)
        self._cards: list[SoundCard] = []
        self._failure = ""
        self._used_at = clock()
        self._lock = threading.Lock()

    def _open(self, mixer: ModuleType) -> None:
        """A wrong setting, or an HDMI socket with nothing in it, must not mean silence: each card is tried in turn."""
        cards = self._cards if self._chooses else []
        for card in sorted(cards, key=lambda card: self._wanted not in card.name.lower()):
            os.environ["AUDIODEV"] = card.device  # pygame's own `devicename` would open the card with no conversion
            try:
                mixer.init()
            except pygame.error:
                continue
            finally:
                del os.environ["AUDIODEV"]
            card.turn_up()
            self.card = card
            return
        self.card = None
        mixer.init()

    def _may_have_gone(self, mixer: ModuleType) -> bool:
        """SDL raises nothing for a device that has gone, and plays on into the void. But one that still works must
        stay open: a TV takes a second or two to find the sound again, and would lose the first words."""
        is_idle = self._clock() - self._used_at > IDLE_SECONDS and mixer.get_init() and not mixer.get_busy()
        return bool(is_idle) and not is_any_card_playing()

    @contextmanager
    def _mixer(self) -> Iterator[ModuleType]:
        try:
            mixer = importlib.import_module("pygame.mixer")
        except ImportError as error:  # pygame's wheel needs a library that a bare system lacks
            missing = _("pygame cannot play sound ({why}); run: sudo apt install libglib2.0-0", why=error)
            raise Problem(missing) from error
        with self._lock:
            earlier, self._cards = self._cards, sound_cards()
            # ALSA prints eight lines for each try, so with no sound card at all there is only one.
            if self._failure and sys.platform == "linux" and not self._cards:
                raise Problem(self._failure)
            try:
                if self._cards != earlier or self._may_have_gone(mixer):
                    mixer.quit()
                if not mixer.get_init():
                    self._open(mixer)
                self._failure, self._used_at = "", self._clock()
                yield mixer
            except pygame.error as error:
                mixer.quit()
                self._failure = _(
                    "no sound device opens ({why}); plug in a speaker, and add this user to the audio group", why=error
                )
                raise Problem(self._failure) from error

    def hush(self) -> None:
        with self._mixer() as mixer:
            mixer.stop()

    def play(self, wav: bytes, percent: int) -> None:
        """Start a sound, over any that is playing."""
        with self._mixer() as mixer:
            sound = mixer.Sound(file=io.BytesIO(wav))
            sound.set_volume(percent / 100)
            sound.play()

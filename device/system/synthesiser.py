"""Turns a phrase into sound, with a Piper voice if there is one and otherwise with the plain one."""

import logging
import re
from collections import Counter
from pathlib import Path

from device.problem import Problem
from device.settings.declared import Settings
from device.system.piper import Piper
from device.system.plain_voice import in_plain_voice
from device.system.recordings import Recordings

log = logging.getLogger(__name__)
MOST_FAILURES = 2  # in a row, after which a Piper voice is given up until the next start


class Synthesiser:
    """One thread makes the sounds. Others may call `recorded`, `is_loading` and `stop`."""

    def __init__(self, voices: Path) -> None:
        self._voices, self._recordings = voices.absolute(), Recordings(voices)
        self._piper: Piper | None = None
        self._failures = Counter[Path]()
        self._loaded: tuple[Path, int] | None = None
        self._is_stopped = False

    def piper_voice(self, settings: Settings) -> Path | None:
        """A voice's name begins with its language, and one for another language is passed over."""
        if settings.voice == "espeak":
            return None
        family, voice = settings.language.partition("_")[0], self._voices / settings.voice
        if settings.voice != "auto" and not re.match(rf"(?!{family}_)[a-z]{{2}}_[A-Z]{{2}}-", voice.name):
            fitting = [voice]
        else:
            fitting = [v for start in (settings.language, family) for v in sorted(self._voices.glob(f"{start}*.onnx"))]
        return next((voice for voice in fitting if self._failures[voice] < MOST_FAILURES), None)

    def recorded(self, phrase: str, settings: Settings) -> bytes | None:
        voice = self.piper_voice(settings)
        return self._recordings.get(self._recordings.place(phrase, voice, settings.speed)) if voice else None

    def is_loading(self, settings: Settings) -> bool:
        """Say whether there is a Piper voice that has yet to speak at this speed. That takes seconds on a Pi."""
        voice = self.piper_voice(settings)
        return voice is not None and self._loaded != (voice, settings.speed)

    def load(self, settings: Settings) -> None:
        if voice := self.piper_voice(settings):
            self._by_piper("1.", voice, settings.speed)

    def wav(self, phrase: str, settings: Settings) -> bytes:
        return self.prepare(phrase, settings) or in_plain_voice(phrase, settings)

    def prepare(self, phrase: str, settings: Settings) -> bytes | None:
        """Have Piper say a phrase now, for later. The plain voice is too quick to need this."""
        if (voice := self.piper_voice(settings)) is None:
            self._let_go()
            return None
        place = self._recordings.place(phrase, voice, settings.speed)
        wav = self._recordings.get(place) or self._by_piper(phrase, voice, settings.speed)
        if wav and not place.exists():
            self._recordings.remember(place, wav)
        return wav

    def record(self, phrase: str, settings: Settings) -> None:
        """The same, for good."""
        if voice := self.piper_voice(settings):
            place = self._recordings.place(phrase, voice, settings.speed)
            if not place.exists() and (wav := self._by_piper(phrase, voice, settings.speed)):
                self._recordings.keep(place, wav)

    def _by_piper(self, phrase: str, voice: Path, speed: int) -> bytes | None:
        try:
            if self._piper is None or (self._piper.voice, self._piper.speed) != (voice, speed):
                self._let_go()
                self._piper = Piper(self._voices, voice, speed)
            wav = self._piper.wav(phrase)
        except (Problem, OSError) as error:  # a missing program or a broken voice must only cost the nicer sound
            if not self._is_stopped:
                log.warning("the Piper voice %s failed, so the plain one speaks: %s", voice.name, error)
            self._failures[voice] += 1
            self._let_go()
            return None
        self._failures[voice], self._loaded = 0, (voice, speed)
        return wav

    def _let_go(self) -> None:
        if piper := self._piper:
            self._piper = self._loaded = None
            piper.close()

    def stop(self) -> None:
        """Break off the phrase that is being made."""
        self._is_stopped = True
        if piper := self._piper:
            piper.stop()

    def close(self) -> None:
        self._let_go()

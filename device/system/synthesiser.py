"""Turns a phrase into sound, with a Piper voice if there is one and otherwise with the plain one."""

import hashlib
import logging
import re
import shutil
from collections import Counter, OrderedDict
from contextlib import suppress
from pathlib import Path

from device.files.writing import write_whole
from device.problem import Problem
from device.settings.declared import Settings
from device.system.piper import Piper
from device.system.plain_voice import in_plain_voice

RECORDINGS = "phrases-1"  # in the voices folder; the number is the format's version
MOST_BYTES = 6_000_000  # of sound kept in memory, which is about two minutes of speech
MOST_FAILURES = 2  # in a row, after which a Piper voice is given up until the next start
log = logging.getLogger(__name__)


class Synthesiser:
    """Piper is slow, so its sounds are kept: Umpire's own phrases on disk, and any that may hold a name in memory.

    One thread makes the sounds. Others may call `recorded`, `is_loading` and `stop`.
    """

    def __init__(self, voices: Path) -> None:
        self._voices = voices.absolute()
        self._recent = OrderedDict[Path, bytes]()
        self._piper: Piper | None = None
        self._failures = Counter[Path]()
        self._is_stopped = False

    def piper_voice(self, settings: Settings) -> Path | None:
        """A voice's name begins with its language, and one for another language is passed over."""
        if settings.voice == "espeak":
            return None
        family, chosen = settings.language.partition("_")[0], self._voices / settings.voice
        its_language = re.match(r"([a-z]{2})_[A-Z]{2}-", chosen.name)
        if settings.voice == "auto" or (its_language and its_language[1] != family):
            fitting = [v for start in (settings.language, family) for v in sorted(self._voices.glob(f"{start}*.onnx"))]
        else:
            fitting = [chosen]
        return next((voice for voice in fitting if self._failures[voice] < MOST_FAILURES), None)

    def _place(self, phrase: str, settings: Settings) -> Path | None:
        """Return where a recording of the phrase belongs, if there is a Piper voice."""
        voice, digest = self.piper_voice(settings), hashlib.sha256(phrase.encode()).hexdigest()[:20]
        return voice and self._voices / RECORDINGS / voice.stem / str(settings.speed) / f"{digest}.wav"

    def recorded(self, phrase: str, settings: Settings) -> bytes | None:
        if place := self._place(phrase, settings):
            with suppress(OSError):
                return self._recent.get(place) or place.read_bytes()
        return None

    def is_loading(self, settings: Settings) -> bool:
        """Say whether there is a Piper voice that has yet to speak at this speed. That takes seconds on a Pi."""
        voice, piper = self.piper_voice(settings), self._piper
        return bool(voice) and not (piper and piper.has_spoken and piper.manner == (voice, settings.speed))

    def wav(self, phrase: str, settings: Settings) -> bytes:
        return self.prepare(phrase, settings) or in_plain_voice(phrase, settings)

    def prepare(self, phrase: str, settings: Settings) -> bytes | None:
        """Have Piper say a phrase now, for later. The plain voice is too quick to need this."""
        place = self._place(phrase, settings)
        wav = self.recorded(phrase, settings) or self.by_piper(phrase, settings)
        if wav and place and not place.exists():
            self._recent[place] = wav
            self._recent.move_to_end(place)
            while sum(map(len, self._recent.values())) > MOST_BYTES:
                self._recent.popitem(last=False)
        return wav

    def record(self, phrase: str, settings: Settings) -> None:
        """Keep one of Umpire's own phrases on disk."""
        place = self._place(phrase, settings)
        if place and not place.exists() and (wav := self.by_piper(phrase, settings)):
            if not place.parent.exists():  # the speed has changed, so the voice's other recordings are of no use
                shutil.rmtree(place.parent.parent, ignore_errors=True)
            write_whole(place, wav)

    def by_piper(self, phrase: str, settings: Settings) -> bytes | None:
        voice = self.piper_voice(settings)
        if self._piper and self._piper.manner != (voice, settings.speed):
            self.close()
        if voice is None:
            return None
        try:
            self._piper = self._piper or Piper(self._voices, voice, settings.speed)
            wav = self._piper.wav(phrase)
        except (Problem, OSError) as error:  # a missing program or a broken voice must only cost the nicer sound
            if not self._is_stopped:
                log.warning("the Piper voice %s failed, so the plain one speaks: %s", voice.name, error)
            self._failures[voice] += 1
            self.close()
            return None
        self._failures[voice] = 0
        return wav

    def stop(self) -> None:
        """Break off the phrase that is being made."""
        self._is_stopped = True
        if piper := self._piper:
            piper.stop()

    def close(self) -> None:
        piper, self._piper = self._piper, None
        if piper:
            piper.close()

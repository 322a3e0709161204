"""Turns text into sound, with a Piper voice if there is one and otherwise with espeak-ng."""

import io
import logging
import subprocess
import wave
from pathlib import Path
from typing import Any

from device.problem import Problem
from device.storage.settings import Settings

log = logging.getLogger(__name__)
PIPER_SPEED = 175  # the words a minute of a usual Piper voice
MOST_SECONDS = 20


def _with_true_length(stream: bytes) -> bytes:
    """A piped WAV claims to be 2 GB long."""
    with wave.open(io.BytesIO(stream)) as piped, wave.open(sound := io.BytesIO(), "wb") as file:
        file.setparams(piped.getparams()._replace(nframes=0))
        file.writeframes(piped.readframes(len(stream)))
    return sound.getvalue()


class Synthesiser:
    def __init__(self, voices: Path) -> None:
        self._voices = voices
        self._piper: dict[Path, Any] = {}

    def piper_voice(self, settings: Settings) -> Path | None:
        if settings.voice == "auto":
            return min(self._voices.glob(f"{settings.language}*.onnx"), default=None)
        return None if settings.voice == "espeak" else self._voices / settings.voice

    def wav(self, text: str, settings: Settings) -> bytes:
        voice = self.piper_voice(settings)
        if voice is not None and self._piper.get(voice, True):
            try:
                return self._by_piper(text, voice, settings)
            except Exception as error:  # a missing package or a broken voice must only cost the nicer sound
                log.warning("the Piper voice %s cannot be used, so espeak-ng speaks: %s", voice.name, error)
                self._piper[voice] = None
        return self._by_espeak(text, settings)

    def _by_piper(self, text: str, voice: Path, settings: Settings) -> bytes:
        from piper import PiperVoice, SynthesisConfig

        if voice not in self._piper:
            self._piper[voice] = PiperVoice.load(voice)
        with wave.open(sound := io.BytesIO(), "wb") as file:
            self._piper[voice].synthesize_wav(text, file, SynthesisConfig(length_scale=PIPER_SPEED / settings.speed))
        return sound.getvalue()

    @staticmethod
    def _by_espeak(text: str, settings: Settings) -> bytes:
        language = settings.language.replace("_", "-").lower()
        command = ["espeak-ng", "--stdout", "--stdin", "-b1", "-s", str(settings.speed), "-v", language]
        try:
            done = subprocess.run(command, input=text.encode(), capture_output=True, check=True, timeout=MOST_SECONDS)
            return _with_true_length(done.stdout)
        except FileNotFoundError as error:
            raise Problem("espeak-ng is not installed; run: sudo apt install espeak-ng") from error
        except (OSError, subprocess.SubprocessError, wave.Error, EOFError) as error:
            raise Problem(f"espeak-ng cannot speak the language {settings.language!r}") from error

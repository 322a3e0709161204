"""Speaks offline, on a thread of its own. New speech replaces old, and without sound play goes on."""

import io
import logging
import subprocess
import threading
import wave
from pathlib import Path
from typing import Any

import pygame

from device.problem import Problem
from device.storage.settings import Settings, SettingsFile

PIPER_SPEED = 175  # the words a minute of a usual Piper voice
LONGEST_SYNTHESIS = 20
log = logging.getLogger(__name__)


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
        command = [
            "espeak-ng",
            "--stdout",
            "--stdin",
            "-b1",
            "-s",
            str(settings.speed),
            "-v",
            settings.language.replace("_", "-").lower(),
        ]
        try:
            stream = subprocess.run(
                command, input=text.encode(), capture_output=True, check=True, timeout=LONGEST_SYNTHESIS
            ).stdout
        except FileNotFoundError as error:
            raise Problem("espeak-ng is not installed; run: sudo apt install espeak-ng") from error
        except (OSError, subprocess.SubprocessError) as error:
            raise Problem(f"espeak-ng cannot speak the language {settings.language!r}") from error
        # A piped WAV claims to be 2 GB long, so it is written again with its true length.
        with wave.open(io.BytesIO(stream)) as piped, wave.open(sound := io.BytesIO(), "wb") as file:
            file.setparams(piped.getparams()._replace(nframes=0))
            file.writeframes(piped.readframes(len(stream)))
        return sound.getvalue()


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

"""The voice that needs no download: the system's own on macOS and Windows, and espeak-ng elsewhere."""

import io
import math
import os
import re
import subprocess
import sys
import tempfile
import wave
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

from device.problem import Problem
from device.settings.declared import Settings
from device.wording import _

MOST_SECONDS = 20  # to make one phrase
PHRASES_KEPT = 100  # in memory, since a system's voice takes a moment to start for each
MAC_FAVOURITES = ("Samantha", "Daniel", "Anna", "Mónica", "Thomas")  # the rest of its list includes joke voices
WINDOWS_SPEED = 175  # words a minute, roughly, at its rate of 0. Ten steps up are three times as fast.
# The words come through the environment, so that no name is ever taken for a command.
WINDOWS_SCRIPT = (
    "$ErrorActionPreference = 'Stop'; "
    "Add-Type -AssemblyName System.Speech; "
    "$speech = New-Object System.Speech.Synthesis.SpeechSynthesizer; "
    "$fitting = @($speech.GetInstalledVoices() | "
    "Where-Object { $_.Enabled -and $_.VoiceInfo.Culture.TwoLetterISOLanguageName -eq $env:UMPIRE_LANGUAGE }); "
    "if ($fitting.Count) { $speech.SelectVoice($fitting[0].VoiceInfo.Name) }; "
    "$speech.Rate = [int]$env:UMPIRE_RATE; "
    "$speech.SetOutputToWaveFile($env:UMPIRE_WAV); "
    "$speech.Speak($env:UMPIRE_PHRASE); "
    "$speech.Dispose()"
)
FAILURES = (OSError, subprocess.SubprocessError, wave.Error, EOFError)
Engine = Callable[[str, str, int, Path], None]
"""Given a phrase, its language and the words a minute, it writes a WAV file."""


def _run(command: list[str], text: str = "", **environment: str) -> bytes:
    variables = {**os.environ, **environment}
    return subprocess.run(
        command, input=text.encode(), env=variables, capture_output=True, check=True, timeout=MOST_SECONDS
    ).stdout


def _with_true_length(stream: bytes) -> bytes:
    """A piped WAV claims to be 2 GB long."""
    with wave.open(io.BytesIO(stream)) as piped, wave.open(sound := io.BytesIO(), "wb") as file:
        file.setparams(piped.getparams()._replace(nframes=0))
        file.writeframes(piped.readframes(len(stream)))
    return sound.getvalue()


def _by_espeak(phrase: str, settings: Settings) -> bytes:
    language = settings.language.replace("_", "-").lower()
    command = ["espeak-ng", "--stdout", "--stdin", "-b1", "-z", "-s", str(settings.speed), "-v", language]
    try:
        return _with_true_length(_run(command, phrase))
    except FileNotFoundError as error:
        raise Problem(_("espeak-ng is not installed; run: sudo apt install espeak-ng")) from error
    except FAILURES as error:
        raise Problem(_("espeak-ng cannot speak the language {code}", code=repr(settings.language))) from error


@cache
def _mac_voice(language: str) -> str | None:
    """Each line of the list is a name, a locale and a greeting, as in `Anna  de_DE  # Hallo`."""
    listed = _run(["say", "-v", "?"]).decode(errors="replace")
    names: list[str] = re.findall(rf"^(.+?) +{language}[_-]\w+ +#", listed, re.MULTILINE)
    return min(names, key=lambda name: not name.startswith(MAC_FAVOURITES), default=None)


def _on_mac(phrase: str, language: str, speed: int, wav: Path) -> None:
    voice = ["-v", name] if (name := _mac_voice(language)) else []
    _run(["say", *voice, "-r", str(speed), "--data-format=LEI16@22050", "-o", str(wav), "-f", "-"], phrase)


def _on_windows(phrase: str, language: str, speed: int, wav: Path) -> None:
    rate = round(10 * math.log(speed / WINDOWS_SPEED, 3))
    command = ["powershell", "-NoProfile", "-NonInteractive", "-Command", WINDOWS_SCRIPT]
    _run(command, UMPIRE_PHRASE=phrase, UMPIRE_LANGUAGE=language, UMPIRE_RATE=str(rate), UMPIRE_WAV=str(wav))


@lru_cache(maxsize=PHRASES_KEPT)
def _by_system(engine: Engine, phrase: str, language: str, speed: int) -> bytes:
    try:
        with tempfile.TemporaryDirectory(prefix="umpire-voice-") as folder:
            wav = Path(folder, "phrase.wav")
            engine(phrase, language, speed, wav)
            return _with_true_length(wav.read_bytes())
    except FAILURES as error:
        raise Problem(_("the system's voice does not speak; for another, run: umpire voice")) from error


def in_plain_voice(phrase: str, settings: Settings) -> bytes:
    """Return the phrase as a WAV file."""
    engine = {"darwin": _on_mac, "win32": _on_windows}.get(sys.platform)
    if engine is None or settings.voice == "espeak":
        return _by_espeak(phrase, settings)
    return _by_system(engine, phrase, settings.language.partition("_")[0], settings.speed)

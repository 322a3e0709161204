"""Installs Piper and a voice in the voices folder. Nothing else in Umpire downloads anything."""

import subprocess
import sys
import tempfile
from pathlib import Path

from device.problem import Problem
from device.system.piper import OWN_PYTHON

PIPER = "piper-tts>=1.8,<2"
VOICES = {
    "en": ("en_US-john-medium", "LibriVox recordings, which are in the public domain"),
    "de": ("de_DE-thorsten-medium", "the Thorsten-Voice recordings, under CC0"),
    "es": ("es_ES-sharvard-medium", "the Sharvard recordings, under CC BY 3.0"),
    "fr": ("fr_FR-siwis-medium", "the SIWIS recordings, under CC BY 4.0"),
}
"""Each language's voice, and what it was made from."""


def _run(failure: str, *command: str | Path) -> None:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        last_words = (done.stderr.strip() or done.stdout.strip()).rpartition("\n")[2]
        raise Problem(f"{failure}: {last_words}")


def install_piper(voices: Path) -> None:
    python = voices / OWN_PYTHON
    _run("Piper needs python3-venv", sys.executable, "-m", "venv", python.parents[1])
    install = "-m", "pip", "install", "--no-cache-dir", "--disable-pip-version-check", "--only-binary=:all:", PIPER
    _run("Piper cannot be installed; it needs the internet and a 64-bit system", python, *install)


def fetch_voice(voices: Path, name: str) -> None:
    """A download that is cut short leaves nothing that could be taken for a voice."""
    if (voices / f"{name}.onnx").exists():
        return
    with tempfile.TemporaryDirectory(dir=voices) as draft:
        download = "-P", "-m", "piper.download_voices", "--download-dir", draft, "--", name
        _run(f"the voice {name} cannot be downloaded", voices / OWN_PYTHON, *download)
        for file in (f"{name}.onnx.json", f"{name}.onnx"):
            Path(draft, file).replace(voices / file)

"""Runs Piper as a program of its own, which keeps its GPL code and its memory out of this one."""

import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from device.problem import Problem

OWN_PYTHON = Path("piper/Scripts/python.exe" if sys.platform == "win32" else "piper/bin/python")
"""Within the voices folder. Piper needs a newer numpy than a Pi's camera can live with."""
USUAL_SPEED = 175  # words a minute
MOST_SECONDS = 60  # for one phrase, or for loading the voice on a slow Pi


class Piper:
    """One voice at one speed. Given a line, Piper writes a sound file and logs that it has."""

    def __init__(self, voices: Path, voice: Path, speed: int) -> None:
        self.manner = voice, speed
        self.has_spoken = False
        self._folder = tempfile.TemporaryDirectory(prefix="umpire-voice-")
        python = voices / OWN_PYTHON if (voices / OWN_PYTHON).exists() else Path(sys.executable)
        flags = ["--model", str(voice), "--output-dir", self._folder.name, "--length-scale", str(USUAL_SPEED / speed)]
        politely = [] if sys.platform == "win32" else ["nice"]  # so that the camera comes first
        self._process = subprocess.Popen(
            [*politely, python, "-P", "-X", "utf8", "-m", "piper", *flags],
            stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
            encoding="utf-8", errors="replace", bufsize=1,
        )  # fmt: skip

    def wav(self, phrase: str) -> bytes:
        assert self._process.stdin and self._process.stderr
        watchdog, line = threading.Timer(MOST_SECONDS, self.stop), ""
        watchdog.start()
        try:
            with suppress(BrokenPipeError):  # its log says why it has gone
                print(phrase, file=self._process.stdin)
            for line in self._process.stderr:
                if line.startswith("INFO:") and ":Wrote " in line:
                    written = Path(line.partition(":Wrote ")[2].rstrip("\n"))
                    sound = written.read_bytes()
                    written.unlink()
                    self.has_spoken = True
                    return sound
        finally:
            watchdog.cancel()
        raise Problem(line.strip() or "it stopped without a word")

    def stop(self) -> None:
        """Any thread may call this."""
        self._process.kill()

    def close(self) -> None:
        self.stop()
        with suppress(BrokenPipeError), self._process:
            self._folder.cleanup()

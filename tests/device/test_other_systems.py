"""macOS and Windows, with stand-ins for their programs that behave as their manuals say."""

import errno
import os
import sys
import wave
from io import BytesIO
from types import SimpleNamespace

import pytest

from device.problem import Problem
from device.settings.declared import Settings
from device.storage.lock import sole_use_of
from device.system import piper
from device.system.synthesiser import Synthesiser

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-ins are for Linux")
WRITE_WAV = """
def write(path, heard):
    with wave.open(path, "wb") as file:
        file.setparams((1, 1, 22050, 0, "NONE", ""))
        file.writeframes(heard.encode())
"""
SAY = """
flags = dict(zip(sys.argv, sys.argv[1:]))
if flags.get("-v") == "?":
    print("Albert              en_US    # Hello! My name is Albert.")
    print("Eddy (German (Germany)) de_DE    # Hallo! Ich heiße Eddy.")
    print("Samantha            en_US    # Hello! My name is Samantha.")
elif not any(word.startswith("--data-format=") for word in sys.argv):
    sys.exit("Opening output file failed: fmt?")
else:
    write(flags["-o"], f"{flags.get('-v')} at {flags['-r']}: {sys.stdin.read()}")
"""
POWERSHELL = """
given = {name: os.environ[f"UMPIRE_{name}"] for name in re.findall(r"\\$env:UMPIRE_(\\w+)", sys.argv[-1])}
write(given["WAV"], "{LANGUAGE} at {RATE}: {PHRASE}".format(**given))
"""


@pytest.fixture
def system(tmp_path, monkeypatch):
    def become(platform, **programs):
        for name, source in programs.items():
            (tmp_path / name).write_text(f"#!{sys.executable} -SI\nimport os, re, sys, wave\n{WRITE_WAV}{source}")
            (tmp_path / name).chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.setattr(sys, "platform", platform)

    return become


def heard(voices, phrase, **settings):
    with wave.open(BytesIO(Synthesiser(voices).wav(phrase, Settings(**settings)))) as sound:
        return sound.readframes(sound.getnframes()).decode()


def test_a_mac_speaks_with_a_serious_voice_of_the_language(system, tmp_path):
    system("darwin", say=SAY)
    assert heard(tmp_path, "-o Zoë") == "Samantha at 150: -o Zoë"
    assert heard(tmp_path, "Vier", language="de_AT", speed=90) == "Eddy (German (Germany)) at 90: Vier"
    assert heard(tmp_path, "Quatre", language="fr") == "None at 150: Quatre"


def test_windows_speaks_and_no_name_becomes_part_of_its_script(system, tmp_path):
    system("win32", powershell=POWERSHELL)
    assert heard(tmp_path, "O'Neil $(exit)", language="es", speed=90) == "es at -6: O'Neil $(exit)"


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_the_remedy_for_a_silent_system_voice_is_not_apt(system, tmp_path, platform):
    system(platform)
    with pytest.raises(Problem, match="run: umpire voice"):
        heard(tmp_path, "Nobody hears this")


def test_piper_starts_on_windows_which_has_no_nice(system, tmp_path):
    system("win32")
    voice = piper.Piper(tmp_path, tmp_path / "voice.onnx", 150)
    voice.close()
    assert voice._process.args[0] != "nice"


def test_two_umpires_cannot_share_a_data_folder_on_windows(system, data, monkeypatch):
    locked = set()

    def locking(descriptor, _mode, _length):
        if (file := os.fstat(descriptor).st_ino) in locked:
            raise PermissionError(errno.EACCES, "Permission denied")
        locked.add(file)

    system("win32")
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(locking=locking, LK_NBLCK=2))
    monkeypatch.setitem(sys.modules, "fcntl", None)
    with sole_use_of(data), pytest.raises(Problem, match="another Umpire"), sole_use_of(data):
        pass

import os
import shutil
import sys
import time
import wave
from io import BytesIO

import pygame
import pytest

from device import diagnosis
from device.clocks import SetClock
from device.problem import Problem
from device.system import sound_cards
from device.system.speaker import Speaker

pytestmark = pytest.mark.skipif(sys.platform != "linux" or not pygame.mixer, reason="it needs pygame's mixer on Linux")
PI_4 = ["Headphones", "vc4hdmi0", "vc4hdmi1"]


def hum(seconds=30):
    with wave.open(wav := BytesIO(), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(b"\x10\x10" * int(8000 * seconds))
    return wav.getvalue()


class Alsa:
    """The kernel's cards, and the device that SDL's ALSA driver would open: AUDIODEV, or else the default."""

    def __init__(self, root, init):
        self.root, self.opened, self.refusing, self._init = root, [], ["vc4hdmi0"], init

    def has(self, *built_in, usb=(), microphones=()):
        shutil.rmtree(self.root, ignore_errors=True)
        for folder in ("sys/class/sound", "dev/snd", "etc"):
            (self.root / folder).mkdir(parents=True)
        for number, name in enumerate([*built_in, *microphones, *usb]):
            card = self.root / "sys/devices" / ("soc" if name in built_in else "xhci/usb1/1-1") / f"card{number}"
            card.mkdir(parents=True)
            (card / "id").write_text(f"{name}\n")
            (self.root / "sys/class/sound" / card.name).symlink_to(card)
            (self.root / f"dev/snd/pcmC{number}D0{'c' if name in microphones else 'p'}").touch()

    def init(self):
        device = os.environ.get("AUDIODEV", "default").removeprefix("sysdefault:CARD=")
        if device in self.refusing:
            raise pygame.error("ALSA: Couldn't open audio device")
        self._init()
        self.opened.append(device)
        self.stream_is("RUNNING")

    def stream_is(self, state):
        (status := self.root / "proc/asound/card0/pcm0p/sub0/status").parent.mkdir(parents=True, exist_ok=True)
        status.write_text(f"state: {state}\nowner_pid   : 612\n")


@pytest.fixture
def alsa(tmp_path, monkeypatch):
    alsa = Alsa(tmp_path / "root", pygame.mixer.init)
    monkeypatch.setattr(sound_cards, "ROOT", alsa.root)
    monkeypatch.setattr(pygame.mixer, "init", alsa.init)
    monkeypatch.setattr("device.system.board.pi_model", lambda: "Raspberry Pi 4")
    monkeypatch.delenv("AUDIODEV", raising=False)
    (amixer := tmp_path / "amixer").write_text(f'#!/bin/sh\n(echo "$*"; cat) >{tmp_path}/mixed\n')
    amixer.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    pygame.mixer.quit()
    yield alsa
    pygame.mixer.quit()


@pytest.mark.parametrize(
    ("built_in", "usb", "wanted", "chosen"),
    [
        (PI_4, ["UACDemoV10"], "auto", "UACDemoV10"),
        ([*PI_4, "MAX98357A"], [], "auto", "MAX98357A"),
        (PI_4, [], "auto", "vc4hdmi1"),
        (PI_4[:2], [], "auto", "Headphones"),
        (["vc4hdmi0", "vc4hdmi1"], [], "auto", "vc4hdmi1"),
        (PI_4, ["UACDemoV10"], "HDMI", "vc4hdmi1"),
        (PI_4, ["UACDemoV10"], "unheard of", "UACDemoV10"),
    ],
)
def test_the_card_that_is_meant_to_be_heard_is_chosen(alsa, built_in, usb, wanted, chosen):
    alsa.has(*built_in, usb=usb, microphones=["Webcam"])
    Speaker(wanted).play(hum(), 50)
    assert (alsa.opened, pygame.mixer.get_busy()) == ([chosen], True)


def test_an_owners_own_set_up_of_alsa_is_respected(alsa):
    alsa.has(*PI_4, usb=["UACDemoV10"])
    (alsa.root / "etc/asound.conf").touch()
    Speaker().hush()
    assert alsa.opened == ["default"]


def test_a_speaker_is_followed_as_it_is_plugged_in_and_pulled_out(alsa):
    speaker = Speaker()
    for usb in ([], [], ["UACDemoV10"], []):
        alsa.has(*PI_4, usb=usb)
        speaker.play(hum(), 50)
    assert alsa.opened == ["vc4hdmi1", "UACDemoV10", "vc4hdmi1"]
    speaker.hush()
    assert not pygame.mixer.get_busy()


def test_with_no_card_it_gives_the_remedy_until_one_is_plugged_in(alsa):
    alsa.has(), alsa.refusing.append("default")
    speaker = Speaker()
    for _ in range(2):
        with pytest.raises(Problem, match="plug in a speaker"):
            speaker.play(hum(), 50)
    alsa.has(usb=["UACDemoV10"])
    speaker.play(hum(), 50)
    assert alsa.opened == ["UACDemoV10"]


def test_a_usb_speaker_is_brought_up_from_alsas_quiet_start(alsa, tmp_path):
    alsa.has(*PI_4, usb=["UACDemoV10"])
    Speaker().hush()
    flags, *commands = (tmp_path / "mixed").read_text().splitlines()
    assert flags == "--card 3 --stdin"
    assert {"sset PCM playback 0dB unmute", "sset Speaker playback 0dB unmute"} <= set(commands)


def test_a_tv_stays_open_through_any_pause_and_is_opened_again_only_when_its_stream_has_broken(alsa):
    alsa.has("vc4hdmi1")
    speaker = Speaker(clock=(clock := SetClock()))
    for clock.now in (0, 60, 3600):
        speaker.hush()
    assert len(alsa.opened) == 1
    alsa.stream_is("SETUP")
    clock.now += 20
    speaker.play(hum(), 50)
    assert len(alsa.opened) == 2


def test_sound_comes_back_after_the_device_dropped_out(alsa, monkeypatch, tmp_path):
    """Real SDL writes to a pipe that is then closed, and gives the device up as it does when ALSA's write fails."""
    alsa.has("vc4hdmi1")
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    os.mkfifo(cable := tmp_path / "cable")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(cable))
    far_end = os.open(cable, os.O_RDONLY | os.O_NONBLOCK)
    (speaker := Speaker(clock=(clock := SetClock()))).play(hum(), 50)
    os.close(far_end)
    alsa.stream_is("SETUP")
    speaker.hush()
    clock.now += 15
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(heard := tmp_path / "heard"))
    speaker.play(hum(), 50)
    deadline = time.monotonic() + 20
    while not any(heard.read_bytes()) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert any(heard.read_bytes())


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is not installed")
def test_the_doctor_objects_to_speech_that_may_go_nowhere(alsa, data):
    def verdict(wanted):
        (data / "settings.toml").write_text(f'speaker = "{wanted}"')
        return diagnosis.Checks(data).voice()

    data.mkdir(), alsa.has(*PI_4[:2])
    with pytest.raises(Problem, match="goes to the headphone socket"):
        verdict("auto")
    with pytest.raises(Problem, match="no sound card called uac opens"):
        verdict("UAC")
    assert "through Headphones" in verdict("headphones")
    alsa.has(*PI_4, usb=["UACDemoV10"])
    assert "through UACDemoV10" in verdict("auto")


def test_a_mixer_that_does_not_load_gives_the_remedy(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame.mixer", None)
    with pytest.raises(Problem, match="apt install libglib"):
        Speaker().hush()

import queue
import shutil
import sys
import threading
import time
import wave
from contextlib import ExitStack, closing
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from device.cli.main import main
from device.flows.likely_speech import likely_after, stock
from device.problem import Problem
from device.settings.declared import Settings
from device.settings.file import SettingsFile
from device.soundtrack import Soundtrack
from device.system import chimes, phrase_maker, piper_set_up
from device.system.phrase_maker import PhraseMaker
from device.system.piper import OWN_PYTHON
from device.system.synthesiser import Synthesiser
from device.system.voice import Voice, seconds_of
from device.wording import phrases

ENGLISH, GERMAN = "en_US-john-medium", "de_DE-thorsten-medium"
PATIENCE = 30  # seconds
needs_espeak = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is not installed")


def frames(wav):
    with wave.open(BytesIO(wav)) as sound:
        return sound.readframes(sound.getnframes())


def until(is_so):
    end = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < end
        time.sleep(0.01)


@pytest.fixture
def voices(data):
    (python := data / "voices" / OWN_PYTHON).parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\nexec "{sys.executable}" "{Path(__file__).with_name("fake_piper.py")}" "$@"\n')
    python.chmod(0o755)
    (data / "voices" / f"{ENGLISH}.onnx").write_text("a voice")
    return data / "voices"


def made_by_piper(voices):
    said = voices / f"{ENGLISH}.said"
    return said.read_text(encoding="utf-8").splitlines()[1:] if said.exists() else []


class Listener:
    """A speaker that holds the voice at each sound until the test has heard it."""

    def __init__(self):
        self._sounds, self._go_on = queue.SimpleQueue(), threading.Semaphore(0)

    def hush(self, *_):
        pass

    def play(self, wav, _volume):
        self._sounds.put(frames(wav))
        self._go_on.acquire(timeout=PATIENCE)

    def hears(self, meanwhile=lambda: None):
        sound = self._sounds.get(timeout=PATIENCE)
        meanwhile()
        self._go_on.release()
        return sound.decode(errors="replace")


@pytest.fixture
def speaking(data, voices):
    def start(speaker, stock=tuple):
        settings = SettingsFile(data / "settings.toml")
        its_maker = parts.enter_context(closing(PhraseMaker(settings, synthesiser := Synthesiser(voices), stock)))
        until(lambda: not synthesiser.is_loading(settings.now))
        return parts.enter_context(closing(Voice(settings, its_maker, speaker))), its_maker

    with ExitStack() as parts:
        yield start


def test_speech_is_cut_at_its_pauses_and_nothing_unspeakable_is_left():
    assert phrases("4. Zoë, take 0.5\n[[x]]. ... Is it so?") == ["4.", "Zoë,", "take 0.5 x .", "Is it so?"]


def test_a_table_waits_for_another_and_only_its_newest_speech_is_heard(speaking):
    voice, _ = speaking(listener := Listener())
    voice.say("Ada, throw.", 1)
    assert listener.hears(lambda: [voice.say("Ben.", 2), voice.say("Cy.", 3), voice.say("Дима.", 2)]) == "Ada,"
    assert [listener.hears() for _ in range(3)] == ["throw.", "Дима.", "Cy."]


def test_a_table_that_interrupts_itself_does_not_keep_another_waiting(speaking):
    voice, _ = speaking(listener := Listener())
    voice.say("Ada, throw.", 1)
    listener.hears(lambda: [voice.say("Ben.", 2), voice.say("Four.", 1)])
    assert [listener.hears() for _ in range(2)] == ["Ben.", "Four."]


def test_what_was_expected_is_not_made_again_and_no_name_is_stored(speaking, voices, monkeypatch):
    monkeypatch.setattr(phrase_maker, "QUIET_SECONDS", 0.01)
    voice, its_maker = speaking(listener := Listener(), lambda: ["throw."])
    its_maker.expect(["Ada,"])
    until(lambda: len(made_by_piper(voices)) == 2)
    voice.say("Ada, throw.", 1)
    assert [listener.hears(), listener.hears()] == ["Ada,", "throw."]
    assert sorted(made_by_piper(voices)) == ["Ada,", "throw."]
    assert [frames(file.read_bytes()) for file in voices.rglob("*.wav")] == [b"throw."]


@pytest.mark.parametrize("game", ["give-and-take", "gather"])
def test_nearly_every_speech_of_a_game_begins_with_a_phrase_that_is_ready(player, game):
    names = ["Ada", "Ben", "Cy"]
    player.start(game, names)
    ready = {*stock(), *likely_after(player.view, names)}
    player.heard.clear()
    for _turn in range(25):
        player.app.inputs.put(player.app.console.throw)
        player.wait(1)
        player.press("next")
    late = [speech for speech in player.heard if phrases(speech)[0] not in ready]
    assert len(late) <= len(player.heard) / 20


@needs_espeak
def test_espeak_stands_in_while_piper_loads(data, voices):
    (voices / OWN_PYTHON).write_text("#!/bin/sh\nexec sleep 60\n")
    with closing(PhraseMaker(SettingsFile(data / "settings.toml"), Synthesiser(voices))) as loading:
        assert seconds_of(loading.order("Ada,").result(PATIENCE)) > 0.1


def test_the_voice_follows_the_language(voices):
    def voice(**settings):
        return getattr(Synthesiser(voices).piper_voice(Settings(**settings)), "stem", None)

    assert voice(language="de") is voice(language="de", voice=f"{ENGLISH}.onnx") is voice(voice="espeak") is None
    (voices / f"{GERMAN}.onnx").touch()
    assert voice(language="de") == voice(language="de_AT", voice=f"{ENGLISH}.onnx") == GERMAN
    assert (voice(), voice(voice="grandad.onnx")) == (ENGLISH, "grandad")


@needs_espeak
def test_speed_changes_the_speech_and_a_broken_piper_voice_falls_back(voices, caplog):
    with closing(Synthesiser(voices)) as synthesiser:

        def seconds(**settings):
            return seconds_of(synthesiser.wav("--Star, give 4 to Moon", Settings(**settings)))

        assert 1 < seconds(voice="espeak", speed=200) < seconds(voice="espeak", speed=100) < 9
        (voices / f"{ENGLISH}.onnx").write_text("")
        assert {seconds() for _ in range(4)} == {seconds(voice="espeak")}
    assert [message.endswith("not a voice") for message in caplog.messages] == [True, True]


def test_with_no_sound_device_the_voice_says_so_once_and_goes_on(speaking, caplog):
    tried = threading.Semaphore(0)

    def no_device(*_):
        tried.release()
        raise Problem("no device")

    voice, _ = speaking(SimpleNamespace(hush=no_device))
    for _ in range(2):
        voice.say("hello", 1)
        assert tried.acquire(timeout=PATIENCE)
    assert caplog.messages == ["playing without speech: no device"]


def test_the_command_chooses_its_voice_and_records_the_stock(data, voices, monkeypatch):
    monkeypatch.setattr(piper_set_up, "install_piper", lambda _voices: None)
    monkeypatch.setattr("device.cli.voice.stock", lambda: ["1.", "2."])
    (data / "settings.toml").write_text('voice = "espeak"')
    assert main(["voice", "--data", str(data)]) == 0
    assert frames(Synthesiser(voices).recorded("2.", SettingsFile(data / "settings.toml").now)) == b"2."


def test_a_game_chimes_for_a_throw_a_turn_and_the_win(player):
    heard = []
    player.start("give-and-take", ["Ada", "Ben"], counters=1)
    soundtrack = Soundtrack(player.app, SimpleNamespace(chime=heard.append), SimpleNamespace(expect=list))
    player.app.after_step.append(soundtrack.follow)
    player.wait(1)
    while not player.saved.state.over:
        player.press("right", "right", "next")
    assert heard[:2] == [chimes.SEEN, chimes.STEP]
    assert heard[2::3] == [chimes.NEXT_TURN] * (len(heard) // 3 - 1) + [chimes.WIN]


@pytest.mark.parametrize("sounds", [True, False])
def test_chimes_can_be_switched_off(speaking, data, sounds):
    (data / "settings.toml").write_text(f"sounds = {str(sounds).lower()}")
    voice, _ = speaking(listener := Listener())
    voice.say("One. Two.", 1)
    listener.hears(lambda: voice.chime(chimes.WIN))
    expected = [frames(chimes.WIN.wav()).decode(errors="replace"), "Two."] if sounds else ["Two."]
    assert [listener.hears() for _ in expected] == expected


@pytest.mark.parametrize("chime", [chimes.STEP, chimes.SEEN, chimes.NEXT_TURN, chimes.WIN, chimes.counted(9)])
def test_a_chime_is_soft_and_short_and_does_not_click(chime):
    samples = np.abs(np.frombuffer(frames(chime.wav()), np.int16)) / 2**15
    assert 0.02 < samples.max() <= 0.1
    assert samples[[0, -1]].max() < 0.001
    assert seconds_of(chime.wav()) < 2

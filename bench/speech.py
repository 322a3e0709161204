"""Times speech from the screen to its first sound, with the device and its voice held to a fifth of one core.

python -m bench.speech [DATA], where DATA is a folder in which `umpire voice` has been run. Without it, espeak-ng
speaks. Linux only."""

import multiprocessing
import os
import signal
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, cast

from bench.timing import percentile_95
from device.data_folder import VOICES
from device.flows.likely_speech import stock
from device.gallery.player import Player
from device.soundtrack import Soundtrack
from device.system.phrase_maker import PhraseMaker
from device.system.synthesiser import Synthesiser
from device.system.voice import Voice, seconds_of
from device.wording import phrases

RUNS_FOR = 0.002  # seconds
STOPS_FOR = 0.008  # seconds
NAMES = ["Margaret", "Tom", "Priya", "Bill"]
TURNS = 20
SECONDS_TO_ACT = 1.5
SECONDS_TO_SIT_DOWN = 15
TARGET = 0.3


class _Stopwatch:
    """Stands in for the speaker, and notes when each sound would start and end."""

    def __init__(self) -> None:
        self.sounds: list[tuple[float, float]] = []

    def hush(self, *_: object) -> None:
        pass

    def play(self, wav: bytes, _percent: int) -> None:
        self.sounds.append((now := time.monotonic(), now + seconds_of(wav)))


def _actions(player: Player) -> Iterator[tuple[str, Callable[[], object]]]:
    """Each is done once the voice has finished, and a moment has passed."""
    for game in ("give-and-take", "gather"):
        yield "a game's first words", partial(player.start, game, NAMES)
        time.sleep(SECONDS_TO_SIT_DOWN)
        for _turn in range(TURNS):
            yield game, player.app.console.throw
            yield game, partial(player.press, "next")
        for button in ("fix", *["right"] * 8, "fix"):
            yield "menus", partial(player.press, button)


def _measure(voices: Path) -> None:
    os.setpgrp()
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    stopwatch, delays, gaps = _Stopwatch(), dict[str, list[float]](), list[float]()
    with tempfile.TemporaryDirectory() as data, closing(Player(Path(data))) as player:
        player.room.change_setting("sounds", False)
        maker = PhraseMaker(player.room.settings, synthesiser := Synthesiser(voices), stock)
        voice = Voice(player.room.settings, maker, cast(Any, stopwatch))
        soundtrack = Soundtrack(player.app, voice, maker)
        started = time.monotonic()
        while synthesiser.is_loading(player.room.settings.now):
            time.sleep(0.1)
        print(f"The voice loaded in {time.monotonic() - started:.1f} s")
        for kind, action in _actions(player):
            player.heard.clear()
            stopwatch.sounds.clear()
            action()
            player.app.step()
            if not player.heard:
                continue
            shown_at, speech = time.monotonic(), player.heard[-1]
            voice.say(speech, 1)
            soundtrack.follow()
            while len(stopwatch.sounds) < len(phrases(speech)):
                time.sleep(0.1)
            starts, ends = zip(*stopwatch.sounds, strict=True)
            delays.setdefault(kind, []).append(delay := starts[0] - shown_at)
            gaps += [start - end for start, end in zip(starts[1:], ends, strict=False)]
            if delay > TARGET:
                print(f"  {delay:.2f} s: {speech}")
            time.sleep(max(ends[-1] - time.monotonic(), 0) + SECONDS_TO_ACT)
        voice.close()
        maker.close()
    delays["all"] = [delay for of_a_kind in delays.values() for delay in of_a_kind]
    for kind, each in delays.items():
        in_time = f"{sum(delay <= TARGET for delay in each)} of {len(each)} within {TARGET} s"
        print(f"{kind}: {in_time}, median {statistics.median(each):.3f} s, at worst {max(each):.2f} s")
    print(f"Pauses between phrases: {percentile_95(gaps):.2f} s at the 95th percentile, {max(gaps):.2f} s at worst")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as no_voices:
        folder = Path(sys.argv[1], VOICES) if sys.argv[1:] else Path(no_voices)
        (device := multiprocessing.get_context("spawn").Process(target=_measure, args=(folder,))).start()
        assert device.pid
        try:
            while device.is_alive():
                for order, seconds in ((signal.SIGSTOP, STOPS_FOR), (signal.SIGCONT, RUNS_FOR)):
                    with suppress(ProcessLookupError):  # it has no group of its own until it has started
                        os.killpg(device.pid, order)
                    time.sleep(seconds)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(device.pid, signal.SIGKILL)

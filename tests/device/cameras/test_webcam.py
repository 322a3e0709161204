import itertools
import struct

import cv2
import numpy as np
import pytest

from device.cameras.camera import Lull
from device.problem import Problem

END_MARK = b"\xff\xd9"


def green(frame):
    return int(frame.preview[0, 0, 1])


def every(nth, damage):
    count = itertools.count(1)
    return lambda jpeg: jpeg if next(count) % nth else damage(jpeg)


@pytest.mark.parametrize("share", [0.3, 0.6, 0.8])
def test_a_torn_frame_is_dropped_and_a_grey_table_is_not(bench, share):
    webcam = bench.webcam()
    webcam.view = np.random.default_rng(0).integers(120, 137, webcam.view.shape, np.uint8)
    whole = bench.open("usb").preview
    webcam.damage = every(3, lambda jpeg: jpeg[: int(share * len(jpeg))] + END_MARK)
    assert [(frame.preview == whole).all() for frame in itertools.islice(bench.frames, 12)] == [True] * 12


@pytest.mark.parametrize("rest", [b"", b"junk"])
def test_an_empty_or_broken_frame_is_skipped(bench, rest):
    bench.webcam().damage = every(3, lambda _: rest)
    bench.open("usb")
    assert green(bench.film(8)) == pytest.approx(140, abs=2)


def test_only_damaged_frames_and_a_pulled_cable_are_each_named(bench):
    webcam = bench.webcam()
    bench.open("usb")
    webcam.is_plugged_in = False
    with pytest.raises(Problem, match="check its cable"):
        bench.film(1)
    webcam.is_plugged_in, webcam.damage = True, lambda _: b""
    with pytest.raises(Problem, match="only damaged pictures"):
        bench.open("usb")
    assert not webcam.is_open


@pytest.mark.parametrize("work", [0, 0.05, 0.1, 0.25, 2])
def test_frames_are_fresh_and_truly_timed_however_slow_the_reading(bench, work):
    webcam = bench.webcam()
    bench.open("usb")
    for frame in itertools.islice(bench.frames, 30):
        assert bench.clock.now - webcam.taken < 0.05
        assert frame.time == pytest.approx(webcam.taken, abs=0.001)
        bench.clock.now += work


def test_frames_with_no_stamps_come_at_the_usual_rate(bench):
    bench.webcam().stamps = False
    first = bench.open("usb")
    *_, last = itertools.islice(bench.frames, 30)
    assert last.time - first.time == pytest.approx(2, abs=0.1)


def test_light_is_measured_then_held_then_followed_between_turns_and_left_automatic(bench):
    webcam = bench.webcam()
    assert green(bench.open("usb")) == pytest.approx(140, abs=2)
    bench.film(3)
    webcam.light = 0.5
    assert (green(bench.film(1)), webcam.properties[cv2.CAP_PROP_AUTO_WB]) == (pytest.approx(70, abs=2), 0)
    assert green(bench.film(3, Lull.BETWEEN_TURNS)) == pytest.approx(140, abs=2)
    assert webcam.properties[cv2.CAP_PROP_AUTO_EXPOSURE] == 1
    bench.frames.close()
    automatics = cv2.CAP_PROP_AUTO_EXPOSURE, cv2.CAP_PROP_AUTO_WB, cv2.CAP_PROP_AUTOFOCUS
    assert [webcam.properties[name] for name in automatics] == [3, 1, 1]


def test_a_webcam_that_jumps_when_it_is_held_stays_automatic(bench):
    bench.webcam().stored_exposure = 0.4
    bench.open("usb"), bench.film(3, Lull.BETWEEN_TURNS), bench.film(0.2, Lull.AIMING)
    assert min(map(green, itertools.islice(bench.frames, 60))) == pytest.approx(140, abs=2)


@pytest.mark.parametrize(("hertz", "choice"), [(50, 1), (60, 2)])
def test_the_mains_frequency_reaches_the_webcam(bench, monkeypatch, hertz, choice):
    calls = []
    monkeypatch.setattr("fcntl.ioctl", lambda file, request, control: calls.append((file.name, request, control)))
    bench.webcam(), bench.open("usb", mains_hertz=hertz)
    assert calls == [(*bench.webcams, 0xC008561C, struct.pack("Ii", 0x980918, choice))]

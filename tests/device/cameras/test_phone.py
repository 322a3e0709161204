from contextlib import closing

import cv2
import numpy as np
import pytest

from device.cameras import phone
from device.cameras.camera import Lull
from device.clocks import SetClock
from device.problem import Problem

PHONES_CLOCK = 7000.0


def jpeg(level=100):
    return cv2.imencode(".jpg", np.full((48, 64, 3), level, np.uint8))[1].tobytes()


@pytest.fixture
def clock():
    return SetClock()


@pytest.fixture
def camera(clock):
    return phone.PhoneCamera(clock)


@pytest.fixture
def send(camera, clock):
    def sent(picture, taken=None, sender="Ada's"):
        taken = clock.now if taken is None else taken
        return camera.receive(sender, picture, PHONES_CLOCK + taken, PHONES_CLOCK + clock.now)

    return sent


def all_frames(camera):
    camera.close()
    return [(round(frame.time, 3), int(frame.preview.mean())) for frame in camera.frames()]


def test_pictures_that_come_in_a_rush_keep_their_own_times(camera, clock, send):
    send(jpeg(10))
    clock.now = 3
    send(jpeg(20), taken=0.2), send(b"", taken=0.4), send(jpeg(30)[:50], taken=0.6), send(jpeg(40), taken=0.8)
    assert all_frames(camera) == [(0, 10), (0.2, 20), (0.4, 20), (0.8, 40)]


def test_what_was_filmed_while_the_table_played_by_hand_is_not_read(camera, clock, send):
    send(jpeg(10))
    clock.now = 20
    send(jpeg(20), taken=16), send(jpeg(30))
    assert all_frames(camera) == [(0, 10), (20, 30)]


def test_a_second_phone_takes_over_only_once_the_first_has_gone(clock, send):
    assert [send(jpeg()), send(jpeg(), sender="Ben's")] == [True, False]
    clock.now += phone.SILENT_SECONDS + 1
    assert [send(jpeg(), sender="Ben's"), send(jpeg())] == [True, False]


def test_a_silent_phone_is_a_problem_that_names_the_remedy(camera, monkeypatch):
    monkeypatch.setattr(phone, "SILENT_SECONDS", 0)
    with pytest.raises(Problem, match="wake it"):
        next(camera.frames())


def test_exposure_is_held_once_settled_freed_for_aiming_and_left_free_if_holding_makes_it_jump(camera, clock, send):
    def film(seconds, level_when_held=100):
        for _ in range(round(seconds * 2)):
            clock.now += 0.5
            send(jpeg(level_when_held if camera.automatics.are_held else 100))
            next(frames)
        return camera.automatics.are_held

    with closing(camera.frames()) as frames:
        assert (film(1), film(4)) == (False, True)
        camera.in_lull(Lull.AIMING)
        assert (film(1), film(6, level_when_held=40), film(6)) == (False, False, False)

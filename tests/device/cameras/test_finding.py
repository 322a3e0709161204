import sys
from contextlib import closing

import pytest

from device import diagnosis
from device.cameras.finding import attached_cameras, camera_called
from device.problem import Problem
from device.settings.declared import checked
from tests.device.cameras.fake_pi import Module


def names():
    return [camera.name for camera in attached_cameras()]


def test_each_camera_is_listed_once_by_a_name_that_the_settings_take(bench):
    bench.ribbon(), bench.webcam(model="C920", serial="_AB12")
    bench.modules.append(Module(bench.clock, "/base/axi/rp1/usb@200000-1:1.0-046d:082d", "C920"))
    assert names() == ["pi:/base/axi/rp1/i2c@80000/imx708@1a", "usb:by-id/usb-c920_ab12"]
    assert [camera.model for camera in attached_cameras()] == ["imx708", "C920"]
    assert [checked("camera", name) for name in names()] == names()


def test_webcams_are_listed_without_picamera2(bench, monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    webcam = bench.webcam()
    bench.open("auto")
    assert (names(), camera_called("pi"), webcam.is_open) == (["usb:by-id/usb-c270"], None, True)


def test_a_webcam_is_known_again_in_another_socket_and_under_another_number(bench):
    bench.webcam(0, 1, serial="_A"), bench.webcam(2, 2, serial="_B")
    before = names()
    bench.unplug_webcams()
    other, first = bench.webcam(0, 1, serial="_B"), bench.webcam(2, 4, serial="_A")
    bench.open(before[0])
    assert (names(), first.is_open, other.is_open) == (before, True, False)


def test_twins_with_no_serial_number_go_by_their_sockets_even_when_one_is_left(bench):
    bench.webcam(0, 1), bench.webcam(2, 2)
    left, right = names()
    assert (left, right) == ("usb:by-path/xhci-usb-0:1:1.0", "usb:by-path/xhci-usb-0:2:1.0")
    bench.unplug_webcams()
    webcam = bench.webcam(0, 2)
    with pytest.raises(Problem, match="no webcam answers"):
        bench.open(left)
    bench.open(right)
    assert webcam.is_open


@pytest.mark.parametrize(
    ("name", "opened"),
    [("auto", 1), ("pi", 1), ("pi:0", 1), ("PI:1", 0), ("pi:/base/axi/rp1/i2c@80000/imx708@1a", 0), ("usb:2", 2)],
)
def test_a_name_opens_its_own_camera_whatever_order_libcamera_found_them_in(bench, name, opened):
    cameras = [bench.ribbon(port=0), bench.ribbon(port=8), bench.webcam(2)]
    bench.open(name)
    assert [camera for camera in cameras if camera.is_open] == [cameras[opened]]


def test_a_webcam_that_is_plugged_in_late_is_found(bench):
    with pytest.raises(Problem, match="no camera module is found"):
        bench.open("auto")
    webcam = bench.webcam()
    with closing(bench.camera.frames()) as frames:
        assert (next(frames).preview.shape, webcam.is_open) == (webcam.view.shape, True)


def test_the_doctor_names_the_cameras_and_tries_one(bench, monkeypatch, data):
    monkeypatch.setattr(diagnosis, "RunningClock", lambda: bench.clock)
    bench.webcam()
    assert diagnosis.Checks(data).cameras() == "C270 is usb:by-id/usb-c270"
    assert diagnosis.Checks(data).camera().startswith("128x96 at 1")

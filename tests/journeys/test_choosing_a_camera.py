"""The first start on a laptop, through `umpire play` itself."""

import time
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from device import open_cameras
from device.buttons.presses import Button
from device.cameras import finding, usb
from device.cli import play
from device.sight.messages import CameraHealth
from device.web import service

FACE, TABLE = 200, 60


class Capture:
    """A laptop on which OpenCV can only try numbers: 0 is its own camera, and 1 a webcam."""

    def __init__(self, number, *_options):
        self._level = {0: FACE, 1: TABLE}.get(number)
        self.set = self.release = self.get = lambda *_: 0

    def isOpened(self):
        return self._level is not None

    def grab(self):
        time.sleep(0.03)
        return True

    def retrieve(self):
        return True, np.full((48, 64, 3), self._level, np.uint8)


class Visit:
    def __init__(self, app):
        self.app = app

    def until(self, is_so):
        deadline = time.monotonic() + 30
        while not is_so(self.app.view):
            assert time.monotonic() < deadline, self.app.view.spoken
            self.app.step(0.01)

    def point_at(self, label):
        self.until(lambda view: label in view.options)
        while self.app.view.choice != label:
            self.app.press(Button.RIGHT), self.app.step()

    def pick(self, *labels):
        for label in labels:
            self.point_at(label)
            self.app.press(Button.NEXT), self.app.step()


@pytest.fixture
def laptop(umpire, data, tmp_path, monkeypatch):
    """Starts Umpire, and hands it to the visitor in place of the endless loop."""
    monkeypatch.setattr(finding, "ROOT", tmp_path)
    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    monkeypatch.setattr(usb, "SETTLING_SECONDS", 0)
    monkeypatch.setattr(service, "EVERY_NETWORK", "127.0.0.1")
    for module in (usb, open_cameras):
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform="darwin"))
    data.mkdir()
    (data / "settings.toml").write_text("volume = 0\nweb_port = 48231\n")

    def start(visitor):
        def visit(app, *_):
            app.step()
            visitor(Visit(app))

        monkeypatch.setattr(play, "run_live", visit)
        assert umpire("play", "--data", data).status == 0

    return start


def test_each_camera_is_offered_with_its_picture_and_the_choice_is_remembered(laptop):
    def first(visit):
        visit.until(lambda view: "Camera 2" in view.options)
        assert visit.app.view.options[2:5] == ("Use a phone", "Pretend table", "No camera")
        pictures = {row.picture.picture[0, 0, 0]: row.label for row in visit.app.view.choices.rows[:2]}
        assert pictures.keys() == {FACE, TABLE}
        visit.pick(pictures[TABLE], "Let us play")
        assert visit.app.view.instruction == "What shall we play?"
        assert [camera.name for camera in visit.app.cameras] == ["usb:1"]

    def second(visit):
        assert (visit.app.view.instruction, visit.app.table.camera.name) == ("What shall we play?", "usb:1")

    laptop(first), laptop(second)


def test_the_pretend_table_is_remembered_and_a_phone_can_take_its_place_with_the_page_still_off(laptop):
    codes = []

    def first(visit):
        visit.pick("Pretend table")
        assert (visit.app.view.instruction, bool(visit.app.virtual)) == ("What shall we play?", True)

    def second(visit):
        assert visit.app.virtual
        visit.app.press(Button.FIX)
        visit.pick("Settings", "Choose the camera", "Use a phone")
        assert (visit.app.virtual, visit.app.room.web_addresses()) == (None, None)
        codes.append(visit.app.view.feature.address)

    def third(visit):
        assert [visit.app.room.camera_address(1)] == codes

    laptop(first), laptop(second), laptop(third)


def test_another_tables_camera_is_remembered_while_table_1_has_a_stream(laptop, data):
    with (data / "settings.toml").open("a") as settings:
        settings.write('camera = "http://127.0.0.1:1/video"\n')  # the fake capture opens no address

    def first(visit):
        visit.app.console.move_to(2)
        visit.app.press(Button.FIX)
        visit.pick("Settings", "Choose the camera", "Camera 1")
        chosen.append(visit.app.table.camera.name)

    def second(visit):
        assert [visit.app.room.tables[number].camera.name for number in (1, 2)] == ["stream", *chosen]

    chosen = []
    laptop(first), laptop(second)


def test_a_phone_that_leaves_is_logged_but_not_one_that_has_yet_to_come(player, caplog):
    player.app.table.camera.name = "phone"
    for failure in ("none yet", "", "it has left"):
        player.sees(CameraHealth(failure))
    assert caplog.messages == ["Table 1 is playing without the camera: it has left"]
    assert "is back" not in player.view.spoken


def test_a_phone_is_only_said_to_be_back_if_it_has_been_there(player):
    player.app.table.camera.name, player.app.table.camera.works = "phone", False
    player.start("gather", ["Ada", "Ben"])
    for failure, is_back in [("none yet", False), ("", False), ("it has left", False), ("", True)]:
        player.sees(CameraHealth(failure))
        assert ("The camera is back" in player.app.table.news) == is_back


def test_table_1s_camera_is_not_taken_for_another_tables_own(player):
    player.room.tables[2].start("gather", ["Ada", "Ben"])
    player.sees(CameraHealth("it is unplugged"))
    assert player.room.warnings == ["No camera at Table 1: it is unplugged"]

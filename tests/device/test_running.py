"""The live loop, with cameras on their own threads: faults, hangs, and finding which camera is at which table."""

import random
import threading
import time
from contextlib import closing

import pytest

from device import running
from device.cameras.camera import Camera
from device.flows.dice.flow import DiceFlow
from device.flows.view import Die
from device.open_cameras import OpenCameras
from device.problem import Problem
from device.sight import camera_thread, watchers
from device.system import board
from device.virtual.table import FRAMES_A_SECOND, VirtualTable
from vision.sightings import Wanted

TWO = ["Star", "Moon"]


class Webcam(Camera):
    """Films a virtual table as fast as it is read, until it is unplugged or its driver hangs."""

    def __init__(self, seed=0):
        self._time = 0
        self.table = VirtualTable(random.Random(seed), lambda: self._time)
        self.table.follow(watchers.LookForThrow(Wanted.NUMBER))
        self.frames_left, self.answers, self.openings, self.filmed = float("inf"), threading.Event(), 0, 0
        self.answers.set()

    def frames(self):
        self.openings += 1
        left = self.frames_left
        while (left := min(left, self.frames_left) - 1) >= 0:
            self.answers.wait()
            time.sleep(0.002)
            self._time += 1 / FRAMES_A_SECOND
            self.filmed += 1
            yield self.table.frame()
        raise Problem("check its cable")


def until(player, has_happened):
    deadline = time.monotonic() + 60
    while not has_happened():
        assert time.monotonic() < deadline, player.view.spoken
        player.app.step(0.01)


def throw(player, webcam):
    watched = webcam.filmed + 5
    until(player, lambda: webcam.filmed > watched)
    webcam.table.throw()


def said(player, words):
    return sum(words in speech for speech in player.heard)


@pytest.fixture
def webcams():
    return {"left": Webcam(1), "right": Webcam(2)}


@pytest.fixture
def plug_in(webcams, monkeypatch):
    monkeypatch.setattr(camera_thread, "RETRY_SECONDS", 0.001)
    opened = []

    def connect(player):
        cameras = player.room.camera_finder = OpenCameras(player.app, lambda: list(webcams), webcams.__getitem__)
        opened.append(cameras)
        cameras.open_as_remembered(webcams["left"], player.room.tables[1])
        return cameras

    yield connect
    for webcam in webcams.values():
        webcam.answers.set()
    for cameras in opened:
        cameras.close()


def test_a_page_that_fails_costs_only_the_turn_in_progress(player, monkeypatch):
    player.start("give-and-take", TWO)
    player.press("right", "next", "right")
    with monkeypatch.context() as broken:
        broken.setattr(DiceFlow, "end_turn", lambda *_: 1 / 0)
        player.app.after_step.append(lambda: said(player, "lost my place") and player.app.stop())
        running.run_live(player.app, script=[(0, lambda: player.app.inputs.put(lambda: player.press("next")))])
    assert (len(player.saved.steps), player.view.tokens[0]) == (1, Die(None))


def test_a_page_that_always_fails_ends_the_program_so_that_it_is_started_afresh(player, monkeypatch):
    player.start("give-and-take", TWO)
    player.app.after_step.append(lambda: monkeypatch.setattr(DiceFlow, "view", lambda *_: 1 / 0))
    with pytest.raises(ZeroDivisionError):
        running.run_live(player.app)


def test_a_reader_that_keeps_failing_is_announced_once_and_is_back_when_it_reads(player, plug_in, webcams, monkeypatch):
    player.start("give-and-take", TWO)
    with monkeypatch.context() as broken:
        broken.setattr(watchers.Throws, "see", lambda _self, update, *_: None if update.time % 2 < 1.5 else 1 / 0)
        plug_in(player)
        until(player, lambda: webcams["left"].filmed > 100)
    assert (said(player, "camera has stopped"), said(player, "camera is back")) == (1, 0)
    throw(player, webcams["left"])
    until(player, lambda: player.view.buttons.next == "Done")
    assert player.room.warnings == []


def test_a_camera_that_dies_soon_after_each_opening_is_not_back_until_it_is_steady(player, plug_in, webcams):
    webcams["left"].frames_left = 3
    plug_in(player)
    until(player, lambda: webcams["left"].openings > 5)
    assert (said(player, "camera has stopped"), said(player, "camera is back")) == (1, 0)
    webcams["left"].frames_left = float("inf")
    until(player, lambda: said(player, "camera is back"))


def test_a_driver_that_hangs_is_announced_and_then_restarts_the_service(player, plug_in, webcams, monkeypatch):
    monkeypatch.setattr(board, "is_service", lambda: True)
    webcams["left"].answers.clear()
    cameras, started = plug_in(player), player.clock()
    player.app.after_step.append(lambda: setattr(player.clock, "now", player.clock() + 5))
    with pytest.raises(Problem, match="hangs"):
        running.run_live(player.app, cameras)
    assert (player.room.warnings, player.clock() - started) == (
        ["No camera: it gives no pictures; check its cable"],
        pytest.approx(65, abs=5),
    )


def test_cameras_are_found_by_a_throw_are_remembered_and_fail_alone(player, switch_on, plug_in, webcams):
    with closing(plug_in(player)):
        until(player, lambda: player.app.table.camera.works)
        player.fix("Settings", "Find the cameras")
        for table, name in ((1, "right"), (2, "left")):
            assert player.view.instruction == f"Throw a die at Table {table}"
            throw(player, webcams[name])
            until(player, lambda table=table: str(table) not in player.view.instruction)
        assert "Tables 1 and 2 have cameras" in player.view.note
    again = switch_on()
    first, second = again.room.tables[1], again.room.tables[2]
    for table in (first, second):
        table.start("give-and-take", TWO)
    webcams["right"].frames_left = 0
    plug_in(again)
    throw(again, webcams["left"])
    until(again, second.flow.unconfirmed)
    assert second.flow.turn.known["number"] == webcams["left"].table.showing["number"]
    assert (first.flow.unconfirmed(), again.room.warnings) == ({}, ["No camera at Table 1: check its cable"])


def test_choosing_a_camera_for_a_second_table_leaves_the_first_its_own_after_a_restart(player, switch_on, plug_in):
    with closing(cameras := plug_in(player)):
        cameras.open_for_choice()
        cameras.choose(player.room.tables[2], "right")
    plug_in(again := switch_on())
    assert [again.room.tables[number].camera.name for number in (1, 2)] == ["left", "right"]

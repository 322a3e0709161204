"""What a builder can do at a Pi that shows only Umpire."""

import io
import zipfile

import pygame
import pytest

from device.diagnosis import ChecksInPlay, bug_report
from device.gallery.radio import ObligingRadio
from device.screen import opening
from device.settings.file import SettingsFile
from device.sight.messages import CameraHealth
from device.system import board
from device.system.wifi.countries import COUNTRY_LIST
from device.system.wifi.state import Obstacle, WifiState


@pytest.fixture
def pi(player, monkeypatch):
    monkeypatch.setattr(board, "is_appliance", lambda: True)
    player.room.has_login = True
    return player


@pytest.mark.parametrize(
    ("entry", "answer", "key", "value"),
    [
        ("Turn the screen", "90°", "rotation", 90),
        ("Mains", "60 Hz", "mains_hertz", 60),
        ("Full resolution", "On", "full_resolution", True),
    ],
)
def test_a_setting_of_the_hardware_is_saved_and_taken_up_by_a_restart(pi, data, entry, answer, key, value):
    pi.fix("Settings", "Speaker", "Automatic")
    assert not pi.room.restarting
    pi.pick(entry, answer)
    assert (getattr(SettingsFile(data / "settings.toml").now, key), pi.room.restarting) == (value, True)


@pytest.mark.skipif(not COUNTRY_LIST.exists(), reason="tzdata is not installed")
def test_a_blocked_radio_asks_for_its_country(pi):
    radio, asked = ObligingRadio(), []
    radio.state, radio.set_country, pi.room.wifi = WifiState(obstacle=Obstacle.RADIO_OFF), asked.append, radio
    pi.fix("Settings", "Wi-Fi", "Set the country", "G", "Germany")
    assert asked == ["DE"]


def test_the_usual_keys_for_a_login_ask_and_then_leave_for_one(pi, monkeypatch):
    keys = [pygame.event.Event(pygame.KEYDOWN, key=pygame.K_F2, mod=pygame.KMOD_LCTRL | pygame.KMOD_LALT)]
    monkeypatch.setattr(pi.app.display, "events", lambda: [keys.pop()] if keys else [])
    pi.app.step()
    assert (pi.view.instruction, pi.view.choice, pi.room.logging_in) == ("Leave for a login?", "No", False)
    pi.pick("Yes")
    assert pi.room.logging_in


def test_the_doctors_report_is_in_the_menu_with_its_faults_first(player, data):
    player.room.check_up = lambda: list(ChecksInPlay(data, player.app).findings())
    player.fix("Settings", "Check everything")
    assert player.view.instruction == "All is well"
    player.press("fix")
    player.sees(CameraHealth("check its cable"))
    player.pick("Check everything")
    assert (player.view.choice, player.view.note) == ("camera", "Table 1: check its cable")
    with zipfile.ZipFile(io.BytesIO(bug_report(data, player.room.check_up()))) as report:
        assert b"FAULT camera" in report.read("doctor.txt")


@pytest.mark.parametrize(("own", "used"), [((3840, 2160), (1920, 1080)), ((720, 1280), (720, 1280))])
def test_a_4k_tv_is_driven_at_full_hd(monkeypatch, own, used):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [own])
    monkeypatch.setattr(pygame.display, "list_modes", lambda: [(4096, 2160), (3840, 2160), (1920, 1080), (1280, 720)])
    assert opening._mode() == used

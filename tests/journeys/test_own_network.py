import time
from contextlib import ExitStack

import cv2
import pygame
import pytest

from device import assembly
from device.diagnosis import Checks, NotHere
from device.flows.view import Code
from device.system import board
from device.system.wifi.state import Mode, house_network


@pytest.fixture
def appliance(switch_on, monkeypatch):
    monkeypatch.setattr(board, "is_appliance", lambda: True)
    with ExitStack() as parts:
        player = switch_on()
        assembly.connect_wifi(player.app, parts)
        player.app.step()
        yield player


def until(player, start):
    deadline = time.monotonic() + 30
    while not player.view.instruction.startswith(start):
        assert time.monotonic() < deadline, player.view.instruction
        player.app.step(0.01)


def scanned(player):
    picture = pygame.surfarray.array3d(player.app.display.surface).swapaxes(0, 1)
    return cv2.QRCodeDetector().detectAndDecode(cv2.resize(picture, None, fx=4, fy=4, interpolation=0))[0]


def test_a_room_with_no_wifi_and_then_a_house_network(network_manager, appliance):
    network_manager(networks={"Hall": "tea and cake"})
    player, wifi = appliance, appliance.room.wifi
    player.fix("Settings", "Wi-Fi")
    assert (wifi.state.mode, player.room.settings.now.web) == (Mode.OFF, False)
    player.press("next")
    until(player, "I am on Umpire")
    own = wifi.state.own
    code = f"WIFI:T:WPA;S:{own.name};P:{own.password};;"
    assert player.view.feature == Code(code)
    if not cv2.__version__.startswith("4.6"):  # Debian 12's OpenCV decodes none
        assert scanned(player) == code
    assert (player.view.note, player.room.settings.now.web) == (f"Password: {own.password}", True)

    wifi.join(house_network("Hall", "coffee and cake"))
    until(player, "Hall could not be joined")
    assert player.view.feature.address == own.joining_code
    wifi.join(house_network("Hall", "tea and cake"))
    until(player, "I am on Hall")
    assert player.view.note.endswith(".local")

    player.pick("Use my own")
    until(player, f"I am on {own.name}")
    player.pick("Switch my network off", "Yes")
    until(player, "I am on no Wi-Fi")


def test_the_screen_and_the_doctor_say_what_is_in_the_way(network_manager, appliance, data):
    network_manager(WirelessEnabled=False)
    appliance.fix("Settings", "Wi-Fi")
    appliance.press("next")
    until(appliance, "Wi-Fi is blocked until its country is set")
    with pytest.raises(NotHere, match="until its country is set"):
        Checks(data).wifi()


def test_a_laptops_wifi_is_left_alone(player):
    with ExitStack() as parts:
        assembly.connect_wifi(player.app, parts)
        player.fix("Settings")
    assert "Wi-Fi" not in player.view.options

import os
import re
import sys
import time
from contextlib import ExitStack, closing

import pytest

from device.clocks import SetClock
from device.problem import Problem
from device.system.wifi.keeper import ASK_AGAIN_SECONDS, HOUSE_TITLE, OWN_TITLE, PATIENCE_SECONDS, Keeper
from device.system.wifi.network_manager import NAME, ROOT, NetworkManager, client
from device.system.wifi.service import Wifi, state_now
from device.system.wifi.state import Mode, Network, Obstacle, WifiState, house_network, in_words

HALL = Network("Café Hall", "tea and cake")


@pytest.fixture
def clock():
    return SetClock()


@pytest.fixture
def manager(network_manager):
    network_manager(networks={HALL.name: HALL.password, "Open": ""})
    with closing(NetworkManager()) as manager:
        yield manager


@pytest.fixture
def keeper(manager, clock):
    return Keeper(manager, clock)


@pytest.fixture
def start_wifi(clock):
    with ExitStack() as started:
        yield lambda: started.enter_context(closing(Wifi(clock)))


def lose_link(manager):
    manager._call(ROOT, NAME, "DeactivateConnection", "o", manager.link_of(manager.radio()).path)


def until(wifi, wanted):
    for _ in range(2000):
        if wanted(wifi.state):
            return wifi.state
        time.sleep(0.01)
    pytest.fail(f"it stayed at {wifi.state}")


def test_it_stays_off_until_switched_on_and_then_outlives_a_restart(keeper, manager, clock):
    keeper.join(HALL)
    clock.now += 10 * PATIENCE_SECONDS
    assert (keeper.look(), manager.profiles()) == (WifiState(), [])
    keeper.set_mode(Mode.OWN)
    first = keeper.look()
    assert re.fullmatch(r"WIFI:T:WPA;S:Umpire \d{4};P:[a-z]{12};;", first.own.joining_code)
    assert Keeper(manager, clock).look() == first
    keeper.set_mode(Mode.OFF)
    assert (keeper.look(), manager.profiles()) == (WifiState(), [])
    keeper.set_mode(Mode.OWN)
    assert keeper.look().own.password != first.own.password


def test_it_joins_the_house_and_falls_back_when_that_goes(keeper, manager, clock):
    keeper.set_mode(Mode.OWN)
    own = keeper.look().own
    for house in (Network("Open", ""), HALL):
        keeper.join(house)
        assert keeper.look() == WifiState(Mode.HOUSE_FIRST, house=house.name)
    assert {(p.title, p.at_boot) for p in manager.profiles()} == {(OWN_TITLE, False), (HOUSE_TITLE, True)}
    assert len(manager.profiles()) == 2
    clock.now += 3600
    keeper.look()
    lose_link(manager)
    house = next(profile for profile in manager.profiles() if profile.title == HOUSE_TITLE)
    manager.update(house.path, client(HOUSE_TITLE, "gone", "Out of range", ""))
    clock.now += PATIENCE_SECONDS - 1
    assert keeper.look().own is None
    clock.now += 2
    assert keeper.look() == WifiState(Mode.HOUSE_FIRST, own=own, not_joined="Out of range")


def test_a_house_network_that_networkmanager_has_given_up_on_is_asked_for_by_name(keeper, manager, clock):
    """The mock never joins by itself, just as NetworkManager does not after one broken handshake."""
    keeper.set_mode(Mode.OWN)
    keeper.set_mode(Mode.HOUSE_FIRST)
    assert in_words(keeper.look()).startswith("The house network could not be joined, so I am on Umpire")
    manager.add(client("preconfigured", "by-imager", HALL.name, HALL.password))
    keeper.set_mode(Mode.HOUSE_FIRST)
    assert keeper.look().house == HALL.name
    lose_link(manager)
    assert keeper.look().house == ""
    clock.now += ASK_AGAIN_SECONDS + 1
    assert keeper.look().house == HALL.name


def test_a_wrong_password_or_an_absent_network_brings_back_its_own(keeper, manager, clock):
    keeper.set_mode(Mode.OWN)
    own = keeper.look().own
    keeper.join(Network(HALL.name, "coffee and cake"))
    assert in_words(keeper.look()) == f"Café Hall could not be joined, so I am on {own.name}"
    keeper.join(Network("Elsewhere", "12345678"))
    assert keeper.look().joining == "Elsewhere"
    clock.now += PATIENCE_SECONDS + 1
    assert keeper.look() == WifiState(Mode.OWN, own=own, not_joined="Elsewhere")
    assert [profile.title for profile in manager.profiles()] == [OWN_TITLE]


@pytest.mark.parametrize(
    ("parameters", "obstacle"),
    [
        ({"radio": False}, Obstacle.NO_RADIO),
        ({"WirelessEnabled": False}, Obstacle.RADIO_OFF),
        ({"refusing": True}, Obstacle.REFUSED),
    ],
)
def test_it_names_what_is_in_the_way(network_manager, start_wifi, parameters, obstacle):
    network_manager(**parameters)
    wifi = start_wifi()
    wifi.set_mode(Mode.OWN)
    assert until(wifi, lambda state: state.obstacle) == WifiState(obstacle=obstacle)


def test_it_finds_a_manager_that_starts_late(network_manager, start_wifi):
    wifi = start_wifi()
    until(wifi, lambda state: state.obstacle is Obstacle.NO_MANAGER)
    with pytest.raises(Problem, match="First switch on"):
        wifi.join(HALL)
    network_manager()
    wifi.set_mode(Mode.OWN)
    assert until(wifi, lambda state: state.own).obstacle is None


def test_it_runs_without_the_library_for_the_bus(start_wifi, monkeypatch):
    monkeypatch.setitem(sys.modules, "jeepney", None)
    assert until(start_wifi(), lambda state: state.obstacle) == state_now() == WifiState(obstacle=Obstacle.NO_MANAGER)


@pytest.mark.parametrize(("name", "password"), [("", ""), ("é" * 17, ""), ("a", "short"), ("a", "z" * 64), ("a\0", "")])
def test_impossible_networks_are_refused(name, password):
    with pytest.raises(Problem):
        house_network(name, password)


def test_the_country_is_set_through_its_unit_and_a_refusal_is_told(network_manager, start_wifi, tmp_path, monkeypatch):
    (systemctl := tmp_path / "systemctl").write_text(f'#!/bin/sh\necho "$*" >{tmp_path}/asked\nexit 1\n')
    systemctl.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    network_manager(WirelessEnabled=False)
    (wifi := start_wifi()).set_country("GB")
    until(wifi, lambda state: state.obstacle is Obstacle.REFUSED)
    assert (tmp_path / "asked").read_text() == "--no-ask-password start umpire-country@GB.service\n"

import configparser
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from device import assembly
from device.buttons import pins
from device.problem import Problem
from device.settings.declared import Settings
from device.system import board
from device.system.wifi.countries import COUNTRY_LIST
from device.virtual.table import VirtualTable

CHECKOUT = Path(__file__).parents[2]


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def test_the_header_chip_is_found_by_its_label(tmp_path):
    labels, closed = {11: "gpio-brcmstb", 15: "pinctrl-rp1"}, []
    for number in labels:
        (tmp_path / f"gpiochip{number}").touch()
    lgpio = SimpleNamespace(
        error=OSError,
        gpiochip_open=lambda n: n,
        gpiochip_close=closed.append,
        gpio_get_chip_info=lambda n: [0, 54, "", labels[n]],
    )
    assert (pins._open_header_chip(lgpio, tmp_path), closed) == ((15, 15), [11])
    labels[15] = "other"
    with pytest.raises(Problem, match="gpio group"):
        pins._open_header_chip(lgpio, tmp_path)


def test_pins_come_from_the_settings_and_the_lamp_follows():
    factory, contacts = pins.mock_pins(), []
    with closing(pins.ButtonBox(factory, Settings(fix_pin=12, lamp_pin=26), lambda: 0, contacts.append)) as box:
        factory.pin(12).drive_low()
        box.light(True)
        assert ([(c.button.value, c.closed) for c in contacts], factory.pin(26).state) == ([("fix", True)], True)


def test_only_a_machine_that_is_no_pi_falls_back_to_the_virtual_table(monkeypatch):
    monkeypatch.setattr(assembly, "webcams", list)
    monkeypatch.setattr(board, "pi_model", lambda: None)
    assert isinstance(assembly.choose_camera("auto", Settings(), time.monotonic, 0), VirtualTable)
    monkeypatch.setattr(board, "pi_model", lambda: "Raspberry Pi 4")
    monkeypatch.setitem(sys.modules, "picamera2", None)
    with pytest.raises(Problem, match="picamera2 does not load"):
        next(assembly.choose_camera("auto", Settings(), time.monotonic, 0).frames())


def test_the_service_reports_ready_and_switches_off_with_its_own_status(tmp_path):
    (tmp_path / "presses").write_text("0.1 fix\n0.2 left\n1 next\n1.1 right\n1.8 next")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(f"\0umpire-test-{os.getpid()}")
        (tmp_path / "settings.toml").write_text("repeat_delay = 0")
        environment = {**os.environ, "NOTIFY_SOCKET": f"@umpire-test-{os.getpid()}", "STATE_DIRECTORY": str(tmp_path)}
        command = [sys.executable, "-m", "device", "--camera", "none", "--presses", tmp_path / "presses"]
        assert subprocess.run(command, env=environment, timeout=60, check=False).returncode == board.SWITCH_OFF
        assert manager.recv(99, socket.MSG_DONTWAIT) == b"READY=1"


@needs("systemd-analyze")
def test_the_unit_is_clean(tmp_path):
    unit = (CHECKOUT / "systemd" / "umpire.service").read_text()
    (tmp_path / "umpire.service").write_text(unit.replace("/opt/umpire/bin/umpire", "/bin/true"))
    done = subprocess.run(
        ["systemd-analyze", "verify", "--recursive-errors=no", tmp_path / "umpire.service"],
        capture_output=True,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert f"RestartPreventExitStatus={board.SWITCH_OFF} {board.LOG_IN}" in unit
    assert f"!= {board.LOG_IN} ] || {{ chvt 1; systemctl --no-block start getty@tty1" in unit


def test_boot_lines_are_short_enough_for_the_firmware():
    assert (
        max(len(line) for path in CHECKOUT.glob("firmware_config/boot/*") for line in path.read_text().splitlines())
        <= 98
    )


@needs("bash")
def test_the_installer_has_a_dry_run_and_refuses_unknown_parts():
    def install(*flags):
        return subprocess.run(
            ["bash", CHECKOUT / "install.sh", "--dry-run", *flags], capture_output=True, text=True, check=False
        )

    assert "would run: systemctl enable umpire" in install().stdout
    assert "i2s-sound" in install("--with", "toaster").stderr


def installer_functions(tmp_path, script):
    """Run some of the installer's functions, with a folder standing for the Pi."""
    functions = (CHECKOUT / "install.sh").read_text().partition("\ndry_run=false")[0]
    environment = {**os.environ, "UMPIRE_PREFIX": str(tmp_path)}
    command = ["bash", "-c", f"{functions}\ndry_run=false\n{script}"]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True)


@needs("bash")
@pytest.mark.skipif(not COUNTRY_LIST.exists(), reason="tzdata is not installed")
def test_the_installer_takes_uk_for_gb_and_is_never_silent_about_a_country(tmp_path):
    (tmp_path / "raspi-config").write_text("#!/bin/sh\nexit 1\n")  # as it does for a code that it does not know
    (tmp_path / "raspi-config").chmod(0o755)
    environment = {**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}"}

    def install(country):
        command = ["bash", CHECKOUT / "install.sh", "--dry-run", "--country", country]
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)

    assert "do_wifi_country GB" in install("uk").stdout
    refused = install("XZ")
    assert (refused.returncode, refused.stdout, "no country has the code XZ" in refused.stderr) == (2, "", True)
    failed = installer_functions(tmp_path, f"PATH={tmp_path} country=GB set_country; echo went on")
    assert (failed.stdout, "could not be set" in failed.stderr) == ("went on\n", True)


@needs("bash")
def test_the_installer_keeps_a_private_copy_of_the_wifi_that_imager_set_up(tmp_path):
    made, kept = (tmp_path / top / "NetworkManager/system-connections" for top in ("run", "etc"))
    made.mkdir(parents=True), kept.mkdir(parents=True)
    hall = "[connection]\nid=netplan-wlan0-Hall\ntype=wifi\nuuid=1cdb\n\n[wifi]\nssid=Hall\n[wifi-security]\npsk=a&b\n"
    (made / "netplan-wlan0-Hall%20B.nmconnection").write_text(hall)
    (made / "netplan-eth0.nmconnection").write_text("[connection]\nid=netplan-eth0\ntype=ethernet\n")
    installer_functions(tmp_path, "keep_imagers_wifi; keep_imagers_wifi")
    [file] = kept.iterdir()
    (copy := configparser.ConfigParser()).read(file)
    assert (copy["wifi"]["ssid"], copy["wifi-security"]["psk"], file.stat().st_mode & 0o777) == ("Hall", "a&b", 0o600)
    assert len(copy["connection"]["uuid"]) == 36


def test_resuming_a_game_loads_no_reader_no_other_game_and_no_large_library(player, data):
    player.start("give-and-take", ["Ada", "Ben"])
    player.close()
    start = "import sys; from device.cli import main, play; play.run_live = lambda app, *_: app.step(); main.main()"
    command = [sys.executable, "-c", f"{start}; print(*sys.modules)", "--camera", "none", "--data", data]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())
    ours = {"vision.tracking", "device.virtual", "device.flows.games.shower", "device.flows.menus.fix_list"}
    assert "device.flows.games.give_and_take" in loaded
    assert loaded & {*ours, "aiohttp", "gpiozero", "jeepney", "PIL", "reportlab"} == set()

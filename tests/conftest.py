import json
import os
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

os.environ.update(
    SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1", OPENBLAS_NUM_THREADS="1"
)

import cv2
import pytest
from hypothesis import HealthCheck, settings

from device import languages
from device.cli.main import main
from device.gallery.player import Player
from device.screen.displays import Display
from device.system.wifi.network_manager import BusError, NetworkManager

cv2.setNumThreads(1)
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Scoring the samples takes longest. It goes first, so that no worker is left with it at the end."""
    items.sort(key=lambda test: "shared" not in getattr(test, "fixturenames", ()))


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path}/bus")  # never this machine's own network
    yield
    languages.take_up("en")


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk(monkeypatch):
    """No test can cut the power. test_storage.py checks what is synced, and commands that are spawned really sync."""
    monkeypatch.setattr(os, "fsync", os.fstat)  # which fails alike for a file that is not open


@pytest.fixture
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "samples").is_dir():
        pytest.skip("the labelled samples in ../shared are not here")
    return folder


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def full_card():
    """Within it, no file can grow past so many bytes. As on a full card, a write that does not fit is cut short."""
    resource = pytest.importorskip("resource", reason="this system cannot limit the size of files")

    @contextmanager
    def filled(room):
        before = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)

    return filled


@pytest.fixture
def switch_on(data):
    """Starts the device. Calling it again is a restart with no warning."""
    with ExitStack() as players:
        yield lambda **how: players.enter_context(closing(Player(data, display=Display((320, 240)), **how)))


@pytest.fixture
def player(switch_on):
    return switch_on()


@pytest.fixture
def watched(switch_on):
    return switch_on(camera=True)


@pytest.fixture
def network_manager(tmp_path):
    """Starts a mock of NetworkManager, on a bus of the test's own that stands in for the system's."""
    if not Path("/usr/lib/python3/dist-packages/dbusmock").exists():
        pytest.skip("Debian's python3-dbusmock is not installed")
    bus, template = os.environ["DBUS_SYSTEM_BUS_ADDRESS"], Path(__file__).parent / "device" / "network_manager_mock.py"
    with ExitStack() as running:

        def run(*command):
            process = running.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
            running.callback(process.kill)
            return process

        def start(**parameters):
            mock = "/usr/bin/python3", "-B", "-m", "dbusmock", "--system", "--logfile", tmp_path / "calls"
            process = run(*mock, "--template", template, "--parameters", json.dumps(parameters))
            with closing(NetworkManager()) as manager:
                while process.poll() is None:
                    with suppress(BusError):
                        manager.radio_is_on()
                        return process
                    time.sleep(0.05)
            pytest.fail("the mock of NetworkManager did not start")

        run("dbus-daemon", "--session", "--nofork", "--print-address", f"--address={bus}").stdout.readline()
        yield start


class Call:
    def __init__(self, status, out, err):
        self.status, self.out, self.err = status, out, err

    @property
    def answers(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def umpire(capfd):
    def call(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return Call(status, *capfd.readouterr())

    return call

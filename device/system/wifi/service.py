"""Looks after the Wi-Fi on a thread of its own, so that no press waits for the radio."""

import logging
import queue
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial

from device.clocks import Clock
from device.problem import Problem
from device.system.wifi import countries
from device.system.wifi.keeper import Keeper
from device.system.wifi.network_manager import FAILURES, BusError, NetworkManager
from device.system.wifi.state import Mode, Network, Obstacle, WifiState
from device.wording import _

SETTLED_SECONDS = 10.0  # between looks at a radio that is on a network
CHANGING_SECONDS = 1.0  # and at one that is joining
log = logging.getLogger(__name__)


def state_now() -> WifiState:
    """Ask once, and change nothing."""
    with suppress(*FAILURES), closing(NetworkManager()) as manager:
        return Keeper(manager, lambda: 0.0).state()
    return WifiState(obstacle=Obstacle.NO_MANAGER)


class Wifi:
    def __init__(self, clock: Clock) -> None:
        self.state = WifiState()
        self._manager = NetworkManager()
        self._keeper = Keeper(self._manager, clock)
        self._requests: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._is_closed = self._was_refused = False
        self._last_failure = ""
        self._thread = threading.Thread(target=self._run, name="wifi", daemon=True)
        self._thread.start()

    def set_mode(self, mode: Mode) -> None:
        self._requests.put(partial(self._keeper.set_mode, mode))

    def join(self, house: Network) -> None:
        if self.state.mode is Mode.OFF:
            raise Problem(_("First switch on the device's own network, in its Settings"))
        self._requests.put(partial(self._keeper.join, house))

    def set_country(self, code: str) -> None:
        self._requests.put(partial(self._set_country, code))

    def _set_country(self, code: str) -> None:
        self._was_refused = not countries.set_country(code)

    def close(self) -> None:
        self._is_closed = True
        self._requests.put(None)
        self._thread.join(2)

    def _run(self) -> None:
        request = None
        with closing(self._manager):
            while not self._is_closed:
                state = self._serve(request)
                self.state = replace(state, obstacle=Obstacle.REFUSED) if self._was_refused else state
                is_changing = state.mode is not Mode.OFF and not (state.own or state.house or self.state.obstacle)
                try:
                    request = self._requests.get(timeout=CHANGING_SECONDS if is_changing else SETTLED_SECONDS)
                except queue.Empty:
                    request = None

    def _serve(self, request: Callable[[], None] | None) -> WifiState:
        try:
            if request:
                self._was_refused = False
                request()
            return self._keeper.look()
        except FAILURES as error:
            if str(error) != self._last_failure:
                log.warning("Wi-Fi: %s", error)
            self._last_failure = str(error)
            self._was_refused = isinstance(error, BusError) and error.is_refusal
            return replace(self.state, obstacle=Obstacle.NO_MANAGER)

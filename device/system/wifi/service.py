"""Looks after the Wi-Fi on a thread of its own, so that no press waits for the radio."""

import logging
import queue
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from device.clocks import Clock
from device.problem import Problem
from device.system.wifi import countries
from device.system.wifi.state import Mode, Network, Obstacle, WifiState
from device.wording import _

if TYPE_CHECKING:
    from device.system.wifi.keeper import Keeper

SETTLED_SECONDS = 10.0  # between looks at a radio that is on a network
CHANGING_SECONDS = 1.0  # and at one that is joining
log = logging.getLogger(__name__)


def state_now(bus: str = "SYSTEM") -> WifiState:
    """Ask once, and change nothing."""
    with suppress(ImportError):
        from jeepney import DBusErrorResponse

        from device.system.wifi.keeper import Keeper
        from device.system.wifi.network_manager import NetworkManager

        with suppress(OSError, DBusErrorResponse), closing(NetworkManager(bus)) as manager:
            return Keeper(manager, lambda: 0.0).state()
    return WifiState(obstacle=Obstacle.NO_MANAGER)


class Wifi:
    def __init__(self, clock: Clock, bus: str = "SYSTEM") -> None:
        self.state = WifiState()
        self._clock, self._bus = clock, bus
        self._wishes: queue.SimpleQueue[Callable[[Keeper], None]] = queue.SimpleQueue()
        self._closing = self._refused = False
        self._last_failure = ""
        self._thread = threading.Thread(target=self._run, name="wifi", daemon=True)
        self._thread.start()

    def set_mode(self, mode: Mode) -> None:
        self._wishes.put(lambda keeper: keeper.set_mode(mode))

    def join(self, house: Network) -> None:
        if self.state.mode is Mode.OFF:
            raise Problem(_("First switch on the device's own network, in its Settings"))
        self._wishes.put(lambda keeper: keeper.join(house))

    def set_country(self, code: str) -> None:
        self._wishes.put(lambda keeper: self._set_country(code))

    def _set_country(self, code: str) -> None:
        self._refused = not countries.set_country(code)

    def close(self) -> None:
        self._closing = True
        self._wishes.put(lambda keeper: None)
        self._thread.join(2)

    def _next_wish(self) -> "Callable[[Keeper], None] | None":
        state = self.state
        changing = state.mode is not Mode.OFF and not (state.own or state.house or state.obstacle)
        with suppress(queue.Empty):
            return self._wishes.get(timeout=CHANGING_SECONDS if changing else SETTLED_SECONDS)
        return None

    def _note(self, error: Exception) -> None:
        if str(error) != self._last_failure:
            log.warning("Wi-Fi: %s", error)
        self._last_failure = str(error)

    def _run(self) -> None:
        wish = None
        while not self._closing:
            try:
                self._serve(wish)
            except (ImportError, OSError) as error:
                self._note(error)
                self.state = replace(self.state, obstacle=Obstacle.NO_MANAGER)
                wish = self._next_wish()

    def _serve(self, wish: "Callable[[Keeper], None] | None") -> None:
        # Imported here, so that the first screen does not wait for it, and Umpire runs without it.
        from jeepney import DBusErrorResponse

        from device.system.wifi.keeper import Keeper
        from device.system.wifi.network_manager import NetworkManager

        with closing(NetworkManager(self._bus)) as manager:
            keeper = Keeper(manager, self._clock)
            while not self._closing:
                try:
                    if wish:
                        self._refused = False
                        wish(keeper)
                    state = keeper.look()
                    self.state = replace(state, obstacle=Obstacle.REFUSED) if self._refused else state
                except DBusErrorResponse as error:
                    self._note(error)
                    self._refused = error.name.endswith(("PermissionDenied", "AccessDenied"))
                    self.state = replace(
                        self.state, obstacle=Obstacle.REFUSED if self._refused else Obstacle.NO_MANAGER
                    )
                wish = self._next_wish()

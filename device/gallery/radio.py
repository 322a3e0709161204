"""A radio for the gallery, which does at once whatever it is asked."""

from device.system.wifi.state import Mode, Network, WifiState


class ObligingRadio:
    def __init__(self) -> None:
        self.state = WifiState()

    def set_mode(self, mode: Mode) -> None:
        self.state = WifiState(mode, own=None if mode is Mode.OFF else Network("Umpire 4821", "mwhqkzmnwpxa"))

    def join(self, house: Network) -> None:
        self.state = WifiState(Mode.HOUSE_FIRST, house=house.name)

    def set_country(self, code: str) -> None:
        self.state = WifiState(self.state.mode)

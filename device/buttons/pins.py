"""Connects the buttons, and the lamp in NEXT, to GPIO pins."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from device.buttons.presses import Button, Contact
from device.clocks import Clock
from device.problem import Problem
from device.settings.declared import Settings
from device.wording import _

HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
# Under lgpio a level must hold this long to count, so any longer would swallow quick taps.
STEADY_SECONDS = 0.02


def mock_pins() -> Any:
    from gpiozero.pins.mock import MockFactory

    return MockFactory()


def _open_header_chip(lgpio: Any, devices: Path) -> tuple[int, int]:
    """Return the number and handle of the header's chip. On a Pi 5 the number moves between kernels."""
    for number in sorted(int(path.name.removeprefix("gpiochip")) for path in devices.glob("gpiochip[0-9]*")):
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            continue
        if lgpio.gpio_get_chip_info(handle)[3] in HEADER_CHIPS:
            return number, handle
        lgpio.gpiochip_close(handle)
    raise Problem(_("no GPIO chip of a Raspberry Pi can be opened; add this user to the gpio group"))


def header_pins(devices: Path = Path("/dev")) -> Any:
    """Return the Pi's own pins. It never falls back to another back end, so that the true error shows."""
    try:
        import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin
        from gpiozero.pins.local import LocalPiFactory
    except ImportError as error:
        raise Problem(_("lgpio is missing ({why}); run: sudo apt install python3-lgpio", why=error)) from error
    except OSError as error:
        raise Problem(_("lgpio must write to the working directory; start Umpire from a writable one")) from error

    class HeaderFactory(LGPIOFactory):  # type: ignore[misc]
        def __init__(self) -> None:  # gpiozero 2.0.1 ignores the chip that it is given
            self._handle = None
            LocalPiFactory.__init__(self)
            self._chip, self._handle = _open_header_chip(lgpio, devices)
            self.pin_class = LGPIOPin

    return HeaderFactory()


class ButtonBox:
    def __init__(self, pins: Any, settings: Settings, clock: Clock, post: Callable[[Contact], None]) -> None:
        """`pins` is a pin factory of gpiozero's."""
        import gpiozero  # only now, since it is slow to load and the first screen does not need it

        def report(button: Button, closed: bool) -> None:
            # All buttons share one thread, which any exception here would kill. So this only queues.
            post(Contact(button, closed, clock()))

        self._buttons: dict[Button, Any] = {}
        self._lamp: Any = None
        try:
            for button, pin in zip(Button, settings.button_pins, strict=True):
                # This is gpiozero's Button without the thread that times a long press.
                switch = gpiozero.DigitalInputDevice(pin, pull_up=True, bounce_time=STEADY_SECONDS, pin_factory=pins)
                self._buttons[button] = switch
                switch.when_activated = partial(report, button, True)
                switch.when_deactivated = partial(report, button, False)
            if settings.lamp_pin:
                self._lamp = gpiozero.LED(settings.lamp_pin, pin_factory=pins)
        except Exception as error:  # lgpio's own errors pass through gpiozero
            self.close()
            raise Problem(_("a pin cannot be used ({why}); choose free pins in the settings", why=error)) from error

    def strike(self, button: Button) -> None:
        """Press and release a button on mock pins."""
        pin = self._buttons[button].pin
        pin.drive_low()
        pin.drive_high()
        pin.clear_states()  # or a mock pin remembers every change

    def held(self) -> list[Button]:
        return [button for button, switch in self._buttons.items() if switch.is_active]

    def light(self, lit: bool) -> None:
        if self._lamp is not None:
            self._lamp.value = lit

    def close(self) -> None:
        for part in (*self._buttons.values(), self._lamp):
            if part is not None:
                part.close()

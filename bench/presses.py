"""Times presses, from the contact to the screen."""

import itertools
import random
import threading
import time

from device.app import App
from device.buttons.presses import Button, Contact
from device.screen.displays import Display

_PRESSES = itertools.count()  # each is dated a second after the last, so that none is taken for a tremor


class TimedDisplay(Display):
    def __init__(self) -> None:
        super().__init__()
        self.shown = threading.Event()

    def show(self) -> None:
        self.shown.set()


def press_delays(app: App, display: TimedDisplay, presses: int) -> list[float]:
    """Return the seconds from each contact to the screen that answers it."""
    delays, chance = [], random.Random(0)
    for number in itertools.islice(_PRESSES, presses):
        time.sleep(chance.uniform(0.05, 0.12))
        button, started = (Button.RIGHT, Button.NEXT)[number % 2], time.perf_counter()
        for closed in (True, False):
            app.post_contact(Contact(button, closed, app.room.clock() + number))
        app.inputs.put(display.shown.clear)
        app.inputs.put((taken := threading.Event()).set)
        taken.wait()
        display.shown.wait()
        delays.append(time.perf_counter() - started)
    return delays

"""Clocks give seconds that never jump. They are passed in, so that tests and videos can set the time."""

from collections.abc import Callable

Clock = Callable[[], float]


class SetClock:
    """A clock that reads whatever it was last set to."""

    def __init__(self) -> None:
        self.now = 0.0

    def __call__(self) -> float:
        return self.now

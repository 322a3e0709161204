"""Decides when a view is worth saying aloud."""

from collections.abc import Callable

from device.flows.view import View


class Narrator:
    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._said, self._repeats, self._pressed_since = "", 0, False

    def note_press(self) -> None:
        self._pressed_since = True

    def follow(self, view: View, repeats: int) -> None:
        text = view.spoken
        # A hint that goes away is no reason to say the rest again.
        only_shorter = text in self._said and view.instruction in text and not self._pressed_since
        if repeats != self._repeats or not (text == self._said or only_shorter):
            self._said, self._repeats, self._pressed_since = text, repeats, False
            self._say(text)

"""Decides when a view is worth saying aloud."""

from device.flows.view import View


class Narrator:
    def __init__(self) -> None:
        self._said, self._repeats, self._pressed_since = "", 0, False

    def note_press(self) -> None:
        self._pressed_since = True

    def is_worth_saying(self, view: View, repeats: int) -> bool:
        text = view.spoken
        # A hint that goes away is no reason to say the rest again.
        only_shorter = text in self._said and view.instruction in text and not self._pressed_since
        if repeats == self._repeats and (text == self._said or only_shorter):
            return False
        self._said, self._repeats, self._pressed_since = text, repeats, False
        return True

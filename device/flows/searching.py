"""Finding one of many options that are in alphabetical order, as one does in a dictionary."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from device.flows.choices import Choice, Option
from device.flows.console import Console, Controls
from device.flows.view import Buttons, Choices
from device.wording import _


class Search(Choice):
    """An arrow passes over the marked option and all behind it, and jumps into what is left.

    So four arrows reach any of 31 options. Once nothing is left, the arrows step one at a time.
    """

    def __init__(
        self,
        console: Console,
        title: str,
        question: str,
        options: Callable[[], Sequence[Option]],
        rank: Callable[[int], int] = lambda _index: 0,
        advice: str = "",
    ) -> None:
        """Of the options that are left, the mark goes to the middle one of those with the lowest rank."""
        super().__init__(console, title, question, options)
        self._rank, self._advice = rank, advice or _("The arrows jump earlier or later in the alphabet")
        self.start_search()

    def start_search(self, at: int | None = None) -> None:
        self._left = range(len(self.options()))
        self.index = self._stop() if at is None else at

    def _stop(self) -> int:
        lowest = min(map(self._rank, self._left))
        likeliest = [index for index in self._left if self._rank(index) == lowest]
        return likeliest[len(likeliest) // 2]

    def on_arrow(self, step: int) -> None:
        left = self._left
        self._left = range(self.index + 1, left.stop) if step > 0 else range(left.start, self.index)
        if left and self._left:
            super().choose(self._stop())
        else:
            self._left = range(0)
            super().choose((self.index + step) % len(self.options()))

    def choose(self, index: int) -> None:
        super().choose(index)
        self.start_search(at=index)

    @property
    def _has_arrows(self) -> bool:
        return self.console.controls is Controls.BUTTONS

    def choices(self) -> Choices:
        choices = super().choices()
        if not (self._has_arrows and self._left):
            return choices
        rows = (replace(row, is_passed=index not in self._left) for index, row in enumerate(choices.rows))
        return Choices(tuple(rows), choices.chosen, choices.tap_accepts)

    def buttons(self, choices: Choices) -> Buttons:
        return Buttons(_("Choose"), _("Back"), _("Earlier, later") if self._has_arrows else "")

    def note(self, choices: Choices) -> str:
        return super().note(choices) or (self._advice if self._has_arrows else "")

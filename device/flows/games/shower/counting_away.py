"""At the end every marble is counted back into its box, since a lost magnet is a danger."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from device.flows.choices import Option, ask, notice
from device.flows.console import Console
from device.flows.view import Paint
from device.wording import _, colour_word, joined, marbles_of, sentences
from rules.shower import MARBLES_EACH


def _doctor() -> str:
    return _("If anyone may have swallowed one, call a doctor now")


@dataclass
class CountingAway:
    missing: list[str] = field(default_factory=list)
    is_done: bool = False

    @property
    def _plea(self) -> str:
        return _("Please look for these: {colours}", colours=joined([colour_word(colour) for colour in self.missing]))

    @property
    def warning(self) -> str:
        return sentences(self._plea, _doctor()) if self.missing else ""

    def count(self, console: Console, title: str, colours: Sequence[str]) -> None:
        def answer(are_all_there: bool) -> None:
            self.missing = [other for other in self.missing if other != colours[0]] + [colours[0]] * (not are_all_there)
            self.count(console, title, colours[1:])

        def finish() -> None:
            self.missing, self.is_done = [], True
            console.table.tell(_("Every marble is safely away"))

        if colours:
            answers = {_("All there"): True, _("Some are missing"): False}
            options = [
                Option(label, partial(answer, all_there), (Paint(colours[0]),)) for label, all_there in answers.items()
            ]
            ask(console, title, _("Put {marbles} in the box", marbles=marbles_of(colours[0], MARBLES_EACH)), options)
        elif self.missing:
            found = Option(_("Found them"), finish, note=_doctor())
            ask(console, title, self._plea, [found, notice(_("Still missing"), _doctor())])
        else:
            finish()

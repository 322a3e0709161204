"""The pages that ask one question: the arrows change the answer, NEXT gives it, and FIX goes back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from device.flows.console import Console, Controls, Page
from device.flows.screens import (
    MenuView,
    PhotoView,
)
from device.flows.view import Buttons, Choices, Code, Emblem, Photo, Row, Token, View
from device.wording import _, sentences

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Option:
    label: str
    action: Callable[[], object]
    tokens: tuple[Token, ...] = ()
    note: str = ""
    feature: Photo | Code | None = None
    picture: Token | None = None
    """Drawn beside the label. The tokens and the feature show only while the option is marked."""
    heading: str = ""
    value: str = ""
    opens_the_list: bool = False
    """The FIX list opens on it."""
    is_likely: bool = False
    """The FIX list puts it as few presses as it can from where it opens."""

    @property
    def row(self) -> Row:
        return Row(self.label, self.picture, self.heading, self.value, self.note)


class Choice(Page):
    """The options are asked for afresh each time, so that their labels follow what the pages above have changed."""

    def __init__(
        self, console: Console, title: str, question: str, options: Callable[[], Sequence[Option]], index: int = 0
    ) -> None:
        super().__init__(console)
        self.title, self.question, self.options, self.index = title, question, options, index
        self.stepped = False
        self.back: Callable[[], object] = lambda: None
        """What FIX leads to, where this is one of a run of questions."""

    def choices(self) -> Choices:
        options = self.options()
        index = min(self.index, len(options) - 1)
        # Where the options show different pictures, a first tap only shows the picture.
        tap_accepts = options[index].feature is None or len({option.feature for option in options}) == 1
        return Choices(tuple(option.row for option in options), index, tap_accepts)

    def buttons(self, choices: Choices) -> Buttons:
        fix = _("Fix") if self is self.console.pages[0] else _("Back")
        if len(choices.rows) == 1:
            return Buttons(_("Yes"), fix)
        return Buttons(_("Choose"), fix, _("Change") if self.console.controls is Controls.BUTTONS else "")

    def note(self, choices: Choices) -> str:
        """A finger picks an option without stopping on it, so a tablet shows each note on its own option."""
        is_on_the_option = self.console.controls is Controls.TOUCH and choices.have_own_notes
        return "" if is_on_the_option else choices.rows[choices.chosen or 0].note

    def speech(self, choices: Choices, question: str) -> str:
        """After an arrow, only the option is said."""
        marked = choices.rows[choices.chosen or 0]
        if self.stepped:
            return sentences(marked.spoken, marked.note)
        return sentences(question, marked.spoken, self.note(choices) or marked.note)

    def view(self) -> View:
        choices = self.choices()
        option = self.options()[choices.chosen or 0]
        words = self.title, self.question, self.buttons(choices), self.note(choices)
        said = self.speech(choices, self.question)
        if option.feature:
            return PhotoView(*words, choices, said, feature=option.feature)
        return MenuView(*words, choices, said, tokens=option.tokens)

    def choose(self, index: int) -> None:
        self.index, self.stepped = index, True

    def on_fix(self) -> None:
        super().on_fix()
        self.back()

    def on_next(self) -> None:
        options, self.stepped = self.options(), False
        options[min(self.index, len(options) - 1)].action()


def closing(console: Console, action: Callable[[], object]) -> Callable[[], None]:
    """Return an action that first closes the page that offered it."""

    def close_and_act() -> None:
        console.close()
        action()

    return close_and_act


def ask(console: Console, title: str, question: str, options: Iterable[Option], index: int = 0) -> Choice:
    """Open a question that closes when it is answered."""
    fixed = [replace(option, action=closing(console, option.action)) for option in options]
    console.open(page := Choice(console, title, question, lambda: fixed, index))
    return page


def pick(
    console: Console,
    title: str,
    question: str,
    values: Sequence[T],
    now: T | None,
    then: Callable[[T], object],
    label: Callable[[T], str] = str,
    picture: Callable[[T], Token | None] = lambda _value: None,
) -> None:
    options = (Option(label(value), partial(then, value), picture=picture(value)) for value in values)
    ask(console, title, question, options, values.index(now) if now in values else 0)


def notice(label: str, note: str = "", tokens: tuple[Token, ...] = ()) -> Option:
    """Return an answer that does nothing but close its question."""
    return Option(label, lambda: None, tokens, note)


def confirm(console: Console, title: str, question: str, then: Callable[[], object], note: str = "") -> None:
    """Ask before something that destroys. The answer starts at No."""
    no = replace(notice(_("No"), note), picture=Emblem("cross-out"))
    ask(console, title, question, [no, Option(_("Yes"), then, note=note, picture=Emblem("tick"))])

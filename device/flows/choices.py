"""The pages that ask one question: the arrows change the answer, NEXT gives it, and FIX goes back."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from device.flows.console import Console, Controls, Page
from device.flows.screens import MenuView, PhotoView
from device.flows.view import Buttons, Choices, Code, Emblem, Photo, Row, Token, View
from device.wording import _, sentences

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Option:
    """One answer in a list. The one that the arrows are at is "marked"."""

    label: str
    action: Callable[[], object]
    tokens: tuple[Token, ...] = ()
    """Drawn beside the list while this option is marked."""
    note: str = ""
    feature: Photo | Code | None = None
    """Takes most of the screen while this option is marked."""
    picture: Token | None = None
    """Always drawn beside the label."""
    heading: str = ""
    value: str = ""
    opens_the_list: bool = False
    """The FIX list opens with this option marked."""
    is_likely: bool = False
    """The FIX list puts it as few presses as it can from where it opens."""

    @property
    def row(self) -> Row:
        return Row(self.label, self.picture, self.heading, self.value, self.note)


class Choice(Page):
    """A question with a list of options. They are made afresh each time, so that their labels show any change."""

    def __init__(
        self, console: Console, title: str, question: str, options: Callable[[], Sequence[Option]], index: int = 0
    ) -> None:
        super().__init__(console)
        self.title, self.question, self.options, self.index = title, question, options, index
        self.has_stepped = False
        """An arrow has moved the mark since the question was put."""
        self.back: Callable[[], object] = lambda: None
        """What FIX leads to, where this is one of a run of questions."""

    def choices(self) -> Choices:
        options = self.options()
        index = min(self.index, len(options) - 1)
        # Where the options show different pictures, a first tap only shows the picture.
        tap_accepts = options[index].feature is None or len({option.feature for option in options}) == 1
        return Choices(tuple(option.row for option in options), index, tap_accepts)

    def buttons(self, choices: Choices) -> Buttons:
        fix = _("Fix") if self is self.console.pages[0] else _("Back")  # at the bottom page, FIX opens its list
        if len(choices.rows) == 1:
            return Buttons(_("Yes"), fix)
        return Buttons(_("Choose"), fix, self.console.by_controls(_("Change")))

    def note(self, choices: Choices) -> str:
        """Return the marked option's note. A finger marks nothing first, so a tablet has each on its own option."""
        is_on_the_option = self.console.controls is Controls.TOUCH and choices.have_own_notes
        return "" if is_on_the_option else choices.rows[choices.chosen or 0].note

    def speech(self, choices: Choices, question: str) -> str:
        """Return what to say: the question with the marked option or, after an arrow, only the option."""
        marked = choices.rows[choices.chosen or 0]
        if self.has_stepped:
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
        self.index, self.has_stepped = index, True

    def on_fix(self) -> None:
        super().on_fix()
        self.back()

    def on_next(self) -> None:
        options, self.has_stepped = self.options(), False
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
    labels: Mapping[T, str],
    now: T | None,
    then: Callable[[T], object],
    notes: Mapping[T, str] | None = None,
    pictures: Mapping[T, Token] | None = None,
) -> None:
    """Ask for one of the values that `labels` names, starting at the one that holds `now`."""
    notes, pictures = notes or {}, pictures or {}
    options = (
        Option(label, partial(then, value), note=notes.get(value, ""), picture=pictures.get(value))
        for value, label in labels.items()
    )
    ask(console, title, question, options, list(labels).index(now) if now is not None and now in labels else 0)


def numerals(numbers: Iterable[int]) -> dict[int, str]:
    return {number: str(number) for number in numbers}


def off_and_on() -> dict[bool, str]:
    return {False: _("Off"), True: _("On")}


def notice(label: str, note: str = "", picture: Token | None = None) -> Option:
    """Return an answer that does nothing but close its question."""
    return Option(label, lambda: None, note=note, picture=picture)


def confirm(console: Console, title: str, question: str, then: Callable[[], object], note: str = "") -> None:
    """Ask before something that destroys. The answer starts at No."""
    no = notice(_("No"), note, Emblem("cross-out"))
    ask(console, title, question, [no, Option(_("Yes"), then, note=note, picture=Emblem("tick"))])


class Search(Choice):
    """A binary search of a sorted list: an arrow rules out the marked option and all behind it, and jumps on.

    So four arrows reach any of 31 options. Once nothing remains, the arrows step one at a time.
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
        """Of the options that remain, the mark goes to the middle one of those whose index has the lowest `rank`."""
        super().__init__(console, title, question, options)
        self._rank, self._advice = rank, advice or _("The arrows jump earlier or later in the alphabet")
        self.start_search()

    def start_search(self, at: int | None = None) -> None:
        self._remaining = range(len(self.options()))
        self.index = self._next_stop() if at is None else at

    def _next_stop(self) -> int:
        """Return the option that the mark jumps to."""
        lowest = min(map(self._rank, self._remaining))
        likeliest = [index for index in self._remaining if self._rank(index) == lowest]
        return likeliest[len(likeliest) // 2]

    def on_arrow(self, step: int) -> None:
        was_searching = bool(self._remaining)
        earlier, later = range(self._remaining.start, self.index), range(self.index + 1, self._remaining.stop)
        self._remaining = later if step > 0 else earlier
        if was_searching and self._remaining:
            super().choose(self._next_stop())
        else:
            self._remaining = range(0)
            super().choose((self.index + step) % len(self.options()))

    def choose(self, index: int) -> None:
        super().choose(index)
        self.start_search(at=index)

    def choices(self) -> Choices:
        choices = super().choices()
        if self.console.controls is not Controls.BUTTONS or not self._remaining:
            return choices
        rows = (replace(row, is_passed=index not in self._remaining) for index, row in enumerate(choices.rows))
        return Choices(tuple(rows), choices.chosen, choices.tap_accepts)

    def buttons(self, choices: Choices) -> Buttons:
        return Buttons(_("Choose"), _("Back"), self.console.by_controls(_("Earlier, later")))

    def note(self, choices: Choices) -> str:
        return super().note(choices) or self.console.by_controls(self._advice)

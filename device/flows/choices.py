"""The pages that ask one question: the arrows change the answer, NEXT gives it, and FIX goes back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from device.flows.console import Console, Controls, Page
from device.flows.view import Code, Emblem, Photo, Row, Token, View
from device.wording import _, sentences

T = TypeVar("T")


@dataclass(frozen=True)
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
    marked: bool = False
    """The FIX list opens on it."""

    @property
    def spoken(self) -> str:
        return _("{part}: {value}", part=self.label, value=self.value) if self.value else self.label


class Choice(Page):
    """The options are asked for afresh each time, so that their labels follow what the pages above have changed."""

    def __init__(
        self, console: Console, title: str, question: str, options: Callable[[], Sequence[Option]], index: int = 0
    ) -> None:
        super().__init__(console)
        self.title, self.question, self.options, self.index = title, question, options, index
        self.stepped = False

    def view(self) -> View:
        options = self.options()
        index = min(self.index, len(options) - 1)
        option = options[index]
        return View(
            self.title,
            self.question,
            option.note,
            option.tokens,
            option.feature,
            options=tuple(option.label for option in options) if len(options) > 1 else (),
            chosen=index,
            choice=option.spoken,
            next_means=_("Choose") if len(options) > 1 else _("Yes"),
            arrows_mean=_("Change") if len(options) > 1 and self.console.controls is Controls.BUTTONS else "",
            fix_means=_("Back"),
            leads_on=option.feature is None,
            said=sentences(option.spoken, option.note) if self.stepped else "",
            rows=tuple(self._row(option) for option in options),
        )

    def _row(self, option: Option) -> Row:
        note = option.note if self.console.controls is Controls.TOUCH else ""
        return Row(option.picture, option.heading, option.value, note)

    def choose(self, index: int) -> None:
        self.index, self.stepped = index, True

    def on_next(self) -> None:
        options, self.stepped = self.options(), False
        options[min(self.index, len(options) - 1)].action()


def closing(console: Console, action: Callable[[], object]) -> Callable[[], None]:
    """Return an action that first closes the page that offered it."""

    def close_and_act() -> None:
        console.close()
        action()

    return close_and_act


def ask(console: Console, title: str, question: str, options: Iterable[Option], index: int = 0) -> None:
    """Open a question that closes when it is answered."""
    fixed = [replace(option, action=closing(console, option.action)) for option in options]
    console.open(Choice(console, title, question, lambda: fixed, index))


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

"""How to play: a few pictured pages, which NEXT turns and FIX skips."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from device.club.people import Person
from device.flows.choices import Option
from device.flows.console import Console, Page
from device.flows.screens import PictureView
from device.flows.view import Buttons, Circle, Emblem, Token, View
from device.wording import _, joined, sentences


@dataclass(frozen=True)
class Slide:
    instruction: str
    note: str
    tokens: tuple[Token, ...]


def seating_slide(people: Sequence[Person]) -> Slide:
    pictures = tuple(person.portrait or "people" for person in people)
    order = _("Clockwise: {names}", names=joined([person.name for person in people]))
    return Slide(_("Sit in a circle"), order, (Circle(pictures),))


class Lesson(Page):
    def __init__(self, console: Console, title: str, slides: Sequence[Slide], then: Callable[[], object]) -> None:
        super().__init__(console)
        self._title, self._slides, self._then, self._index = title, slides, then, 0

    def view(self) -> View:
        slide, page, pages = self._slides[self._index], self._index + 1, len(self._slides)
        arrows = self.console.by_controls(_("Page"), _("Back a page") if page > 1 else "")
        how_to_go_on = self.console.by_controls(_("NEXT goes on, and FIX skips this")) if page == 1 else ""
        return PictureView(
            _("How to play {game}", game=self._title),
            slide.instruction,
            Buttons(_("Go on") if page < pages else _("Done"), _("Skip"), arrows),
            slide.note,
            said=sentences(slide.instruction, slide.note, how_to_go_on),
            tokens=slide.tokens,
            step=(page, pages),
        )

    def on_arrow(self, step: int) -> None:
        self._index = min(max(self._index + step, 0), len(self._slides) - 1)

    def on_next(self) -> None:
        if self._index + 1 < len(self._slides):
            self._index += 1
        else:
            self.on_fix()

    def on_fix(self) -> None:
        self.console.close()
        self._then()


def lesson_option(console: Console, title: str, slides: Sequence[Slide], then: Callable[[], object]) -> list[Option]:
    teach = partial(console.open, Lesson(console, title, slides, then))
    return [Option(_("How to play"), teach, picture=Emblem("book"))] if slides else []

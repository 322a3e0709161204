"""Setting up Meteor Shower: the colours, the playing area, the magnet warning, and learning the marbles."""

from collections.abc import Callable
from dataclasses import astuple, replace
from functools import partial
from typing import Any

import numpy as np

from device.flows.choices import Option, ask
from device.flows.console import Console, Page
from device.flows.game_page import Plan
from device.flows.games.shower.scoring import circles_of
from device.flows.household import Household
from device.flows.view import Outline, Paint, Photo, View
from device.sight.messages import LookAround, LookForMarbles, SeenAround, SeenMarbles, Sighting
from device.wording import _, capital, colour_word, sentences
from rules.shower import COLOURS, MARBLES_EACH, USUAL_COLOURS, USUAL_NEUTRAL
from vision.marbles.colours import are_alike
from vision.marbles.reading import MarbleReading
from vision.watching.showers import Circle

MARBLES, AREA = "device marbles", "device playing area"
AREA_STEP = 0.02


def magnet_warning() -> str:
    return _("Swallowed magnets can kill. Keep them from mouths and pacemakers")


def colours_of(plan: Plan) -> list[str]:
    """Return the players' colours, then the neutral one. Those of last time are kept as far as they go."""
    *players, neutral = plan.answers.get("colours", [*USUAL_COLOURS, USUAL_NEUTRAL])
    spare = [colour for colour in dict.fromkeys([*players, *USUAL_COLOURS, *COLOURS]) if colour != neutral]
    return [*spare[: len(plan.players)], neutral]


def ask_colours(console: Console, title: str, plan: Plan, chosen: tuple[str, ...] = ()) -> None:
    if len(chosen) > len(plan.players):
        plan.answers["colours"] = list(chosen)
        return
    neutral = len(chosen) == len(plan.players)
    question = (
        _("Which colour is nobody's?") if neutral else _("Which colour has {name}?", name=plan.players[len(chosen)])
    )
    free, usual = [colour for colour in COLOURS if colour not in chosen], colours_of(plan)[len(chosen)]
    options = [
        Option(capital(colour_word(c)), partial(ask_colours, console, title, plan, (*chosen, c)), (Paint(c),))
        for c in free
    ]
    ask(console, title, question, options, free.index(usual) if usual in free else 0)


def playing_area(home: Household) -> Circle | None:
    return Circle(*stored) if (stored := home.library.recall(AREA)) else None


def looking_for(home: Household, lying: dict[str, int]) -> LookForMarbles:
    """Return a request for marbles that carries all that has been learnt about them."""
    learnt = home.library.recall(MARBLES, {})
    shades = tuple((colour, (blue, green, red)) for colour, (blue, green, red) in learnt.get("shades", {}).items())
    return LookForMarbles(tuple(lying.items()), diameter=learnt.get("diameter"), shades=shades, area=playing_area(home))


def learn(home: Household, reading: MarbleReading) -> None:
    seen = [marble for marble in reading.marbles if any(marble.shade)]
    if seen:
        shades = {
            c: np.median([m.shade for m in seen if m.colour == c], 0).round().tolist() for c in {m.colour for m in seen}
        }
        diameter = round(2 * float(np.median([marble.r for marble in seen])), 1)
        home.library.remember(
            MARBLES, {"diameter": diameter, "shades": home.library.recall(MARBLES, {}).get("shades", {}) | shades}
        )


def knows(home: Household, colours: list[str]) -> bool:
    return set(colours) <= set(home.library.recall(MARBLES, {}).get("shades", {}))


class AreaPage(Page):
    """The circle is moved across, moved down, and sized, over the live picture."""

    def __init__(self, console: Console, title: str) -> None:
        super().__init__(console)
        self._title, self._circle, self._steps = title, playing_area(console.home) or Circle(), ["x", "y", "radius"]
        self._seen: SeenAround | None = None

    def look(self) -> LookAround:
        return LookAround()

    def see(self, sighting: Sighting) -> None:
        if isinstance(sighting, SeenAround):
            self._seen = sighting

    def view(self) -> View:
        asks = {
            "x": _("Move the circle sideways"),
            "y": _("Move the circle up or down"),
            "radius": _("Set the circle's size"),
        }
        photo = None
        if self._seen:
            circle = Outline((self._circle.in_pixels(self._seen.picture.shape),), bold=True)
            photo = Photo(self._seen.picture, id(self._seen), (circle,), live=True)
        note = _("Marbles outside it have rolled out")
        return View(
            self._title,
            asks[self._steps[0]],
            note,
            feature=photo,
            next_means=_("Done"),
            arrows_mean=_("Adjust"),
            fix_means=_("Back"),
        )

    def on_arrow(self, step: int) -> None:
        change: dict[str, Any] = {
            self._steps[0]: round(min(max(getattr(self._circle, self._steps[0]) + step * AREA_STEP, 0.1), 0.9), 2)
        }
        self._circle = replace(self._circle, **change)

    def on_next(self) -> None:
        self._steps = self._steps[1:]
        if not self._steps:
            self.home.library.remember(AREA, astuple(self._circle))
            self.console.close()


def ask_area(console: Console, title: str) -> None:
    options = [
        Option(_("The whole view"), partial(console.home.library.remember, AREA, None)),
        Option(_("A circle"), lambda: console.open(AreaPage(console, title))),
    ]
    ask(console, title, _("Where do marbles count?"), options, int(playing_area(console.home) is not None))


class Learning(Page):
    """Each player shows their colour. Last come the neutral marbles, which stay where they are for the first round."""

    def __init__(self, console: Console, title: str, plan: Plan, then: Callable[[], None]) -> None:
        super().__init__(console)
        self._title, self._plan, self._then = title, plan, then
        self._colours, self._step = colours_of(plan), 0
        self._seen: SeenMarbles | None = None

    @property
    def _colour(self) -> str:
        return self._colours[self._step]

    @property
    def _is_neutral(self) -> bool:
        return self._step == len(self._plan.players)

    def look(self) -> LookForMarbles:
        return LookForMarbles(((self._colour, MARBLES_EACH),), area=playing_area(self.home), attempt=1 + self._step)

    def see(self, sighting: Sighting) -> None:
        if isinstance(sighting, SeenMarbles) and sighting.attempt == 1 + self._step:
            self._seen = sighting if sighting.reading.marbles else None

    def _remarks(self, reading: MarbleReading) -> str:
        shade = tuple(np.median([marble.shade for marble in reading.marbles], 0).tolist())
        earlier = [(c, s) for c, s in looking_for(self.home, {}).shades if c in self._colours[: self._step]]
        alike = next((colour for colour, other in earlier if are_alike(shade, other)), None)
        mixed = any(not are_alike(a.shade, shade) for a in reading.marbles)
        return sentences(
            _("I see {count}", count=len(reading.marbles)),
            _("They look too like the {colour} ones in this light", colour=colour_word(alike)) if alike else "",
            _("They are not all one colour") if mixed and not alike else "",
            _("There should be ten") if self._is_neutral and len(reading.marbles) != MARBLES_EACH else "",
            _("Move the marked ones apart") if self._is_neutral and len(reading.groups) < len(reading.marbles) else "",
        )

    def view(self) -> View:
        colour = colour_word(self._colour)
        if self._is_neutral:
            instruction = _("Scatter ten {colour}, none touching", colour=colour)
        else:
            instruction = _("{name}, show only your {colour}", name=self._plan.players[self._step], colour=colour)
        view = View(self._title, instruction, tokens=(Paint(self._colour),), next_means=_("Skip"), fix_means=_("Back"))
        if self._seen is None:
            return replace(view, note=_("Put the marbles in the middle"), press_wanted=False)
        reading = self._seen.reading
        groups = [[reading.marbles[i] for i in group] for group in reading.groups]
        outlines = tuple(Outline(circles_of(group), bold=self._is_neutral and len(group) > 1) for group in groups)
        photo = Photo(self._seen.picture, id(self._seen), outlines)
        return replace(view, note=self._remarks(reading), tokens=(), feature=photo, next_means=_("Yes"))

    def on_next(self) -> None:
        if self._seen:
            learn(self.home, self._seen.reading)
        if self._is_neutral:
            self.console.close()
            self._then()
        else:
            self._step, self._seen = self._step + 1, None

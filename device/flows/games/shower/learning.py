"""Learning what each colour of marble looks like in this light."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from device.flows.console import Console, Page
from device.flows.game_flow import Plan
from device.flows.games.shower.area import playing_area
from device.flows.games.shower.colours import colours_of
from device.flows.games.shower.memory import learn, looking_for
from device.flows.games.shower.scoring import circles_of
from device.flows.view import Outline, Paint, Photo, View
from device.sight.messages import LookForMarbles, SeenMarbles, Sighting
from device.wording import _, colour_word, sentences
from rules.shower import MARBLES_EACH
from vision.marbles.reading import MarbleReading
from vision.marbles.shades import are_alike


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
        return LookForMarbles(((self._colour, MARBLES_EACH),), area=playing_area(self.table), attempt=1 + self._step)

    def see(self, sighting: Sighting) -> None:
        if isinstance(sighting, SeenMarbles) and sighting.attempt == 1 + self._step:
            self._seen = sighting if sighting.reading.marbles else None

    def _remarks(self, reading: MarbleReading) -> str:
        shade = tuple(np.median([marble.shade for marble in reading.marbles], 0).tolist())
        earlier = [(c, s) for c, s in looking_for(self.table, {}).shades if c in self._colours[: self._step]]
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
        photo = Photo(self._seen.picture, outlines)
        return replace(view, note=self._remarks(reading), tokens=(), feature=photo, next_means=_("Yes"))

    def on_next(self) -> None:
        if self._seen:
            learn(self.table, self._seen.reading)
        if self._is_neutral:
            self.console.close()
            self._then()
        else:
            self._step, self._seen = self._step + 1, None

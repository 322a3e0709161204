"""Learning what each colour of marble looks like in this light."""

import itertools
from collections.abc import Callable
from dataclasses import replace

from device.flows.choices import Option, ask, notice
from device.flows.console import Console, Page
from device.flows.games.shower.memory import learn, new_request, playing_area
from device.flows.screens import PhotoView, PictureView
from device.flows.view import Buttons, Outline, Paint, Photo, View
from device.sight.messages import LookForMarbles, Sighting
from device.wording import _, capital, colour_word, marbles_of, sentences
from rules.shower import MARBLES_EACH
from vision.marbles.clues import Known
from vision.marbles.reading import Marble, MarbleReading
from vision.marbles.shades import Shade, are_alike, are_one_paint, usual_shade
from vision.sightings import Activity, SeenMarbles

SHOWN_SECONDS = 1.5  # ten of the right colour are shown for so long, and then the next colour is asked for


class Learning(Page):
    """Each player shows their colour. Last come the neutral marbles, which stay where they are for the first round."""

    def __init__(
        self, console: Console, title: str, players: list[str], colours: list[str], then: Callable[[], None]
    ) -> None:
        super().__init__(console)
        self._title, self._players, self._then = title, players, then
        self._colours, self._step = colours, 0
        self._request = new_request()
        self._seen: SeenMarbles | None = None
        self._seen_at = 0.0
        self._learnt: dict[str, tuple[Marble, ...]] = {}

    @property
    def _colour(self) -> str:
        return self._colours[self._step]

    @property
    def _is_neutral(self) -> bool:
        return self._step == len(self._players)

    def look(self) -> LookForMarbles:
        # The last player's marbles lie there for a while yet, and must not be taken for the next player's.
        earlier = tuple(itertools.chain(*self._learnt.values()))
        due, area = ((self._colour, MARBLES_EACH),), playing_area(self.table)
        return LookForMarbles(due, known=Known(marks=earlier), area=area, request=self._request)

    def see(self, sighting: Sighting) -> None:
        if isinstance(sighting, SeenMarbles) and sighting.request == self._request:
            self._seen = sighting if sighting.reading.marbles else None
            self._seen_at = self.room.clock()

    def tick(self) -> None:
        is_calm = self.table.camera.doing.activity is Activity.WAITING and self.console.pages[-1] is self
        if self._seen and is_calm and self.room.clock() - self._seen_at >= SHOWN_SECONDS:
            reading = self._seen.reading
            if reading.counts == {self._colour: MARBLES_EACH} and not self._faults(reading):
                self._go_on()

    def _shade(self, marbles: tuple[Marble, ...]) -> Shade:
        return usual_shade([marble.shade for marble in marbles])

    def _looks_like(self, reading: MarbleReading) -> str | None:
        """Return a colour that has been shown already, and that these cannot be told from."""
        shade = self._shade(reading.marbles)
        return next((colour for colour, seen in self._learnt.items() if are_alike(shade, self._shade(seen))), None)

    def _faults(self, reading: MarbleReading) -> str:
        if earlier := self._looks_like(reading):
            return _("I still see this colour: {colour}", colour=colour_word(earlier))
        shade = self._shade(reading.marbles)
        return sentences(
            "" if all(are_one_paint(m.shade, shade) for m in reading.marbles) else _("They are not all one colour"),
            _("There should be ten") if self._is_neutral and len(reading.marbles) != MARBLES_EACH else "",
            _("Move the marked ones apart") if self._is_neutral and len(reading.groups) < len(reading.marbles) else "",
        )

    def view(self) -> View:
        ten = marbles_of(self._colour, MARBLES_EACH)
        if self._is_neutral:
            instruction = _("Scatter {marbles}, none touching", marbles=ten)
        else:
            instruction = _("{name}, show only your {marbles}", name=self._players[self._step], marbles=ten)
        if self._seen is None:
            buttons, note = Buttons(_("Skip"), _("Back"), wants_next=False), _("Put the marbles in the middle")
            return PictureView(self._title, instruction, buttons, note, tokens=(Paint(self._colour),))
        reading, snapshot = self._seen.reading, self._seen.snapshot
        outlines = tuple(
            Outline(tuple(map(snapshot.circle_of, reading.marbles_in(group))), bold=self._is_neutral and len(group) > 1)
            for group in reading.groups
        )
        note = sentences(_("I see {count}", count=len(reading.marbles)), self._faults(reading))
        buttons, photo = Buttons(_("Yes"), _("Back")), Photo(snapshot.picture, outlines)
        return PhotoView(self._title, instruction, buttons, note, said=note, feature=photo)

    def on_next(self) -> None:
        # Only now is it certain that these are meant as a new colour, and are not the last ones pushed aside.
        if self._seen and (earlier := self._looks_like(self._seen.reading)):
            first, second = capital(colour_word(earlier)), colour_word(self._colour)
            question = _("{first} and {second} look too alike in this light", first=first, second=second)
            answers = [notice(_("Show them again")), Option(_("Use them anyway"), self._go_on)]
            ask(self.console, self._title, question, answers)
        else:
            self._go_on()

    def _go_on(self) -> None:
        if self._seen:
            self._learnt[self._colour] = self._seen.reading.marbles
            learn(self.table, [replace(marble, colour=self._colour) for marble in self._seen.reading.marbles])
        if self._is_neutral:
            self.console.close()
            self._then()
        else:
            self._step, self._seen, self._request = self._step + 1, None, new_request()

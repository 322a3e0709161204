"""At the end every marble is counted back into its box, since a lost magnet is a danger."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from device.flows.console import Console, Page
from device.flows.games.shower import memory
from device.flows.menus.missing_magnets import ask_if_found, note_missing, still_missing
from device.flows.screens import MenuView, PhotoView
from device.flows.view import Buttons, Choices, Outline, Paint, Photo, View
from device.sight.messages import LookForMarbles, Sighting
from device.wording import _, marbles_of
from rules.shower import MARBLES_EACH
from vision.evidence import Verdict, verdict
from vision.marbles.reading import MarbleReading
from vision.sightings import SeenMarbles

SHOWN_SECONDS = 2.0  # a full count is shown for so long, before the next colour is asked for
SOME_MISSING, ALL_THERE = range(2)


class CountingAway(Page):
    """Asks for each colour in turn. The camera counts it, and where it cannot find ten, the players answer."""

    def __init__(self, console: Console, title: str, colours: Sequence[str], when_done: Callable[[], None]) -> None:
        super().__init__(console)
        self._title, self._to_count, self._when_done = title, list(colours), when_done
        self._look = memory.looking_for(self.table, colours, memory.new_request())
        self._seen: SeenMarbles | None = None
        self._shown_at, self._is_complete = 0.0, False
        self._answer: int | None = None
        """The marked answer. At first there is none, so that no count is taken on trust."""

    @property
    def _colour(self) -> str:
        return self._to_count[0]

    def look(self) -> LookForMarbles:
        return replace(self._look, on_table=((self._colour, MARBLES_EACH),))

    def see(self, sighting: Sighting) -> None:
        if isinstance(sighting, SeenMarbles) and sighting.request == self._look.request:
            self._seen, self._shown_at = sighting, self.room.clock()
            self._judge()

    def _judge(self) -> None:
        """Decide whether all ten are surely there, as a magnet demands. With ten in view, none can have been missed."""
        reading, colour = replace(self._seen.reading, missed=0) if self._seen else MarbleReading(), self._colour
        is_sure = verdict(reading.confidence_in(lambda other: other.counts[colour])) is Verdict.ACCEPT
        self._is_complete = is_sure and reading.counts[colour] == MARBLES_EACH

    def tick(self) -> None:
        if self._is_complete and self.console.pages[-1] is self and self.room.clock() - self._shown_at >= SHOWN_SECONDS:
            self._go_on()

    def view(self) -> View:
        ten = marbles_of(self._colour, MARBLES_EACH)
        choices = Choices.of([_("Some are missing"), _("All there")], self._answer, tap_accepts=True)
        buttons = Buttons(_("Choose"), _("Back"), _("Change"), wants_next=self._answer is not None)
        order = _("Lay {marbles} in the middle", marbles=ten)
        if not self.table.camera.works:
            order = _("Count {marbles} into the box", marbles=ten)
        if self._seen is None or not self.table.camera.works:
            return MenuView(self._title, order, buttons, choices=choices, tokens=(Paint(self._colour),))
        counted = [marble for marble in self._seen.reading.marbles if marble.colour == self._colour]
        outlines = tuple(Outline((self._seen.snapshot.circle_of(marble),), self._colour) for marble in counted)
        photo = Photo(self._seen.snapshot.picture, outlines)
        if self._is_complete:
            order = _("I see {marbles}. Put them in the box", marbles=ten)
            return PhotoView(self._title, order, Buttons(_("Done"), _("Back")), feature=photo)
        return PhotoView(self._title, order, buttons, _("I see {count}", count=len(counted)), choices, feature=photo)

    def choose(self, index: int) -> None:
        self._answer = index

    def on_next(self) -> None:
        if self._is_complete or self._answer == ALL_THERE:
            self._go_on()
        elif self._answer == SOME_MISSING:
            note_missing(self.room, [self._colour])
            self._go_on()
        else:
            self.console.say_again()

    def _go_on(self) -> None:
        if len(self._to_count) > 1:
            self._to_count, self._answer, self._shown_at = self._to_count[1:], None, self.room.clock()
            self._judge()
            return
        self.console.close()
        self._when_done()
        say_all_away = partial(self.table.tell, _("Every marble is safely away"))
        if still_missing(self.room):
            ask_if_found(self.console, say_all_away)
        else:
            say_all_away()

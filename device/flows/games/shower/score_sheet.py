"""The score of a shower, with any question that hangs over it, until NEXT accepts it."""

from collections.abc import Mapping, Sequence
from statistics import median
from typing import NamedTuple

from device.flows.games.shower.reasons import who_takes_what
from device.flows.games.shower.scoring import Scoring
from device.flows.games.shower.verdict import Verdict, chain_names, verdict_on
from device.flows.screens import (
    PhotoView,
)
from device.flows.view import Buttons, Choices, Seat, View
from device.wording import _, capital, colour_word, marbles_of, sentences
from vision.marbles.reading import Marble, MarbleReading, Rival


class Query(NamedTuple):
    words: str
    about: list[Marble]
    answers: tuple[str, str]
    """The reading's own, then the other."""
    otherwise: MarbleReading


def _query(reading: MarbleReading, doubt: Rival) -> Query:
    yes_no = _("Yes"), _("No")
    if doubt.gap:
        pair, touch = [reading.things[place] for place in sorted(doubt.gap)], doubt.gap in reading.links
        answers = yes_no if touch else yes_no[::-1]
        return Query(_("Do these two touch?"), pair, answers, reading.sure_of_gap(doubt.gap, not touch))
    place, other = doubt.colours[0]
    read, otherwise = reading.colour_at(place), reading.taking(doubt).sure_of(place, other)
    if read and other:
        colours = capital(colour_word(read)), capital(colour_word(other))
        return Query(_("What colour is this?"), [reading.things[place]], colours, otherwise)
    return Query(_("Is this a marble?"), [reading.things[place]], yes_no if read else yes_no[::-1], otherwise)


class ScoreSheet:
    def __init__(self, scoring: Scoring) -> None:
        self.amended = False
        self.struck_out: list[Marble] = []
        """What the players have said is no marble."""
        self.show(scoring)

    def show(self, scoring: Scoring) -> None:
        self.scoring, self.index = scoring, 0
        doubt = None if scoring.reading.too_many else scoring.doubt()
        self._query = _query(scoring.reading, doubt) if doubt else None
        self._is_unsure = not doubt and not scoring.is_sure

    def amend(self, reading: MarbleReading) -> None:
        before = (*self.struck_out, *self.scoring.reading.marbles)
        self.amended, self.struck_out = True, [thing for thing in before if not reading.colour_at(thing.place)]
        self.show(self.scoring.with_reading(reading))

    @property
    def chain_on_show(self) -> list[Marble]:
        chains = [] if self._query or self.scoring.reading.too_many else self.scoring.chains
        return chains[self.index - 1] if 0 < self.index <= len(chains) else []

    @property
    def wants_correcting(self) -> bool:
        """The option on show leads to the corrections."""
        if self.scoring.reading.too_many:
            return self._answers_to_too_many()[self.index] == _("Correct it")
        return not self._query and self.index > len(self.scoring.chains)

    def settle(self) -> bool:
        """Take the answer on show, and say whether the score is now final."""
        if self._query and self.index:
            self.amend(self._query.otherwise)
            return not self._query and not self.scoring.reading.too_many
        return True

    def label(self) -> Mapping[str, object]:
        """Return the corrected reading in the form of a labelled sample."""
        reading = self.scoring.reading
        circles = [(*self.scoring.snapshot.circle_of(marble), marble.colour) for marble in reading.marbles]
        return {
            "counts": reading.counts,
            "players": self.scoring.game.colours[:-1],
            "groups": [sorted(reading.colours_in(group)) for group in reading.groups if len(group) > 1],
            "marbles": [{"x": round(x, 1), "y": round(y, 1), "colour": colour} for x, y, _r, colour in circles],
            "diameter_px": round(2 * median([circle[2] for circle in circles] or [0])),
        }

    def view(self, title: str, seats: tuple[Seat, ...]) -> View:
        answers: Sequence[str] = ()
        if self.scoring.reading.too_many:
            verdict, answers = self._objecting(), self._answers_to_too_many()
        elif self._query:
            verdict, answers = self._asking(self._query), self._query.answers
        else:
            verdict = self._announcing(seats)
        labels = answers or [_("All the chains"), *chain_names(self.scoring), _("Correct it")]
        choices = Choices.of(labels, self.index, tap_accepts=self.wants_correcting, is_for_arrows_only=not answers)
        onward = _("Correct it") if self.wants_correcting else _("Done")
        buttons = Buttons(onward, _("Fix"), _("Change") if answers else _("Each chain"))
        instruction, note, photo, said = verdict
        return PhotoView(title, instruction, buttons, note, choices, said, feature=photo, seats=seats)

    def _answers_to_too_many(self) -> tuple[str, ...]:
        """One marble too many may be a mark on the floor. More are likely to be a chain that has been won already."""
        if not self.scoring.is_legal:
            return (_("Correct it"),)
        answers = _("Score it as it is"), _("Correct it")
        return answers if self.scoring.reading.too_many.total() == 1 else answers[::-1]

    def _objecting(self) -> Verdict:
        game, reading = self.scoring.game, self.scoring.reading
        colour = next(iter(reading.too_many))
        seen, due = marbles_of(colour, reading.counts[colour]), game.after_rolling[colour]
        note = _("Is one misread, or was a chain not picked up?")
        if not self.wants_correcting:
            note = _("If so: {then}", then=who_takes_what(game, self.scoring.event))
        photo = self.scoring.pointing_at(marble for marble in reading.marbles if marble.colour == colour)
        return Verdict(_("I see {marbles}, not {due}", marbles=seen, due=due), note, photo)

    def _asking(self, query: Query) -> Verdict:
        shown = self.scoring.with_reading(query.otherwise) if self.index else self.scoring
        note = _("If so: {then}", then=who_takes_what(shown.game, shown.event))
        return Verdict(query.words, note, shown.pointing_at(query.about))

    def _announcing(self, seats: tuple[Seat, ...]) -> Verdict:
        instruction, note, photo, said = verdict = verdict_on(self.scoring, seats, self.index)
        if self.wants_correcting:
            return Verdict(_("Is something wrong?"), "", photo)
        if self._is_unsure and not self.index:
            check = _("Please check the picture")
            return Verdict(instruction, sentences(note, check), photo, sentences(said, check))
        return verdict

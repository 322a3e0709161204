"""The score of a shower, with any question that hangs over it, until NEXT accepts it."""

from collections.abc import Mapping
from dataclasses import replace
from statistics import median
from typing import NamedTuple

from device.flows.games.shower.reasons import who_takes_what
from device.flows.games.shower.scoring import Scoring
from device.flows.games.shower.verdict import verdict_view
from device.flows.view import View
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

    def view(self, base: View) -> View:
        view = replace(base, next_means=_("Done"), chosen=self.index)
        if self.scoring.reading.too_many:
            view = self._objecting(view)
        else:
            view = self._asking(view, self._query) if self._query else self._announcing(view)
        return replace(view, next_means=_("Correct it"), leads_on=True) if self.wants_correcting else view

    def _answers_to_too_many(self) -> tuple[str, ...]:
        """One marble too many may be a mark on the floor. More are likely to be a chain that has been won already."""
        if not self.scoring.is_legal:
            return (_("Correct it"),)
        answers = _("Score it as it is"), _("Correct it")
        return answers if self.scoring.reading.too_many.total() == 1 else answers[::-1]

    def _objecting(self, view: View) -> View:
        game, reading, answers = self.scoring.game, self.scoring.reading, self._answers_to_too_many()
        colour = next(iter(reading.too_many))
        seen, due = marbles_of(colour, reading.counts[colour]), game.after_rolling[colour]
        note = _("Is one misread, or was a chain not picked up?")
        if not self.wants_correcting:
            note = _("If so: {then}", then=who_takes_what(game, self.scoring.event))
        photo = self.scoring.pointing_at(marble for marble in reading.marbles if marble.colour == colour)
        view = replace(view, instruction=_("I see {marbles}, not {due}", marbles=seen, due=due), feature=photo)
        return replace(view, note=note, options=answers, choice=answers[self.index], arrows_mean=_("Change"))

    def _asking(self, view: View, query: Query) -> View:
        shown = self.scoring.with_reading(query.otherwise) if self.index else self.scoring
        note = _("If so: {then}", then=who_takes_what(shown.game, shown.event))
        view = replace(view, instruction=query.words, note=note, feature=shown.pointing_at(query.about))
        return replace(view, options=query.answers, choice=query.answers[self.index], arrows_mean=_("Change"))

    def _announcing(self, base: View) -> View:
        view = verdict_view(base, self.scoring, self.index)
        view = replace(view, options=(*view.options, _("Correct it")))
        if self.wants_correcting:
            return replace(view, instruction=_("Is something wrong?"), note="", said="")
        if self._is_unsure and not self.index:
            check = _("Please check the picture")
            return replace(view, note=sentences(view.note, check), said=sentences(view.said, check))
        return view

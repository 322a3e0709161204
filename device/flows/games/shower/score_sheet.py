"""The score of a shower, shown on the picture that was kept, until NEXT accepts it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from statistics import median

from device.flows.choices import Option
from device.flows.console import Console
from device.flows.games.shower.amending import Amending
from device.flows.games.shower.by_hand import verdict
from device.flows.games.shower.scoring import Scoring
from device.flows.view import View
from device.wording import _, capital, colour_counts, colour_word, ngettext, sentences
from vision.marbles.reading import Alternative, MarbleReading, Unsure


def _question(doubt: Alternative) -> tuple[str, str, str]:
    """Return the question, the answer that the reading gives, and the other one."""
    marble, yes, no = doubt.marbles[0], _("Yes"), _("No")
    if doubt.what is Unsure.COLOUR:
        read, rival = (capital(colour_word(colour)) for colour in (marble.colour, marble.rival or marble.colour))
        return _("What colour is this?"), read, rival
    question = _("Is this a marble?") if doubt.what in (Unsure.THERE, Unsure.MISSED) else _("Do these two touch?")
    return (question, yes, no) if doubt.what in (Unsure.THERE, Unsure.TOUCHING) else (question, no, yes)


def _summary(scoring: Scoring) -> str:
    totals = Counter(seat for seat, _colour in scoring.awards.elements())
    takes = [
        _("{colour} takes {count}", colour=colour_word(scoring.game.colours[seat]), count=totals[seat])
        for seat in sorted(totals)
    ]
    return capital(", ".join(takes)) or _("Nobody takes any")


def _rolled_out(marbles: Counter[str]) -> str:
    count, which = marbles.total(), colour_counts(marbles)
    line = ngettext("{count} rolled out: {which}", "{count} rolled out: {which}", count, which=which)
    return sentences(line) if count else ""


class ScoreSheet:
    def __init__(self, scoring: Scoring) -> None:
        self.amended = False
        self._show(scoring)

    def _show(self, scoring: Scoring) -> None:
        self.scoring, self._index = scoring, 0
        self._doubt = None if scoring.too_many else scoring.doubt()

    @property
    def objection(self) -> str:
        colour, scoring = next(iter(self.scoring.too_many)), self.scoring
        seen, due = scoring.reading.counts[colour], scoring.game.after_rolling[colour]
        return _("I see {count} {colour}, not {due}", count=seen, colour=colour_word(colour), due=due)

    def choose(self, index: int) -> None:
        self._index = index

    def settle(self) -> bool:
        """Take the answer on show, and say whether the score is now final."""
        if self._doubt is None:
            return True
        reading = self._doubt.reading if self._index else self.scoring.reading
        self.amended |= bool(self._index)
        self._show(self.scoring.with_reading(reading.sure_of(self._doubt.marbles)))
        return self._doubt is None and not self.scoring.too_many

    def amendments(self, console: Console) -> list[Option]:
        def amend(reading: MarbleReading) -> None:
            self.amended = True
            self._show(self.scoring.with_reading(reading))
            console.close_all()

        return Amending(console, self.scoring, amend).options()

    def label(self) -> Mapping[str, object]:
        """Return the corrected reading in the form of a labelled sample."""
        reading = self.scoring.reading
        return {
            "counts": reading.counts,
            "players": self.scoring.game.colours[:-1],
            "groups": [sorted(reading.colours_in(group)) for group in reading.groups if len(group) > 1],
            "marbles": [{"x": round(m.x, 1), "y": round(m.y, 1), "colour": m.colour} for m in reading.marbles],
            "diameter_px": round(2 * median([marble.r for marble in reading.marbles] or [0])),
        }

    def view(self, base: View) -> View:
        view = replace(base, next_means=_("Done"), chosen=self._index)
        if self.scoring.too_many:
            return self._objecting(view)
        return self._asking(view, self._doubt) if self._doubt else self._announcing(view)

    def _objecting(self, view: View) -> View:
        colour = next(iter(self.scoring.too_many))
        photo = self.scoring.photo(marble for marble in self.scoring.reading.marbles if marble.colour == colour)
        note = _("Is one misread, or was a chain not picked up?")
        return replace(view, instruction=self.objection, note=note, feature=photo, next_means=_("Fix it"))

    def _asking(self, view: View, doubt: Alternative) -> View:
        question, *answers = _question(doubt)
        shown = self.scoring.with_reading(doubt.reading) if self._index else self.scoring
        note = _("If so: {then}", then=_summary(shown))
        view = replace(view, instruction=question, note=note, feature=shown.photo(doubt.marbles))
        return replace(view, options=tuple(answers), choice=answers[self._index], arrows_mean=_("Change"))

    def _announcing(self, view: View) -> View:
        scoring = self.scoring
        chains = [scoring.marbles_in(chain) for chain in scoring.reading.chains]
        lines = (_summary(scoring), *(verdict(scoring.game, [marble.colour for marble in chain]) for chain in chains))
        if chains:
            view = replace(view, options=lines, arrows_mean=_("Each chain"))
        if self._index:
            return replace(view, instruction=lines[self._index], feature=scoring.photo(chains[self._index - 1]))
        return replace(view, instruction=lines[0], note=_rolled_out(scoring.missing), feature=scoring.photo())

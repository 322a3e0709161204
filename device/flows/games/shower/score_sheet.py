"""The score of a shower, with any question that hangs over it, until NEXT accepts it."""

from collections.abc import Mapping, Sequence
from statistics import median
from typing import NamedTuple

from device.flows.games.shower.scoring import Scoring
from device.flows.games.shower.verdict import Verdict, chain_names, verdict_on, who_takes_what
from device.flows.screens import PhotoView
from device.flows.view import Buttons, Choices, Seat, View
from device.wording import _, capital, colour_word, marbles_of, sentences
from vision.marbles import editing
from vision.marbles.reading import Marble, MarbleReading, Rival


class Answer(NamedTuple):
    label: str
    scoring: Scoring | None
    """The score if this is so. None leads to the corrections."""


class Question(NamedTuple):
    words: str
    about: Sequence[Marble]
    answers: Sequence[Answer]
    """The likeliest first."""
    advice: str = ""
    """Shown with the answer that leads to the corrections."""


def _about_too_many(scoring: Scoring) -> Question:
    """Ask about a surplus. One too many may be a mark on the floor, and more may be a chain that was won already."""
    reading, colour = scoring.reading, next(iter(scoring.reading.too_many))
    answers = [Answer(_("Correct it"), None)]
    if scoring.is_legal:
        answers.insert(0 if reading.too_many.total() == 1 else 1, Answer(_("Score it as it is"), scoring))
    seen, due = marbles_of(colour, reading.counts[colour]), scoring.game.after_rolling[colour]
    words, about = _("I see {marbles}, not {due}", marbles=seen, due=due), reading.marbles
    advice = _("Is one misread, or was a chain not picked up?")
    return Question(words, [marble for marble in about if marble.colour == colour], answers, advice)


def about_late_marbles(with_them: Scoring, without: Scoring, is_likely: bool) -> Question | None:
    """Ask whether marbles that came after the others were rolled or only scattered, if that changes the score."""
    if with_them.awards == without.awards:
        return None
    late = [marble for marble in with_them.reading.marbles if not marble.is_among(without.reading.marbles)]
    answers = [Answer(_("Yes"), with_them), Answer(_("No"), without)]
    return Question(_("Were these rolled in this round?"), late, answers if is_likely else answers[::-1])


def about_the_picture(scoring: Scoring, why: str) -> Question:
    answers = [Answer(_("Yes"), scoring), Answer(_("Correct it"), None)]
    return Question(sentences(why, _("Is this how they landed?")), (), answers)


def _about_a_doubt(scoring: Scoring, doubt: Rival) -> Question:
    reading, yes_no = scoring.reading, (_("Yes"), _("No"))
    if doubt.gap:
        touch = doubt.gap in reading.links
        words, about = _("Do these two touch?"), [reading.things[place] for place in sorted(doubt.gap)]
        labels, otherwise = yes_no if touch else yes_no[::-1], editing.with_gap(reading, doubt.gap, not touch)
    else:
        place, other = doubt.colours[0]
        read, about = reading.colour_at(place), [reading.things[place]]
        otherwise = editing.with_colour(reading.taking(doubt), about[0], other)
        if read and other:
            words, labels = _("What colour is this?"), (capital(colour_word(read)), capital(colour_word(other)))
        else:
            words, labels = _("Is this a marble?"), yes_no if read else yes_no[::-1]
    return Question(words, about, [Answer(labels[0], scoring), Answer(labels[1], scoring.with_reading(otherwise))])


class ScoreSheet:
    def __init__(self, scoring: Scoring, question: Question | None = None) -> None:
        """The question is about what happened on the floor. Those about the picture itself are found here."""
        self.amended = False
        self.struck_out: list[Marble] = []
        """What the players have said is no marble."""
        self.show(scoring, question)

    def show(self, scoring: Scoring, question: Question | None = None) -> None:
        self.scoring, self._index, self._has_stepped = scoring, 0, False
        if scoring.reading.too_many:
            question = _about_too_many(scoring)
        elif not question and (doubt := scoring.doubt()):
            question = _about_a_doubt(scoring, doubt)
        self.question = question
        self._is_unsure = not question and not scoring.is_sure

    def choose(self, index: int) -> None:
        self._index, self._has_stepped = index, True

    def amend(self, reading: MarbleReading) -> None:
        before = (*self.struck_out, *self.scoring.reading.marbles)
        self.amended, self.struck_out = True, [thing for thing in before if not reading.colour_at(thing.place)]
        self.show(self.scoring.with_reading(reading))

    @property
    def chain_on_show(self) -> list[Marble]:
        chains = [] if self.question else self.scoring.chains
        return chains[self._index - 1] if 0 < self._index <= len(chains) else []

    @property
    def wants_correcting(self) -> bool:
        """The option on show leads to the corrections."""
        if self.question:
            return self.question.answers[self._index].scoring is None
        return self._index > len(self.scoring.chains)

    def settle(self) -> bool:
        """Take the answer on show, and say whether the score is now final."""
        answer = self.question.answers[self._index].scoring if self.question else None
        if answer is None or answer is self.scoring:
            return True
        if answer.snapshot is self.scoring.snapshot:
            self.amend(answer.reading)
        else:
            self.show(answer)
        return not self.question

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
        if question := self.question:
            labels, arrows = [answer.label for answer in question.answers], _("Change")
            shown = question.answers[self._index].scoring or self.scoring
            verdict = self._asking(question, shown, seats)
        else:
            labels, arrows = [_("All the chains"), *chain_names(self.scoring), _("Correct it")], _("Each chain")
            shown, verdict = self.scoring, self._announcing(seats)
        choices = Choices.of(labels, self._index, tap_accepts=self.wants_correcting, is_for_arrows_only=not question)
        buttons = Buttons(_("Correct it") if self.wants_correcting else _("Done"), _("Fix"), arrows)
        instruction, note, photo, said = verdict
        seats = shown.seats_after(seats)
        return PhotoView(title, instruction, buttons, note, choices, said, feature=photo, seats=seats)

    def _asking(self, question: Question, shown: Scoring, seats: tuple[Seat, ...]) -> Verdict:
        if_so = _("If so: {then}", then=who_takes_what(shown.game, shown.event))
        photo = shown.pointing_at(question.about) if question.about else shown.who_picks_up_what(seats)
        return Verdict(question.words, question.advice if self.wants_correcting else if_so, photo)

    def _announcing(self, seats: tuple[Seat, ...]) -> Verdict:
        instruction, note, photo, said = verdict = verdict_on(self.scoring, seats, self._index, self._has_stepped)
        if self.wants_correcting:
            return Verdict(_("Is something wrong?"), "", photo)
        if self._is_unsure and not self._index:
            check = _("Please check the picture")
            return Verdict(instruction, sentences(note, check), photo, sentences(said, check))
        return verdict

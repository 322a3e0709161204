"""Correcting a shower on its picture, with a finger or the arrows."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from device.flows.choices import Choice, Option
from device.flows.console import Console
from device.flows.games.shower.score_sheet import ScoreSheet
from device.flows.view import Emblem, Marbles, Paint, Token
from device.wording import _, capital, colour_word, ngettext
from vision.marbles import editing
from vision.marbles.reading import Marble, MarbleReading, link
from vision.marbles.suspects import likeliest_colours, suspects

SUSPECTS_OFFERED = 2  # the marbles that are likeliest to be misread are offered singly, before the chains
TAP_RADII = 1.4  # a tap this near to a marble's centre means that marble
NEIGHBOUR_DIAMETERS = 1.8  # marbles whose centres are this near might touch
Answer = tuple[str, Token, Sequence[Marble], Callable[[], object]]
"""An option's label, its picture, the marbles that it points at in the photo, and its action."""


def _distance(a: Marble, b: Marble) -> float:
    return math.dist(a.place, b.place)


def _from_near_to_near(first: Marble, marbles: Iterable[Marble]) -> list[Marble]:
    """Order some marbles so that the arrows go from each to a near one."""
    walk, rest = [first], [marble for marble in marbles if marble != first]
    while rest:
        walk.append(min(rest, key=partial(_distance, walk[-1])))
        rest.remove(walk[-1])
    return walk


def _colour_answer(colour: str, marble: Marble, action: Callable[[], object]) -> Answer:
    return capital(colour_word(colour)), Paint(colour), [marble], action


class _OnThePicture(Choice):
    def __init__(self, console: Console, question: str, options: Sequence[Option], sheet: ScoreSheet) -> None:
        super().__init__(console, _("Fix"), question, lambda: options)
        self._sheet = sheet

    def touch_photo(self, x: float, y: float) -> None:
        self.console.close_all()
        Amending(self.console, self._sheet).touch(x, y)


class Amending:
    def __init__(self, console: Console, sheet: ScoreSheet) -> None:
        self._console, self._sheet = console, sheet

    @property
    def _reading(self) -> MarbleReading:
        return self._sheet.scoring.reading

    def _ask(self, question: str, answers: Iterable[Answer]) -> None:
        point = self._sheet.scoring.pointing_at
        options = [Option(label, then, feature=point(at), picture=picture) for label, picture, at, then in answers]
        self._console.open(_OnThePicture(self._console, question, options, self._sheet))

    def _action(self, change: Callable[[MarbleReading], MarbleReading]) -> Callable[[], None]:
        """Return an action that changes the reading as it then is, since another screen may be correcting it too."""

        def amend() -> None:
            self._sheet.amend(change(self._reading))
            self._console.close_all()

        return amend

    def touch(self, x: float, y: float) -> None:
        place = self._sheet.scoring.snapshot.place_at(x, y)
        if nearest := self._sheet.scoring.nearest(*place):
            is_on_it = math.dist(nearest.place, place) < TAP_RADII * nearest.r
            self._ask_what(nearest if is_on_it else Marble(*place, nearest.r, nearest.colour))

    def begin(self) -> None:
        """Offer the marbles of the chain on show, or else the likeliest mistakes and then every group."""
        if chain := self._sheet.chain_on_show:
            self._ask_which(chain)
            return
        chains, alone = self._sheet.scoring.chains, self._reading.loose
        answers: list[Answer] = [
            (_("This one"), Paint(thing.colour), [thing], partial(self._ask_what, thing))
            for thing in suspects(self._reading)[:SUSPECTS_OFFERED]
        ]
        for number, chain in enumerate(chains, 1):
            picture = Marbles(tuple(marble.colour for marble in chain))
            answers.append((_("Chain {number}", number=number), picture, chain, partial(self._ask_which, chain)))
        if alone:
            label = ngettext("The loose one", "The loose ones", len(alone))
            picture = Marbles(tuple(dict.fromkeys(marble.colour for marble in alone)), touching=False)
            answers.append((label, picture, alone, partial(self._ask_which, alone)))
        self._ask(_("Which is wrong?"), answers)

    def _ask_which(self, marbles: Sequence[Marble]) -> None:
        first = next((thing for thing in suspects(self._reading) if thing in marbles), marbles[0])
        walk = _from_near_to_near(first, marbles)
        self._ask(_("Which marble?"), (_colour_answer(m.colour, m, partial(self._ask_what, m)) for m in walk))

    def _ask_what(self, thing: Marble) -> None:
        """Ask what is really there, of a marble that was read or of a place where one may have been missed."""

        def set_colour(colour: str | None) -> Callable[[], None]:
            return self._action(lambda reading: editing.with_colour(reading, thing, colour))

        colours = likeliest_colours(self._reading, thing, self._sheet.scoring.game.colours)
        answers = [_colour_answer(colour, thing, set_colour(colour)) for colour in colours]
        no_marble: Answer = (_("Not a marble"), Emblem("cross-out"), [thing], set_colour(None))
        if not self._reading.colour_at(thing.place):  # no marble was read there
            self._ask(_("What is here?"), [*answers, no_marble])
            return
        beside = Marble(*editing.room_beside(self._reading, thing), thing.r, thing.colour)
        one_more: Answer = (_("Add one beside it"), Emblem("plus"), [thing], partial(self._ask_what, beside))
        gaps = self._joins_and_splits(thing)
        touching: Answer = (_("Join or split"), Emblem("pencil"), [thing], partial(self._ask, _("Which is so?"), gaps))
        # With one too many and none missing, nothing can have been taken for another colour.
        is_extra = self._reading.too_many[thing.colour] and not self._reading.missing
        others = [touching, one_more] if gaps else [one_more]
        self._ask(_("What is it?"), [no_marble, *answers, *others] if is_extra else [*answers, *others, no_marble])

    def _joins_and_splits(self, marble: Marble) -> list[Answer]:
        """Offer to join a marble to each neighbour that it does not touch, and to part it from each that it does."""

        def gap(other: Marble) -> Answer:
            pair = link(marble, other)
            will_touch = pair not in self._reading.links
            label = _("These touch") if will_touch else _("These are apart")
            change = self._action(lambda reading: editing.with_gap(reading, pair, will_touch))
            return label, Marbles((marble.colour, other.colour), will_touch), [marble, other], change

        others = sorted((m for m in self._reading.marbles if m.place != marble.place), key=partial(_distance, marble))
        near = [m for m in others if _distance(m, marble) < NEIGHBOUR_DIAMETERS * (m.r + marble.r)] or others[:1]
        gaps = [gap(other) for other in near]
        if sum(link(marble, other) in self._reading.links for other in near) > 1:
            alone = self._action(lambda reading: editing.with_parted(reading, marble))
            gaps.append((_("It touches none"), Paint(marble.colour), [marble], alone))
        return gaps

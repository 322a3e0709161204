"""Correcting the reading of a shower with the arrows: recolour, add or remove a marble, join or split chains."""

import math
from collections.abc import Callable, Iterable
from functools import partial

from device.flows.choices import Option, ask
from device.flows.console import Console
from device.flows.games.shower.scoring import Scoring
from device.wording import _, capital, colour_word, ngettext
from vision.marbles.reading import Marble, MarbleReading

Marbles = list[Marble]
Change = Callable[[Marble, str], MarbleReading]


def _distance(a: Marble, b: Marble) -> float:
    return math.dist(a.place, b.place)


def _end_to_end(marbles: Marbles) -> Marbles:
    """Order a group so that the arrows walk along it."""
    walk, rest = [], list(marbles)
    here = max(rest, key=lambda marble: sum(_distance(marble, other) for other in marbles))
    while rest:
        rest.remove(here := min(rest, key=partial(_distance, here)))
        walk.append(here)
    return walk


class Amending:
    def __init__(self, console: Console, scoring: Scoring, amended: Callable[[MarbleReading], None]) -> None:
        self._console, self._scoring, self._reading, self._amended = console, scoring, scoring.reading, amended
        groups = sorted(scoring.reading.groups, key=lambda group: -len(group))
        self._groups = [_end_to_end(scoring.marbles_in(group)) for group in groups]

    def options(self) -> list[Option]:
        if not self._groups:
            return []
        options = [
            Option(_("Recolour a marble"), partial(self._pick_marble, _("Which marble?"), self._recolour)),
            Option(_("Add a marble"), partial(self._pick_marble, _("Next to which marble?"), self._add)),
            Option(_("Remove a marble"), partial(self._pick_marble, _("Which is no marble?"), self._remove)),
        ]
        if len(self._groups) > 1:
            join = partial(self._pick_group, _("Join which?"), self._groups, self._join)
            options.append(Option(_("Join two chains"), join))
        if several := [group for group in self._groups if len(group) > 1]:
            split = partial(self._pick_group, _("Split which?"), several, self._split)
            options.append(Option(_("Split a chain"), split))
        return options

    def _ask(self, question: str, options: Iterable[tuple[str, Marbles, Callable[[], object]]]) -> None:
        listed = (Option(label, action, feature=self._scoring.photo(marbles)) for label, marbles, action in options)
        ask(self._console, _("Fix"), question, listed)

    @staticmethod
    def _these(marbles: Marbles) -> str:
        return ngettext("This one", "These {count}", len(marbles))

    def _pick_group(self, question: str, groups: list[Marbles], then: Callable[[Marbles], None]) -> None:
        self._ask(question, ((self._these(group), group, partial(then, group)) for group in groups))

    def _pick_marble(self, question: str, then: Callable[[Marble], None]) -> None:
        def within(group: Marbles) -> None:
            if len(group) == 1:
                then(group[0])
            else:
                self._ask(question, ((capital(colour_word(m.colour)), [m], partial(then, m)) for m in group))

        self._pick_group(_("In which group?"), self._groups, within)

    def _pick_colour(self, marble: Marble, colours: Iterable[str], change: Change) -> None:
        def answered(colour: str) -> None:
            self._amended(change(marble, colour))

        likeliest_first = sorted(colours, key=lambda colour: -self._scoring.missing[colour])
        options = ((capital(colour_word(colour)), [marble], partial(answered, colour)) for colour in likeliest_first)
        self._ask(_("What colour is it?"), options)

    def _recolour(self, marble: Marble) -> None:
        others = (colour for colour in self._scoring.game.colours if colour != marble.colour)
        self._pick_colour(marble, others, self._reading.recoloured)

    def _add(self, neighbour: Marble) -> None:
        self._pick_colour(neighbour, self._scoring.game.colours, self._reading.with_one_beside)

    def _remove(self, marble: Marble) -> None:
        self._amended(self._reading.without([marble]))

    def _join(self, group: Marbles) -> None:
        def nearest_pair(other: Marbles) -> tuple[Marble, Marble]:
            return min(((a, b) for a in group for b in other), key=lambda pair: _distance(*pair))

        others = [other for other in self._groups if other is not group]
        others.sort(key=lambda other: _distance(*nearest_pair(other)))
        self._pick_group(_("To which?"), others, lambda to: self._amended(self._reading.joined(*nearest_pair(to))))

    def _split(self, group: Marbles) -> None:
        parts = [group[:end] for end in range(1, len(group))] + [[marble] for marble in group[1:-1]]
        self._pick_group(_("Which are apart?"), parts, lambda part: self._amended(self._reading.parted(part)))

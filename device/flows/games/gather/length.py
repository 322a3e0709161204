"""Choosing the number of markers, with the likely length of the game found by simulating it."""

import itertools
import random
from collections.abc import Iterator
from functools import partial

from device.flows.choices import Choice, Option
from device.flows.console import Console
from device.flows.game_flow import Plan
from device.flows.view import Pile
from device.wording import _, sentences
from rules import Gather
from rules.gather import FEWEST_MARKERS, LONG_GAME, MOST_MARKERS, SHORT_GAME, USUAL_MARKERS
from rules.simulation import likely_turns

OFFERED = (FEWEST_MARKERS, 10, SHORT_GAME, 15, 20, USUAL_MARKERS, 30, 35, LONG_GAME, 50, 75, 100, 150, MOST_MARKERS)
GAMES, MOST_TURNS = 41, 500  # enough for a steady median; a game is given up after about two hours
EXACT_TURNS, FEWEST_MINUTES = 50, 2  # a longer game is rounded to tens of turns
EVENTS_A_TICK = 150  # few enough that a press never waits
SECONDS_A_TURN = 15


class MarkersChoice(Choice):
    def __init__(self, console: Console, plan: Plan) -> None:
        now = plan.answers.get("markers", USUAL_MARKERS)
        self._plan, self._offered = plan, sorted({*OFFERED, now})
        super().__init__(console, _("Markers"), _("How many markers?"), self._options, self._offered.index(now))
        self._turns: dict[int, int] = {}
        self._running: dict[int, Iterator[int | None]] = {}

    def _options(self) -> list[Option]:
        labels = {
            SHORT_GAME: _("{count}: a short game", count=SHORT_GAME),
            USUAL_MARKERS: _("{count}: the usual game", count=USUAL_MARKERS),
        }
        return [
            Option(labels.get(n, str(n)), partial(self._set, n), (Pile(n),), self._length(n)) for n in self._offered
        ]

    def _length(self, markers: int) -> str:
        warning, turns = _("This can take hours") if markers > LONG_GAME else "", self._turns.get(markers)
        if turns is None:
            return warning
        if turns >= MOST_TURNS:
            return sentences(_("More than {turns} turns", turns=MOST_TURNS), warning)
        turns = round(turns, -1) if turns > EXACT_TURNS else turns
        minutes = max(round(turns * SECONDS_A_TURN / 60), FEWEST_MINUTES)
        return sentences(_("About {turns} turns, or {minutes} minutes", turns=turns, minutes=minutes), warning)

    def _set(self, markers: int) -> None:
        self._plan.answers["markers"] = markers
        self.console.close()
        if markers > LONG_GAME:  # a finger picks without stopping at the note
            self.table.tell(_("This can take hours"))

    def tick(self) -> None:
        markers = self._offered[self.index]
        if markers not in self._running:
            start = Gather.start(self._plan.players, {"markers": markers})
            self._running[markers] = likely_turns(start, random.Random(markers).randrange, GAMES, MOST_TURNS)
        for turns in filter(None, itertools.islice(self._running[markers], EVENTS_A_TICK)):
            self._turns[markers] = turns

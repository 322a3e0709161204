"""Marbles that roll, stick and roll out. They keep their own score, against which the device's can be checked."""

import cmath
import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterable

from device.virtual.drawing import HEIGHT, MARBLE_PX, WIDTH, Ball

STICKS = 0.75  # the chance that a marble sticks to another
ROLLS_OUT = 0.04  # the chance that it leaves the view
KEEPS_TRYING = 0.98  # to stick, so that a crowded table cannot hold a marble up for ever
SHORTEST_CHAIN = 3  # not taken from the rules, of which this score is a check
BORDER = 2 * MARBLE_PX  # pixels at the edge of the view, in which none stops
PULL = 1.6
"""Magnets nearer than this many diameters snap together, so no marbles rest nearer without touching."""


def _at(ball: Ball) -> complex:
    return complex(ball.x, ball.y)


class Marbles:
    def __init__(self, chance: random.Random) -> None:
        self._chance = chance
        self.groups: list[list[Ball]] = []
        self.rolled_out: list[str] = []
        self.gains: defaultdict[str, Counter[str]] = defaultdict(Counter)
        """For each player's colour, the marbles won less the marbles rolled."""

    @property
    def balls(self) -> list[Ball]:
        return [ball for group in self.groups for ball in group]

    @property
    def counts(self) -> Counter[str]:
        return Counter(ball.colour for ball in self.balls)

    def _has_room(self, place: complex, joining: list[Ball]) -> bool:
        inside = BORDER < place.real < WIDTH - BORDER and BORDER < place.imag < HEIGHT - BORDER
        return inside and all(
            abs(place - _at(ball)) > MARBLE_PX * (0.999 if group is joining else PULL)
            for group in self.groups
            for ball in group
        )

    def _put(self, colour: str, sticks: bool) -> Ball:
        chance = self._chance
        while True:
            if sticks and self.groups and chance.random() < KEEPS_TRYING:
                # A chain draws more marbles than a single one does.
                [group] = chance.choices(self.groups, [min(len(group), 3) ** 2 for group in self.groups])
                place = _at(chance.choice(group)) + cmath.rect(MARBLE_PX, chance.uniform(0, math.tau))
            else:
                group, place = [], complex(chance.gauss(WIDTH / 2, WIDTH / 6), chance.gauss(HEIGHT / 2, HEIGHT / 6))
            if self._has_room(place, group):
                if not group:
                    self.groups.append(group)
                group.append(Ball(place.real, place.imag, colour))
                return group[-1]

    def scatter(self, colours: Iterable[str]) -> None:
        for colour in colours:
            self._put(colour, sticks=False)

    def roll(self, colour: str) -> Ball | None:
        """Return where a player's marble stops, or None if it rolls out."""
        self.gains[colour][colour] -= 1
        if self._chance.random() < ROLLS_OUT:
            self.rolled_out.append(colour)
            return None
        return self._put(colour, sticks=self._chance.random() < STICKS)

    def collect(self, players: Iterable[str]) -> None:
        """Hand each won chain to its winner, and scatter the marbles that rolled out."""
        players = list(players)
        for group in list(self.groups):
            colours = Counter(ball.colour for ball in group)
            first, second = sorted(players, key=lambda player: -colours[player])[:2]
            if len(group) >= SHORTEST_CHAIN and colours[first] > colours[second]:
                self.gains[first].update(colours)
                self.groups.remove(group)
        self.scatter(self.rolled_out)
        self.rolled_out = []

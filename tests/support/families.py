"""Simulates games of Meteor Shower whose players dawdle, snatch, forget and press NEXT at random.

There are no pixels: the game is told where the marbles rest, whether any rolled and whether a hand was there.
"""

import math
import random
from collections import Counter
from itertools import combinations

from device.flows.games.shower.flow import ShowerFlow
from device.flows.games.shower.round import Phase
from device.gallery.player import Player
from device.sight.messages import CameraHealth
from device.virtual.drawing import MARBLE_PX, PAINTS, Ball, cloth
from device.virtual.marbles import Marbles
from rules import MeteorShower, Shower
from rules.shower import SHORTEST_CHAIN
from vision.marbles.reading import Marble, MarbleReading, link
from vision.sightings import SeenMarbles, Snapshot

MOST_ROUNDS = 8
NAMES = ["Star", "Moon", "Sun", "Heart"]
# How often people do each thing.
COUNTS_DOWN = 0.5
DAWDLES = 0.25  # before a handful
ROLLS_FROM_CLOSE = 0.1  # so that the hand is over the marbles
PRESSES_IDLY = 0.08  # at each pause
SNATCHES_EARLY = 0.1  # a chain, while others have still to roll
FORGETS_TO_PRESS = 0.2
TAKES_A_TIE = 0.15
BOUNCES = 0.2  # a marble rolls a little as it is scattered
TOO_QUICK = 0.05  # the next thing happens before the floor has been read
LEAVES_CHAINS = 0.15  # after round 1, when nobody needs them for the next roll


def reading_of(balls: list[Ball]) -> MarbleReading:
    marbles = [Marble(ball.x, ball.y, MARBLE_PX / 2, ball.colour, PAINTS[ball.colour]) for ball in balls]
    touching = (link(a, b) for a, b in combinations(marbles, 2) if math.dist(a.place, b.place) < 1.01 * MARBLE_PX)
    return MarbleReading(tuple(marbles), frozenset(touching))


class Family:
    """They keep their own score, by what really happened on the floor."""

    def __init__(self, player: Player, seed: int) -> None:
        self._player, self._chance, self._snapshot = player, random.Random(seed), Snapshot(cloth())
        self._floor = Marbles(self._chance)
        player.sees(CameraHealth(""))
        player.start("shower", NAMES[: self._chance.randint(2, 4)])
        flow = player.app.table.flow
        assert isinstance(flow, ShowerFlow)
        self._flow, self._game = flow, flow.game
        self._truth: list[tuple[MeteorShower, Shower]] = []
        self._unread = False, False
        """Whether anything has rolled, and been handled, since the last reading."""
        self._asked: set[int] = set()
        self._forgotten: list[list[Ball]] = []

    def _happens(self, chance: float) -> bool:
        return self._chance.random() < chance

    def _next(self) -> None:
        if self._flow.game.over:
            return
        if (sheet := self._flow.round.sheet) and sheet.question:
            self._asked.add(self._flow.game.round)
            if sheet.wants_correcting:
                return
        self._player.press("next")

    def _rest(self, seconds: float, rolled: bool = False, handled: bool = False, may_go_unread: bool = True) -> None:
        player, self._unread = self._player, (self._unread[0] or rolled, self._unread[1] or handled)
        if may_go_unread and self._happens(TOO_QUICK):
            return
        (rolled, handled), self._unread = self._unread, (False, False)
        if look := self._flow.look():
            reading = reading_of(self._floor.balls)
            player.sees(SeenMarbles(reading, self._snapshot, player.clock(), rolled, handled, look.request))
        player.wait(seconds)
        if self._happens(PRESSES_IDLY):
            self._next()

    def _won(self) -> list[list[Ball]]:
        groups = (group for group in self._floor.groups if group not in self._forgotten)
        return [group for group in groups if self._game.taker([ball.colour for ball in group]) is not None]

    def _take(self, groups: list[list[Ball]]) -> None:
        self._floor.groups = [group for group in self._floor.groups if group not in groups]
        self._rest(self._chance.uniform(0.5, 3), handled=True)

    def _roll(self) -> Shower:
        game, snatched = self._game, []
        in_hand = list(Counter(dict(zip(game.colours, game.rolls, strict=False))).elements())
        self._chance.shuffle(in_hand)
        old = [ball for group in self._forgotten for ball in group]
        while in_hand:
            for _ in range(min(self._chance.randint(1, 8), len(in_hand))):
                self._floor.roll(in_hand.pop())
            pause = self._chance.uniform(4, 9) if in_hand and self._happens(DAWDLES) else 0.6
            self._rest(pause, rolled=True, handled=self._happens(ROLLS_FROM_CLOSE))
            if in_hand and not old and self._happens(SNATCHES_EARLY) and (chains := self._won()[:1]):
                snatched += chains
                self._take(chains)
        reading = reading_of([ball for ball in self._floor.balls if ball not in old])
        lying = [reading.colours_in(chain) for chain in reading.chains]
        return Shower((*lying, *(tuple(ball.colour for ball in chain) for chain in snatched)))

    def _accept(self) -> None:
        """Press NEXT for each score that waits."""
        if any(self._unread):
            self._rest(0, may_go_unread=False)
        self._player.wait(4)
        for _ in self._truth:
            if self._flow.round.phase is Phase.SCORED:
                self._next()

    def _tidy(self) -> None:
        floor, won = self._floor, self._won()
        if self._game.round == 1 and self._happens(LEAVES_CHAINS):
            self._forgotten = won
        else:
            ties = [group for group in floor.groups if len(group) >= SHORTEST_CHAIN and group not in won][:1]
            ties = ties if self._happens(TAKES_A_TIE) else []
            for group in [*ties, *won]:
                self._take([group])
            if ties:
                floor.groups += ties
                self._rest(1, handled=True)
        if floor.rolled_out:
            floor.scatter(floor.rolled_out)
            floor.rolled_out = []
            self._rest(1, rolled=self._happens(BOUNCES), handled=True)

    def play(self) -> Counter[str]:
        """Return how many rounds were right, and how the first wrong one came about."""
        self._floor.scatter([self._game.colours[-1]] * 10)
        self._rest(1, handled=True)
        while not self._game.over and self._game.round <= MOST_ROUNDS:
            if self._flow.round.phase is Phase.READY and self._happens(COUNTS_DOWN):
                self._next()
                self._player.wait(3)
            self._truth.append((self._game, shower := self._roll()))
            if self._forgotten:  # the floor is then past a simple tidying
                break
            is_forgotten, is_quick = self._happens(FORGETS_TO_PRESS), self._happens(0.5)
            if not (is_forgotten or is_quick):
                self._accept()
            self._tidy()
            if not is_forgotten:
                self._accept()
            self._game = self._game.play(shower).state
        self._accept()
        return self._marks()

    def _marks(self) -> Counter[str]:
        marks, events = Counter[str](), self._player.saved.record.events
        for number, (game, shower) in enumerate(self._truth):
            got = events[number] if number < len(events) else None
            if not (isinstance(got, Shower) and game.awards(got) == game.awards(shower)):
                return marks + Counter(["wrong or open after a question" if game.round in self._asked else "wrong"])
            marks["right after a question" if game.round in self._asked else "right"] += 1
        return marks + Counter(["wrong"] * (len(events) > len(self._truth)))

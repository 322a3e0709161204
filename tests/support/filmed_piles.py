"""Films of cards being turned on to a pile, and of all else that happens to a pile."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from device.virtual.drawing import HEIGHT, WIDTH, Ball, Hand, PlayingCard, Thing, photograph
from vision.pictures import Picture

FRAMES_A_SECOND = 15
REACH = (0.9, 0.6, 0.35, 0.15, 0.04)
"""How far away a hand that comes in still is, frame by frame, in heights of the view."""
MOST_DRAWN = 6
Film = Iterator[Picture]


class FilmedPile:
    """One table, lamp and lens. Each method films one thing that people do."""

    def __init__(self, rng: Generator, table: Picture) -> None:
        self._rng, self._table = rng, table
        self._at, self._mess = rng.uniform(0.35, 0.65, 2) * (WIDTH, HEIGHT), rng.uniform(0.02, 0.2)
        self._width, self._heading = rng.uniform(105, 170), rng.uniform(0, 360)
        self._lamp = np.diag(rng.uniform(0.6, 1) * np.exp(rng.uniform(-0.15, 0.15) * np.array([1, 0, -1]) - 0.1))
        self._softness = rng.uniform(0.4, 1.1)
        self._grain = [rng.normal(0, rng.uniform(1, 3), (HEIGHT, WIDTH, 1)).repeat(3, 2).astype(np.int8) for _ in "123"]
        self._pile: list[PlayingCard] = []

    def _show(self, *others: Thing, seconds: float = 0) -> Film:
        drawn = photograph(self._table, [*self._pile[-MOST_DRAWN:], *others])
        soft = cv2.GaussianBlur(cv2.transform(drawn, self._lamp), (5, 5), self._softness)
        for _ in range(max(round(seconds * FRAMES_A_SECOND), 1)):
            yield np.asarray(cv2.add(soft, self._grain[self._rng.integers(3)], dtype=cv2.CV_8U), np.uint8)

    def _hand_at(self, away: float) -> Hand:
        return Hand(self._at[0], self._at[1] + away * HEIGHT)

    def _hand(self, way: Sequence[float]) -> Film:
        for away in way:
            yield from self._show(self._hand_at(away))

    def _nudged(self, card: PlayingCard, by: float) -> PlayingCard:
        x, y, angle = self._rng.normal(0, by, 3) * (self._width, self._width, 100)
        return replace(card, x=card.x + x, y=card.y + y, angle=card.angle + angle)

    def _tidy(self, face: Picture) -> PlayingCard:
        return PlayingCard(self._at[0], self._at[1], self._heading + 180 * self._rng.integers(2), face, self._width)

    def _carried(self, card: PlayingCard, way: Sequence[float]) -> Film:
        for away in way:
            held = replace(card, y=card.y + away * HEIGHT, width=card.width * (1 + away / 3))
            yield from self._show(held, Hand(held.x, held.y + 0.9 * held.width))

    def wait(self, seconds: float) -> Film:
        return self._show(seconds=seconds)

    def turn(self, face: Picture) -> Film:
        """Some players leave their fingers on the card for a moment."""
        card = self._nudged(self._tidy(face), self._mess)
        yield from self._carried(card, REACH)
        self._pile.append(card)
        yield from self._show(Hand(card.x, card.y + 0.9 * card.width), seconds=self._rng.choice([0, 0, 0.6]))
        for away in reversed(REACH):
            yield from self._show(Hand(card.x, card.y + 0.9 * card.width + away * HEIGHT))

    def straighten(self) -> Film:
        yield from self._hand(REACH)
        self._pile = [self._nudged(replace(card, x=self._at[0], y=self._at[1]), 0.03) for card in self._pile]
        yield from self._hand(REACH[::-1])

    def rest_a_hand(self) -> Film:
        yield from self._hand(REACH)
        yield from self._show(self._hand_at(self._rng.uniform(0, 0.25)), seconds=self._rng.uniform(0.3, 3))
        yield from self._hand(REACH[::-1])

    def slide_counters(self) -> Film:
        """They stop on the way, perhaps on the card."""
        y = self._at[1] + self._rng.uniform(-1, 1) * self._width
        for x in np.linspace(-2, 2, 9) * self._width + self._at[0]:
            yield from self._show(
                Ball(x, y, "blue"), Ball(x - 40, y + 10, "red"), seconds=self._rng.choice([0, 0, 0.4])
            )

    def look_at_the_top_card(self) -> Film:
        card = self._pile.pop()
        yield from self._carried(card, REACH[::-1])
        yield from self._show(seconds=1)
        yield from self._carried(card := self._nudged(card, 0.05), REACH)
        self._pile.append(card)
        yield from self._hand(REACH[-2::-1])

    def gather(self) -> Film:
        """Some of the cards come off first, and others show for a moment."""
        for left in (len(self._pile) - 3, 0):
            yield from self._hand(REACH)
            self._pile = [self._nudged(card, 0.05) for card in self._pile[: max(left, 0)]]
            yield from self._hand(REACH[::-1])
            yield from self._show(seconds=0.5 if left else 8)

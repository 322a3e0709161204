"""Markers and counters, drawn one by one so that they can be counted, and their moves between heaps."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from pygame import Rect, Vector2

from device.flows.screens import TurnView
from device.flows.view import Numeral, Pile, Token, Transfer
from device.screen.canvas import Canvas
from device.screen.rects import best_columns, inset, square
from device.screen.shapes import OUTLINES, Drawing, Stroke, arc, resized
from device.screen.theme import COUNTER, SUNSHINE, WHITE, Colour, darker, mixed

Heap = tuple[int | None, str | None]
"""A seat, or None for the middle of the table, and one of its cards."""
MIDDLE: Heap = (None, None)
SMALLEST = 7  # pixels, below which pieces cannot be counted
FEWEST_SPOTS = 6  # a heap is laid out as for at least so many, so that a few pieces are not drawn huge
IN_THE_AIR = 2.5  # so many pieces are in flight at a time


class Filling(StrEnum):
    """What is at one spot of a heap."""

    LIES = "lies"
    ARRIVED = "arrived"
    GAP = "gap"  # a piece has left, or is still to land


class Flight(NamedTuple):
    source: Heap
    target: Heap
    share: float
    """How far the piece has gone, from 0 to 1."""


@cache
def piece(is_new: bool = False) -> Drawing:
    """Return the drawing of a marker or counter. One that has just arrived bears a star."""
    rim = darker(COUNTER, 0.7)
    star = Stroke(rim, resized(OUTLINES["star"][0], 0.55))
    ring = Stroke(mixed(COUNTER, WHITE, 0.5), arc(0, 0, 0.52), 0.12, filled=False)
    face = Stroke(SUNSHINE if is_new else COUNTER, arc(0, 0, 0.82))
    return Drawing(Stroke(rim, arc(0, 0, 0.95)), face, star if is_new else ring)


@cache
def _dotted_ring(colour: Colour) -> Drawing:
    return Drawing(*(Stroke(colour, arc(0, 0, 0.8, turn, turn + 22), 0.13, filled=False) for turn in range(0, 360, 45)))


def spots(count: int, rect: Rect) -> list[Rect]:
    """Return where so many pieces lie, in rows, or nothing if they would be too small to count."""
    room_for = max(count, FEWEST_SPOTS)
    columns = best_columns(room_for, rect)
    pitch = int(min(rect.width / columns, rect.height / math.ceil(room_for / columns)))
    if pitch < SMALLEST:
        return []
    left = rect.centerx - pitch * min(columns, count) // 2
    top = rect.centery - pitch * math.ceil(count / columns) // 2
    corners = ((left + index % columns * pitch, top + index // columns * pitch) for index in range(count))
    return [inset(Rect(corner, (pitch, pitch)), pitch / 24) for corner in corners]


class Moves:
    """The pieces of a view's transfers at one moment. A view's counts, called `before` here, do not include them."""

    def __init__(self, transfers: Sequence[Transfer] = (), progress: float = 1, counted: int | None = None) -> None:
        """The pieces set off one after another. While they are counted aloud, `progress` is that of the latest."""
        routes = [
            ((move.source, move.source_card), (move.target, move.target_card))
            for move in transfers
            for _ in range(move.count)
        ]
        if counted is None:
            shares = [(progress * (len(routes) - 1 + IN_THE_AIR) - index) / IN_THE_AIR for index in range(len(routes))]
        else:
            shares = [counted - 1 - index + progress for index in range(len(routes))]
        self.flights = [Flight(*route, min(max(share, 0), 1)) for route, share in zip(routes, shares, strict=True)]
        # Where the pieces take off and land, in their order. Drawing a heap fills these in.
        self._starts: dict[Heap, list[Rect]] = defaultdict(list)
        self._ends: dict[Heap, list[Rect]] = defaultdict(list)

    def fillings(self, heap: Heap, before: int) -> list[Filling]:
        gone = sum(flight.source == heap and flight.share > 0 for flight in self.flights)
        coming = [Filling.ARRIVED if each.share == 1 else Filling.GAP for each in self.flights if each.target == heap]
        return [Filling.LIES] * (before - gone) + [Filling.GAP] * gone + coming

    def count(self, heap: Heap, before: int) -> int:
        return sum(filling is not Filling.GAP for filling in self.fillings(heap, before))

    def total(self, seat: int, before: int) -> int:
        """Return what a seat holds, on all of its cards together."""
        gone = sum(flight.source[0] == seat and flight.share > 0 for flight in self.flights)
        return before - gone + sum(flight.target[0] == seat and flight.share == 1 for flight in self.flights)

    def locate(self, heap: Heap, rect: Rect) -> None:
        """Say where a heap is whose pieces are not drawn one by one."""
        self._starts[heap], self._ends[heap] = [rect] * len(self.flights), [rect] * len(self.flights)

    def draw_heap(self, canvas: Canvas, heap: Heap, before: int, rect: Rect, gap_colour: Colour) -> None:
        fillings = self.fillings(heap, before)
        if not (places := spots(len(fillings), rect)):
            self.locate(heap, square(rect.center, min(rect.size) / 2))
            return
        for filling, place in zip(fillings, places, strict=True):
            is_gap = filling is Filling.GAP
            canvas.drawing(_dotted_ring(gap_colour) if is_gap else piece(filling is Filling.ARRIVED), place)
        self._starts[heap], self._ends[heap] = places[:before][::-1], places[before:]

    def draw_flights(self, canvas: Canvas) -> None:
        """Draw the pieces that are in the air. This comes after the heaps."""
        for source, target, share in self.flights:
            if not (self._starts[source] and self._ends[target]):  # a small screen may not show both heaps
                continue
            start, end = self._starts[source].pop(0), self._ends[target].pop(0)
            if 0 < share < 1:
                eased = (1 - math.cos(share * math.pi)) / 2
                x, y = Vector2(start.center).lerp(end.center, eased)
                lift = math.sin(eased * math.pi) * math.dist(start.center, end.center) / 5
                canvas.drawing(piece(is_new=True), square((x, y - lift), max(min(end.size), 2 * SMALLEST)))


def tokens_during(view: TurnView, moves: Moves) -> list[Token]:
    """Return a view's tokens, with the pile as it is at this moment and the number that counting has reached."""
    tokens = [
        replace(token, count=moves.count(MIDDLE, token.count)) if isinstance(token, Pile) else token
        for token in view.tokens
    ]
    return [*tokens, Numeral(str(view.counted))] if view.counted else tokens

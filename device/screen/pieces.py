"""Markers and counters, drawn one by one so that they can be counted, and their moves between heaps."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from pygame import Rect

from device.flows.screens import (
    TurnView,
)
from device.flows.view import Numeral, Pile, Token, Transfer
from device.screen.canvas import Canvas, best_columns, inset, square
from device.screen.shapes import OUTLINES, arc
from device.screen.strokes import Drawing, Stroke
from device.screen.theme import COUNTER, INK, SUNSHINE, WHITE, Colour, mixed

Place = tuple[int | None, str | None]
"""A seat, or None for the middle of the table, and one of its cards."""
MIDDLE: Place = (None, None)
SMALLEST = 7  # pixels, below which pieces cannot be counted
FEWEST_SPOTS = 6  # so that a few pieces are not drawn huge
IN_THE_AIR = 2.5  # pieces at a time


@cache
def piece(is_new: bool = False) -> Drawing:
    """A piece that has just arrived bears a star."""
    disc = Stroke(mixed(COUNTER, INK, 0.7), arc(0, 0, 0.95)), Stroke(SUNSHINE if is_new else COUNTER, arc(0, 0, 0.82))
    if is_new:
        return Drawing(*disc, Stroke(disc[0].colour, [(x * 0.55, y * 0.55) for x, y in OUTLINES["star"][0]]))
    return Drawing(*disc, Stroke(mixed(COUNTER, WHITE, 0.5), arc(0, 0, 0.52), 0.12, filled=False))


@cache
def _gap(colour: Colour) -> Drawing:
    return Drawing(*(Stroke(colour, arc(0, 0, 0.8, turn, turn + 22), 0.13, filled=False) for turn in range(0, 360, 45)))


@dataclass(frozen=True)
class Flight:
    source: Place
    target: Place
    share: float
    """Of the way that this piece has gone."""


class Moves:
    """The pieces of a view's transfers at one moment. They set off one after another."""

    def __init__(self, transfers: Sequence[Transfer] = (), progress: float = 1, counted: int | None = None) -> None:
        ends = [
            ((move.source, move.source_card), (move.target, move.target_card))
            for move in transfers
            for _ in range(move.count)
        ]
        if counted is None:
            shares = [(progress * (len(ends) - 1 + IN_THE_AIR) - index) / IN_THE_AIR for index in range(len(ends))]
        else:
            shares = [counted - 1 - index + progress for index in range(len(ends))]
        self.flights = [Flight(*pair, min(max(share, 0), 1)) for pair, share in zip(ends, shares, strict=True)]
        self._starts: dict[Place, list[Rect]] = {}
        self._ends: dict[Place, list[Rect]] = {}

    def _left(self, place: Place) -> int:
        return sum(flight.source == place and flight.share > 0 for flight in self.flights)

    def _landed(self, place: Place) -> int:
        return sum(flight.target == place and flight.share == 1 for flight in self.flights)

    def count(self, place: Place, before: int) -> int:
        return before - self._left(place) + self._landed(place)

    def total(self, seat: int, before: int) -> int:
        """Return what a seat holds, on all of its cards together."""
        places = {place for flight in self.flights for place in (flight.source, flight.target) if place[0] == seat}
        return before + sum(self.count(place, 0) for place in places)

    def lies_at(self, place: Place, rect: Rect) -> None:
        """Say where a heap is whose pieces are not drawn one by one."""
        self._starts[place] = self._ends[place] = [rect]

    def draw_heap(self, canvas: Canvas, place: Place, before: int, rect: Rect, gap_colour: Colour) -> None:
        """Draw the pieces, with a dotted ring wherever one has left or is still to land."""
        coming = sum(flight.target == place for flight in self.flights)
        if not (places := spots(before + coming, rect)):
            self.lies_at(place, square(rect.center, min(rect.size) / 2))
            return
        staying, landed = before - self._left(place), before + self._landed(place)
        for index, spot in enumerate(places):
            is_there = index < staying or before <= index < landed
            canvas.drawing(piece(index >= before) if is_there else _gap(gap_colour), spot)
        self._starts[place], self._ends[place] = places[:before][::-1], places[before:]

    def draw_flights(self, canvas: Canvas) -> None:
        def spot(spots_at: dict[Place, list[Rect]], end: Callable[[Flight], Place], index: int) -> Rect | None:
            place = end(self.flights[index])
            found, earlier = spots_at.get(place), sum(end(flight) == place for flight in self.flights[:index])
            return found[min(earlier, len(found) - 1)] if found else None

        for index, flight in enumerate(self.flights):
            start, end = spot(self._starts, lambda f: f.source, index), spot(self._ends, lambda f: f.target, index)
            if start and end and 0 < flight.share < 1:
                eased = (1 - math.cos(flight.share * math.pi)) / 2
                x, y = (a + (b - a) * eased for a, b in zip(start.center, end.center, strict=True))
                lift = math.sin(eased * math.pi) * math.dist(start.center, end.center) / 5
                canvas.drawing(piece(is_new=True), square((x, y - lift), max(end.width, 2 * SMALLEST)))


def tokens_during(view: TurnView, moves: Moves) -> list[Token]:
    """Return a view's tokens, with the pile as it is at this moment and the number that counting has reached."""
    tokens = [
        replace(token, count=moves.count(MIDDLE, token.count)) if isinstance(token, Pile) else token
        for token in view.tokens
    ]
    return [*tokens, Numeral(str(view.counted))] if view.counted else tokens


def spots(count: int, rect: Rect) -> list[Rect]:
    """Return where so many pieces lie, in rows, or nothing if they would be too small to count."""
    room_for = max(count, FEWEST_SPOTS)
    columns = best_columns(room_for, rect)
    pitch = int(min(rect.width / columns, rect.height / math.ceil(room_for / columns)))
    if pitch < SMALLEST or not count:
        return []
    left = rect.centerx - pitch * min(columns, count) // 2
    top = rect.centery - pitch * math.ceil(count / columns) // 2
    corners = ((left + index % columns * pitch, top + index // columns * pitch) for index in range(count))
    return [inset(Rect(corner, (pitch, pitch)), pitch / 24) for corner in corners]

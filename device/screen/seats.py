"""Places the players' tiles as they sit, and draws an arrow wherever pieces pass between them."""

import math
from collections.abc import Sequence

from pygame import Rect

from device.flows.view import Seat, Standing, Transfer, View
from device.screen.canvas import Canvas, cells, cut
from device.screen.pieces import Moves
from device.screen.shapes import Point
from device.screen.tile import STARRING, draw_tile

NARROWEST, LOWEST = 88, 62
"""The least size of a player's tile, in pixels. Where all do not fit, only those involved are shown."""
NARROWEST_WITH_CARDS = 104
LONGEST_ROW, LONGEST_ROW_WITH_CARDS, MOST_WHEN_LARGE = 4, 2, 2  # a row is longer if there is no room for a second
LANE = 0.11  # of the area's height, for the arrows
BEND_STEPS = 8


def _by_need(seats: Sequence[Seat], transfers: Sequence[Transfer]) -> list[int]:
    involved = {end for move in transfers for end in (move.source, move.target)}
    starring = [index for index, seat in enumerate(seats) if seat.standing in STARRING]

    def rank(index: int) -> tuple[bool, bool, bool, int]:
        turns_to_wait = (index - min(starring, default=0)) % len(seats)
        return index not in starring, index not in involved, seats[index].standing is Standing.OUT, turns_to_wait

    return sorted(range(len(seats)), key=rank)


def _places(view: View, area: Rect, large: bool) -> tuple[dict[int, Rect], Rect]:
    """Return the tile of each seat that is shown, and the lane in which arrows run."""
    seats, has_cards = view.seats, bool(view.seats[0].cards)
    most_columns = max(area.width // (NARROWEST_WITH_CARDS if has_cards else NARROWEST), 1)
    is_playing = any(seat.standing is Standing.TURN for seat in seats)
    if large:
        most_columns = min(most_columns, MOST_WHEN_LARGE if is_playing or has_cards else LONGEST_ROW)
    longest = LONGEST_ROW_WITH_CARDS if has_cards or area.height > area.width else LONGEST_ROW
    has_room = area.height * (1 - LANE) >= 2 * LOWEST and not (large and (is_playing or has_cards))
    two_rows = has_room and len(seats) > min(most_columns, longest)
    shown = sorted(_by_need(seats, view.transfers)[: most_columns * (1 + two_rows)])
    columns, gap = math.ceil(len(shown) / (1 + two_rows)), max(area.height / 32, 3)
    lane_height = area.height * LANE if is_playing or view.transfers else gap * two_rows
    area = area.inflate(min(round(columns * area.height * (2.2 if has_cards else 1.5)) - area.width, 0), 0)
    if two_rows:
        upper, below = cut(area, "top", (area.height - lane_height) / 2)
        lane, lower = cut(below, "top", lane_height)
        tiles = cells(upper, columns, 1, gap) + cells(lower, columns, 1, gap)[::-1]  # clockwise, as at the table
    else:
        lane, row = cut(area, "top", lane_height)
        tiles = cells(row, columns, 1, gap)
    return dict(zip(shown, tiles, strict=False)), lane


def _bend(start: Point, corner: Point, end: Point) -> list[Point]:
    def along(share: float, axis: int) -> float:
        return (1 - share) ** 2 * start[axis] + 2 * share * (1 - share) * corner[axis] + share**2 * end[axis]

    return [(along(step / BEND_STEPS, 0), along(step / BEND_STEPS, 1)) for step in range(BEND_STEPS + 1)]


def _arrow(canvas: Canvas, start: Point, end: Point, lane: Rect) -> None:
    width, down = max(lane.height / 4.5, 2), 1 if end[1] > lane.centery else -1
    level = lane.centery - down * lane.height * 0.3
    reach = math.copysign(min(lane.height, abs(end[0] - start[0]) / 2), end[0] - start[0])
    tip = end[0], end[1] + down * width * 0.6
    path = _bend(start, (start[0], level), (start[0] + reach, level))
    path += _bend((end[0] - reach, level), (end[0], level), (end[0], end[1] - down * width))
    barbs = [(tip[0] + side * 1.5 * width, tip[1] - down * 1.6 * width) for side in (-1, 1)]
    canvas.line([*path, tip, barbs[0], barbs[1], tip], width, canvas.theme.accent)


def draw_seats(canvas: Canvas, view: View, area: Rect, moves: Moves) -> None:
    places, lane = _places(view, area, canvas.theme.large)
    for seat, rect in places.items():
        draw_tile(canvas, seat, view.seats[seat], rect, moves)

    def port(seat: int, shift: float) -> Point:
        tile = places[seat]
        return tile.centerx + shift * tile.width, tile.top if tile.top > lane.centery else tile.bottom

    for source, target in dict.fromkeys((move.source, move.target) for move in view.transfers):
        if target in places and target is not None and (source is None or source in places):
            start = (area.left, lane.centery) if source is None else port(source, -0.2)
            _arrow(canvas, start, port(target, 0.2), lane)

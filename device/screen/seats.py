"""Places the players' tiles as they sit, and draws an arrow wherever pieces pass between them."""

import math
from collections.abc import Sequence

from pygame import Rect

from device.flows.view import Seat, Standing, Transfer
from device.screen.canvas import Canvas, cells, cut
from device.screen.pieces import Moves
from device.screen.shapes import Point
from device.screen.tile import STARRING, draw_score, draw_tile

# The least size of a player's tile, in pixels. Where all do not fit, those not involved have only their scores.
NARROWEST = 72
LOWEST = 58
NARROWEST_WITH_CARDS = 104
LOWEST_WITH_CARDS = 88
NARROWEST_SCORE = 34
LOWEST_SCORE = 26

LONGEST_ROW = 4  # tiles; a row is longer only if there is no room for a second
LONGEST_ROW_WITH_CARDS = 2
MOST_INVOLVED = 2  # players in one move
LANE = 0.11  # of the area's height, for the arrows
BEND_STEPS = 8


def _involved(transfers: Sequence[Transfer]) -> set[int]:
    return {end for move in transfers for end in (move.source, move.target) if end is not None}


def _by_need(seats: Sequence[Seat], transfers: Sequence[Transfer]) -> list[int]:
    involved = _involved(transfers)
    starring = [index for index, seat in enumerate(seats) if seat.standing in STARRING]

    def rank(index: int) -> tuple[bool, bool, bool, int]:
        turns_to_wait = (index - min(starring, default=0)) % len(seats)
        return index not in starring, index not in involved, seats[index].standing is Standing.OUT, turns_to_wait

    return sorted(range(len(seats)), key=rank)


def _is_playing(seats: Sequence[Seat]) -> bool:
    return any(seat.standing is Standing.TURN for seat in seats)


def _arrangement(seats: Sequence[Seat], area: Rect, large: bool) -> tuple[int, int]:
    """Return how many seats have tiles, and in how many rows."""
    count, has_cards = len(seats), bool(seats[0].cards)
    columns = max(area.width // (NARROWEST_WITH_CARDS if has_cards else NARROWEST), 1)
    if large:
        return min(count, columns, MOST_INVOLVED if _is_playing(seats) or has_cards else LONGEST_ROW), 1
    is_tall = area.height > area.width
    longest = LONGEST_ROW_WITH_CARDS if has_cards or is_tall else LONGEST_ROW
    has_room = area.height * (1 - LANE) >= 2 * (LOWEST_WITH_CARDS if has_cards else LOWEST)
    rows = 2 if has_room and count > min(columns, longest) else 1
    return (count, rows) if count <= columns * rows else (min(columns, LONGEST_ROW), 1)


def _places(seats: Sequence[Seat], shown: list[int], rows: int, area: Rect) -> tuple[dict[int, Rect], Rect]:
    """Return the tile of each seat that is shown, and the lane in which arrows run."""
    columns, gap = math.ceil(len(shown) / rows), max(area.height / 32, 3)
    lane_height = area.height * LANE if _is_playing(seats) else gap * (rows - 1)
    area = area.inflate(min(round(columns * area.height * (2.6 if seats[0].cards else 1.7)) - area.width, 0), 0)
    if rows > 1:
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
    width, down = max(lane.height / 5, 2), 1 if end[1] > lane.centery else -1
    level = lane.centery - down * lane.height * 0.3
    reach = math.copysign(min(lane.height * 0.6, abs(end[0] - start[0]) / 2), end[0] - start[0])
    neck, tip = (end[0], end[1] - down * width * 0.9), (end[0], end[1] + down * width * 0.9)
    path = _bend(start, (start[0], level), (start[0] + reach, level))
    path += _bend((end[0] - reach, level), (end[0], level), neck)
    barbs = [(neck[0] + side * 1.4 * width, neck[1]) for side in (-1, 1)]
    canvas.line([*path, barbs[0], tip, barbs[1], neck, tip], width, canvas.theme.accent)


def draw_scores(canvas: Canvas, seats: Sequence[Seat], shown: Sequence[int], strip: Rect, moves: Moves) -> None:
    shown = shown[: strip.width // NARROWEST_SCORE]
    strip = strip.inflate(min(len(shown) * strip.height * 5 - strip.width, 0), 0)
    for seat, rect in zip(shown, cells(strip, len(shown), 1, max(strip.height / 12, 2)), strict=True):
        draw_score(canvas, seat, seats[seat], rect, moves)


def draw_seats(canvas: Canvas, seats: Sequence[Seat], transfers: Sequence[Transfer], area: Rect, moves: Moves) -> None:
    count, rows = _arrangement(seats, area, canvas.theme.large)
    in_order, height = _by_need(seats, transfers), max(area.height * 0.22, LOWEST_SCORE)
    if in_order[count:] and not canvas.theme.large and area.height - height >= LOWEST:
        strip, area = cut(area, "bottom", height)
        draw_scores(canvas, seats, sorted(in_order[count:]), strip, moves)
        area = cut(area, "bottom", height / 9)[1]
    shown = sorted(in_order[:count])
    if canvas.theme.large and _is_playing(seats):
        shown = in_order[:count]  # the player first, so that counters go the way that the card's arrow points
    places, lane = _places(seats, shown, rows, area)
    for seat, rect in places.items():
        draw_tile(canvas, seat, seats[seat], rect, moves)

    def port(seat: int, shift: float) -> Point:
        tile = places[seat]
        return tile.centerx + shift * tile.width, tile.top if tile.top > lane.centery else tile.bottom

    for source, target in dict.fromkeys((move.source, move.target) for move in transfers):
        if target in places and target is not None and (source is None or source in places):
            start = (area.left, lane.centery) if source is None else port(source, -0.2)
            _arrow(canvas, start, port(target, 0.2), lane)

"""Places the players' tiles as they sit, and draws an arrow wherever pieces pass between them."""

import math
from collections.abc import Sequence

from pygame import Rect

from device.flows.view import Seat, Standing, Transfer
from device.screen.canvas import Canvas
from device.screen.pieces import Moves
from device.screen.rects import at_most, cells, cut, trimmed
from device.screen.shapes import Point
from device.screen.tile import LIT, draw_score, draw_tile

# Where the tiles would be smaller than these, the players who are not involved have only their scores.
SMALLEST_TILE = (72, 58)  # pixels, wide and high
SMALLEST_TILE_WITH_CARDS = (104, 88)
NARROWEST_SCORE = 34  # pixels
LOWEST_SCORE = 26  # pixels
LONGEST_ROW = 4  # tiles; a row is longer only if there is no room for a second
LONGEST_ROW_WITH_CARDS = 2
MOST_INVOLVED = 2  # a move is between so many players
LANE = 0.11  # the arrows run in a lane of this share of the area's height
BEND_STEPS = 8  # an arrow's bend is made of so many straight lines


def _by_importance(seats: Sequence[Seat], transfers: Sequence[Transfer]) -> list[int]:
    """Return the seats in order of need: the player or the winners, those in the move, and the rest by their turns."""
    involved = {end for move in transfers for end in (move.source, move.target)}
    lit = [index for index, seat in enumerate(seats) if seat.standing in LIT]

    def rank(index: int) -> tuple[bool, bool, bool, int]:
        turns_to_wait = (index - min(lit, default=0)) % len(seats)
        return index not in lit, index not in involved, seats[index].standing is Standing.OUT, turns_to_wait

    return sorted(range(len(seats)), key=rank)


def _is_playing(seats: Sequence[Seat]) -> bool:
    return any(seat.standing is Standing.TURN for seat in seats)


def _arrangement(seats: Sequence[Seat], area: Rect, large: bool) -> tuple[int, int]:
    """Return how many seats have tiles, and in how many rows."""
    count, has_cards = len(seats), bool(seats[0].cards)
    narrowest, lowest = SMALLEST_TILE_WITH_CARDS if has_cards else SMALLEST_TILE
    columns = max(area.width // narrowest, 1)
    if large:
        return min(count, columns, MOST_INVOLVED if _is_playing(seats) or has_cards else LONGEST_ROW), 1
    longest = LONGEST_ROW_WITH_CARDS if has_cards or area.height > area.width else LONGEST_ROW
    has_room_for_two = area.height * (1 - LANE) >= 2 * lowest
    rows = 2 if has_room_for_two and count > min(columns, longest) else 1
    return (count, rows) if count <= columns * rows else (min(columns, LONGEST_ROW), 1)


def _places(seats: Sequence[Seat], count: int, rows: int, area: Rect) -> tuple[list[Rect], Rect]:
    """Return the tiles, clockwise as at the table, and the lane in which arrows run."""
    columns, gap = math.ceil(count / rows), max(area.height / 32, 3)
    lane_height = area.height * LANE if _is_playing(seats) else gap * (rows - 1)
    area = at_most(area, width=columns * area.height * (2.6 if seats[0].cards else 1.7))
    if rows == 1:
        lane, row = cut(area, "top", lane_height)
        return cells(row, columns, 1, gap), lane
    upper, below = cut(area, "top", (area.height - lane_height) / 2)
    lane, lower = cut(below, "top", lane_height)
    return cells(upper, columns, 1, gap) + cells(lower, columns, 1, gap)[::-1], lane


def _bend(start: Point, corner: Point, end: Point) -> list[Point]:
    """Return a quadratic Bézier curve."""

    def along(share: float, axis: int) -> float:
        return (1 - share) ** 2 * start[axis] + 2 * share * (1 - share) * corner[axis] + share**2 * end[axis]

    return [(along(step / BEND_STEPS, 0), along(step / BEND_STEPS, 1)) for step in range(BEND_STEPS + 1)]


def _arrow(canvas: Canvas, giver: Rect, taker: Rect, lane: Rect) -> None:
    """Draw an arrow that leaves one tile, runs along the lane, and turns into the other."""

    def facing_the_lane(tile: Rect, shift: float) -> Point:
        return tile.centerx + shift * tile.width, tile.top if tile.top > lane.centery else tile.bottom

    start, (x, y) = facing_the_lane(giver, -0.2), facing_the_lane(taker, 0.2)
    width, down = max(lane.height / 5, 2), 1 if y > lane.centery else -1
    level = lane.centery - down * lane.height * 0.3
    bend = math.copysign(min(lane.height * 0.6, abs(x - start[0]) / 2), x - start[0])
    neck, tip = (x, y - down * width * 0.9), (x, y + down * width * 0.9)
    shaft = _bend(start, (start[0], level), (start[0] + bend, level)) + _bend((x - bend, level), (x, level), neck)
    head = [(x - 1.4 * width, neck[1]), tip, (x + 1.4 * width, neck[1]), neck, tip]
    canvas.line(shaft + head, width, canvas.theme.accent)


def draw_scores(canvas: Canvas, seats: Sequence[Seat], shown: Sequence[int], strip: Rect, moves: Moves) -> None:
    shown = shown[: strip.width // NARROWEST_SCORE]
    strip = at_most(strip, width=len(shown) * strip.height * 5)
    for index, rect in zip(shown, cells(strip, len(shown), 1, max(strip.height / 12, 2)), strict=True):
        draw_score(canvas, index, seats[index], rect, moves)


def draw_seats(canvas: Canvas, seats: Sequence[Seat], transfers: Sequence[Transfer], area: Rect, moves: Moves) -> None:
    count, rows = _arrangement(seats, area, canvas.theme.large)
    order, height = _by_importance(seats, transfers), max(area.height * 0.22, LOWEST_SCORE)
    shown, others = order[:count], sorted(order[count:])
    if others and not canvas.theme.large and area.height - height >= SMALLEST_TILE[1]:
        strip, area = cut(area, "bottom", height)
        draw_scores(canvas, seats, others, strip, moves)
        area = trimmed(area, "bottom", height / 9)
    # The large theme keeps the player first, so that counters go the way that the card's arrow points.
    if not (canvas.theme.large and _is_playing(seats)):
        shown.sort()
    places, lane = _places(seats, count, rows, area)
    tiles = dict(zip(shown, places, strict=False))
    for index, rect in tiles.items():
        draw_tile(canvas, index, seats[index], rect, moves)
    for move in transfers:
        if move.source in tiles and move.target in tiles:
            _arrow(canvas, tiles[move.source], tiles[move.target], lane)

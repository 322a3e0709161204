"""Draws Gather the Markers for a child who cannot read.

Every child keeps one place in a row along the bottom. Above it, the cards that matter now are drawn large: the
player's own while they throw, and then the move, from the cards that give markers to the card that gets them.
"""

from collections.abc import Sequence

from pygame import Rect

from device.flows.screens import TurnView
from device.flows.view import Pile, Seat, Standing
from device.screen.canvas import Canvas
from device.screen.pieces import MIDDLE, Heap, Moves, tokens_during
from device.screen.rects import at_most, cells, cut, even_grid, part, square, trimmed
from device.screen.tile import draw_score, draw_tile, with_one_card
from device.screen.tokens import draw_token

ROW = 0.17  # the row of children takes this share of the screen's height
FULL_ROW = 4  # with fewer children than this, the row leaves room at its ends
LOWEST_ROW = 26  # pixels
LOWEST_WITH_CARDS = 62  # pixels; a lower row shows only each child's total
NARROWEST_WITH_CARDS = 140  # pixels for each child
LOWEST_MOVE = 44  # pixels; the row is left out before the move is made smaller
ARROW = 0.13  # the arrow takes this share of the move's width


def draw_row_of_seats(canvas: Canvas, seats: Sequence[Seat], area: Rect, moves: Moves, unit: float) -> Rect:
    """Return the room that is left above the row."""
    has_room = unit * ROW >= LOWEST_WITH_CARDS and area.width >= len(seats) * NARROWEST_WITH_CARDS
    shows_cards = has_room and seats[0].cards and not canvas.theme.large
    height = unit * ROW if shows_cards else max(unit * ROW * 0.7, LOWEST_ROW)
    if area.height - height < LOWEST_MOVE:
        return area
    row, rest = cut(area, "bottom", height)
    gap = max(height / 14, 2)
    if area.width >= FULL_ROW * NARROWEST_WITH_CARDS:
        row = at_most(row, width=row.width * len(seats) // FULL_ROW)
    for index, place in enumerate(cells(row, len(seats), 1, gap)):
        if shows_cards:
            draw_tile(canvas, index, seats[index], place, moves, is_brief=True)
        else:
            draw_score(canvas, index, seats[index], place, moves)
    return trimmed(rest, "bottom", 1.5 * gap)


def _draw_heap(canvas: Canvas, view: TurnView, heap: Heap, rect: Rect, moves: Moves) -> None:
    index, colour = heap
    if index is None:
        bowl = square(rect.center, min(rect.size))
        draw_token(canvas, next(token for token in tokens_during(view, moves) if isinstance(token, Pile)), bowl)
        moves.locate(MIDDLE, part(bowl, 0.4, 0.1, 0.6, 0.3))
    else:
        draw_tile(canvas, index, with_one_card(view.seats[index], colour), at_most(rect, rect.height * 1.7), moves)


def draw_move(canvas: Canvas, view: TurnView, area: Rect, moves: Moves) -> None:
    if not view.transfers:
        for index, seat in enumerate(view.seats):
            if seat.standing is Standing.TURN:
                draw_tile(canvas, index, seat, at_most(area, area.height * 3.4), moves)
        return
    sources = list(dict.fromkeys((move.source, move.source_card) for move in view.transfers))
    share = (1 - ARROW) * (0.5 if len(sources) == 1 else 0.62)
    giving, arrow = part(area, 0, 0, share, 1), part(area, share, 0, share + ARROW, 1)
    for source, place in zip(sources, even_grid(len(sources), giving, 0.9, max(area.height / 40, 2)), strict=True):
        _draw_heap(canvas, view, source, place, moves)
    canvas.badge("give", arrow.center, min(arrow.size) * 0.8, canvas.theme.accent)
    target = view.transfers[0].target, view.transfers[0].target_card
    _draw_heap(canvas, view, target, part(area, share + ARROW, 0, 1, 1), moves)

"""Draws Gather the Markers for a child who cannot read.

Every child keeps one place in a row along the bottom. Above it, the cards that matter now are drawn large: the
player's own while they throw, and then the move, from the cards that give markers to the card that gets them.
"""

from collections.abc import Sequence
from dataclasses import replace

from pygame import Rect

from device.flows.screens import TurnView
from device.flows.view import Pile, Seat, Standing
from device.screen import tokens
from device.screen.canvas import Canvas, best_columns, cells, cut, part, square
from device.screen.pieces import MIDDLE, Moves, Place
from device.screen.tile import draw_score, draw_tile

ROW = 0.17  # of the screen's height, for the row of children
FULL_ROW = 4  # children; fewer leave room at its ends
LOWEST_ROW = 26  # pixels
LOWEST_WITH_CARDS = 62  # pixels; a lower row shows only each child's total
NARROWEST_WITH_CARDS = 140  # pixels for each child
LOWEST_MOVE = 44  # pixels; the row is left out before the move is made smaller
ARROW = 0.13  # of the width of the move
WIDEST_CARD = 1.7  # times its height


def draw_row_of_seats(canvas: Canvas, seats: Sequence[Seat], area: Rect, moves: Moves, unit: float) -> Rect:
    """Return the room that is left above the row."""
    height = max(unit * ROW, LOWEST_ROW)
    has_cards = height >= LOWEST_WITH_CARDS and area.width >= len(seats) * NARROWEST_WITH_CARDS
    has_cards = has_cards and bool(seats[0].cards) and not canvas.theme.large
    if not has_cards:
        height = max(height * 0.7, LOWEST_ROW)
    if area.height - height < LOWEST_MOVE:
        return area
    row, rest = cut(area, "bottom", height)
    gap = max(height / 14, 2)
    if area.width >= FULL_ROW * NARROWEST_WITH_CARDS:
        row = row.inflate(min(row.width * len(seats) // FULL_ROW - row.width, 0), 0)
    for index, place in enumerate(cells(row, len(seats), 1, gap)):
        if has_cards:
            draw_tile(canvas, index, seats[index], place, moves, with_markers=False)
        else:
            draw_score(canvas, index, seats[index], place, moves)
    return cut(rest, "bottom", 1.5 * gap)[1]


def _no_wider_than(rect: Rect, aspect: float) -> Rect:
    return rect.inflate(min(round(rect.height * aspect) - rect.width, 0), 0)


def _draw_heap(canvas: Canvas, view: TurnView, place: Place, rect: Rect, moves: Moves) -> None:
    index, colour = place
    if index is None:
        before = next(token.count for token in view.tokens if isinstance(token, Pile))
        bowl = square(rect.center, min(rect.size))
        tokens.draw_token(canvas, Pile(moves.count(MIDDLE, before)), bowl)
        moves.lies_at(MIDDLE, part(bowl, 0.4, 0.1, 0.6, 0.3))
    else:
        seat = view.seats[index]
        card = tuple(card for card in seat.cards if card[0] == colour)
        draw_tile(canvas, index, replace(seat, cards=card, wins=None), _no_wider_than(rect, WIDEST_CARD), moves)


def draw_move(canvas: Canvas, view: TurnView, area: Rect, moves: Moves) -> None:
    if not view.transfers:
        for index, seat in enumerate(view.seats):
            if seat.standing is Standing.TURN:
                draw_tile(canvas, index, seat, _no_wider_than(area, 3.4), moves)
        return
    sources = list(dict.fromkeys((move.source, move.source_card) for move in view.transfers))
    share = (1 - ARROW) * (0.5 if len(sources) == 1 else 0.62)
    giving, arrow = part(area, 0, 0, share, 1), part(area, share, 0, share + ARROW, 1)
    columns = best_columns(len(sources), giving, 0.9)
    places = cells(giving, columns, -(-len(sources) // columns), max(area.height / 40, 2))
    for source, place in zip(sources, places, strict=False):
        _draw_heap(canvas, view, source, place, moves)
    canvas.badge("give", arrow.center, min(arrow.size) * 0.8, canvas.theme.accent)
    target = view.transfers[0].target, view.transfers[0].target_card
    _draw_heap(canvas, view, target, part(area, share + ARROW, 0, 1, 1), moves)

"""A child's colour cards, with the markers that lie on them."""

import math
from collections.abc import Sequence

from pygame import Rect

from device.screen.canvas import Canvas, best_columns, cells, cut, inset, part
from device.screen.pieces import Moves, spots
from device.screen.theme import INK, PAINTS, SHAPES, WHITE, ink_on, mixed

LOWEST_WITH_MARKERS = 30  # pixels; a smaller card shows only its number
WIDE = 1.35  # width for height, from which the number goes beside the markers
LOWEST_BAND = 13  # pixels for the number
NARROWEST_SIDE_BY_SIDE = 26  # pixels for the colour's shape and the number


def _label(canvas: Canvas, colour: str, count: int, rect: Rect) -> None:
    """The colour's shape and the number, side by side or one above the other."""
    if rect.width >= max(rect.height, NARROWEST_SIDE_BY_SIDE):
        mark, number = part(rect, 0.04, 0.1, 0.44, 0.9), part(rect, 0.42, 0, 1, 1)
    else:
        mark, number = part(rect, 0.1, 0.08, 0.9, 0.4), part(rect, 0, 0.38, 1, 1)
    canvas.badge(SHAPES[colour], mark.center, min(mark.size) * 0.85, ink_on(PAINTS[colour]))
    canvas.text(str(count), number, number.height, ink_on(PAINTS[colour]))


def _card(
    canvas: Canvas, seat: int | None, colour: str, before: int, card: Rect, moves: Moves, with_markers: bool
) -> None:
    paint, unit, place = PAINTS[colour], min(card.size), (seat, colour)
    face = canvas.block(card, paint, unit * 0.16, mixed(paint, INK, 0.5), unit / 30)
    if face.width > WIDE * face.height:
        band, bed = cut(face, "left", face.width * 0.3)
    else:
        band, bed = cut(face, "top", max(face.height * 0.33, LOWEST_BAND))
    bed = inset(bed, max(unit / 22, 2))
    if (
        canvas.theme.large
        or not with_markers
        or unit < LOWEST_WITH_MARKERS
        or not spots(max(before, moves.count(place, before), 1), inset(bed, 1))
    ):
        _label(canvas, colour, moves.count(place, before), face)
        moves.lies_at(place, inset(face, unit / 3))
        return
    canvas.panel(bed, mixed(paint, WHITE, 0.84), unit * 0.12)
    _label(canvas, colour, moves.count(place, before), band.move(0, 1))
    moves.draw_heap(canvas, place, before, inset(bed, max(unit / 40, 1)), mixed(paint, INK, 0.5))


def draw_cards(
    canvas: Canvas,
    seat: int | None,
    cards: Sequence[tuple[str, int]],
    rect: Rect,
    moves: Moves,
    with_markers: bool = True,
) -> None:
    columns = best_columns(len(cards), rect, 0.7)
    columns = math.ceil(len(cards) / math.ceil(len(cards) / columns))  # no ragged last row
    places = cells(rect, columns, math.ceil(len(cards) / columns), max(min(rect.size) / 28, 2))
    for (colour, count), card in zip(cards, places, strict=False):
        _card(canvas, seat, colour, count, card, moves, with_markers)

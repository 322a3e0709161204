"""Draws one player's tile: the name, and what they hold."""

import math
from collections.abc import Sequence

from pygame import Rect

from device.flows.view import Holding, Seat, Standing
from device.screen import theme, tokens
from device.screen.canvas import Canvas, inset, part
from device.screen.theme import EDGE, INK, PAINTS, SHAPES, SOFT_INK, WHITE
from device.wording import _, colour_word, symbol_of

STARRING = (Standing.TURN, Standing.WINNER)
GROUNDS = {Standing.TURN: theme.GLOW, Standing.WINNER: theme.GLOW, Standing.WAITING: WHITE}


def _card(canvas: Canvas, colour: str, count: int, card: Rect) -> None:
    paint, unit = PAINTS[colour], min(card.size)
    ink = theme.ink_on(paint) if count else paint
    canvas.panel(card, paint if count else WHITE, unit * 0.18, paint, unit / 14)
    if card.width > 1.1 * card.height:
        mark, number = part(card, 0.04, 0, 0.4, 1), part(card, 0.38, 0, 1, 1)
    else:
        mark, number = part(card, 0, 0.06, 1, 0.36), part(card, 0, 0.34, 1, 1)
    canvas.badge(SHAPES[colour], mark.center, min(mark.size) * 0.85, ink)
    canvas.text(str(count or ""), number, number.height * 0.8, ink)


def _cards(canvas: Canvas, cards: Sequence[tuple[str, int]], rect: Rect) -> None:
    columns = 2 if rect.height > 0.5 * rect.width else len(cards)
    rows = math.ceil(len(cards) / columns)
    for index, (colour, count) in enumerate(cards):
        row, column = divmod(index, columns)
        cell = part(rect, column / columns, row / rows, (column + 1) / columns, (row + 1) / rows)
        _card(canvas, colour, count, inset(cell, max(rect.width / 90, 1)))


def _marbles(canvas: Canvas, total: int, colour: str, rect: Rect) -> None:
    label, ink = part(rect, 0, 0.62, 1, 1), theme.ink_on(PAINTS[colour])
    canvas.text(str(total), part(rect, 0, 0, 1, 0.62), rect.height * 0.6)
    canvas.panel(label, PAINTS[colour], label.height * 0.3, INK, 1)
    side = min(label.height * 0.55, label.width * 0.18)
    canvas.badge(SHAPES[colour], part(label, 0.03, 0, 0.25, 1).center, side, ink)
    canvas.text(colour_word(colour), part(label, 0.25, 0, 0.98, 1), label.height * 0.7, ink)


def _counters(canvas: Canvas, seat: Seat, rect: Rect) -> None:
    if rect.height > 0.7 * rect.width:
        number, heap = part(rect, 0, 0, 1, 0.55), part(rect, 0, 0.55, 1, 1)
    else:
        number, heap = part(rect, 0, 0, 0.5, 1), part(rect, 0.5, 0.1, 1, 0.9)
    canvas.text(str(seat.total), number, number.height)
    if seat.holds is Holding.STICKERS:
        canvas.badge("star", heap.center, min(heap.size), tokens.SYMBOL_INKS["star"])
    else:
        tokens.counters(canvas, seat.total, heap)


def _holding(canvas: Canvas, seat: Seat, rect: Rect) -> None:
    if seat.standing in (Standing.OUT, Standing.RESTING):
        word = _("Out") if seat.standing is Standing.OUT else _("Resting: {count}", count=seat.total)
        canvas.text(word, rect, rect.height * 0.4, SOFT_INK)
    elif seat.cards:
        _cards(canvas, seat.cards, rect)
    elif seat.colour:
        _marbles(canvas, seat.total, seat.colour, rect)
    elif seat.holds is Holding.POINTS:
        canvas.text(str(seat.total), rect, rect.height)
    else:
        _counters(canvas, seat, rect)


def _name(canvas: Canvas, name: str, head: Rect) -> None:
    if symbol := symbol_of(name):
        side, ink = head.height * 0.8, tokens.SYMBOL_INKS.get(symbol, theme.NIGHT)
        canvas.badge(symbol, (head.left + side / 2, head.centery), side, ink)
        head = Rect(head.left + round(side), head.top, head.width - round(side), head.height)
    canvas.text(name, head, head.height * 0.86, is_name=True)


def draw_tile(canvas: Canvas, seat: Seat, rect: Rect) -> None:
    unit = min(rect.size)
    edge, thickness = (INK, unit / 24) if seat.standing in STARRING else (EDGE, unit / 80)
    canvas.panel(rect, GROUNDS.get(seat.standing, theme.MIST), unit * 0.12, edge, thickness)
    inner = inset(rect, unit * 0.07)
    head = Rect(inner.topleft, (inner.width, max(round(min(inner.height * 0.32, inner.width * 0.27)), 14)))
    _name(canvas, seat.name, head)
    _holding(canvas, seat, Rect(inner.left, head.bottom + 1, inner.width, inner.bottom - head.bottom - 1))

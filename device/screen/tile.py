"""Draws one player: the picture, the name, and what they hold."""

from collections.abc import Sequence
from dataclasses import replace

from pygame import Rect

from device.flows.view import Holding, Seat, Standing
from device.screen.canvas import Canvas
from device.screen.emblems import draw_emblem
from device.screen.pieces import Moves, spots
from device.screen.rects import cut, even_grid, inset, part, trimmed
from device.screen.theme import INK, PAINTS, SHAPES, WHITE, darker, ink_on, mixed
from device.wording import _

LIT = (Standing.TURN, Standing.WINNER)  # these players' tiles are highlighted
LOWEST_NAME = 14  # pixels
TALL_TILE = 1.05  # on a tile that is so many times as high as wide, the picture goes above the name
WIDE_SCORE = 3.6  # a name and its score stand side by side in a place that is so many times as wide as high
WIDE_CARD = 1.35  # on a card that is so many times as wide as high, the number goes beside the markers
SMALLEST_WITH_MARKERS = 30  # pixels; a smaller card shows only its number
LOWEST_LABEL = 13  # pixels; a card's shape and number need so much height
NARROWEST_LABEL = 26  # pixels; with less width, the shape goes above the number


def why_away(seat: Seat) -> str:
    """Return the words that stand in for what a player holds, if they are not playing."""
    return {Standing.OUT: _("Out"), Standing.RESTING: _("Resting: {count}", count=seat.total)}.get(seat.standing, "")


def with_one_card(seat: Seat, colour: str | None) -> Seat:
    """Return the seat with only its card of this colour, which is all that a move shows."""
    return replace(seat, cards=tuple(card for card in seat.cards if card[0] == colour), wins=None)


def _card_label(canvas: Canvas, colour: str, count: int, rect: Rect) -> None:
    """Draw the colour's shape and the number, side by side or one above the other."""
    if rect.width >= max(rect.height, NARROWEST_LABEL):
        shape, number = part(rect, 0.04, 0.1, 0.44, 0.9), part(rect, 0.42, 0, 1, 1)
    else:
        shape, number = part(rect, 0.1, 0.08, 0.9, 0.4), part(rect, 0, 0.38, 1, 1)
    canvas.badge(SHAPES[colour], shape.center, min(shape.size) * 0.85, ink_on(PAINTS[colour]))
    canvas.text(str(count), number, number.height, ink_on(PAINTS[colour]))


def draw_cards(
    canvas: Canvas, seat: int | None, cards: Sequence[tuple[str, int]], rect: Rect, moves: Moves, is_brief: bool = False
) -> None:
    """Draw a child's colour cards, with the markers on them if there is room."""
    places = even_grid(len(cards), rect, 0.7, max(min(rect.size) / 28, 2))
    for (colour, before), card in zip(cards, places, strict=True):
        paint, side, count = PAINTS[colour], min(card.size), moves.count((seat, colour), before)
        face = canvas.block(card, paint, side * 0.16, darker(paint, 0.5), side / 30)
        if face.width > WIDE_CARD * face.height:
            label, bed = cut(face, "left", face.width * 0.3)
        else:
            label, bed = cut(face, "top", max(face.height * 0.33, LOWEST_LABEL))
        bed = inset(bed, max(side / 22, 2))
        has_room = side >= SMALLEST_WITH_MARKERS and spots(max(before, count, 1), inset(bed, 1))
        if has_room and not is_brief and not canvas.theme.large:
            canvas.panel(bed, mixed(paint, WHITE, 0.84), side * 0.12)
            _card_label(canvas, colour, count, label.move(0, 1))
            moves.draw_heap(canvas, (seat, colour), before, inset(bed, max(side / 40, 1)), darker(paint, 0.5))
        else:
            _card_label(canvas, colour, count, face)
            moves.locate((seat, colour), inset(face, side / 3))


def _marbles(canvas: Canvas, seat: Seat, colour: str, rect: Rect) -> None:
    """Draw the total, and under it, in the player's colour, how many are of that colour."""
    label, number = cut(rect, "bottom", min(rect.height * 0.4, rect.width * 0.3))
    ink, side = ink_on(PAINTS[colour]), min(label.height * 0.55, label.width * 0.16)
    canvas.text(str(seat.total), number, number.height)
    canvas.panel(label, PAINTS[colour], label.height * 0.5, INK, 1)
    canvas.badge(SHAPES[colour], part(label, 0.05, 0, 0.25, 1).center, side, ink)
    canvas.text(str(seat.of_own_colour), part(label, 0.24, 0, 0.96, 1), label.height * 0.7, ink)


def _total(canvas: Canvas, index: int, seat: Seat, rect: Rect, moves: Moves) -> None:
    """Draw the number, and so many counters or stickers."""
    if canvas.theme.large or seat.holds is Holding.POINTS:  # the number has all the room
        number, heap = rect, Rect(rect.center, (0, 0))
    elif rect.height > 0.75 * rect.width:
        number, heap = cut(rect, "top", rect.height * 0.5)
    else:
        number, heap = cut(rect, "left", rect.width * 0.44)
    canvas.text(str(moves.total(index, seat.total)), number, number.height)
    if seat.holds is Holding.STICKERS:
        for spot in spots(seat.total, heap):
            draw_emblem(canvas, "sticker", spot)
    else:
        moves.draw_heap(canvas, (index, None), seat.total, heap, canvas.theme.soft_ink)


def _name(canvas: Canvas, seat: Seat, room: Rect, is_brief: bool) -> Rect:
    """Draw the picture, the name and the games won, and return the room that is left."""
    picture, is_large = seat.portrait, canvas.theme.large
    if picture and not seat.cards and room.height > TALL_TILE * room.width and not is_large:
        above, room = cut(room, "top", room.height * 0.27)
        draw_emblem(canvas, picture, above)
        picture = ""
    share = 0.46 if is_brief else 0.26 if seat.cards and not is_large else 0.3
    line, rest = cut(room, "top", max(min(room.height * share, room.width * 0.25), LOWEST_NAME))
    if picture:
        beside, line = cut(line, "left", line.height * 1.1)
        draw_emblem(canvas, picture, beside)
    if seat.wins is not None:
        wins, line = cut(line, "right", line.height * 1.7)
        draw_emblem(canvas, "trophy", part(wins, 0, 0.08, 0.5, 0.92))
        canvas.text(str(seat.wins), part(wins, 0.48, 0, 1, 1), line.height * 0.85)
    canvas.text(seat.name, line, line.height * 0.92, align="left" if picture else "centre", is_name=True)
    return trimmed(rest, "top", max(rest.height / 30, 1))


def draw_tile(canvas: Canvas, index: int, seat: Seat, rect: Rect, moves: Moves, is_brief: bool = False) -> None:
    """Draw a player with what they hold. On a brief tile the cards have only numbers, and no markers."""
    away = why_away(seat)
    room = _name(canvas, seat, canvas.tile(rect, seat.standing in LIT, is_quiet=bool(away)), is_brief)
    if away:
        canvas.text(away, room, min(room.height * 0.45, room.width * 0.25), canvas.theme.soft_ink)
    elif seat.cards:
        draw_cards(canvas, index, seat.cards, room, moves, is_brief)
    elif seat.colour:
        _marbles(canvas, seat, seat.colour, room)
    else:
        _total(canvas, index, seat, room, moves)


def draw_score(canvas: Canvas, index: int, seat: Seat, rect: Rect, moves: Moves) -> None:
    """Draw a player who has no room for a tile: the picture, the name if it fits, and the total."""
    theme, picture = canvas.theme, seat.portrait
    ink, radius = ink_on(PAINTS[seat.colour]) if seat.colour else theme.ink, rect.height * 0.25
    if seat.colour:
        canvas.panel(rect, PAINTS[seat.colour], radius, theme.edge, 1)
    elif seat.standing is Standing.TURN:
        canvas.panel(rect, theme.lit, radius, theme.accent, max(rect.height / 16, 2))
    else:
        canvas.panel(rect, theme.quiet if why_away(seat) else theme.tile, radius, theme.edge, 1)
    room = inset(rect, max(rect.height * 0.07, 1)).inflate(-round(min(rect.height * 0.2, rect.width * 0.04)), 0)
    if room.width > WIDE_SCORE * room.height:
        score, name = cut(room, "right", room.height * 2.1)
    elif room.height >= 2 * LOWEST_NAME or not (picture or seat.colour):
        name, score = cut(room, "top", room.height * 0.46)
    else:
        name, score = None, room
    if name:
        canvas.text(seat.name, name, room.height * 0.6, ink, is_name=True)
    mark, number = cut(score, "left", score.width * 0.45 if picture or seat.colour else 0)
    if seat.colour:
        canvas.badge(SHAPES[seat.colour], mark.center, min(mark.size) * 0.6, ink)
    elif picture:
        draw_emblem(canvas, picture, mark)
    canvas.text(str(moves.total(index, seat.total)), number, number.height, ink)
